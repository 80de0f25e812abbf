#include "model/world/place/place.h"

#include <assert.h>

#include "model/world/almanac/almanac.h"
#include "model/world/mail/notice.h"
#include "model/world/place/sensors.h"
#include "model/world/store/field.h"
#include "model/world/store/news_log.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"

static void list_add(world_t *world, slot_t *head, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    object->next = *head;
    object->previous = 0;
    if (*head)
        object_at(world, *head)->previous = slot;
    *head = slot;
}

static void list_remove(world_t *world, slot_t *head, slot_t slot)
{
    const tf_object *object = object_at(world, slot);
    assert(object->previous || *head == slot);
    if (object->next)
        object_at(world, object->next)->previous = object->previous;
    *(object->previous ? &object_at(world, object->previous)->next : head) = object->next;
}

static bool senses_one_cell(const world_t *world, const tf_object *object)
{
    return population_of(world, object)->kind->senses && !(object->flags & HAS_AREA);
}

static slot_t *cell_list(const world_t *world, const tf_object *object, const field_t *field,
                         uint32_t cell)
{
    return senses_one_cell(world, object) ? &field->sensors[cell] : &field->loose[cell];
}

static void remove_slot(slots_t *slots, slot_t slot)
{
    size_t i = 0;
    while (slots->items[i] != slot)
        i++;
    vector_swap_remove(slots, i);
}

static int32_t last_chunk(int32_t start, int32_t size, int32_t side)
{
    return ((start + size < side ? start + size : side) - 1) / CHUNK_SIDE;
}

static void register_area(world_t *world, field_t *field, slot_t slot, bool present)
{
    const tf_object *object = object_at(world, slot);
    const extra_t *extra = object_peek_extra(world, slot);
    int32_t right = last_chunk(object->x, extra->width, field->width);
    int32_t bottom = last_chunk(object->y, extra->height, field->height);
    for (int32_t row = object->y / CHUNK_SIDE; row <= bottom; row++)
        for (int32_t column = object->x / CHUNK_SIDE; column <= right; column++) {
            slots_t *sensors = &field->areas[row * field_chunk_columns(field) + column];
            if (present)
                vector_push(sensors, slot);
            else
                remove_slot(sensors, slot);
        }
}

// Call once a sensor has come onto its cell or gone off it.
static void register_sensor(world_t *world, field_t *field, slot_t slot, bool present)
{
    const tf_object *object = object_at(world, slot);
    field->sensor_count += present ? 1 : -1u;
    if (object->flags & HAS_AREA) {
        field->area_count += present ? 1 : -1u;
        register_area(world, field, slot, present);
        return;
    }
    uint32_t cell = field_cell(field, object->x, object->y);
    bool is_sensed =
        field->sensors[cell] || (field->cells[cell] & CELL_SOLID &&
                                 senses_one_cell(world, object_at(world, field->solids[cell])));
    field->cells[cell] =
        (uint8_t)((field->cells[cell] & ~CELL_SENSED) | (is_sensed ? CELL_SENSED : 0));
}

static void put_on_cell(world_t *world, field_t *field, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    uint32_t cell = field_cell(field, object->x, object->y);
    if (object->flags & IS_SOLID) {
        field->solids[cell] = slot;
        field->cells[cell] |= CELL_SOLID;
    } else {
        list_add(world, cell_list(world, object, field, cell), slot);
        field->cells[cell] |= CELL_LOOSE;
    }
    if (population_of(world, object)->kind->senses)
        register_sensor(world, field, slot, true);
    object->flags |= IS_ON_GRID;
}

static void take_off_cell(world_t *world, field_t *field, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    uint32_t cell = field_cell(field, object->x, object->y);
    if (!(object->flags & IS_SOLID)) {
        list_remove(world, cell_list(world, object, field, cell), slot);
        if (!field->loose[cell] && !field->sensors[cell])
            field->cells[cell] &= ~CELL_LOOSE;
    } else if (field->solids[cell] == slot) {
        field->cells[cell] &= ~CELL_SOLID;
    }
    if (population_of(world, object)->kind->senses)
        register_sensor(world, field, slot, false);
    object->flags &= ~IS_ON_GRID;
}

static uint64_t place_hash(const world_t *world, const tf_object *object)
{
    return weight(object->id, FACT_PLACE) *
           (mix(object_at(world, object->holder)->id) + place_fact(object->x, object->y));
}

static place_t detach(world_t *world, slot_t slot)
{
    tf_object *object = object_at(world, slot);
    place_t place = {object->holder, object->x, object->y, object->flags & IS_PARKED};
    if (!place.holder)
        return place;
    world->hash -= place_hash(world, object);
    if (object->flags & IS_ON_GRID && population_of(world, object)->is_by_field)
        population_note_on_grid(world, object, false);
    if (place.parked)
        object_set_flag(world, object, IS_PARKED, false);
    else if (object->flags & IS_ON_GRID)
        take_off_cell(world, object_at(world, place.holder)->field, slot);
    else
        list_remove(world, &object_extra(world, place.holder)->contents, slot);
    object->holder = 0;
    object->x = object->y = 0;
    return place;
}

