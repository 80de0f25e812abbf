// The module "tickfield", whose calls declare a game.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/lua/library/builtins.h"
#include "model/lua/sandbox/blame.h"
#include "schema/limits.h"

static script_t *enter(lua_State *lua, const char *call)
{
    if (sandbox_of(lua)->stage != STAGE_LOAD)
        sandbox_stop(lua, "%s is for load time; call it at the top level of a file", call);
    return script_of(lua);
}

static const char *keep_top(lua_State *lua)
{
    const char *text = arena_text(&script_of(lua)->arena, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return text;
}

static const char *where(lua_State *lua)
{
    lua_Debug frame;
    if (!blame_caller(lua, &frame))
        return "game.lua";
    lua_pushfstring(lua, "%s:%d", frame.source + 1, frame.currentline);
    return keep_top(lua);
}

// A copy, so that entries can be removed without changing the game's own table.
static void push_shallow_copy(lua_State *lua, int index, const char *what)
{
    if (!lua_istable(lua, index))
        sandbox_fail(lua, "%s must be a table, not %s", what, luaL_typename(lua, index));
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

// Moves an entry of the table on top onto the stack, and returns its type.
static int take(lua_State *lua, const char *key)
{
    int type = lua_getfield(lua, -1, key);
    lua_pushnil(lua);
    lua_setfield(lua, -3, key);
    return type;
}

static int take_function(lua_State *lua, const char *key, const char *what)
{
    int type = take(lua, key);
    if (type == LUA_TFUNCTION)
        return add_root(lua);
    if (type != LUA_TNIL)
        sandbox_fail(lua, "%s: %s must be a function, not %s", what, key, lua_typename(lua, type));
    lua_pop(lua, 1);
    return 0;
}

// Pops the table. `advice` says which functions it could have had.
static tf_value take_data(lua_State *lua, const char *what, const char *advice)
{
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_isfunction(lua, -1))
            sandbox_fail(lua, "%s has no function '%s'; %s", what,
                         builtins_push_text(lua, -2, NULL), advice);
    tf_value data;
    problem_t problem;
    if (!convert_from_lua(lua, table, &script_of(lua)->arena, &data, &problem))
        sandbox_stop(lua, "%s: %s", what, problem.text);
    sandbox_charge(lua, data.size);
    lua_pop(lua, 1);
    return data;
}

static void declare(declared_t *declared, declaration_t declaration, functions_t functions)
{
    declaration.has_turns = functions.gather || functions.update;
    vector_push(&declared->declarations, declaration);
    vector_push(&declared->functions, functions);
}

// What only parts.combine understands, in the table on top.
static void refuse_parts(lua_State *lua, const char *what)
{
    if (lua_getfield(lua, -1, "on") != LUA_TNIL)
        sandbox_fail(lua, "%s: unknown key 'on'; wrap the kind in parts.combine", what);
    if (lua_rawgeti(lua, -2, 1) == LUA_TTABLE)
        sandbox_fail(lua, "%s lists parts; wrap the kind in parts.combine", what);
    lua_pop(lua, 2);
}

static int declare_kind(lua_State *lua)
{
    script_t *script = enter(lua, "tf.kind");
    luaL_checktype(lua, 1, LUA_TSTRING);
    declaration_t kind = {.name = arena_text(&script->arena, argument_text(LUA_CALL(lua), 1)),
                          .where = where(lua)};
    if (script->declared_kinds.declarations.count == LIMIT_KINDS)
        sandbox_stop(lua, "over the limit of %d kinds", LIMIT_KINDS);
    vector_each (other, &script->declared_kinds.declarations)
        if (strcmp(other->name, kind.name) == 0)
            sandbox_fail(lua, "kind '%s' is declared already, at %s", kind.name, other->where);
    if (lua_isnone(lua, 2))
        lua_newtable(lua);
    const char *what = lua_pushfstring(lua, "kind '%s'", kind.name);
    push_shallow_copy(lua, 2, what);
    refuse_parts(lua, what);
    functions_t functions = {0};
    functions.gather = take_function(lua, "gather", what);
    functions.update = take_function(lua, "update", what);
    functions.migrate = take_function(lua, "migrate", what);
    kind.table = take_data(lua, what, "a kind's are gather, update and migrate");
    declare(&script->declared_kinds, kind, functions);
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void declare_field(lua_State *lua, int fields, declaration_t field)
{
    const char *what = lua_pushfstring(lua, "field '%s'", field.name);
    lua_pushstring(lua, field.name);
    lua_rawget(lua, fields);
    push_shallow_copy(lua, lua_gettop(lua), what);
    functions_t functions = {.setup = take_function(lua, "setup", what)};
    field.table = take_data(lua, what, "a field's is setup, and its turns are those of its kind");
    declare(&script_of(lua)->declared_fields, field, functions);
    lua_pop(lua, 2);
}

// Pops the table of fields.
static void declare_fields(lua_State *lua, const char *place)
{
    arena_t *arena = &script_of(lua)->arena;
    int fields = lua_gettop(lua);
    size_t count = 0;
    if (!lua_istable(lua, fields))
        sandbox_fail(lua, "tf.game: fields must be a table, not %s", luaL_typename(lua, fields));
    for (lua_pushnil(lua); lua_next(lua, fields); lua_pop(lua, 1), count++)
        if (lua_type(lua, -2) != LUA_TSTRING)
            sandbox_fail(lua, "tf.game: each field needs a name, as in fields = { town = {...} }");
    const char **names = arena_new(arena, count, sizeof *names), **name = names;
    for (lua_pushnil(lua); lua_next(lua, fields); lua_pop(lua, 1))
        *name++ = arena_text(arena, lua_tostring(lua, -2));
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++)
        declare_field(lua, fields, (declaration_t){.name = names[i], .where = place});
    lua_pop(lua, 1);
}

static int declare_game(lua_State *lua)
{
    declaration_t *game = &enter(lua, "tf.game")->declarations.game;
    if (game->where)
        sandbox_stop(lua, "tf.game was called already, at %s", game->where);
    game->where = where(lua);
    push_shallow_copy(lua, 1, "the argument of tf.game");
    take(lua, "settings");
    api_declare_settings(lua);
    if (take(lua, "fields") == LUA_TNIL)
        lua_pop(lua, 1);
    else
        declare_fields(lua, game->where);
    game->table = take_data(lua, "tf.game", "setup belongs to a field, and turns to a kind");
    return 0;
}

static int list_maps(lua_State *lua)
{
    enter(lua, "tf.maps");
    return api_list_maps(lua);
}

void api_push_tf(lua_State *lua, const char *const *settings, size_t setting_count)
{
    static const luaL_Reg functions[] = {{"game", declare_game},
                                         {"kind", declare_kind},
                                         {"maps", list_maps},
                                         {"copy", builtins_copy},
                                         {0}};
    luaL_newlib(lua, functions);
    api_push_settings(lua, settings, setting_count);
    lua_setfield(lua, -2, "settings");
}
