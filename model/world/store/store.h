// The base of a world: its objects, and the handles through which each later folder keeps its own
// part. Those parts are opaque here, so a file sees only the ones whose headers it includes.
#pragma once

#include "base/compiler.h"
#include "base/map.h"
#include "model/world/news.h"
#include "schema/limits.h"

// An index into world_t.objects; 0 is none. Slots are reused, so no result may depend on one.
typedef uint32_t slot_t;
typedef VECTOR(slot_t) slots_t;

typedef struct extra extra_t;               // store/extra.h
typedef struct field field_t;               // store/field.h
typedef struct population population_t;     // store/population.h
typedef struct almanac almanac_t;           // almanac/almanac.h
typedef struct mail mail_t;                 // mail/mail.h
typedef struct timers timers_t;             // mail/timer.h
typedef struct cell_changes cell_changes_t; // place/sensors.h
typedef struct players players_t;           // players/record.h
typedef struct requests requests_t;         // settle/request.h

enum {
    IS_SOLID = 1 << 0,
    IS_ONLINE = 1 << 1,
    IS_PARKED = 1 << 2, // its holder is a field, whose cells and contents leave it out
    IS_ON_GRID = 1 << 3,
    IS_FIELD = 1 << 4,
    IS_PLAYER = 1 << 5,
    HAS_AREA = 1 << 6,  // it senses a rectangle of more than one cell
    HAS_EXTRA = 1 << 7, // see extra.h
    HAS_SHOWN = 1 << 8, // it has shown a panel at some time, which may still be open
    // Until the news is cleared:
    IN_NEWS = 1 << 9,
    NEW_LOOKS = 1 << 10,
    // During Settle:
    BEING_REMOVED = 1 << 11,
    BEING_PLACED = 1 << 12,     // by its holder, so its own move, teleport or enter is overruled
    BECOMING_SOLID = 1 << 13,   // it has asked to, and no claim carries that request yet
    HAS_CHANGED_CELL = 1 << 14, // it senses, and has changed its cell
    BEING_USED_UP = 1 << 15,    // its holder has asked to remove it
};

struct tf_object {
    tf_id id; // 0 in a free slot
    union {
        struct {
            slot_t next, previous; // among those on its cell, or in its holder
        };
        field_t *field; // if it is one
    };
    slot_t holder;
    uint32_t row;       // in its population's columns
    uint32_t scratch;   // any step of the tick may use it, and must leave it 0
    slot_t same_bucket; // next in the index of ids, or among the free slots
    int16_t x, y;
    uint16_t kind, flags;
};

struct world {
    const rules_t *rules;
    host_t host;
    uint64_t seed, tick;
    uint64_t key;  // a hash of the seed and the tick, from which every draw starts
    uint64_t hash; // see hash.h
    int64_t time;
    bool time_was_read;
    bool abandoned; // the tick was given up half done
    bool ran_out_of_memory;
    phase_t phase;      // as last announced
    uint32_t busy_kind; // likewise
    bool any_senses;    // some kind does

    VECTOR(tf_object) objects;
    tf_id last_id;
    size_t object_count, awake_count;
    slot_t free_slots; // the first of a list
    slot_t *buckets;   // the index of ids, by their low bits
    size_t bucket_count;
    VECTOR(extra_t *) extras;  // by slot, as far as the last that has had one
    size_t objects_with_looks; // see looks.h
    uint64_t holder_changes;   // of objects with an extra, counted from 1
    population_t *populations; // by kind, and then one for fields that have none

    VECTOR(field_t *) fields;
    tf_id *declared;               // by layout: the field of that name, or 0
    size_t cell_count, copy_count; // of all fields; made by spawn_field

    world_news_t news;
    bool news_is_narrow; // see world_narrow_news
    arena_t news_text;
    map_t step_ticks; // by id: see world_step_ticks
    map_t departed;   // by id: 1 for those in the news that have left for another region

    almanac_t *almanac; // NULL in a world that has never had regions
    mail_t *mail;
    timers_t *timers;
    cell_changes_t *cell_changes;
    players_t *players;
    requests_t *requests;
    turn_t *turn;
};

// Slot 0 is an object of all zeros.
static inline tf_object *object_at(const world_t *world, slot_t slot)
{
    return &world->objects.items[slot];
}

static inline slot_t slot_of(const world_t *world, const tf_object *object)
{
    return (slot_t)(object - world->objects.items);
}

// Ids are consecutive, so their low bits spread well and neighbours stay neighbours in the cache.
static inline slot_t object_find(const world_t *world, tf_id id)
{
    slot_t slot = world->buckets[id & (world->bucket_count - 1)];
    while (slot && object_at(world, slot)->id != id)
        slot = object_at(world, slot)->same_bucket;
    return slot;
}

// Tells the host what the tick is doing, if that has changed.
void world_announce(world_t *world, phase_t phase, uint32_t kind);

// Whether the tick has been abandoned, or the host now wants it to be. Whatever can take long asks
// this, and stops short.
static inline bool world_is_interrupted(world_t *world)
{
    if (UNLIKELY(world->host.abandon && world->phase != PHASE_IDLE &&
                 atomic_load_explicit(world->host.abandon, memory_order_relaxed)))
        world->abandoned = true;
    return world->abandoned;
}

// Tells the host of a script's error, unless the tick has been abandoned.
void world_report_fault(const world_t *world, tf_id object, const char *kind, const char *reason);
