#include "model/world/border/arrival.h"

#include "model/world/place/departure.h"
#include "model/world/players/presence.h"
#include "model/world/settle/contest.h"
#include "model/world/settle/request_table.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"

#define LEG(name) TF__CARGO__ITINERARY__LEG__##name
#define SPOT(name) TF__CARGO__ITINERARY__SPOT__##name

enum { SPARE_HOPS = 16 }; // beyond one for each region, which is as long as a trail can be

bool itinerary_is_sound(const world_t *world, const Tf__Cargo__Itinerary *itinerary)
{
    request_type_t type = request_named(itinerary->request);
    bool was_asked = type == REQUEST_TELEPORT || type == REQUEST_ENTER || type == REQUEST_GIVE;
    return (unsigned)itinerary->leg <= LEG(TO_START) && itinerary->reason < REASON_COUNT &&
           (was_asked || (itinerary->leg == LEG(TO_START) && !itinerary->reason)) &&
           itinerary->within <= INT32_MAX && itinerary->region < world->almanac->regions.count &&
           departure_refuge(world->rules) >= 0;
}

// The place that a teleport asks for in a field, which may be a service.
static reason_t find_spot(const tf_object *target, const Tf__Cargo__Itinerary *itinerary,
                          place_t *place)
{
    if (!(target->flags & IS_FIELD))
        return REASON_MISSING;
    const field_t *field = target->field;
    tf_point point = {itinerary->x, itinerary->y};
    if (itinerary->spot == SPOT(NO_CELL) && field->width)
        return REASON_NEEDS_CELL;
    if (itinerary->spot == SPOT(MARKER)) {
        const marker_t *marker = layout_find_marker(field->layout, itinerary->marker);
        if (!marker)
            return REASON_MISSING;
        point = (tf_point){marker->x, marker->y};
    }
    if (field->width && !field_locate(field, point.x, point.y, &point))
        return REASON_EDGE;
    *place = (place_t){field->slot, point.x, point.y, false};
    return REASON_NONE;
}

static bool is_overfull(const world_t *world)
{
    return world->object_count > LIMIT_OBJECTS;
}

// A teleport to one very cell takes part in a contest with the others of its cargo.
static void claim_cell(world_t *world, arriving_t *arrival)
{
    const Tf__Cargo__Itinerary *itinerary = &arrival->itinerary;
    const tf_object *target = world_object(world, itinerary->target);
    place_t place;
    if (itinerary->leg != LEG(ASKED) || request_named(itinerary->request) != REQUEST_TELEPORT ||
        itinerary->within || !target || is_overfull(world) ||
        find_spot(target, itinerary, &place) || !target->field->width)
        return;
    claim_t claim = {.object = arrival->slot,
                     .field = place.holder,
                     .x = (int16_t)place.x,
                     .y = (int16_t)place.y,
                     .type = REQUEST_TELEPORT,
                     .solid = object_at(world, arrival->slot)->flags & IS_SOLID};
    vector_push(&world->requests->claims, claim);
    arrival->claim = (uint32_t)world->requests->claims.count;
}

static reason_t teleport(world_t *world, const arriving_t *arrival, const tf_object *target)
{
    place_t place;
    reason_t reason = find_spot(target, &arrival->itinerary, &place);
    if (reason)
        return reason;
    tf_point point = {place.x, place.y};
    if (target->field->width &&
        !cell_finder_find(&world->requests->finder, world, target->field, arrival->slot,
                          (int32_t)arrival->itinerary.within, &point))
        return REASON_OCCUPIED;
    place_move(world, arrival->slot, (place_t){place.holder, point.x, point.y, false},
               HOW_TELEPORT);
    return REASON_NONE;
}

static reason_t enter(world_t *world, slot_t slot, const tf_object *holder, how_t how)
{
    if (holder->flags & IS_FIELD && holder->field->width)
        return REASON_NEEDS_CELL;
    if (object_outermost(world, holder) == object_at(world, slot))
        return REASON_LOOP;
    place_move(world, slot, (place_t){.holder = slot_of(world, holder)}, how);
    return REASON_NONE;
}

