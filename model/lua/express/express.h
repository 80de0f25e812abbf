// The express runs a turn's Lua without Lua's interpreter, its collector or its API.
//
// Two facts about a turn make that quick. Whatever it can reach from load time never changes, so
// globals, modules and upvalues are constants. And whatever it makes dies with it, or with its
// plan, so it needs no collector: its tables, strings and closures come from an arena.
//
// The express raises no error and never runs out of budget. Where Lua might, it gives up, and the
// caller takes the turn back and runs it again in Lua. No result depends on which of the two ran.
#pragma once

#include "model/lua/express/machine.h"

// The sandbox must outlive it.
express_t *express_new(sandbox_t *sandbox);
void express_destroy(express_t **express);

// Call both before the game loads, since it may replace any global. The first pops a handle. The
// second reads the globals, and the module "tickfield" on top of the stack.
void express_learn_handle(express_t *express, handle_number_t number);
void express_learn_library(express_t *express);

// The kinds are borrowed.
void express_learn_kinds(express_t *express, const kind_t *kinds, size_t count);

// Ends the last tick's plans.
void express_begin_tick(express_t *express);

// The turns that follow are of that kind.
void express_begin_batch(express_t *express, turn_t *turn, uint32_t kind);

// Calls `body`, which may take any number of turns. False if the last of them gave up.
bool express_try(express_t *express, void (*body)(void *context), void *context);

// Leaves the stack empty.
static inline void express_begin_turn(express_t *express, script_stage_t stage)
{
    express->sandbox->stage = stage;
    express->sandbox->budget = EXPRESS_BUDGET;
    express->call.top = express->stack;
    express->has_long_string = false;
    express->borrowed_count = 0;
    express->undo = NULL;
    express->cache.count = express->cache.capacity = 0;
    pool_reset(&express->pool);
}

// Gives up if Lua might have failed.
static inline void express_end_turn(express_t *express)
{
    express_require(express, express->sandbox->budget >= 0 && !turn_failure(express->turn));
}
