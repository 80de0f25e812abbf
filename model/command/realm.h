// A realm is everything that Commands act on and that a snapshot holds: a world, the edition of the
// game that it runs, the players' accounts, the admins' controls and the ledger of parcels. It owns
// them. A zeroed realm is empty, and needs only a host.
#pragma once

#include "model/command/dropped.h"
#include "model/command/edition.h"
#include "model/command/roster.h"
#include "model/exchange/ledger.h"
#include "model/world/world.h"

// Whether the world's time runs, and the admins' sessions.
typedef struct {
    sessions_t sessions;
    bool paused;
    uint64_t run_until; // the tick that a paused world is stepping to

    // Not saved.
    bool halted;  // the server paused by itself, until an admin resumes, steps or reloads
    double speed; // of a replay
} admin_controls_t;

typedef struct {
    host_t host;
    edition_t *edition;
    world_t *world;
    roster_t roster;
    admin_controls_t controls;
    address_bans_t address_bans;
    dropped_states_t dropped;
    ledger_t ledger;
    uint64_t generation; // rises whenever `world` is replaced
} realm_t;

// Takes the world, and retains the edition that it runs under. Both may be NULL.
void realm_install(realm_t *realm, world_t *world, edition_t *edition);

// Sets all of the record but `number` and `build`. It borrows from the realm and the arena.
void realm_write(const realm_t *realm, Tf__Checkpoint *record, arena_t *arena);

// Reads all but the world and its edition, which it must have already. False if the record
// makes no sense.
bool realm_read(realm_t *realm, const Tf__Checkpoint *record);

// Whether it is the default region, as a world with no regions is.
bool realm_is_default(const realm_t *realm);

// Whether so much is owed to the region that turns may send it no more.
bool realm_border_is_full(const partner_t *partner);

// Tells the world whether it is. It must follow each change in what is owed.
void realm_mark_border(realm_t *realm, const partner_t *partner);

// The account's player, or 0 if it has none in this region.
tf_id realm_player(const realm_t *realm, account_t *account);

// Lets go of the actions that an online account's player holds.
void realm_release_actions(realm_t *realm, account_t *account);

// Makes an online account's player quit.
void realm_dismiss(realm_t *realm, account_t *account);

// Replaces all but the host with what `from` holds, and leaves that empty.
void realm_take(realm_t *realm, realm_t *from);

// Leaves it empty, with its host.
void realm_clear(realm_t *realm);
