// Stock Lua's sources of variation, and its ways to run for ever.
#include <lauxlib.h>
#include <lualib.h>

#include "base/text.h"
#include "model/lua/library/builtins.h"
#include "model/lua/sandbox/limits.h"
#include "model/lua/sandbox/sandbox.h"
#include "tests/lua/play.h"

static void holds(const char *code)
{
    expect_clean((turn_code_t){.gather = code});
}

static void fails(const char *code, const char *words)
{
    expect_fault((turn_code_t){.gather = code}, LINE_GATHER, words);
}

TEST(nothing_outside_is_in_reach)
{
    holds("for name in ('os io debug coroutine package load loadfile dofile collectgarbage warn')"
          ":gmatch('%a+') do assert(_G[name] == nil, name) end");
    holds("assert(not (string.dump or ('').dump or string.pack or math.randomseed))");
    holds("assert(not (getmetatable('') or getmetatable(self) or getmetatable(other)))");
    fails("return os.time()", "use world.tick or world.time");
    fails("setmetatable({}, { __gc = print })", "__gc");
    fails("setmetatable({}, { __mode = 'k' })", "__mode");
}

TEST(keys_are_visited_in_order)
{
    holds("local t = { z = 1, a = 1, ab = 1, B = 1, 1, 1, [-4] = 1, [1.5] = 1, [true] = 1, "
          "[false] = 1 } local by_pairs, by_next = '', '' "
          "for k in pairs(t) do by_pairs = by_pairs .. tostring(k) .. ' ' end "
          "for k in next, t do by_next = by_next .. tostring(k) .. ' ' end "
          "assert(by_pairs == 'false true -4 1 1.5 2 B a ab z ' and by_next == by_pairs)");
    holds("local t, seen = { a = 1, b = 2, c = 3 }, '' "
          "for k in pairs(t) do seen = seen .. k t.b = nil end assert(seen == 'ac')");
    holds("local seen = '' for k in pairs(note) do seen = seen .. k .. ' ' end "
          "for k in pairs(other) do seen = seen .. k .. ' ' end "
          "for k in pairs(inbox) do seen = seen .. k end "
          "assert(seen == 'list n bag n share text 1', seen) assert(next({}) == nil)");
    fails("for _ in pairs { [{}] = 1 } do end", "key it by ids");
    fails("next { [other] = 1 }", "key it by ids");
}

TEST(sorting_is_stable)
{
    holds("local list = {} for i = 1, 2000 do list[i] = { key = i * 7919 % 13, at = i } end "
          "table.sort(list, function(a, b) return a.key < b.key end) "
          "for i = 2, 2000 do local a, b = list[i - 1], list[i] "
          "assert(a.key < b.key or a.key == b.key and a.at < b.at) end");
}

TEST(text_shows_no_address)
{
    holds("assert(tostring({}) == 'table' and tostring(print) == 'function') "
          "assert(('%s %5s %s'):format(self, other, print) == 'table table function') "
          "assert(tostring(0/0) == 'nan' and tostring(-(0/0)) == 'nan') "
          "assert(('%f %g'):format(0/0, -(0/0)) == 'nan nan') "
          "assert(type(self) == 'table' and type(note) == 'table')");
    fails("return ('%p'):format({})", "addresses vary");
    fails("error({})", "give error() a string");
}

TEST(classes_from_load_time_work)
{
    expect_clean((turn_code_t){
        .load = "local Base = {} Base.__index = Base function Base:size() return self.n end "
                "local V = setmetatable({}, Base) V.__index = V "
                "local function new(n) return setmetatable({ n = n }, V) end "
                "V.__add = function(a, b) return new(a.n + b.n) end "
                "V.__tostring = function(v) return 'V' .. v.n end local one = new(1)",
        .gather = "local three = new(2) + one assert(three:size() == 3 and one:size() == 1) "
                  "assert(getmetatable(three) == V and getmetatable(one) == V) "
                  "assert(tostring(one + one) == 'V2' and tostring(one) == 'V1') three.n = 4"});
}

TEST(errors_can_be_caught)
{
    holds("local ok, why = pcall(error, { 1 }) assert(not ok and why[1] == 1) "
          "assert(select(3, pcall(math.modf, 1.5)) == 0.5) "
          "assert(select(2, xpcall(error, string.upper, 'x', 0)) == 'X') "
          "assert(select(2, xpcall(math.max, print, 1, 2)) == 2) "
          "assert(not pcall(error, 'not enough memory', 0))");
}

