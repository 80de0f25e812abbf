// The callbacks that run `setup` and `migrate`, which only Lua does.
#include "model/lua/callbacks.h"

#include "model/lua/api/api.h"
#include "model/lua/library/builtins.h"
#include "model/lua/sandbox/limits.h"
#include "model/world/value.h"

static bool run_alone(const bound_t *bound, lua_CFunction body, void *data, problem_t *problem)
{
    bound->script->bound = bound;
    return sandbox_protect(&bound->script->sandbox, body, data) ||
           problem_set(problem, "%s", bound_locate_failure(bound));
}

// The fields that one turn spawns share a budget, so that it cannot multiply its own without end.
static tf_id payer_of(const script_t *script)
{
    return script->sandbox.version == RULES_0_1 ? 0 : setup_requester(script->setup);
}

static int64_t whole_budget(const setup_t *setup)
{
    const layout_t *layout = setup_layout(setup);
    return LIMIT_LOAD_INSTRUCTIONS +
           (int64_t)layout->width * layout->height * LIMIT_SETUP_ALLOWANCE;
}

static int call_setup(lua_State *lua)
{
    script_t *script = script_of(lua);
    int64_t spent = (int64_t)map_get(&script->setup_spending, payer_of(script));
    forget_tables(lua);
    sandbox_begin(&script->sandbox, STAGE_SETUP, whole_budget(script->setup) - spent);
    sandbox_charge(lua, 0);
    push_root(lua, script->bound->functions.setup);
    push_kept(lua, KEPT_FIELD);
    sandbox_call(lua, 1, 0);
    return 0;
}

bool callback_setup(void *context, setup_t *setup, problem_t *problem)
{
    const bound_t *bound = context;
    script_t *script = bound->script;
    script->setup = setup;
    bool succeeded = run_alone(bound, call_setup, NULL, problem);
    int64_t spent = whole_budget(setup) - script->sandbox.budget;
    if (payer_of(script))
        map_put(&script->setup_spending, payer_of(script), (uint64_t)(spent > 0 ? spent : 1));
    return succeeded;
}

typedef struct {
    int64_t saved_version;
    state_t *state;
    arena_t *arena;
} migration_t;

// Takes only the names that the kind has now, since the rest would be dropped.
static void read_state(lua_State *lua, const migration_t *migration, const kind_t *kind)
{
    int table = builtins_push_entries(lua, lua_gettop(lua));
    size_t most = kind->property_count + 2;
    state_t state = {.entries = arena_new(migration->arena, most, sizeof(tf_entry))};
    for (size_t i = 0; i < most; i++, lua_pop(lua, 1)) {
        const char *name = i < kind->property_count    ? kind->properties[i].name
                           : i == kind->property_count ? "sprite"
                                                       : "label";
        lua_pushstring(lua, name);
        if (lua_rawget(lua, table) == LUA_TNIL)
            continue;
        tf_value value;
        problem_t problem;
        if (!convert_from_lua(lua, lua_gettop(lua), migration->arena, &value, &problem))
            sandbox_stop(lua, "migrate: state.%s: %s", name, problem.text);
        state.entries[state.count++] =
            (tf_entry){tf_string(name), value_copy(migration->arena, value)};
    }
    *migration->state = state;
}

static int call_migrate(lua_State *lua)
{
    script_t *script = script_of(lua);
    const migration_t *migration = lua_touserdata(lua, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < migration->state->count; i++) {
        convert_to_lua(lua, migration->state->entries[i].key);
        convert_to_lua(lua, migration->state->entries[i].value);
        lua_rawset(lua, -3);
    }
    sandbox_begin(&script->sandbox, STAGE_MIGRATE, LIMIT_INSTRUCTIONS);
    push_root(lua, script->bound->functions.migrate);
    lua_pushvalue(lua, -2);
    lua_pushinteger(lua, migration->saved_version);
    sandbox_call(lua, 2, 1);
    if (lua_isnil(lua, -1))
        lua_pop(lua, 1);
    else if (!lua_istable(lua, -1))
        sandbox_stop(lua, "migrate returned a %s; edit the state, or return a new table",
                     luaL_typename(lua, -1));
    read_state(lua, migration, script->bound->kind);
    return 0;
}

bool callback_migrate(void *context, int64_t saved_version, state_t *state, arena_t *arena,
                      problem_t *problem)
{
    return run_alone(context, call_migrate, &(migration_t){saved_version, state, arena}, problem);
}
