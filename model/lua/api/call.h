// The stack of a call of the engine's API, whichever of Lua and the express has made it.
//
// Each function of the API is written once, against these operations, which mean what their
// namesakes in lua.h do. To raise an error it asks for call_lua, at which the express gives up; Lua
// then takes the turn, comes to the same place, and raises it.
#pragma once

#include "model/lua/api/binding.h"
#include "model/lua/express/natives.h"
#include "model/lua/express/stored.h"

static inline script_t *call_script(const native_call_t *call)
{
    return (script_t *)call->sandbox;
}

static inline lua_State *call_lua(native_call_t *call)
{
    express_require(express_of(call), call->lua);
    return call->lua;
}

static inline void call_charge(native_call_t *call, int64_t cost)
{
    if (__builtin_expect((call->sandbox->budget -= cost) < 0, false))
        sandbox_overdrawn(call_lua(call));
}

static inline void call_charge_bytes(native_call_t *call, size_t size)
{
    call_charge(call, (int64_t)(size / BYTES_PER_INSTRUCTION));
}

// ---- Reading

static inline int call_top(native_call_t *call)
{
    return call->lua ? lua_gettop(call->lua) : native_count(call);
}

// For the express only.
static inline word_t call_word(const native_call_t *call, int index)
{
    return index < 0 ? call->top[index] : native_argument(call, index);
}

int call_type(native_call_t *call, int index);

static inline bool call_is_absent(native_call_t *call, int index)
{
    return call->lua ? lua_isnoneornil(call->lua, index) : call_word(call, index).tag == WORD_NIL;
}

static inline bool call_is_table(native_call_t *call, int index)
{
    return call->lua ? lua_istable(call->lua, index) : call_word(call, index).tag == WORD_TABLE;
}

bool call_is_readonly(native_call_t *call, int index);

static inline bool call_to_boolean(native_call_t *call, int index)
{
    return call->lua ? lua_toboolean(call->lua, index) : word_is_true(call_word(call, index));
}

typedef struct {
    int64_t integer;
    bool is_integer;
} maybe_integer_t;

maybe_integer_t call_coerce_to_integer(native_call_t *call, int index);

static inline maybe_integer_t call_to_integer(native_call_t *call, int index)
{
    if (__builtin_expect(!call->lua && call_word(call, index).tag == WORD_INTEGER, true))
        return (maybe_integer_t){call_word(call, index).integer, true};
    return call_coerce_to_integer(call, index);
}

// A string, which for a number is its text, or else nil.
tf_value call_to_string(native_call_t *call, int index);

// See convert_scalar.
static inline bool call_to_scalar(native_call_t *call, int index, tf_value *value)
{
    return call->lua ? convert_scalar(call->lua, index, value)
                     : word_to_scalar(call_word(call, index), value);
}

// See convert_from_lua. The value is a table.
bool call_to_stored(native_call_t *call, int index, arena_t *arena, tf_value *value,
                    problem_t *problem);

static inline void *call_to_userdata(native_call_t *call, int index)
{
    if (call->lua)
        return lua_touserdata(call->lua, index);
    return word_is_userdata(call_word(call, index)) ? call_word(call, index).pointer : NULL;
}

// The address at which a short string is interned. Lua and the express each have their own.
static inline uintptr_t call_to_interned(native_call_t *call, int index)
{
    if (call->lua)
        return (uintptr_t)lua_topointer(call->lua, index);
    word_t word = call_word(call, index);
    if (word.tag & TAG_INTERNED)
        return word.bits;
    return word_is_string(word) ? symbols_find(express_of(call), word).bits : 0;
}

// ---- Pushing

static inline void call_push_nil(native_call_t *call)
{
    call->lua ? lua_pushnil(call->lua) : word_put(call->top++, word_nil());
}

static inline void call_push_boolean(native_call_t *call, bool boolean)
{
    call->lua ? lua_pushboolean(call->lua, boolean) : word_put(call->top++, word_boolean(boolean));
}

static inline void call_push_integer(native_call_t *call, int64_t integer)
{
    call->lua ? lua_pushinteger(call->lua, integer) : word_put(call->top++, word_integer(integer));
}

static inline void call_push_float(native_call_t *call, double number)
{
    call->lua ? lua_pushnumber(call->lua, number) : word_put(call->top++, word_float(number));
}

// The text must last for the turn. NULL gives nil.
static inline void call_push_text(native_call_t *call, const char *text)
{
    if (call->lua)
        lua_pushstring(call->lua, text);
    else
        word_put(call->top++, text ? word_string(text, strlen(text)) : word_nil());
}

// A scalar of state or of a message.
static inline void call_push_scalar(native_call_t *call, tf_value scalar)
{
    if (call->lua)
        convert_to_lua(call->lua, scalar);
    else
        word_put(call->top++, stored_read_scalar(express_of(call), scalar));
}

// A table of state or of a message, read-only unless `refuse_write` is NULL.
void call_push_stored(native_call_t *call, tf_value table, lua_CFunction refuse_write);

static inline void call_push_light(native_call_t *call, void *pointer)
{
    call->lua ? lua_pushlightuserdata(call->lua, pointer)
              : word_put(call->top++, word_light(pointer));
}

// A view of the object whose turn it is, is `self`. The second pushes a list.
void call_push_view(native_call_t *call, const tf_object *object);
void call_push_views(native_call_t *call, tf_objects found);

static inline void call_push_copy(native_call_t *call, int index)
{
    call->lua ? lua_pushvalue(call->lua, index)
              : express_push(express_of(call), call_word(call, index));
}

// { x =, y = }
void call_push_point(native_call_t *call, tf_point point);

// Pushes something that keeps the bytes alive.
void *call_push_memory(native_call_t *call, size_t size);

static inline void call_pop(native_call_t *call)
{
    call->lua ? lua_pop(call->lua, 1) : (void)call->top--;
}

// ---- Tables

static inline void call_push_table(native_call_t *call, size_t room_for_items)
{
    if (call->lua)
        lua_createtable(call->lua, (int)room_for_items, 0);
    else
        word_put(call->top++, word_table(word_table_new(express_of(call), room_for_items)));
}

// Pops a value, which is not nil, into the new table under it: at the next position...
static inline void call_append(native_call_t *call, size_t position)
{
    if (call->lua)
        return lua_rawseti(call->lua, -2, (lua_Integer)position);
    word_table_t *list = (--call->top)[-1].table;
    if (list->length < list->item_capacity)
        word_put(&list->items[list->length++], *call->top);
    else
        word_table_set(express_of(call), list, word_integer((int64_t)position), *call->top);
}

// ...or under a name.
void call_set_field(native_call_t *call, const char *name);

// These three heed metamethods. The first two push the value, and return whether it is not nil.
bool call_get_field(native_call_t *call, int index, const char *name);
bool call_get_item(native_call_t *call, int index, int64_t position);
int64_t call_length(native_call_t *call, int index);

// Pushes the table that really holds the entries, which no script may get, and returns its index.
int call_open_table(native_call_t *call, int index);

// These two are for such a table. The second visits its keys in no useful order: begin with
// *cursor = 0, and leave the key that it pushes on top.
int64_t call_raw_length(native_call_t *call, int index);
bool call_next_key(native_call_t *call, int index, size_t *cursor);

// ---- The turn's cache, by which a table that is read twice is the same table

// Pushes nothing if the key is absent.
bool call_push_cached(native_call_t *call, int64_t key);

// Pops the value.
void call_set_cached(native_call_t *call, int64_t key);