static void attach(world_t *world, slot_t slot, place_t place)
{
    if (!place.holder)
        return;
    tf_object *object = object_at(world, slot);
    const tf_object *holder = object_at(world, place.holder);
    bool has_grid = holder->flags & IS_FIELD && holder->field->width;
    assert(holder->id && holder != object && !object->holder && !(object->flags & IS_FIELD));
    assert(!has_grid || place.parked || field_contains(holder->field, place.x, place.y));
    object->holder = place.holder;
    object->x = (int16_t)(has_grid ? place.x : 0);
    object->y = (int16_t)(has_grid ? place.y : 0);
    if (place.parked)
        object_set_flag(world, object, IS_PARKED, true);
    else if (has_grid)
        put_on_cell(world, holder->field, slot);
    else
        list_add(world, &object_extra(world, place.holder)->contents, slot);
    if (object->flags & IS_ON_GRID && population_of(world, object)->is_by_field)
        population_note_on_grid(world, object, true);
    world->hash += place_hash(world, object);
}

static void tell_holder(world_t *world, slot_t slot, rank_t rank, const tf_object *object)
{
    const tf_object *holder = object_at(world, slot);
    news_note_own_change(world, holder);
    if (slot && population_of(world, holder)->listens)
        mail_post_owned(world, holder->id,
                        notice_about(world, rank,
                                     rank == RANK_ADDED ? "ObjectAdded" : "ObjectRemoved",
                                     object->id, object->kind, HOW_UNTOLD));
}

void place_move(world_t *world, slot_t slot, place_t to, how_t how)
{
    tf_object *object = object_at(world, slot);
    news_note_change(world, object);
    location_t left = world_location(world, object);
    place_t from = detach(world, slot);
    attach(world, slot, to);
    if (from.holder != to.holder && object->flags & HAS_EXTRA) {
        world->holder_changes++;
        almanac_note_change(world, object->id);
    }
    if (!how)
        return;

    slot_t loser = from.parked ? 0 : from.holder, gainer = to.parked ? 0 : to.holder;
    if (loser != gainer) {
        tell_holder(world, loser, RANK_REMOVED, object);
        tell_holder(world, gainer, RANK_ADDED, object);
    }
    if (world->any_senses && (left.field || object->flags & IS_ON_GRID)) {
        object->flags |= population_of(world, object)->kind->senses ? HAS_CHANGED_CELL : 0;
        vector_push(&world->cell_changes->list,
                    (cell_change_t){object->id, left, world_location(world, object), object->kind,
                                    (uint8_t)how});
    }
}

void place_shift(world_t *world, slot_t slot, int32_t x, int32_t y)
{
    tf_object *object = object_at(world, slot);
    field_t *field = object_at(world, object->holder)->field;
    assert(object->flags & IS_ON_GRID && field_contains(field, x, y));
    take_off_cell(world, field, slot);
    world->hash += place_shift_hash(object, x, y);
    object->x = (int16_t)x;
    object->y = (int16_t)y;
    put_on_cell(world, field, slot);
}

void place_swap_slots(world_t *world, slot_t one, slot_t other)
{
    place_t of_one = detach(world, one), of_other = detach(world, other);
    objects_swap_slots(world, one, other);
    attach(world, one, of_other);
    attach(world, other, of_one);
}

void place_set_solid(world_t *world, slot_t slot, bool solid)
{
    place_t place = detach(world, slot);
    object_set_flag(world, object_at(world, slot), IS_SOLID, solid);
    attach(world, slot, place);
}

void place_set_area(world_t *world, slot_t slot, int32_t width, int32_t height)
{
    tf_object *object = object_at(world, slot);
    bool has_area = population_of(world, object)->kind->senses && width * height > 1;
    if (!has_area && !(object->flags & HAS_AREA))
        return;
    place_t place = detach(world, slot);
    extra_t *extra = object_extra(world, slot);
    uint64_t before = place_fact(extra->width, extra->height);
    extra->width = (int16_t)(has_area ? width : 0);
    extra->height = (int16_t)(has_area ? height : 0);
    world->hash +=
        weight(object->id, FACT_AREA) * (place_fact(extra->width, extra->height) - before);
    object->flags = has_area ? object->flags | HAS_AREA : object->flags & ~HAS_AREA;
    attach(world, slot, place);
}

uint64_t place_recount(const world_t *world, const tf_object *object)
{
    const extra_t *extra = object_peek_extra(world, slot_of(world, object));
    return (object->holder ? place_hash(world, object) : 0) +
           weight(object->id, FACT_AREA) * place_fact(extra->width, extra->height);
}