// It cannot fail. With no free cell a player waits for one, and any other solid stops being solid.
static void put_near(world_t *world, slot_t slot, field_t *field, tf_point point)
{
    const tf_object *object = object_at(world, slot);
    if (!field_locate(field, point.x, point.y, &point))
        point = (tf_point){0};
    bool is_crowded =
        object->flags & IS_SOLID && field_flags(field, point.x, point.y) & CELL_SOLID &&
        !cell_finder_find(&world->requests->finder, world, field, slot, LIMIT_FIELD_SIDE, &point);
    bool waits = is_crowded && object->flags & IS_PLAYER;
    if (is_crowded && !waits) {
        place_set_solid(world, slot, false);
        request_refuse(world, object->id, REQUEST_SET_SOLID, REASON_OCCUPIED, 0);
    }
    place_move(world, slot, (place_t){field->slot, point.x, point.y, waits}, HOW_TELEPORT);
    if (waits)
        vector_push(&world->players->unplaced, object->id);
}

static void put_at_start(world_t *world, const arriving_t *arrival, field_t *field)
{
    player_t *player = record_at(world, arrival->slot);
    if (player)
        presence_send_to_start(world, player, arrival->itinerary.is_joining);
    else
        put_near(world, arrival->slot, field, world->rules->start);
}

static reason_t reach(world_t *world, const arriving_t *arrival, const tf_object *target)
{
    const Tf__Cargo__Itinerary *itinerary = &arrival->itinerary;
    request_type_t type = request_named(itinerary->request);
    if (itinerary->leg == LEG(ASKED))
        return is_overfull(world) ? REASON_FULL
               : type == REQUEST_TELEPORT
                   ? teleport(world, arrival, target)
                   : enter(world, arrival->slot, target, request_table[type].how);
    if (!(target->flags & IS_FIELD))
        return enter(world, arrival->slot, target, HOW_TELEPORT);
    if (itinerary->leg == LEG(TO_START))
        put_at_start(world, arrival, target->field);
    else
        put_near(world, arrival->slot, target->field,
                 (tf_point){itinerary->from_x, itinerary->from_y});
    return REASON_NONE;
}

// Its asker hears of a refusal only once the object is back.
static void tell_asker(world_t *world, const arriving_t *arrival)
{
    const Tf__Cargo__Itinerary *itinerary = &arrival->itinerary;
    request_type_t type = request_named(itinerary->request);
    if (itinerary->reason)
        request_refuse(world, itinerary->asker, type, itinerary->reason,
                       request_table[type].is_for_item ? object_at(world, arrival->slot)->id : 0);
}

// Places it, or has it depart. Two that enter each other would give chase for ever.
static reason_t take_leg(world_t *world, const arriving_t *arrival)
{
    const Tf__Cargo__Itinerary *itinerary = &arrival->itinerary;
    const tf_object *target = world_object(world, departure_target(world, itinerary));
    if (target) {
        reason_t reason = reach(world, arrival, target);
        if (!reason)
            tell_asker(world, arrival);
        return reason;
    }
    if (itinerary->leg != LEG(TO_START) &&
        itinerary->hops > world->almanac->regions.count + SPARE_HOPS)
        return REASON_LOOP;
    return departure_begin(world, arrival->slot, *itinerary, HOW_UNTOLD) ? REASON_NONE
                                                                         : REASON_MISSING;
}

// Its old holder and field are sought from the region that it set out from.
static void turn_back(world_t *world, arriving_t *arrival, reason_t reason)
{
    Tf__Cargo__Itinerary *itinerary = &arrival->itinerary;
    itinerary->reason = itinerary->reason ? itinerary->reason : reason;
    do {
        itinerary->leg++;
        itinerary->hops = 0;
        itinerary->is_trailing = itinerary->leg != LEG(TO_START);
        if (itinerary->is_trailing && (int)itinerary->region != world->almanac->here) {
            departure_begin_to(world, arrival->slot, (int)itinerary->region, *itinerary,
                               HOW_UNTOLD);
            return;
        }
    } while (take_leg(world, arrival));
}

void arrivals_place(world_t *world, arriving_t *arrivals, size_t count)
{
    requests_t *requests = world->requests;
    for (size_t i = 0; i < count; i++)
        claim_cell(world, &arrivals[i]);
    contest_run(world);
    for (size_t i = 0; i < count; i++) {
        arriving_t *arrival = &arrivals[i];
        reason_t reason = arrival->claim ? requests->claims.items[arrival->claim - 1].reason
                                         : take_leg(world, arrival);
        if (reason)
            turn_back(world, arrival, reason);
    }
    requests->claims.count = requests->failed_claims.count = 0;
    cell_finder_free(&requests->finder);
}
