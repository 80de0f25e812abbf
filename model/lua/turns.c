// The callbacks that run `gather` and `update`: by the express, and in Lua where that gives up.
#include "model/lua/api/api.h"
#include "model/lua/callbacks.h"
#include "model/lua/express/plan.h"

// Lua's stack during a batch.
enum { FUNCTION = 1, SELF, WORLD_OR_ACT, INBOX, PLANS, BASE = PLANS };

// An attempt that gives up wastes far less time than one that succeeds saves. While the express has
// no credit, it tries only now and then.
enum { ATTEMPT_COST = 16, CREDIT_FOR_SUCCESS = 64, CREDIT_FOR_WAITING = 1, MOST_CREDIT = 1024 };

typedef struct {
    script_t *script;
    bool has_plans;
    word_t function;
    const turn_plan_t *plan; // of the update at hand
} turn_batch_t;

// ---- By the express

static inline void begin_express_turn(const turn_batch_t *batch, script_stage_t stage,
                                      handle_number_t second_argument)
{
    express_t *express = batch->script->express;
    batch->script->calls.express++;
    express_begin_turn(express, stage);
    express_push(express, batch->function);
    express_push(express, express->handles[HANDLE_SELF]);
    express_push(express, express->handles[second_argument]);
}

static inline void count_express_work(script_t *script)
{
    script->calls.work +=
        (uint64_t)(EXPRESS_BUDGET - script->sandbox.budget) * (LIMIT_INSTRUCTIONS / EXPRESS_BUDGET);
}

static void gather_by_express(void *context)
{
    turn_batch_t *batch = context;
    express_t *express = batch->script->express;
    do {
        begin_express_turn(batch, STAGE_GATHER, HANDLE_WORLD);
        express_push(express, express->handles[HANDLE_INBOX]);
        int count = express_call(express, 3);
        express_end_turn(express);
        plan_save(express, express->stack, count);
        count_express_work(batch->script);
    } while (turn_next_gather(express->turn));
}

static void update_by_express(void *context)
{
    turn_batch_t *batch = context;
    script_t *script = batch->script;
    express_t *express = script->express;
    do {
        begin_express_turn(batch, STAGE_UPDATE, HANDLE_ACT);
        int count = batch->has_plans ? batch->plan->count : 0;
        express_require(express, !count || !batch->plan->is_in_lua);
        for (int i = 0; i < count; i++)
            express_push(express, batch->plan->words[i]);
        express_call(express, 2 + count);
        if (script->drafts) {
            express->call.base = express->call.top - 1;
            api_store_drafts(&express->call);
        }
        express_end_turn(express);
        count_express_work(script);
    } while ((batch->plan = turn_next_update(express->turn)));
}

// ---- In Lua

static word_t hold_in_plan(lua_State *lua, turn_plan_t *plan, int index)
{
    if (lua_islightuserdata(lua, index))
        return word_light(lua_touserdata(lua, index));
    if (lua_type(lua, index) <= LUA_TNUMBER)
        return import_scalar(lua, index);
    luaL_checkstack(lua, 1, NULL);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, PLANS, ++script_of(lua)->plan_values);
    plan->is_in_lua = true;
    return (word_t){WORD_IN_LUA, .integer = script_of(lua)->plan_values};
}

static int push_plan(lua_State *lua, const turn_plan_t *plan)
{
    int made = 0;
    for (int i = 0; i < plan->count; i++) {
        word_t word = plan->words[i];
        if (!made && (word.tag == WORD_TABLE || word.tag == WORD_CLOSURE)) {
            lua_newtable(lua);
            made = lua_gettop(lua);
        }
        if (word.tag == WORD_IN_LUA)
            lua_rawgeti(lua, PLANS, word.integer);
        else
            export_word(lua, word, made);
    }
    if (made)
        lua_remove(lua, made);
    return plan->count;
}

// Pushes the function and its first two arguments.
static void prepare_lua_turn(lua_State *lua, script_t *script)
{
    forget_tables(lua);
    script->calls.interpreted++;
    lua_pushvalue(lua, FUNCTION);
    lua_pushvalue(lua, SELF);
    lua_pushvalue(lua, WORLD_OR_ACT);
}

static void gather_in_lua(lua_State *lua, script_t *script)
{
    prepare_lua_turn(lua, script);
    lua_pushvalue(lua, INBOX);
    sandbox_begin(&script->sandbox, STAGE_GATHER, LIMIT_INSTRUCTIONS);
    sandbox_call(lua, 3, LUA_MULTRET);
    int count = lua_gettop(lua) - BASE;
    if (count && !lua_isnil(lua, BASE + 1)) {
        if (count > LIMIT_PLAN_VALUES)
            sandbox_stop(lua, "gather returned over the limit of %d values; return them in a table",
                         LIMIT_PLAN_VALUES);
        turn_plan_t *plan = plan_new(script->turn, count);
        for (int i = 0; i < count; i++)
            plan->words[i] = hold_in_plan(lua, plan, BASE + 1 + i);
    }
    lua_settop(lua, BASE);
    script->calls.work += (uint64_t)(LIMIT_INSTRUCTIONS - script->sandbox.budget);
}

