// The looks of store/looks.h, in a snapshot.
#pragma once

#include "model/world/snapshot/reader.h"

// Adds those of the objects or, with NULL, of all. The arena owns what is added to `saved`, which
// also borrows from the world.
void write_looks(const world_t *world, const objects_t *objects, Tf__Saved__World *saved,
                 arena_t *arena);

// The objects must have their places.
bool read_looks(snapshot_reader_t *reader);
