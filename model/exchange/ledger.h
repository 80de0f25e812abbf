// What a region has saved of its dealings with the others: how many parcels it has made for each
// and taken from each, and those that it still owes. A zeroed ledger is empty.
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "base/vector.h"
#include "schema/save.pb-c.h"

// The first so many parcels from one region to another, and a hash of them.
typedef struct {
    uint64_t count, chain;
} parcel_series_t;

typedef struct {
    uint64_t chain; // of those before it
    buffer_t contents;
} owed_parcel_t;

typedef struct {
    char *name;
    parcel_series_t made, landed; // for it, and from it
    uint64_t receipted;           // of those made, how many it has on its disk
    VECTOR(owed_parcel_t) owed;   // the rest are the last of these
    size_t owed_size;             // bytes
} partner_t;

// A partner is added with the first parcel to or from it, and then stays where it is.
typedef struct {
    VECTOR(partner_t *) partners;
} ledger_t;

// NULL if there has been no parcel to or from that region.
const partner_t *ledger_find(const ledger_t *ledger, const char *region);

// How many parcels have been made and landed, in all.
uint64_t ledger_traffic(const ledger_t *ledger);

// Numbers a parcel. Takes its contents, and leaves them empty.
void ledger_post(ledger_t *ledger, const char *to, buffer_t *contents);

// Whether the parcel is the one that follows those that have landed from its sender.
bool ledger_expects(const ledger_t *ledger, const Tf__Parcel *parcel);

// Counts a parcel that ledger_expects.
void ledger_land(ledger_t *ledger, const Tf__Parcel *parcel);

// Forgets the parcels that the receipt is for. False unless it is new, and is for what was made.
bool ledger_take_receipt(ledger_t *ledger, const Tf__Receipt *receipt);

static inline uint64_t partner_owed(const partner_t *partner)
{
    return partner->made.count - partner->receipted;
}

// The number must be of one that is owed.
const owed_parcel_t *partner_parcel(const partner_t *partner, uint64_t number);

// Whether the parcels made for it begin with these, as far as can still be told.
bool partner_was_sent(const partner_t *partner, parcel_series_t series);

// The record borrows from the ledger and the arena.
void ledger_write(const ledger_t *ledger, Tf__Checkpoint *record, arena_t *arena);

// Fills an empty ledger. False if the record makes no sense.
bool ledger_read(ledger_t *ledger, const Tf__Checkpoint *record);

void ledger_free(ledger_t *ledger);
