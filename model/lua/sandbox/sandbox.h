// A Lua state whose work is counted, and whose errors say where they happened.
//
// A run is one stretch of script under one budget: a load, a setup, a gather. Where its budget ends
// depends on that run alone, so nothing may be charged that earlier runs can change: not the growth
// of a stack, nor a short string, which may already exist. For the same reason garbage is collected
// only between runs, and at fixed points of a long one.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/problem.h"
#include "model/lua/sandbox/heap.h"
#include "schema/rules_version.h"

// What work costs, in instructions.
enum {
    COST_CALL = 8,
    COST_ENTRY = 4,
    COST_OBJECT = 4,      // a table or a closure
    COST_CONVERSION = 32, // of a number to text
    BYTES_PER_INSTRUCTION = 16,
    COMPARED_PER_STEP = 8192, // bytes of two strings, in about the time of a slow instruction
};

typedef enum { STAGE_LOAD, STAGE_SETUP, STAGE_MIGRATE, STAGE_GATHER, STAGE_UPDATE } script_stage_t;

typedef struct sandbox sandbox_t;
struct sandbox {
    lua_State *lua;
    rules_version_t version;
    script_stage_t stage;
    int64_t budget;
    size_t longest_string; // that this run has made
    bool stopped;          // the run has failed, whatever the script does next
    bool out_of_memory;
    bool (*is_interrupted)(const sandbox_t *sandbox); // asked during a long run; may be NULL
    bool throttles_print;
    int64_t printed; // lines, in this stretch of ticks
    heap_t heap;
    size_t collect_at; // bytes in use
    problem_t failure;
};

// The sandbox must not move afterwards. Its state has no globals.
void sandbox_open(sandbox_t *sandbox);
void sandbox_close(sandbox_t *sandbox);

// Calls `body`, whose one argument is `data` as a light userdata. False leaves the cause in
// `failure`. The body begins a run before it calls any script.
bool sandbox_protect(sandbox_t *sandbox, lua_CFunction body, void *data);

void sandbox_collect(sandbox_t *sandbox);

// Collects garbage if there is enough. No script can tell.
static inline void sandbox_tidy(sandbox_t *sandbox)
{
    if (sandbox->heap.used > sandbox->collect_at)
        sandbox_collect(sandbox);
}

// Forgets a failure that the run's owner has dealt with itself.
static inline void sandbox_forgive(sandbox_t *sandbox)
{
    sandbox->stopped = false;
    sandbox->failure.text[0] = '\0';
}

void sandbox_begin(sandbox_t *sandbox, script_stage_t stage, int64_t budget);

static inline void sandbox_grant(sandbox_t *sandbox, int64_t instructions)
{
    sandbox->budget += instructions;
}

// Both raise an error at the script's line. No pcall can catch the second.
__attribute__((format(printf, 2, 3))) _Noreturn void sandbox_fail(lua_State *lua,
                                                                  const char *format, ...);
__attribute__((format(printf, 2, 3))) _Noreturn void sandbox_stop(lua_State *lua,
                                                                  const char *format, ...);

// Raises again an error that lua_pcall caught, if it is one that scripts may not catch.
void sandbox_check_caught(lua_State *lua, int status);

_Noreturn void sandbox_overdrawn(lua_State *lua);

static inline sandbox_t *sandbox_of(lua_State *lua)
{
    return *(sandbox_t **)lua_getextraspace(lua);
}

static inline void sandbox_charge(lua_State *lua, int64_t cost)
{
    if ((sandbox_of(lua)->budget -= cost) < 0)
        sandbox_overdrawn(lua);
}

// Raises nothing, so any function may call it. An overdrawn run ends at its next instruction.
void sandbox_charge_quietly(sandbox_t *sandbox, int64_t cost);

static inline void sandbox_charge_bytes(lua_State *lua, size_t size)
{
    sandbox_charge(lua, (int64_t)(size / BYTES_PER_INSTRUCTION));
}

// Calls a script's function, and raises an error if the run was stopped during its last
// instructions.
static inline void sandbox_call(lua_State *lua, int argument_count, int result_count)
{
    lua_call(lua, argument_count, result_count);
    if (sandbox_of(lua)->stopped)
        sandbox_overdrawn(lua);
}

// Stops the run if a string of this size may not be made.
void sandbox_check_string(lua_State *lua, size_t size);

// The same for a buffer, with a charge for what it has gained since it held `before` bytes.
static inline void sandbox_check_growth(lua_State *lua, const luaL_Buffer *buffer, size_t before)
{
    sandbox_check_string(lua, luaL_bufflen(buffer));
    sandbox_charge_bytes(lua, luaL_bufflen(buffer) - before);
}
