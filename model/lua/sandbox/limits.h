// The sandbox's limits, beside those of schema/limits.h. docs/limits.md lists them.
#pragma once

#include "schema/limits.h"

enum {
    LIMIT_LOAD_INSTRUCTIONS = 100000000, // in loading a game, and in one setup
    LIMIT_SETUP_ALLOWANCE = 200,         // more, for each cell and each object placed
    LIMIT_LUA_STRING = 16 << 20,
    LIMIT_LUA_CHAIN = 1000, // fields in a.b.c...
    LIMIT_PATTERN_DEPTH = 200,
    LIMIT_PATTERN_CAPTURES = 32,
    LIMIT_COPY_DEPTH = 200,     // in tf.copy
    LIMIT_PLAN_VALUES = 250,    // that one gather returns
    LIMIT_PRINTED_LINES = 1000, // by a served game, within each stretch of LIMIT_PRINTING_TICKS
    LIMIT_PRINTING_TICKS = 100,
};
