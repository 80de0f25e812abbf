// Between Lua's values and words.
//
// A table or function from load time is imported once, and exports as the original. What a turn has
// made is exported only when a plan from the express must be carried out by Lua.
#pragma once

#include "model/lua/express/machine.h"

enum { LONGEST_INTERNED = 40 }; // bytes, of a string from load time that is no key

typedef struct {
    const char *name;
    native_function_t *run;
} native_entry_t;

// Sets functions in the table on top of the stack, which then run under Lua and under the express.
void import_set_natives(lua_State *lua, const native_entry_t *entries);

// Whether the value on top is such a function.
bool import_is_native(lua_State *lua);

// Borrows a string's bytes. Anything but a scalar gives nil.
word_t import_scalar(lua_State *lua, int index);

// Pops a value that never changes. A C function that is not known gives up when it is called.
word_t import_value(express_t *express);

// Fills in the prototype and the constants of a closure from load time.
void import_routine(express_t *express, word_closure_t *closure);

// Pops a function or a handle, for which this word stands from now on.
void import_as(express_t *express, word_t word);

// Pops a C function, whose work `run` does from now on.
void import_native(express_t *express, native_function_t *run);

void export_scalar(lua_State *lua, word_t scalar);

// Pushes the value that was imported at this address.
static inline void export_original(lua_State *lua, const void *address)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, address);
}

// Pushes any word of a plan. `made` is the index of a table, at first empty, that lets the words of
// one plan share what they point to.
void export_word(lua_State *lua, word_t word, int made);
