// What the world keeps for each player beside its object.
#pragma once

#include "model/world/moderation.h"
#include "model/world/player.h"
#include "model/world/store/extra.h"

// What other regions know of a player: see passport.h. All zero in a world with no regions.
typedef struct {
    tf_id origin;      // the first id that it had
    uint64_t revision; // of its listing
    uint64_t journey;  // how many times it has changed region
    tf_id field;       // as listed
    uint64_t told;     // a hash of the listing that they were last sent
} passport_t;

struct player {
    slot_t slot;  // 0 only while Settle replaces its object
    size_t index; // in players_t.records
    // Names that differ only in case share a key, so such players are a list. There is more than
    // one only if a newer Unicode has folded together two names of an old save.
    char *folded_name;
    player_t *same_key;
    uint64_t held; // a bit for each of rules_t.actions that is down
    VECTOR(open_panel_t *) panels;
    uint64_t panels_revision; // see revision_t
    tf_value scene;           // a table on the heap: see scene.h
    uint64_t scene_hash;      // 0 if it is empty
    VECTOR(char *) roles;     // sorted
    uint64_t roles_hash;      // their share of the world's
    size_t asked_index;       // in players_t.asked, if the one there is about this player
    passport_t passport;
};

struct players {
    VECTOR(player_t *) records;
    map_t by_name;  // by the hash of the folded name: the first of a list
    ids_t quitting; // to be parked in the next Settle
    ids_t unplaced; // online and still parked, since no cell was free
    VECTOR(asked_sanction_t) asked;
    uint64_t asked_at; // the tick that asked for them
};

// Both give NULL for anything but a player who is in this region.
static inline player_t *record_at(const world_t *world, slot_t slot)
{
    return object_peek_extra(world, slot)->player;
}

static inline player_t *record_find(const world_t *world, tf_id id)
{
    return record_at(world, object_find(world, id));
}