// Exporting a plan is no part of the turn, and so is not charged to it.
static void update_in_lua(lua_State *lua, const turn_batch_t *batch)
{
    script_t *script = batch->script;
    script->sandbox.budget = INT64_MAX;
    prepare_lua_turn(lua, script);
    int count = batch->has_plans ? push_plan(lua, batch->plan) : 0;
    sandbox_begin(&script->sandbox, STAGE_UPDATE, LIMIT_INSTRUCTIONS);
    sandbox_call(lua, 2 + count, 0);
    if (script->drafts)
        api_store_drafts(LUA_CALL(lua));
    script->calls.work += (uint64_t)(LIMIT_INSTRUCTIONS - script->sandbox.budget);
}

// ---- Batches

// Takes turns, from the one at hand on, until one gives up. True if none is left.
static bool try_express(turn_batch_t *batch, void (*take_turns)(void *))
{
    script_t *script = batch->script;
    if (script->credit < ATTEMPT_COST) {
        script->credit += turn_allows_shortcuts(script->turn) * CREDIT_FOR_WAITING;
        return false;
    }
    script->drafts = 0;
    uint64_t before = script->calls.express;
    bool is_done = express_try(script->express, take_turns, batch);
    if (!is_done) {
        script->calls.express--;
        turn_restart(script->turn);
    }
    uint64_t earned =
        (script->calls.express - before) * CREDIT_FOR_SUCCESS + (uint64_t)script->credit;
    script->credit =
        (earned < MOST_CREDIT ? (int)earned : MOST_CREDIT) - (is_done ? 0 : ATTEMPT_COST);
    return is_done;
}

static turn_batch_t open_batch(lua_State *lua, int function, kept_t second_argument)
{
    script_t *script = script_of(lua);
    lua_settop(lua, 0);
    luaL_checkstack(lua, LIMIT_PLAN_VALUES + 2 * LUA_MINSTACK, NULL);
    push_root(lua, function);
    push_kept(lua, KEPT_SELF);
    push_kept(lua, second_argument);
    push_kept(lua, KEPT_INBOX);
    push_kept(lua, KEPT_PLANS);
    lua_pushvalue(lua, FUNCTION);
    return (turn_batch_t){.script = script,
                          .has_plans = script->bound->functions.gather != 0,
                          .function = import_value(script->express)};
}

static int gather_batch(lua_State *lua)
{
    script_t *script = script_of(lua);
    turn_batch_t batch = open_batch(lua, script->bound->functions.gather, KEPT_WORLD);
    while (turn_next_gather(script->turn) && !try_express(&batch, gather_by_express))
        gather_in_lua(lua, script);
    return 0;
}

static int update_batch(lua_State *lua)
{
    script_t *script = script_of(lua);
    turn_batch_t batch = open_batch(lua, script->bound->functions.update, KEPT_ACT);
    while ((batch.plan = turn_next_update(script->turn)) && !try_express(&batch, update_by_express))
        update_in_lua(lua, &batch);
    return 0;
}

// One protected call serves every turn up to the next that fails.
static void run_batch(const bound_t *bound, turn_t *turn, lua_CFunction batch)
{
    script_t *script = bound->script;
    script->bound = bound;
    script->turn = turn;
    script->self = turn_self(turn);
    script->world = turn_world(turn);
    script->act = turn_act(turn);
    script->credit = turn_allows_shortcuts(turn) ? 8 * ATTEMPT_COST : 0;
    express_begin_batch(script->express, turn, (uint32_t)(bound - script->kinds));
    while (!sandbox_protect(&script->sandbox, batch, NULL)) {
        if (script->sandbox.out_of_memory) {
            turn_abandon(turn, bound_locate_failure(bound));
            if (batch == gather_batch) // either call only ends the turn at hand
                turn_next_gather(turn);
            else
                turn_next_update(turn);
            break;
        }
        turn_void(turn, bound_locate_failure(bound));
    }
    atomic_store_explicit(&script->express->position, 0, memory_order_relaxed);
}

void callback_gather(void *context, turn_t *turn)
{
    run_batch(context, turn, gather_batch);
}

void callback_update(void *context, turn_t *turn)
{
    run_batch(context, turn, update_batch);
}

// Clearing entries allocates nothing, so it needs no protection.
void callback_begin_tick(void *context)
{
    script_t *script = context;
    lua_State *lua = script->sandbox.lua;
    push_kept(lua, KEPT_PLANS);
    for (; script->plan_values > 0; script->plan_values--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, script->plan_values);
    }
    lua_pop(lua, 1);
    map_clear(&script->setup_spending);
    if (++script->ticks % LIMIT_PRINTING_TICKS == 0)
        script->sandbox.printed = 0;
    express_begin_tick(script->express);
}
