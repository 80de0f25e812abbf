#include "model/world/settle/transfer.h"

#include <assert.h>

#include "model/world/place/place.h"
#include "model/world/settle/far.h"
#include "model/world/settle/request_table.h"
#include "model/world/store/field.h"

// A give or an enter that passed the checks that need no other request. Its item's `scratch` counts
// these from 1.
typedef struct {
    requester_t *requester;
    request_t *request;
    slot_t item, holder; // no holder if that is in another region
    uint32_t above;      // the transfer that moves its new holder or a holder of that, from 1
    uint32_t visit;      // the search for a loop that last passed it
    bool has_failed;     // and that has been acted on
} transfer_t;

typedef VECTOR(transfer_t) transfers_t;

static void cancel_removals(world_t *world, requester_t *requester)
{
    requester->gives_failed = true;
    object_at(world, requester->slot)->flags &= ~BEING_REMOVED;
    vector_each (request, &requester->requests)
        if (request->type == REQUEST_REMOVE && !request->reason) {
            request->reason = REASON_GIVE_FAILED;
            object_at(world, object_find(world, request->item))->flags &= ~BEING_USED_UP;
        }
}

static reason_t reserve_item(world_t *world, const requester_t *requester, const request_t *request)
{
    tf_object *item = object_at(world, object_find(world, request->item));
    if (!item->id)
        return REASON_MISSING;
    if (item->holder != requester->slot || item->flags & IS_PARKED)
        return REASON_NOT_HOLDER;
    if (item->flags & BEING_PLACED)
        return REASON_OVERRULED;
    if (request->type == REQUEST_REMOVE && item->flags & IS_PLAYER)
        return REASON_PERMANENT;
    item->flags |= BEING_PLACED | (request->type == REQUEST_REMOVE ? BEING_USED_UP : 0);
    return REASON_NONE;
}

static reason_t check_transfer(const world_t *world, const request_t *request)
{
    const tf_object *item = object_at(world, object_find(world, request->item));
    const tf_object *holder = object_at(world, object_find(world, request->target));
    if (item->flags & IS_FIELD)
        return REASON_PERMANENT;
    if (request->type == REQUEST_ENTER && item->flags & (BEING_PLACED | BEING_REMOVED | IS_PARKED))
        return REASON_OVERRULED;
    if (item->flags & BEING_REMOVED)
        return REASON_REMOVED;
    if (!holder->id)
        return far_check(world, request);
    return holder->flags & IS_FIELD && holder->field->width ? REASON_NEEDS_CELL : REASON_NONE;
}

static void flag_removal(world_t *world, requester_t *requester)
{
    tf_object *object = object_at(world, requester->slot);
    if (requester->removes && object->flags & IS_FIELD && !object->field->is_copy) {
        request_refuse(world, requester->id, REQUEST_REMOVE, REASON_PERMANENT, 0);
        requester->removes = false;
    }
    if (requester->removes)
        object->flags |= BEING_REMOVED;
}

// All checks see every removal as asked for; only then do failures cancel any.
static transfers_t collect(world_t *world)
{
    vector_each (requester, &world->requests->requesters) {
        flag_removal(world, requester);
        request_t *requests = requester->requests.items;
        // Backwards, so that the last for an item counts.
        for (size_t i = requester->requests.count; i--;)
            if (request_table[requests[i].type].is_for_item)
                requests[i].reason = (uint8_t)reserve_item(world, requester, &requests[i]);
    }
    transfers_t transfers = {0};
    vector_each (requester, &world->requests->requesters)
        vector_each (request, &requester->requests) {
            if (request->type != REQUEST_GIVE && request->type != REQUEST_ENTER)
                continue;
            if (!request->reason)
                request->reason = (uint8_t)check_transfer(world, request);
            transfer_t transfer = {.requester = requester,
                                   .request = request,
                                   .item = object_find(world, request->item),
                                   .holder = object_find(world, request->target)};
            vector_push(&transfers, transfer);
            if (!request->reason)
                object_at(world, transfer.item)->scratch = (uint32_t)transfers.count;
        }
    return transfers;
}

