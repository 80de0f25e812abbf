#include "model/lua/sandbox/sandbox.h"

#include "base/memory.h"
#include "base/problem_format.h"
#include "model/lua/sandbox/blame.h"
#include "model/lua/sandbox/limits.h"
#include "model/lua/sandbox/wrappers.h"

enum {
    HOOK_PERIOD = 1000, // instructions
    LONG_STRING = 128,  // bytes; Lua never shares a longer string, so each can be charged
    LEAST_GARBAGE = 256 << 10,
};

#define STRING_TOO_LONG                                                                            \
    "a string would be over the limit of 16 MiB; look for a loop that grows one for ever"
_Static_assert(LIMIT_LUA_STRING == 16 << 20, "the message names the limit");

static void count_instructions(lua_State *lua, lua_Debug *frame);

// Raises nothing, so the allocator may call it. The script ends at its next instruction.
static void note_stopped(sandbox_t *sandbox, const char *reason)
{
    if (sandbox->stopped)
        return;
    sandbox->stopped = true;
    blame(sandbox->lua, reason, sandbox->stage == STAGE_LOAD, &sandbox->failure);
    lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, 1);
}

static _Noreturn void unwind(lua_State *lua)
{
    lua_pushboolean(lua, false);
    lua_error(lua);
    __builtin_unreachable();
}

static void note_overdrawn(sandbox_t *sandbox)
{
    static const char *const runs[] = {[STAGE_LOAD] = "loading",
                                       [STAGE_SETUP] = "setup",
                                       [STAGE_MIGRATE] = "migrate",
                                       [STAGE_GATHER] = "gather",
                                       [STAGE_UPDATE] = "update"};
    bool is_long = sandbox->stage == STAGE_LOAD || sandbox->stage == STAGE_SETUP;
    problem_t reason;
    problem_set(&reason,
                "%s ran out of its budget of %d instructions%s; look for a loop without end, or "
                "spread the work over several ticks",
                runs[sandbox->stage], is_long ? LIMIT_LOAD_INSTRUCTIONS : LIMIT_INSTRUCTIONS,
                sandbox->stage == STAGE_SETUP ? ", and more by the field's size" : "");
    note_stopped(sandbox, reason.text);
}

void sandbox_overdrawn(lua_State *lua)
{
    note_overdrawn(sandbox_of(lua));
    unwind(lua);
}

void sandbox_charge_quietly(sandbox_t *sandbox, int64_t cost)
{
    if ((sandbox->budget -= cost) < 0)
        note_overdrawn(sandbox);
}

void sandbox_fail(lua_State *lua, const char *format, ...)
{
    problem_t reason;
    PROBLEM_FROM_ARGUMENTS(&reason, format);
    luaL_error(lua, "%s", reason.text);
    __builtin_unreachable();
}

void sandbox_stop(lua_State *lua, const char *format, ...)
{
    problem_t reason;
    PROBLEM_FROM_ARGUMENTS(&reason, format);
    note_stopped(sandbox_of(lua), reason.text);
    unwind(lua);
}

void sandbox_check_string(lua_State *lua, size_t size)
{
    if (size > LIMIT_LUA_STRING)
        sandbox_stop(lua, STRING_TOO_LONG);
}

// ---- Counting

void sandbox_collect(sandbox_t *sandbox)
{
    lua_gc(sandbox->lua, LUA_GCCOLLECT);
    size_t live = sandbox->heap.used, room = (LIMIT_LUA_MEMORY - live) / 2;
    sandbox->collect_at = live + (live + LEAST_GARBAGE < room ? live + LEAST_GARBAGE : room);
}

// How many instructions each counts as: more than one if it might compare two long strings, or copy
// a long `...`.
static int64_t instruction_weight(lua_State *lua, lua_Debug *frame)
{
    int64_t weight = 1 + (int64_t)(sandbox_of(lua)->longest_string / COMPARED_PER_STEP);
    for (int count = 64; lua_getlocal(lua, frame, -count); count *= 2) {
        lua_pop(lua, 1);
        weight += count / BYTES_PER_INSTRUCTION;
    }
    return weight;
}

static void count_instructions(lua_State *lua, lua_Debug *frame)
{
    sandbox_t *sandbox = sandbox_of(lua);
    if (sandbox->stopped)
        unwind(lua);
    if (sandbox->is_interrupted && sandbox->is_interrupted(sandbox))
        sandbox_stop(lua, "the tick was abandoned");
    sandbox_charge(lua, HOOK_PERIOD * instruction_weight(lua, frame));
    sandbox_tidy(sandbox);
}

