// One row for each type of request: its name, and what Settle does with it.
#pragma once

#include "model/world/settle/effects.h"

// Whether a request goes to the region that has its target, and when it is done there.
typedef enum {
    ERRAND_NEVER,
    ERRAND_AT_ONCE,
    ERRAND_FOR_HOST, // it changes no state, and waits for a tick's end, when hosts look
} errand_rule_t;

// A request that changes an object's place has no function: transfer.c and claim.c decide all of
// those together.
typedef struct {
    const char *name;         // as Blocked gives it
    effect_t *before_placing; // what it does, if that needs no object's place to be settled
    effect_t *after_removals; // or, if it must not land in an object that is being removed
    how_t how;                // what sensors are told of the object that it places
    bool is_for_item;         // it places something that the requester holds
    errand_rule_t errand;
} request_rule_t;

extern const request_rule_t request_table[REQUEST_COUNT];

// The first of that name, or REQUEST_NONE.
request_type_t request_named(const char *name);

// Sends Blocked. `object` is the item concerned, or 0.
void request_refuse(world_t *world, tf_id requester, request_type_t type, reason_t reason,
                    tf_id object);
