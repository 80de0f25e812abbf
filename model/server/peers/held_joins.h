// One gateway's Joins that wait for their players to land, each with the Commands that have
// followed it. A zeroed one is empty.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/vector.h"
#include "schema/link.pb-c.h"

typedef struct {
    uint64_t until;                 // the beat at which it is given up
    VECTOR(Tf__Stamped *) commands; // the Join first
    arena_t arena;
} held_join_t;

typedef struct {
    map_t by_connection;
} held_joins_t;

// Both copy the Command. The second does nothing if no Join of that connection is held.
void held_joins_begin(held_joins_t *joins, const Tf__Stamped *join, uint64_t until);
void held_joins_extend(held_joins_t *joins, const Tf__Stamped *stamped);

// The caller then owns it. NULL if there is none.
held_join_t *held_joins_take(held_joins_t *joins, uint64_t connection);

// NULL is allowed.
void held_join_free(held_join_t *join);

void held_joins_free(held_joins_t *joins);
