#include "model/lua/express/express.h"

#include <lualib.h>

#include "model/lua/express/natives.h"
#include "model/lua/library/builtins.h"

static word_t pin(express_t *express, const char *name)
{
    return symbols_pin(express, word_string(name, strlen(name)));
}

static void pin_names(express_t *express)
{
    // clang-format off
    static const char *const names[NAME_COUNT] = {
        "__add", "__sub", "__mul", "__mod", "__pow", "__div", "__idiv", "__band", "__bor", "__bxor",
        "__shl", "__shr", "__unm", "__bnot", "__concat", "__index", "__newindex", "__len", "__eq",
        "__lt", "__le", "__call", "__pairs", "__tostring", "__metatable", "__gc", "__mode",
        BUILTINS_ENTRIES, BUILTINS_STEP, "n", "x", "y", "id", "kind"};
    static const char *const types[] = {
        [WORD_NIL] = "nil", [WORD_FALSE] = "boolean", [WORD_TRUE] = "boolean",
        [WORD_INTEGER] = "number", [WORD_FLOAT] = "number", [WORD_STRING] = "string",
        [WORD_NATIVE] = "function", [WORD_CLOSURE] = "function"};
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(names); i++)
        express->names[i] = pin(express, names[i]);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        express->type_names[i] = pin(express, types[i] ?: "table");
}

express_t *express_new(sandbox_t *sandbox)
{
    express_t *express = memory_new(1, sizeof *express);
    express->sandbox = express->call.sandbox = sandbox;
    express->lua = sandbox->lua;
    express->ipairs_step.run = natives_ipairs_step;
    pin_names(express);
    return express;
}

void express_destroy(express_t **express)
{
    express_t *dying = *express;
    if (!dying)
        return;
    symbols_free(&dying->symbols);
    map_free(&dying->imported);
    map_free(&dying->members);
    arena_free(&dying->pool.arena);
    arena_free(&dying->plans.arena);
    arena_free(&dying->arena);
    free(dying);
    *express = NULL;
}

// ---- Before the game loads

// Of the value on top.
static word_table_t *import_metatable(express_t *express)
{
    lua_getmetatable(express->lua, -1);
    return import_value(express).table;
}

void express_learn_handle(express_t *express, handle_number_t number)
{
    express->handle_metatables[number] = import_metatable(express);
    express->handles[number] = (word_t){WORD_HANDLE | (uint64_t)number << TAG_SIZE_SHIFT,
                                        .pointer = lua_touserdata(express->lua, -1)};
    import_as(express, express->handles[number]);
}

// Both look at the table on top.
static void learn_twins(express_t *express, const native_entry_t *twins)
{
    for (; twins->name; twins++) {
        lua_getfield(express->lua, -1, twins->name);
        import_native(express, twins->run);
    }
}

static void learn_scalar_functions(express_t *express)
{
    lua_State *lua = express->lua;
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        if (lua_iscfunction(lua, -1) && !import_is_native(lua))
            import_native(express, natives_call_original);
        else
            lua_pop(lua, 1);
    }
}

void express_learn_library(express_t *express)
{
    lua_State *lua = express->lua;
    int top = lua_gettop(lua);
    learn_twins(express, (const native_entry_t[]){{"copy", natives_copy}, {0}});
    lua_pushglobaltable(lua);
    learn_twins(express, natives_base);
    learn_twins(express, natives_iteration);
    lua_getglobal(lua, LUA_TABLIBNAME);
    learn_twins(express, natives_table);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    learn_scalar_functions(express);
    learn_twins(express, natives_math);
    lua_getglobal(lua, LUA_STRLIBNAME);
    learn_scalar_functions(express);
    learn_twins(express, natives_string);
    lua_getglobal(lua, LUA_UTF8LIBNAME);
    learn_scalar_functions(express);

    lua_pushliteral(lua, "");
    express->string_metatable = import_metatable(express);
    lua_getmetatable(lua, -1);
    learn_scalar_functions(express);
    lua_pushlightuserdata(lua, NULL);
    express->light_metatable = import_metatable(express);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, express);
    lua_settop(lua, top);
}

// ---- Turns

void express_learn_kinds(express_t *express, const kind_t *kinds, size_t count)
{
    express->kinds = kinds;
    express->kind_names = arena_new(&express->arena, count, sizeof(word_t));
    for (size_t i = 0; i < count; i++)
        express->kind_names[i] = pin(express, kinds[i].name);
}

void express_begin_tick(express_t *express)
{
    pool_reset(&express->plans);
    symbols_sweep(&express->symbols);
}

void express_begin_batch(express_t *express, turn_t *turn, uint32_t kind)
{
    express->turn = turn;
    express->self = turn_self(turn);
    express->act = turn_act(turn);
    express->kind = kind;
}

bool express_try(express_t *express, void (*body)(void *context), void *context)
{
    int top = lua_gettop(express->lua);
    express->frame = express->frames;
    express->nesting = 0;
    express->open_upvalues = NULL;
    express->pause_below = EXPRESS_BUDGET - PAUSE_PERIOD;
    if (!setjmp(express->escape)) {
        body(context);
        return true;
    }
    lua_settop(express->lua, top);
    sandbox_forgive(express->sandbox);
    return false;
}
