// What keeps a script from holding up a server, and a save from depending on its machine. Where
// that changes a result, Tickfield 0.1's rules keep the old one.
#include <math.h>
#include <mpfr.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "model/lua/sandbox/limits.h"
#include "model/world/border.h"
#include "tests/lua/play.h"

static size_t faults_of(rules_version_t version, turn_code_t code)
{
    play_t play = {.version = version};
    if (!play_scene(&play, code))
        fail_msg("%s", play.problem.text);
    if (play.fault_count && !strstr(play.problem.text, "ran out of its budget"))
        fail_msg("%s", play.problem.text);
    play_end(&play);
    return play.fault_count;
}

TEST(conversions_are_charged)
{
    static const char *const costly[] = {
        "for _ = 1, 50 do local _ = long + 1 end",
        "for _ = 1, 50 do local _ = math.floor(long) end",
        "for _ = 1, 50 do world:is_free(long, 0) end",
        "for _ = 1, 50 do for _ = 2, long do end end",
        "local f = 0.5 for _ = 1, 4e4 do local _ = f .. f .. f .. f .. f .. f .. f .. f end",
    };
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
        turn_code_t code = {.load = "local long = (' '):rep(1e6) .. '1'", .gather = costly[i]};
        assert_int_equal(faults_of(RULES_NEWEST, code), 1);
        assert_int_equal(faults_of(RULES_0_1, code), 0);
    }
}

static size_t failed_setups(rules_version_t version, int spawners, int fields_each)
{
    char *game = text_format(
        "local tf = require 'tickfield' local long = ('x'):rep(1 << 20):rep(15)\n"
        "tf.kind('mason', { update = function(_, act)\n"
        "  for _ = 1, %d do act:spawn_field('room') end end })\n"
        "tf.game { fields = { yard = { width = 1, height = 1, setup = function(field)\n"
        "    for _ = 1, %d do field:place('mason', 0, 0) end end },\n"
        "  room = { template = true, width = 1, height = 1, setup = function()\n"
        "    for _ = 1, 11 do utf8.len(long, -1) end end } } }", // 43 million instructions
        fields_each, spawners);
    play_t play = {.version = version};
    assert_true(play_start(&play, game));
    play_ticks(&play, 1);
    if (play.fault_count)
        assert_contains(play.problem.text, "setup ran out of its budget");
    play_end(&play);
    free(game);
    return play.fault_count;
}

TEST(the_fields_that_a_turn_spawns_share_a_budget)
{
    assert_int_equal(failed_setups(RULES_NEWEST, 1, 5), 3);
    assert_int_equal(failed_setups(RULES_NEWEST, 3, 2), 0);
    assert_int_equal(failed_setups(RULES_0_1, 1, 5), 0);
}

// A region that has been slow lands the cargo of several ticks before its own next.
TEST(the_fields_that_two_turns_spawn_in_another_region_do_not)
{
    play_t play = {0};
    assert_true(play_start(
        &play, "local tf = require 'tickfield' local long = ('x'):rep(1 << 20):rep(15)\n"
               "tf.kind('mason', { every = 1, update = function(_, act)\n"
               "  for _ = 1, 3 do act:spawn_field('room') end end })\n"
               "tf.game { fields = { yard = { kind = 'mason' }, far = { region = 'north' },\n"
               "  room = { template = true, region = 'north', setup = function()\n"
               "    for _ = 1, 11 do utf8.len(long, -1) end end } } }"));
    cargo_t cargo;
    assert_true(world_take_cargo(play.world, &cargo));
    world_t *north = world_found(game_rules(play.game), cargo.bytes, NULL, &play.problem);
    buffer_t sent[3] = {0}; // the field, and then each tick's requests
    for (size_t i = 0; i < COUNT_OF(sent); i++) {
        play_ticks(&play, i > 0);
        assert_true(world_take_cargo(play.world, &cargo));
        buffer_append(&sent[i], cargo.bytes.data, cargo.bytes.size);
    }
    for (size_t i = 0; i < COUNT_OF(sent); i++) {
        assert_true(
            world_land(north, world_region(play.world), buffer_bytes(&sent[i]), &play.problem));
        vector_free(&sent[i]);
    }
    ids_t fields = {0};
    world_list_fields(north, &fields);
    assert_int_equal(fields.count, 1 + 2 + 2);
    vector_free(&fields);
    world_destroy(&north);
    play_end(&play);
}

