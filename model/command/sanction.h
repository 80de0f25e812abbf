// Bans and mutes. Whether one holds depends on the calendar, so it is asked only when a Command
// first comes, and never in replay: what it refused is not in the journal.
#pragma once

#include "base/arena.h"
#include "base/net/ip.h"
#include "base/vector.h"
#include "schema/save.pb-c.h"

// A zeroed one does not hold.
typedef struct {
    char *notice;  // what the player is told, which it owns; NULL if there is no sanction
    int64_t until; // seconds since 1970, or 0 for no end
} sanction_t;

typedef struct {
    char text[sizeof "1970-01-01T00:00:00Z" + 8];
} utc_text_t;

utc_text_t utc_format(int64_t seconds);

bool sanction_holds(const sanction_t *sanction, int64_t now);

// Copies the notice, which may be NULL to lift the sanction.
void sanction_set(sanction_t *sanction, const char *notice, int64_t until);

typedef struct {
    ip_range_t range;
    sanction_t sanction;
} address_ban_t;

typedef VECTOR(address_ban_t) address_bans_t;

// A ban that holds for a client's address, or NULL. An address such as "local" has none.
const sanction_t *address_bans_match(const address_bans_t *bans, const char *address, int64_t now);

// The ban of exactly this range, whether or not it holds, or NULL.
address_ban_t *address_bans_find(const address_bans_t *bans, const ip_range_t *range);

// As sanction_set, for the ban of exactly this range, which is added if need be.
void address_bans_set(address_bans_t *bans, const ip_range_t *range, const char *notice,
                      int64_t until);

// Forgets those that no longer hold.
void address_bans_prune(address_bans_t *bans, int64_t now);

// The records, one for each ban, borrow from it and the arena.
Tf__AddressBan *address_ban_write(const address_ban_t *ban, arena_t *arena);
Tf__AddressBan **address_bans_write(const address_bans_t *bans, arena_t *arena);

// Sets the ban of a range that parses, or lifts it if the record has no notice.
void address_bans_apply(address_bans_t *bans, const Tf__AddressBan *record);

// False if the record makes no sense.
bool address_bans_read(address_bans_t *bans, const Tf__Checkpoint *record);

void address_bans_free(address_bans_t *bans);
