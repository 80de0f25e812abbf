// A plan: the values that gather returned, held as words until update. Either path reads the
// other's, except that what Lua holds itself is for Lua alone.
#pragma once

#include "model/lua/express/machine.h"

typedef struct {
    int count;
    bool is_in_lua; // some word is WORD_IN_LUA
    word_t words[];
} turn_plan_t;

static inline turn_plan_t *plan_new(turn_t *turn, int count)
{
    turn_plan_t *plan = turn_plan(turn, sizeof *plan + (size_t)count * sizeof(word_t));
    plan->count = count;
    plan->is_in_lua = false;
    return plan;
}

// Whether a plan can hold the word as it is.
static inline bool plan_needs_no_copy(word_t word)
{
    return word.tag <= WORD_FLOAT || word.tag & TAG_INTERNED;
}

// Copies a word, and all that it leads to, out of the turn's memory and the world's, into memory
// that lasts for the tick.
word_t plan_keep(express_t *express, word_t word);

// Makes the plan from what an express gather returned.
static inline void plan_save(express_t *express, const word_t *words, int count)
{
    if (!count || words[0].tag == WORD_NIL)
        return;
    express_require(express, count <= LIMIT_PLAN_VALUES);
    turn_plan_t *plan = plan_new(express->turn, count);
    express->copy_serial++;
    for (int i = 0; i < count; i++)
        word_put(&plan->words[i],
                 plan_needs_no_copy(words[i]) ? words[i] : plan_keep(express, words[i]));
}