// ---- Replay

typedef struct {
    const char *lua;
    int (*exact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    double (*of_libm)(double);
} math_case_t;

static double nearest(const math_case_t *function, double x)
{
    MPFR_DECL_INIT(number, 53);
    mpfr_set_d(number, x, MPFR_RNDN);
    function->exact(number, number, MPFR_RNDN);
    return mpfr_get_d(number, MPFR_RNDN);
}

static double power_of_ten(double x)
{
    return pow(10, x);
}

// Returns how many of libm's results are not the nearest.
static size_t check_function(const math_case_t *function, rules_version_t version)
{
    enum { COUNT = 3000 };
    char *code = text_format("self.bag = {} for i = 1, %d do local x = i / %d self.bag[i] = %s end",
                             COUNT, COUNT + 1, function->lua);
    play_t play = {.version = version};
    assert_true(play_scene(&play, (turn_code_t){.update = code}));
    size_t cursor = 0, inexact = 0, count = 0;
    for (tf_entry entry; tf_table_next(play_value(&play, SUBJECT, "bag"), &cursor, &entry);
         count++) {
        double x = (double)entry.key.integer / (COUNT + 1);
        double exact = nearest(function, x), of_libm = function->of_libm(x);
        if (entry.value.number != (version == RULES_0_1 ? of_libm : exact))
            fail_msg("%s of %a gave %a", function->lua, x, entry.value.number);
        inexact += exact != of_libm;
    }
    assert_int_equal(count, COUNT);
    play_end(&play);
    free(code);
    return inexact;
}

TEST(mathematics_gives_the_nearest_float)
{
    static const math_case_t functions[] = {
        {"math.sin(x)", mpfr_sin, sin},      {"math.cos(x)", mpfr_cos, cos},
        {"math.tan(x)", mpfr_tan, tan},      {"math.asin(x)", mpfr_asin, asin},
        {"math.acos(x)", mpfr_acos, acos},   {"math.exp(x)", mpfr_exp, exp},
        {"math.log(x)", mpfr_log, log},      {"math.log(x, 2)", mpfr_log2, log2},
        {"math.atan(x)", mpfr_atan, atan},   {"math.log(x, 10)", mpfr_log10, log10},
        {"10 ^ x", mpfr_exp10, power_of_ten}};
    size_t inexact = 0;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        inexact += check_function(&functions[i], RULES_NEWEST);
        if (functions[i].of_libm != atan) // Lua calls atan2, whose last bit may differ
            check_function(&functions[i], RULES_0_1);
    }
    assert_true(inexact > 0);
    expect_clean((turn_code_t){.gather = "assert(2 ^ 0.5 == math.sqrt(2) and 3 ^ 3 == 27) "
                                         "assert(0 ^ -1 == math.huge and math.exp(-800) == 0) "
                                         "assert(math.log(-1) .. -math.log(-1) == 'nannan')"});
}

static void expect_caught(rules_version_t version, const char *code, const char *text)
{
    char *update = text_format("self.text = select(2, pcall(function() %s end))", code);
    play_t play = {.version = version};
    assert_true(play_scene(&play, (turn_code_t){.update = update}));
    assert_string_equal(play_value(&play, SUBJECT, "text").string, text);
    play_end(&play);
    free(update);
}

// Lua 5.4.4 calls the first one's x a global, and 5.4.7 a field.
TEST(a_caught_error_reads_the_same_in_every_release_of_lua)
{
    expect_caught(RULES_NEWEST, "local t = { _ENV = {} } return t._ENV.x.y",
                  "game.lua:9: attempt to index a nil value");
    expect_caught(RULES_NEWEST, "local half = 0.5 return half | 1",
                  "game.lua:9: number has no integer representation");
    expect_caught(RULES_NEWEST, "error(\"no key (named 'gold')\")",
                  "game.lua:9: no key (named 'gold')");
    expect_caught(RULES_0_1, "local t return t.x",
                  "game.lua:9: attempt to index a nil value (local 't')");
    expect_fault((turn_code_t){.update = "local t return t.x"}, LINE_UPDATE, "(local 't')");
}

