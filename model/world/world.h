// The world and its tick, for the program that hosts them. They know no socket, clock, file or Lua.
// What the world hands out is borrowed until the next call that changes it.
#pragma once

#include <stdatomic.h>

#include "model/world/ids.h"
#include "model/world/rules.h"

typedef struct world world_t;

typedef enum { PHASE_IDLE, PHASE_MAIL, PHASE_GATHER, PHASE_UPDATE, PHASE_SETTLE } phase_t;

// A voided turn, or a failed setup of a spawned field.
typedef struct {
    uint64_t tick;
    tf_id object;
    const char *kind, *reason;
} fault_t;

// None of this changes a result, and any of the functions may be NULL.
typedef struct {
    uint64_t shuffle; // if not 0, it seeds a random order of visits
    bool watched;     // keep the news of news.h, which the host must then clear
    void *context;
    void (*on_fault)(void *context, const fault_t *fault);
    // The tick begins a phase, one kind's share of Gather or Update, or that kind's costly requests
    // in Settle. Otherwise kind is NO_KIND.
    void (*on_phase)(void *context, phase_t phase, uint32_t kind);
    void (*on_spawn)(void *context, tf_id object, tf_id parent); // of those that an object made
    void (*on_push)(void *context, tf_id object, tf_id pusher);
    // Any thread may set it to have the running tick abandoned soon. The host clears it.
    const atomic_bool *abandon;
} host_t;

// Does the set-up, which is tick 0. The caller owns the world; the rules are borrowed and the host
// is copied. NULL on failure, which may be for lack of memory.
world_t *world_new(const rules_t *rules, uint64_t seed, const host_t *host, problem_t *problem);

void world_destroy(world_t **world);

// False if the tick was abandoned, at the host's wish or for lack of memory. The problem names the
// phase and the kind, and the world is then fit only to be destroyed.
bool world_tick(world_t *world, problem_t *problem);

// Whether the engine itself ran out of memory in that tick. It may then have left a script in the
// middle of a call, so the game too is fit only to be destroyed.
bool world_ran_out_of_memory(const world_t *world);

const rules_t *world_rules(const world_t *world);
uint64_t world_seed(const world_t *world);

// The last tick that has run.
uint64_t world_now(const world_t *world);

// Of all that is saved but the tick's number and the time, so a tick in which nothing happens
// leaves it alone. Costs time for mail in flight only.
uint64_t world_hash(const world_t *world);

// Checks, between ticks, all that the engine keeps twice: cells against objects, holders against
// contents, and the hash against a recount. A failure is a bug in the engine, or in a C kind that
// wrote where it should not. Costs time for every object and cell.
bool world_check(const world_t *world, problem_t *problem);

// What tf_time gives until it is next set. It matters to a replay only in a tick that read it.
void world_set_time(world_t *world, int64_t seconds);
bool world_time_was_read(const world_t *world);

// ---- Looking

size_t world_population(const world_t *world, uint32_t kind);

// Objects that had a turn in the last tick.
size_t world_awake(const world_t *world);

// Each appends in ascending order.
void world_list_objects(const world_t *world, ids_t *ids); // fields too
void world_list_fields(const world_t *world, ids_t *ids);
void world_list_players(const world_t *world, ids_t *ids); // parked ones too
void world_list_contents(const world_t *world, tf_id holder, ids_t *ids);

// NULL or 0 if there is none in this region. A declared field's id is found wherever that is.
const tf_object *world_object(const world_t *world, tf_id id);
tf_id world_find_field(const world_t *world, const char *name);
tf_id world_find_player(const world_t *world, const char *name); // or else in another letter case
const layout_t *world_layout(const world_t *world, tf_id field);

tf_about world_describe(const world_t *world, const tf_object *object);

// NO_KIND for a field without one, which is described as of kind "field".
uint32_t world_kind_of(const world_t *world, const tf_object *object);
tf_value world_value(const world_t *world, const tf_object *object, unsigned property);

// A player who has quit: off the grid, at the x and y that it will return to.
bool world_is_parked(const world_t *world, const tf_object *object);

// What the object will read in the next tick.
tf_inbox world_inbox(world_t *world, tf_id id);

// An object's timers in no meaningful order, and then NULL. *due is the tick that will read it.
const tf_message *world_timer(const world_t *world, tf_id id, size_t index, uint64_t *due);

bool world_is_wall(const world_t *world, tf_id field, int32_t x, int32_t y);
bool world_is_free(const world_t *world, tf_id field, int32_t x, int32_t y);

// 0 also for an unknown field or layer.
uint32_t world_tile(const world_t *world, tf_id field, const char *layer, int32_t x, int32_t y);

// ---- Changes from outside, between ticks. A refusal changes nothing.

// `body` is a table or nil. The sender is 0, the engine.
bool world_send(world_t *world, tf_id receiver, const char *type, tf_value body,
                problem_t *problem);

// For mail that is sent again and again: the message of world_send, which must be sound, as a
// reference of the caller's; and its posting, to any world, for an object that exists.
const tf_message *world_prepare_message(const char *type, tf_value body);
void world_post(world_t *world, tf_id receiver, const tf_message *message);

// Returns the new id, or 0. `holder` is a field, or an object, for which x and y do not count.
tf_id world_spawn(world_t *world, const char *kind, tf_id holder, int32_t x, int32_t y,
                  tf_value state, problem_t *problem);

// Writes the entries of `state`, a table.
bool world_set(world_t *world, tf_id id, tf_value state, problem_t *problem);

// Writes one value, which kind_accepts_value has passed, of an object that exists.
void world_set_value(world_t *world, tf_id id, unsigned property, tf_value value);

// Moves an object as a teleport would. `holder` is as for world_spawn, or is a field in another
// region, which may still send the object back.
bool world_put(world_t *world, tf_id id, tf_id holder, int32_t x, int32_t y, problem_t *problem);
