// Destroys removed objects and what they held.
#pragma once

#include "model/world/mail/notice.h"

// Destroys objects that are nowhere, with their contents, timers and panels. Players among the
// contents are sent to the start, and one who was itself removed while online begins afresh.
// Empties `removed`.
void removals_finish(world_t *world, slots_t *removed);

// Takes one object from its place, and destroys it in the same way.
void removal_now(world_t *world, slot_t slot, how_t how);