TEST(a_pattern_of_0_1_has_no_class_for_the_zero_byte)
{
    const char *code = "return (('z\\0'):gsub('%z', '-'):gsub('\\0', '0'))";
    expect_caught(RULES_NEWEST, code, "z-");
    expect_caught(RULES_0_1, code, "-0");
}

TEST(a_path_of_0_1_takes_no_options)
{
    turn_code_t code = {.gather = "world:path(0, 0, { colour = 'red' })"};
    expect_fault(code, LINE_GATHER, "the options are");
    assert_int_equal(faults_of(RULES_0_1, code), 0);
}

// ---- Serving

static size_t count_printed(bool is_throttled, int ticks)
{
    play_t play = {0};
    assert_true(play_start(
        &play,
        "local tf = require 'tickfield'\n"
        "tf.kind('crier', { every = 1, update = function() for i = 1, 30 do print(i) end end })\n"
        "tf.game { fields = { yard = { width = 1, height = 1,\n"
        "  setup = function(field) field:place('crier', 0, 0) end } } }"));
    if (is_throttled)
        script_throttle_print(game_script(play.game));
    FILE *log = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    play_ticks(&play, ticks);
    dup2(original, STDERR_FILENO);
    close(original);
    rewind(log);
    size_t count = 0;
    for (char line[200]; fgets(line, sizeof line, log);)
        if (++count == LIMIT_PRINTED_LINES + 1 && is_throttled)
            assert_contains(line, "game.lua:2: print is over the limit");
    fclose(log);
    play_end(&play);
    return count;
}

TEST(print_is_throttled_on_request)
{
    assert_int_equal(count_printed(false, 50), 1500);
    assert_int_equal(count_printed(true, 50), LIMIT_PRINTED_LINES + 1);
    assert_int_equal(count_printed(true, LIMIT_PRINTING_TICKS), LIMIT_PRINTED_LINES + 1 + 30);
}

static void ask_to_abandon(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)context;
    *(atomic_bool *)info->si_value.sival_ptr = true;
}

// The timer counts processor time, of which the whole turn would take some fifty times as much.
TEST(a_running_turn_stops_when_the_tick_is_abandoned)
{
    play_t play = {0};
    assert_true(play_start(&play, "local tf = require 'tickfield'\n"
                                  "tf.kind('slow', { every = 1, gather = function()\n"
                                  "  for i = 1, 1e6 do local _ = i ^ 0.3 ^ i ^ -0.1 end end })\n"
                                  "tf.game { fields = { yard = { width = 1, height = 1,\n"
                                  "  setup = function(field) field:place('slow', 0, 0) end } } }"));
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = ask_to_abandon, .sa_flags = SA_SIGINFO},
              NULL);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL,
                             .sigev_signo = SIGUSR1,
                             .sigev_value.sival_ptr = &play.abandon};
    timer_t timer;
    assert_int_equal(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer), 0);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 10 * MILLISECOND}, NULL);
    assert_false(world_tick(play.world, &play.problem));
    timer_delete(timer);
    script_calls_t calls = game_script_calls(play.game);
    assert_int_equal(calls.interpreted, 1); // the express and then Lua have begun it
    assert_int_equal(calls.work, 0);        // and neither has finished
    assert_int_equal(play.fault_count, 0);
    play_end(&play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_are_charged),
        cmocka_unit_test(the_fields_that_a_turn_spawns_share_a_budget),
        cmocka_unit_test(the_fields_that_two_turns_spawn_in_another_region_do_not),
        cmocka_unit_test(mathematics_gives_the_nearest_float),
        cmocka_unit_test(a_caught_error_reads_the_same_in_every_release_of_lua),
        cmocka_unit_test(a_pattern_of_0_1_has_no_class_for_the_zero_byte),
        cmocka_unit_test(a_path_of_0_1_takes_no_options),
        cmocka_unit_test(print_is_throttled_on_request),
        cmocka_unit_test(a_running_turn_stops_when_the_tick_is_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
