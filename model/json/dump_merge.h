// Makes one world's JSON of what its regions have each written.
#pragma once

#include "model/json/value.h"

// Adds the "hash" and the "population" of `part` to those of `whole`, whose tick stays. If `part`
// has no hash, as when it is NULL, then neither has `whole`.
void summary_merge(json_t *whole, const json_t *part);

// Each part is the text of one region's dump, the default's first, and is used up. Appends the dump
// of them all. No object is parsed, since there may be millions. It may be run in memory_try, as
// dump_world may.
void dump_merge(bytes_t *parts, size_t count, buffer_t *text);
