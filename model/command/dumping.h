// Writes a dump as an answer, which may take long and may not fit in memory.
#pragma once

#include "model/command/call.h"

// Appends the dump. It runs in memory_try, and as the work of env_set_busy.
typedef void dump_write_fn(const void *source, buffer_t *text);

// Fills an empty `text`, which the caller frees. If the dump would not fit in memory, now or while
// it is sent, it fails and leaves that empty.
bool dump_answer(const command_env_t *env, dump_write_fn *write, const void *source, buffer_t *text,
                 problem_t *problem);
