// What all handles have in common: making them, and reading the arguments of their methods.
#pragma once

#include "model/lua/api/call.h"

// A light userdata is a view, which is an object's address, or a message, whose lowest bit is set.
static inline bool handle_is_message(const void *handle)
{
    return (uintptr_t)handle & 1;
}

// Makes one of the handles that exist once, and leaves its metatable on the stack.
void handle_create(lua_State *lua, kept_t kept, const native_entry_t *metamethods);

// Makes `world`, `act` or `field`. `read` gets any key that is no method's, as its second argument.
void handle_create_with_methods(lua_State *lua, kept_t kept, const native_entry_t *methods,
                                native_function_t *read);

static inline bool handle_key_is(native_call_t *call, const char *name)
{
    tf_value key;
    call_to_scalar(call, 2, &key);
    return key.type == TF_STRING && strcmp(key.string, name) == 0;
}

// For a `read` that does not know the key.
_Noreturn void handle_refuse_member(lua_State *lua, kept_t kept);

_Noreturn void handle_refuse_stage(lua_State *lua, kept_t kept);
_Noreturn void handle_refuse_call(lua_State *lua, kept_t kept, script_stage_t stage);

// Begins each method.
static inline script_t *handle_enter(native_call_t *call, kept_t kept, script_stage_t stage)
{
    script_t *script = call_script(call);
    if (script->sandbox.stage != stage || call_to_userdata(call, 1) != script->handles[kept])
        handle_refuse_call(call_lua(call), kept, stage);
    call_charge(call, COST_CALL);
    return script;
}

// Stops the run if the engine has voided the turn.
static inline void handle_check_turn(native_call_t *call)
{
    const char *failure = turn_failure(call_script(call)->turn);
    if (failure)
        sandbox_stop(call_lua(call), "%s", failure);
}

// Pushes a table of state or of a message, read-only unless `refuse` is NULL. It is made once a
// turn for each `key`, which is positive for state and negative for messages.
void handle_push_table(native_call_t *call, int64_t key, tf_value table, lua_CFunction refuse);

// Pushes properties from Tiled as a read-only table. The map's own are made once a run.
int handle_push_properties(native_call_t *call, tf_value table);
int handle_push_map_properties(native_call_t *call, tf_value table);

// ---- Arguments. Each raises an error that names the argument.

static inline void argument_check(native_call_t *call, bool condition, int index, const char *text)
{
    if (!condition) {
        luaL_argerror(call_lua(call), index, text);
        __builtin_unreachable();
    }
}

static inline void argument_expect(native_call_t *call, int index, int type)
{
    if (call_type(call, index) != type)
        luaL_checktype(call_lua(call), index, type);
}

_Noreturn void argument_refuse_integer(lua_State *lua, int index);

static inline int64_t argument_integer(native_call_t *call, int index)
{
    maybe_integer_t argument = call_to_integer(call, index);
    if (!argument.is_integer)
        argument_refuse_integer(call_lua(call), index);
    return argument.integer;
}

static inline int32_t argument_int32(native_call_t *call, int index)
{
    int64_t integer = argument_integer(call, index);
    argument_check(call, integer == (int32_t)integer, index, "number is out of range");
    return (int32_t)integer;
}

static inline tf_id argument_id(native_call_t *call, int index)
{
    return (tf_id)argument_integer(call, index);
}

// Two arguments.
static inline tf_point argument_point(native_call_t *call, int index)
{
    int32_t x = argument_int32(call, index);
    return (tf_point){x, argument_int32(call, index + 1)};
}

// The n of a method `random`.
static inline int64_t argument_draw_limit(native_call_t *call)
{
    argument_check(call, call_top(call) < 3, 3,
                   "it draws from 1 to n; for a range use math.random");
    return argument_integer(call, 2);
}

// For a value in a table of options. Like an argument, it may be a whole float.
bool option_to_int32(tf_value value, int32_t *integer);

bool argument_flag(native_call_t *call, int index);
uint32_t argument_gid(native_call_t *call, int index);

// It has no NUL inside.
const char *argument_text(native_call_t *call, int index);

static inline const char *argument_optional_text(native_call_t *call, int index)
{
    return call_is_absent(call, index) ? NULL : argument_text(call, index);
}

// A table or nil, which lasts until the next call of this. `what` names it in an error.
tf_value argument_table(native_call_t *call, int index, const char *what);