static bool admit_long_string(sandbox_t *sandbox, size_t size)
{
    if (size > LIMIT_LUA_STRING + LONG_STRING) {
        note_stopped(sandbox, STRING_TOO_LONG);
        return false;
    }
    if (size > sandbox->longest_string)
        sandbox->longest_string = size;
    sandbox_charge_quietly(sandbox, (int64_t)(size / BYTES_PER_INSTRUCTION));
    return true;
}

// For a new block, Lua passes the type of its object in place of the old size.
static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    sandbox_t *sandbox = context;
    if (block)
        return heap_resize(&sandbox->heap, block, old_size, new_size);
    if (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)
        sandbox->budget -= COST_OBJECT + (int64_t)(new_size / LONG_STRING) * COST_CALL;
    else if (old_size == LUA_TSTRING && new_size > LONG_STRING &&
             !admit_long_string(sandbox, new_size))
        return NULL;
    return heap_resize(&sandbox->heap, NULL, 0, new_size);
}

// ---- Runs

void sandbox_open(sandbox_t *sandbox)
{
    *sandbox = (sandbox_t){.budget = LIMIT_INSTRUCTIONS};
    heap_open(&sandbox->heap);
    lua_State *lua = sandbox->lua = lua_newstate(allocate, sandbox);
    *(sandbox_t **)lua_getextraspace(lua) = sandbox;
    lua_gc(lua, LUA_GCSTOP);

    // The first large buffer makes a metatable, which no run should be the one to pay for.
    luaL_Buffer buffer;
    luaL_buffinitsize(lua, &buffer, 2 * sizeof buffer);
    luaL_pushresult(&buffer);
    lua_pop(lua, 1);
}

void sandbox_close(sandbox_t *sandbox)
{
    // The engine may have left a run by longjmp, for want of memory. None of its script goes on.
    sandbox->stopped = true;
    lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, 1);
    wrappers_serve(NULL);
    lua_close(sandbox->lua);
    heap_close(&sandbox->heap);
}

void sandbox_begin(sandbox_t *sandbox, script_stage_t stage, int64_t budget)
{
    sandbox_tidy(sandbox);
    sandbox->stage = stage;
    sandbox->budget = budget;
    sandbox->longest_string = 0;
    sandbox->heap.refused = false;
    lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
}

// The status cannot tell whether memory ran out: a script gets LUA_ERRMEM by raising "not enough
// memory", and a buffer that cannot grow raises an ordinary error.
static void notice_exhaustion(sandbox_t *sandbox, int status)
{
    if (status == LUA_OK || !sandbox->heap.refused || sandbox->stopped)
        return;
    problem_t reason;
    problem_set(&reason, "Lua needs more than its limit of %d MiB of memory",
                LIMIT_LUA_MEMORY >> 20);
    note_stopped(sandbox, reason.text);
    sandbox->out_of_memory = true;
}

void sandbox_check_caught(lua_State *lua, int status)
{
    notice_exhaustion(sandbox_of(lua), status);
    if (sandbox_of(lua)->stopped)
        unwind(lua);
}

// Runs where the error was raised, while the script's frames can still be seen.
static int describe_error(lua_State *lua)
{
    sandbox_t *sandbox = sandbox_of(lua);
    const char *text = lua_tostring(lua, 1);
    if (!sandbox->stopped)
        blame(lua, text ? text : "an error was raised with no text; give error() a string",
              sandbox->stage == STAGE_LOAD, &sandbox->failure);
    return 1;
}

bool sandbox_protect(sandbox_t *sandbox, lua_CFunction body, void *data)
{
    lua_State *lua = sandbox->lua;
    sandbox->stopped = sandbox->out_of_memory = false;
    sandbox->budget = LIMIT_INSTRUCTIONS;
    sandbox->failure.text[0] = '\0';
    lua_pushcfunction(lua, describe_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, data);
    sandbox_t *outer = wrappers_serve(sandbox);
    int status = lua_pcall(lua, 1, 0, 1);
    wrappers_serve(outer);
    notice_exhaustion(sandbox, status);
    if (status != LUA_OK && !sandbox->failure.text[0])
        problem_set(&sandbox->failure, "%s", lua_tostring(lua, -1));
    lua_settop(lua, 0);
    return status == LUA_OK && !sandbox->stopped;
}
