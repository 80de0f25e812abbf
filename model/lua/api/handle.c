#include "model/lua/api/handle.h"

#include "model/lua/sandbox/readonly.h"

static const char *const names[] = {[KEPT_SELF] = "self",
                                    [KEPT_WORLD] = "world",
                                    [KEPT_ACT] = "act",
                                    [KEPT_INBOX] = "inbox",
                                    [KEPT_FIELD] = "field"};

void handle_create(lua_State *lua, kept_t kept, const native_entry_t *metamethods)
{
    kept_t *handle = lua_newuserdatauv(lua, sizeof kept, 0);
    *handle = kept;
    script_of(lua)->handles[kept] = handle;
    lua_newtable(lua);
    import_set_natives(lua, metamethods);
    lua_pushstring(lua, names[kept]);
    lua_setfield(lua, -2, "__name");
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -3);
    lua_insert(lua, -2);
    keep(lua, kept);
}

static int refuse_write(native_call_t *call)
{
    lua_State *lua = call_lua(call);
    const kept_t *handle = lua_touserdata(lua, 1);
    sandbox_stop(lua, "cannot set %s: %s is read-only; keep what must last in an object's state",
                 readonly_refused_key(lua), names[*handle]);
}

// The methods are a table under __index, so that Lua finds one without calling C.
void handle_create_with_methods(lua_State *lua, kept_t kept, const native_entry_t *methods,
                                native_function_t *read)
{
    enum { ROOM = 256 }; // so that few names collide
    handle_create(lua, kept, (const native_entry_t[]){{"__newindex", refuse_write}, {0}});
    lua_createtable(lua, 0, ROOM);
    import_set_natives(lua, methods);
    lua_createtable(lua, 0, 1);
    import_set_natives(lua, (const native_entry_t[]){{"__index", read}, {0}});
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

static bool has_method(lua_State *lua, kept_t kept)
{
    push_kept(lua, kept);
    luaL_getmetafield(lua, -1, "__index");
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

void handle_refuse_member(lua_State *lua, kept_t kept)
{
    const char *advice = "";
    if (kept == KEPT_WORLD && has_method(lua, KEPT_ACT))
        advice = ", since gather can change and send nothing; return a plan, and use act in update";
    if (kept == KEPT_ACT && has_method(lua, KEPT_WORLD))
        advice = ", since update cannot look around; use world in gather, and return what you saw";
    sandbox_fail(lua, "%s has no %s%s", names[kept], readonly_refused_key(lua), advice);
}

void handle_refuse_stage(lua_State *lua, kept_t kept)
{
    sandbox_stop(lua, "%s is good in %s", names[kept],
                 kept == KEPT_WORLD ? "gather only; look there, and put what you saw in the plan"
                 : kept == KEPT_ACT ? "update only; return a plan, and act on it there"
                                    : "setup only");
}

void handle_refuse_call(lua_State *lua, kept_t kept, script_stage_t stage)
{
    if (sandbox_of(lua)->stage != stage)
        handle_refuse_stage(lua, kept);
    lua_Debug frame;
    lua_getstack(lua, 0, &frame);
    lua_getinfo(lua, "n", &frame);
    sandbox_fail(lua, "call it with a colon, as in %s:%s(...)", names[kept],
                 frame.name ? frame.name : "method");
}

void handle_push_table(native_call_t *call, int64_t key, tf_value table, lua_CFunction refuse)
{
    if (call_push_cached(call, key))
        return;
    call_charge(call, table.size);
    call_push_stored(call, table, refuse);
    call_push_copy(call, -1);
    call_set_cached(call, key);
}

static int refuse_change_of_properties(lua_State *lua)
{
    sandbox_stop(lua,
                 "cannot set %s: properties from a map are read-only; change a tf.copy of them",
                 readonly_refused_key(lua));
}

int handle_push_properties(native_call_t *call, tf_value table)
{
    call_charge(call, table.size);
    call_push_stored(call, table, refuse_change_of_properties);
    return 1;
}

int handle_push_map_properties(native_call_t *call, tf_value table)
{
    handle_push_table(call, 0, table, refuse_change_of_properties);
    return 1;
}

void argument_refuse_integer(lua_State *lua, int index)
{
    const void *handle = lua_touserdata(lua, index);
    if (handle == script_of(lua)->handles[KEPT_SELF])
        luaL_argerror(lua, index, "an integer is expected, not self; give self.id");
    if (lua_islightuserdata(lua, index))
        luaL_argerror(lua, index,
                      handle_is_message(handle)
                          ? "an integer is expected, not a message; give its sender or a key"
                          : "an integer is expected, not a view; take its id in gather");
    luaL_checkinteger(lua, index);
    __builtin_unreachable();
}

bool option_to_int32(tf_value value, int32_t *integer)
{
    int64_t whole;
    if (!word_to_integer(word_of_scalar(value), &whole))
        return false;
    *integer = (int32_t)whole;
    return *integer == whole;
}

bool argument_flag(native_call_t *call, int index)
{
    argument_expect(call, index, LUA_TBOOLEAN);
    return call_to_boolean(call, index);
}

uint32_t argument_gid(native_call_t *call, int index)
{
    int64_t gid = argument_integer(call, index);
    argument_check(call, gid == (uint32_t)gid, index, "gid is out of range");
    return (uint32_t)gid;
}

const char *argument_text(native_call_t *call, int index)
{
    tf_value text = call_to_string(call, index);
    if (text.type != TF_STRING)
        argument_expect(call, index, LUA_TSTRING);
    call_charge_bytes(call, text.size);
    argument_check(call, strlen(text.string) == text.size, index, "text contains a zero byte");
    return text.string;
}

tf_value argument_table(native_call_t *call, int index, const char *what)
{
    if (call_is_absent(call, index))
        return tf_nil();
    argument_expect(call, index, LUA_TTABLE);
    arena_t *scratch = &call_script(call)->scratch;
    arena_reset(scratch);
    tf_value table;
    problem_t problem;
    if (!call_to_stored(call, index, scratch, &table, &problem))
        sandbox_stop(call_lua(call), "%s: %s", what, problem.text);
    call_charge(call, table.size);
    return table;
}