// Acts on the reasons given since the last call. Returns whether there were any.
static bool apply_failures(world_t *world, transfers_t *transfers)
{
    bool any = false;
    vector_each (transfer, transfers)
        if (!transfer->has_failed && transfer->request->reason) {
            if (transfer->request->type == REQUEST_GIVE && !transfer->requester->gives_failed)
                cancel_removals(world, transfer->requester);
            any = true;
        }
    vector_each (transfer, transfers) {
        request_t *request = transfer->request;
        if (!request->reason && request->type == REQUEST_GIVE && transfer->requester->gives_failed)
            request->reason = REASON_GIVE_FAILED;
        transfer->has_failed = request->reason;
    }
    return any;
}

// Goes up from the new holder to the first that is being transferred or removed.
static void look_above(const world_t *world, const transfers_t *transfers, transfer_t *transfer)
{
    transfer->above = transfer->visit = 0;
    for (slot_t slot = transfer->holder; slot; slot = object_at(world, slot)->holder) {
        const tf_object *object = object_at(world, slot);
        if (object->flags & (BEING_REMOVED | BEING_USED_UP)) {
            transfer->request->reason = REASON_REMOVED;
            return;
        }
        if (object->scratch && !transfers->items[object->scratch - 1].has_failed) {
            transfer->above = object->scratch;
            return;
        }
    }
}

static void find_loops(const transfers_t *transfers)
{
    transfer_t *items = transfers->items;
    for (uint32_t start = 1; start <= transfers->count; start++) {
        uint32_t at = items[start - 1].has_failed ? 0 : start;
        for (; at && !items[at - 1].visit; at = items[at - 1].above)
            items[at - 1].visit = start;
        if (!at || items[at - 1].visit != start)
            continue;
        for (; !items[at - 1].request->reason; at = items[at - 1].above)
            items[at - 1].request->reason = REASON_LOOP;
    }
}

// A failure leaves an item where it was, which may make another transfer end in a removed holder or
// a loop. Each round judges all against the same world, and a failure is final.
static void decide(world_t *world, transfers_t *transfers)
{
    apply_failures(world, transfers);
    do {
        vector_each (transfer, transfers)
            if (!transfer->has_failed)
                look_above(world, transfers, transfer);
        find_loops(transfers);
    } while (apply_failures(world, transfers));
}

// If both an object and its holder have asked for its removal, only the second call takes it out.
static void take_out(world_t *world, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    if (object->flags & BEING_REMOVED && object->flags & BEING_USED_UP) {
        object->flags &= ~BEING_USED_UP;
        return;
    }
    object->flags = (object->flags | BEING_REMOVED) & ~BEING_USED_UP;
    place_move(world, slot, (place_t){0}, HOW_REMOVE);
    vector_push(&world->requests->removed, slot);
}

void transfers_run(world_t *world)
{
    transfers_t transfers = collect(world);
    decide(world, &transfers);
    vector_each (requester, &world->requests->requesters) {
        if (requester->removes && requester->gives_failed) {
            request_refuse(world, requester->id, REQUEST_REMOVE, REASON_GIVE_FAILED, 0);
            requester->removes = false;
        }
        if (requester->removes)
            take_out(world, requester->slot);
        vector_each (request, &requester->requests)
            if (request->type == REQUEST_REMOVE && !request->reason)
                take_out(world, object_find(world, request->item));
    }
    vector_each (transfer, &transfers) {
        object_at(world, transfer->item)->scratch = 0;
        assert(transfer->has_failed ||
               !(object_at(world, transfer->holder)->flags & BEING_REMOVED));
        if (!transfer->has_failed && !transfer->holder)
            far_depart(world, transfer->requester, transfer->request);
        else if (!transfer->has_failed)
            place_move(world, transfer->item, (place_t){.holder = transfer->holder},
                       request_table[transfer->request->type].how);
    }
    vector_free(&transfers);
}
