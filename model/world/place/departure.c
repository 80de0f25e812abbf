#include "model/world/place/departure.h"

#include "model/world/place/place.h"

int departure_refuge(const rules_t *rules)
{
    if (rules->player_kind != NO_KIND)
        return (int)rules->start_layout;
    for (size_t i = 0; i < rules->layout_count; i++)
        if (!rules->layouts[i].is_template)
            return (int)i;
    return -1;
}

tf_id departure_target(const world_t *world, const Tf__Cargo__Itinerary *itinerary)
{
    switch (itinerary->leg) {
    case TF__CARGO__ITINERARY__LEG__ASKED:
        return itinerary->target;
    case TF__CARGO__ITINERARY__LEG__BACK_TO_HOLDER:
        return itinerary->holder;
    case TF__CARGO__ITINERARY__LEG__BACK_TO_FIELD:
        return itinerary->field;
    default:
        return world->declared[departure_refuge(world->rules)];
    }
}

void departure_begin_to(world_t *world, slot_t slot, int region, Tf__Cargo__Itinerary itinerary,
                        how_t how)
{
    almanac_t *almanac = world->almanac;
    itinerary.hops++;
    itinerary.marker = arena_text(&almanac->arena, itinerary.marker);
    place_move(world, slot, (place_t){0}, how);
    vector_push(&almanac->departures, (departure_t){slot, region, itinerary});
}

bool departure_begin(world_t *world, slot_t slot, Tf__Cargo__Itinerary itinerary, how_t how)
{
    bool is_trailing = itinerary.is_trailing;
    int region = almanac_route(world, departure_target(world, &itinerary), &is_trailing);
    if (region == NO_REGION && itinerary.leg != TF__CARGO__ITINERARY__LEG__TO_START)
        return false;
    itinerary.is_trailing = is_trailing;
    // The default region made the start, so it knows the way.
    departure_begin_to(world, slot, region == NO_REGION ? FIRST_REGION : region, itinerary, how);
    return true;
}

bool departure_threatens(const world_t *world, tf_id id)
{
    const tf_object *object = world_object(world, id);
    if (!object || object->flags & BEING_REMOVED)
        return false;
    while (object->holder)
        object = object_at(world, object->holder);
    return object->flags & BEING_REMOVED || !(object->flags & IS_FIELD);
}
