// Read-only tables. A read-only table is empty, so that every write reaches its metatable, and
// reads fall through to a hidden table of contents, which no script may ever get hold of.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Pops a table of contents, and makes the empty table at `index` the read-only face of it. `refuse`
// is its __newindex, which raises an error.
void readonly_make(lua_State *lua, int index, lua_CFunction refuse);

// Pushes the contents if the table is read-only, and otherwise nothing.
bool readonly_push_contents(lua_State *lua, int index);

// Pushes the table that really holds the entries, and returns its absolute index.
int readonly_open(lua_State *lua, int index);

// Call it once, before the three that follow.
void readonly_prepare(lua_State *lua);

// Pops a metatable, which may be read-only, or nil, and gives it to the ordinary table at `index`.
void readonly_set_metatable(lua_State *lua, int index);

// Pushes the metatable that a script gave the table, or nil.
void readonly_push_metatable(lua_State *lua, int index);

// Pops the metatable that the read-only table at `index` had before it became so.
void readonly_keep_metatable(lua_State *lua, int index);

// For a `refuse`: "'name'" or "[3]", from the key that is its second argument.
const char *readonly_refused_key(lua_State *lua);