TEST(random_numbers_are_the_worlds)
{
    holds("local seen = {} for _ = 1, 300 do seen[math.random(-1, 1)] = true "
          "local x = math.random() assert(x >= 0 and x < 1 and math.random(1) == 1) end "
          "assert(seen[-1] and seen[0] and seen[1] and not seen[2] and not seen[-2]) "
          "assert(math.random(0) ~= math.random(math.mininteger, math.maxinteger))");
    play_t plays[3] = {{.shuffle = 0}, {.shuffle = 1}, {.shuffle = 2}};
    const char *draws[] = {"plan = world:random(1e9)", "plan = math.random(1e9)",
                           "plan = math.random(1, 1e9)"};
    for (int i = 0; i < 3; i++) {
        assert_true(
            play_scene(&plays[i], (turn_code_t){.gather = draws[i], .update = "self.n = plan"}));
        assert_true(play_value(&plays[i], SUBJECT, "n").integer > 1);
        assert_int_equal(world_hash(plays[i].world), world_hash(plays[0].world));
    }
    for (int i = 0; i < 3; i++)
        play_end(&plays[i]);
    expect_refusal((turn_code_t){.load = "math.random(6)"}, "draw them in setup");
}

TEST(a_runaway_loses_its_turn)
{
    static const char *const runaways[] = {
        "while true do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "xpcall(function() while true do end end, function() while true do end end)",
        ("local _ <close> = setmetatable({}, { __close = function() while true do end end }) "
         "while true do end"),
        "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
        "string.gsub(('a'):rep(1e5), '.-b', '')",
        "for _ in (('('):rep(1e5)):gmatch('%b()') do end",
        "table.move({}, 1, 1 << 40, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 40 end }), 1, 0)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))",
        "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 40)",
        "local t = {} while true do t[#t + 1] = ('x'):rep(1e5) end",
        "local a, b = ('x'):rep(1e6), ('x'):rep(1e6) while a == b do end",
        "local s = ('x'):rep(1e6) while true do s:find('y', 1, true) end",
        "local t = {} for i = 1, 1e4 do t[i] = i end while true do next(t) end",
        ("local function f(...) while true do select('#', ...) end end "
         "f(('x'):rep(1e5):byte(1, -1))"),
        "while true do world:near(8) end",
        "while true do world:path(7, 7) end",
    };
    for (size_t i = 0; i < COUNT_OF(runaways); i++)
        fails(runaways[i], "gather ran out of its budget of 10000000 instructions");
    expect_fault((turn_code_t){.update = "repeat until false"}, LINE_UPDATE, "update ran out");
    holds("assert(('') :rep(1 << 40) == '') for _ = 1, 9e6 do end");
}

TEST(endless_recursion_loses_its_turn)
{
    fails("local function f() return 1 + f() end f()", "calls itself without end");
    fails("local t = setmetatable({}, {}) getmetatable(t).__index = function(_, k) return t[k] end "
          "return t.x",
          "stack overflow");
    fails("local function f() ('x'):gsub('x', f) end f()", "stack overflow");
    fails("string.find(('a'):rep(300), ('a?'):rep(300))", "too complex");
    fails("local t for _ = 1, 1e4 do t = { t } end tf.copy(t)", "nested");
}

TEST(a_string_has_a_limit)
{
    fails("pcall(string.rep, 'x', 1 << 40)", "16 MiB");
    fails("local s = 'x' while true do s = s .. s end", "16 MiB");
    fails("local s = ('x'):rep(1e6) table.concat({ 1, 2, 3 }, s:rep(9))", "16 MiB");
    fails("local s = ('x'):rep(1e6) s:gsub('x', s)", "16 MiB");
    fails("local s = ('x'):rep(9e6) string.format('%s%s', s, s)", "16 MiB");
}

// Each object is given more work than the last, of kinds whose cost could depend on earlier turns.
TEST(a_budget_ends_at_the_same_place_in_any_order)
{
    const char *game =
        "local tf = require 'tickfield'\n"
        "local function dig(n) return n == 0 and 0 or 1 + dig(n - 1) end\n"
        "local ballast = ('x'):rep(1 << 20)\n"
        "tf.kind('worker', { every = 1, state = { done = false }, update = function(self)\n"
        "  for _ = 1, 9 do ballast:find('y', 1, true) end\n"
        "  for _ = 1, 140 do string.byte(ballast, 1, 60000) end\n"
        "  for i = 1, 1000 * self.id do local _ = { tostring(i), pairs({ a = i }), dig(3) } end\n"
        "  dig(100 * self.id) self.done = true end })\n"
        "tf.game { fields = { yard = { width = 1, height = 1, setup = function(field)\n"
        "  for _ = 1, 12 do field:place('worker', 0, 0) end end } } }";
    uint64_t hash = 0;
    for (uint64_t shuffle = 0; shuffle < 2; shuffle++) {
        play_t play = {.shuffle = shuffle};
        assert_true(play_start(&play, game));
        play_ticks(&play, 1);
        assert_in_range(play.fault_count, 1, 11);
        assert_true(!hash || hash == world_hash(play.world));
        hash = world_hash(play.world);
        play_end(&play);
    }
}

