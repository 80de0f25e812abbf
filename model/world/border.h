// A world that is one region of several. What it has for the others comes out as cargo, which the
// host must hand to each of them exactly once and in order. Call these between ticks.
//
// Every world begins as the default region, with all of the fields. Those that the rules put in
// other regions leave as cargo at the end of the set-up or the reload, and the first cargo for a
// region founds it. A game with no regions never makes any.
#pragma once

#include "model/world/world.h"

// The region that this world is.
const char *world_region(const world_t *world);

// Every region that has been founded, the default first, and then NULL. One that the rules no
// longer name stays, since mail may still pass through it. A world with no regions has only NULL.
const char *world_region_at(const world_t *world, size_t index);

static inline bool world_has_regions(const world_t *world)
{
    return world_region_at(world, 0);
}

typedef struct {
    const char *to;
    bytes_t bytes;
    const char *const *players; // the names of those who travel in it
    size_t player_count;
    const tf_id *objects; // all that travel in it, with their contents
    size_t object_count;
} cargo_t;

// The oldest that waits, borrowed until the world changes or this is called again. Take it all
// after each tick and each change from outside: a snapshot does not hold it.
bool world_take_cargo(world_t *world, cargo_t *cargo);

// Makes a named region from the first cargo that the default region has for it. Otherwise as
// world_new.
world_t *world_found(const rules_t *rules, bytes_t cargo, const host_t *host, problem_t *problem);

// What cannot be placed or delivered goes on or goes back, as new cargo. It fails only on damaged
// bytes, and then changes nothing.
bool world_land(world_t *world, const char *from, bytes_t cargo, problem_t *problem);

// While it is set, turns' requests and mail for that region come back as Blocked, with `full`. It
// is not saved, so the host must derive it from what is.
void world_set_border_full(world_t *world, const char *region, bool is_full);

// ---- What is known of the other regions. It is as late as the cargo that brought it.

typedef struct {
    tf_id id;           // 0 if no player has the name
    const char *region; // where it is, or has been sent
    uint64_t journey;   // how many times it has changed region, once it is there
    bool is_online;
} whereabouts_t;

// Of a player in any region, this one included. The name is exact.
whereabouts_t world_locate_player(const world_t *world, const char *name);

// The name of a player whose whereabouts have changed since this last gave NULL: it was heard of,
// came, went or was deleted. Borrowed until the next call.
const char *world_take_moved_player(world_t *world);

// The region to ask for an object that is not here. NULL if it is here, or is known to be gone.
const char *world_region_toward(const world_t *world, tf_id id);
