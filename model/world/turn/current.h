// The turn that is being taken, and the checks that keep each call of tickfield.h in its phase.
#pragma once

#include <stddef.h>

#include "model/world/settle/request.h"
#include "model/world/store/population.h"
#include "model/world/turn/path_search.h"

// One kind's turns in this tick.
typedef struct {
    slots_t awake;    // those who get a Gather
    slots_t planners; // those who get an Update
    buffer_t plans;   // theirs, in the same order
} kind_turns_t;

struct tf_world {
    char unused;
};

struct tf_act {
    char unused;
};

struct turn {
    tf_self self;
    tf_world reader;
    tf_act writer;
    bool failed, removes;
    bool senses;        // its kind does
    bool gave_up;       // it abandoned the tick, and `failure` says why
    bool needs_closing; // it has done more than move and write numbers, so turn_close must run
    phase_t phase;      // idle between turns
    uint32_t draws;     // random numbers taken
    uint64_t key;       // of this phase's random numbers
    tf_object *object;
    slot_t slot;
    slot_t holder; // the last one that was seen to be `field` in this phase, or 0
    field_t *field;
    population_t *population;
    kind_turns_t *turns; // of its kind
    world_t *world;

    const slot_t *next, *end; // those whose turns are to come
    size_t plan_size, plan_offset;

    bool moves; // its last move, teleport or enter is the claim just past requests_t.claims,
    request_t relocation; // or this
    request_t solidity;
    // A bit for each property...
    uint64_t plain; // ...that is an integer, has its column allocated, and is no news when written
    uint64_t written; // ...whose old value is in `before`
    datum_t before[PROPERTY_COUNT];
    size_t first_request, first_letter;

    uint64_t work;
    arena_t scratch;
    objects_t found; // by the query that is running
    path_memory_t path;
    VECTOR(tf_online_player) online; // listed once a tick, when first asked for
    uint64_t online_tick;
    VECTOR(uint32_t) inbox_references; // as they were before a C kind's Gather
    kind_turns_t *by_kind;
    problem_t failure;
};

void turns_init(world_t *world);
void turns_free(world_t *world);

// Voids the turn, unless it is void already. Returns false.
__attribute__((format(printf, 2, 3), cold)) bool turn_fail(turn_t *turn, const char *format, ...);

// The handles that a kind is given are members of the turn.
#define CONTAINER(type, member, pointer) ((type *)((char *)(pointer)-offsetof(type, member)))

static inline turn_t *turn_of(const tf_self *self)
{
    return CONTAINER(turn_t, self, self);
}

// NULL, with the turn voided, outside Gather.
static inline turn_t *reading(const tf_world *reader)
{
    turn_t *turn = CONTAINER(turn_t, reader, reader);
    if (LIKELY(turn->phase == PHASE_GATHER))
        return turn;
    turn_fail(turn, "the world can be read only in gather; put what update needs in the plan");
    return NULL;
}

// NULL, with the turn voided, outside Update.
static inline turn_t *writing(tf_act *writer)
{
    turn_t *turn = CONTAINER(turn_t, writer, writer);
    if (LIKELY(turn->phase == PHASE_UPDATE))
        return turn;
    turn_fail(turn, "nothing can be changed or sent in gather; return a plan, and do it in update");
    return NULL;
}

// Of every object's random number after `earlier` others in this phase.
static inline uint64_t draw_key(const turn_t *turn, uint32_t earlier)
{
    return earlier ? mix_in(turn->key, earlier) : turn->key;
}

// Counts cells and objects that a query has looked at: see turn_take_work.
static inline void turn_charge(turn_t *turn, size_t work)
{
    turn->work += work;
    turn->needs_closing = true;
}

// Memory that lasts until the turn ends.
static inline arena_t *turn_scratch(turn_t *turn)
{
    turn->needs_closing = true;
    return &turn->scratch;
}