TEST(exhausted_memory_abandons_the_tick)
{
    play_t play = {0};
    assert_true(play_start(
        &play, "local tf = require 'tickfield' local ballast = ('x'):rep(1 << 20):rep(15)\n"
               "tf.kind('hoarder', { every = 1, update = function() end, gather = function(self)\n"
               "  return pcall(function() return ballast .. self.id end) end })\n"
               "tf.game { fields = { yard = { width = 1, height = 1, setup = function(field)\n"
               "  for _ = 1, 40 do field:place('hoarder', 0, 0) end end } } }"));
    assert_false(world_tick(play.world, &play.problem));
    assert_contains(play.problem.text, "512 MiB");
    assert_int_equal(play.fault_count, 0);

    world_destroy(&play.world);
    play.world = world_new(game_rules(play.game), 1, &(host_t){0}, &play.problem);
    assert_non_null(play.world);
    play_end(&play);
}

static int make_garbage(lua_State *lua)
{
    sandbox_begin(sandbox_of(lua), STAGE_LOAD, LIMIT_LOAD_INSTRUCTIONS);
    assert_int_equal(luaL_loadstring(lua, "for i = 1, 200000 do local _ = { i } end"), LUA_OK);
    lua_call(lua, 0, 0);
    return 0;
}

TEST(a_long_run_does_not_keep_its_garbage)
{
    sandbox_t sandbox;
    sandbox_open(&sandbox);
    assert_true(sandbox_protect(&sandbox, make_garbage, NULL));
    assert_in_range(sandbox.heap.pool_used, 1, 1 << 20);
    sandbox_close(&sandbox);
}

TEST(code_that_lua_gets_wrong_is_refused_or_right)
{
    buffer_t chain = {0}, constants = {0};
    buffer_format(&chain, "function f(t) return t");
    for (int i = 0; i <= LIMIT_LUA_CHAIN; i++)
        buffer_format(&chain, ".a");
    buffer_format(&chain, " end");
    expect_refusal((turn_code_t){.load = (const char *)chain.items}, "chain of fields");

    buffer_format(&constants, "local _ = {");
    for (int i = 0; i < 300; i++)
        buffer_format(&constants, "%d.5,", i);
    buffer_format(&constants, "} assert(1 ~ (2 or 3) == 3)");
    const char *hazards[] = {(const char *)constants.items,
                             "_ENV[true] = 7 assert(_ENV[1 < 2] == 7) _ENV[true] = nil"};
    for (size_t i = 0; i < COUNT_OF(hazards); i++) {
        play_t play = {0};
        if (!play_scene(&play, (turn_code_t){.load = hazards[i]}))
            assert_contains(play.problem.text, "game.lua:2: Lua 5.4.4 miscompiles");
        play_end(&play);
    }
    fails("for _ in utf8.codes('a\\x80') do end", "invalid UTF-8");
    vector_free(&chain);
    vector_free(&constants);
}

static int run_stock_calls(lua_State *lua)
{
    char *path = text_format("%s/tests/lua/stock.lua", getenv("TICKFIELD_SOURCE"));
    int status = luaL_loadfile(lua, path);
    free(path);
    assert_int_equal(status, LUA_OK);
    lua_call(lua, 0, 1);
    return 1;
}

static int run_stock_calls_in_sandbox(lua_State *lua)
{
    char **lines = lua_touserdata(lua, 1);
    builtins_open(lua);
    sandbox_begin(sandbox_of(lua), STAGE_LOAD, LIMIT_LOAD_INSTRUCTIONS);
    run_stock_calls(lua);
    *lines = text_copy(lua_tostring(lua, -1));
    return 0;
}

TEST(rewritten_builtins_agree_with_stock_lua)
{
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    run_stock_calls(stock);
    char *theirs = text_copy(lua_tostring(stock, -1)), *ours;
    lua_close(stock);

    sandbox_t sandbox;
    sandbox_open(&sandbox);
    if (!sandbox_protect(&sandbox, run_stock_calls_in_sandbox, &ours))
        fail_msg("%s", sandbox.failure.text);
    sandbox_close(&sandbox);

    size_t count = 0;
    for (char *left = ours, *right = theirs; left || right; count++)
        assert_string_equal(strsep(&left, "\n") ?: "", strsep(&right, "\n") ?: "");
    assert_true(count > 18000);
    free(ours);
    free(theirs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_outside_is_in_reach),
        cmocka_unit_test(keys_are_visited_in_order),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(text_shows_no_address),
        cmocka_unit_test(classes_from_load_time_work),
        cmocka_unit_test(errors_can_be_caught),
        cmocka_unit_test(random_numbers_are_the_worlds),
        cmocka_unit_test(a_runaway_loses_its_turn),
        cmocka_unit_test(endless_recursion_loses_its_turn),
        cmocka_unit_test(a_string_has_a_limit),
        cmocka_unit_test(a_budget_ends_at_the_same_place_in_any_order),
        cmocka_unit_test(exhausted_memory_abandons_the_tick),
        cmocka_unit_test(a_long_run_does_not_keep_its_garbage),
        cmocka_unit_test(code_that_lua_gets_wrong_is_refused_or_right),
        cmocka_unit_test(rewritten_builtins_agree_with_stock_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
