// tf.maps: a table of fields for all the maps that a pattern or a Tiled world names.
#include "model/files/path.h"
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/tiled/world_file.h"

enum { SOURCE = 1, OPTIONS, REGION, FIELDS }; // places on Lua's stack
enum { COST_MAP = 100 };

static bool option_is_fit(lua_State *lua)
{
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    int type = lua_type(lua, -1);
    return strcmp(key, "region") == 0 ? type == LUA_TSTRING || type == LUA_TFUNCTION
                                      : strcmp(key, "neighbours") == 0 && type == LUA_TBOOLEAN;
}

// Pushes `region`, and returns `neighbours`.
static bool read_options(lua_State *lua)
{
    if (lua_isnil(lua, OPTIONS)) {
        lua_pushnil(lua);
        return false;
    }
    luaL_checktype(lua, OPTIONS, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_pop(lua, 1))
        luaL_argcheck(lua, option_is_fit(lua), OPTIONS,
                      "the options are 'neighbours', a boolean, and 'region', a name or a function "
                      "of the field's name");
    lua_getfield(lua, OPTIONS, "region");
    lua_getfield(lua, OPTIONS, "neighbours");
    bool neighbours = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return neighbours;
}

// Of the field's table on top.
static void set_region(lua_State *lua, const char *field)
{
    lua_pushvalue(lua, REGION);
    if (lua_isfunction(lua, -1)) {
        lua_pushstring(lua, field);
        lua_call(lua, 1, 1);
    }
    if (!lua_toboolean(lua, -1))
        return lua_pop(lua, 1);
    if (lua_type(lua, -1) != LUA_TSTRING)
        sandbox_fail(lua, "tf.maps: region gave a %s for the field '%s'; return a name, or nil",
                     luaL_typename(lua, -1), field);
    lua_setfield(lua, -2, "region");
}

// Leaves the field's table on the stack.
static void add_field(lua_State *lua, const char *path)
{
    sandbox_charge(lua, COST_MAP);
    const char *name = path_name(path), *dot = strrchr(name, '.');
    const char *stem = lua_pushlstring(lua, name, dot ? (size_t)(dot - name) : strlen(name));
    if (lua_getfield(lua, FIELDS, stem) != LUA_TNIL) {
        lua_getfield(lua, -1, "map");
        sandbox_fail(lua,
                     "tf.maps: %s and %s would both be the field '%s'; rename one, or call "
                     "tf.maps for each folder and name the fields yourself",
                     lua_tostring(lua, -1), path, stem);
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushstring(lua, path);
    lua_setfield(lua, -2, "map");
    set_region(lua, stem);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, FIELDS, stem);
}

static void set_position(lua_State *lua, const char *world, const world_file_map_t *map)
{
    lua_createtable(lua, 0, 3);
    lua_pushstring(lua, world);
    lua_setfield(lua, -2, "world");
    lua_pushinteger(lua, map->x);
    lua_setfield(lua, -2, "x");
    lua_pushinteger(lua, map->y);
    lua_setfield(lua, -2, "y");
    lua_setfield(lua, -2, "position");
}

static void add_world(lua_State *lua, const char *path, bool with_positions)
{
    script_t *script = script_of(lua);
    world_file_t world;
    problem_t problem;
    if (!world_file_read(script->files, path, &script->arena, &world, &problem))
        sandbox_stop(lua, "tf.maps: %s", problem.text);
    for (size_t i = 0; i < world.count; i++) {
        add_field(lua, world.maps[i].path);
        if (with_positions)
            set_position(lua, path, &world.maps[i]);
        lua_settop(lua, FIELDS);
    }
}

int api_list_maps(lua_State *lua)
{
    const char *pattern = argument_text(LUA_CALL(lua), SOURCE);
    lua_settop(lua, OPTIONS);
    bool neighbours = read_options(lua);
    lua_newtable(lua);

    file_list_t list;
    problem_t problem;
    if (!files_list(script_of(lua)->files, NULL, pattern, &list, &problem))
        sandbox_stop(lua, "tf.maps: %s", problem.text);
    if (!list.count)
        sandbox_fail(lua, "tf.maps: no file matches '%s'; paths start from the game's folder",
                     pattern);
    for (size_t i = 0; i < list.count; i++) {
        const char *path = list.paths[i];
        if (path_has_extension(path, "world"))
            add_world(lua, path, neighbours);
        else if (neighbours)
            sandbox_fail(lua, "tf.maps: only a .world file tells which maps are neighbours");
        else
            add_field(lua, path);
        lua_settop(lua, FIELDS);
    }
    return 1;
}
