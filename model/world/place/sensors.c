#include "model/world/place/sensors.h"

#include "model/world/mail/mail.h"
#include "model/world/mail/notice.h"
#include "model/world/store/extra.h"
#include "model/world/store/field.h"
#include "model/world/store/population.h"

// One end of a change of cell, with the message that its sensors share.
typedef struct {
    const cell_change_t *change;
    rank_t rank;
    const tf_message *message;
} cell_change_end_t;

// An exit stands on a cell only because every object must. It senses what edge.c tells it.
static bool is_exit(const world_t *world, const tf_object *sensor)
{
    const field_t *field = object_at(world, sensor->holder)->field;
    for (size_t i = 0; i < field->layout->exit_count; i++)
        if (field->placed[field->layout->exits[i].placement] == sensor->id)
            return true;
    return false;
}

static void tell(world_t *world, cell_change_end_t *end, slot_t slot)
{
    const tf_object *sensor = object_at(world, slot);
    const cell_change_t *change = end->change;
    bool left = end->rank == RANK_LEFT;
    // A sensor that has only just come was not there to be left.
    if (sensor->id == change->id || (left && sensor->flags & HAS_CHANGED_CELL) ||
        is_exit(world, sensor))
        return;
    if (!end->message)
        end->message = notice_about(world, end->rank, left ? "Left" : "Entered", change->id,
                                    change->kind, change->how);
    mail_post(world, sensor->id, end->message);
}

static bool area_covers(const world_t *world, slot_t slot, location_t location)
{
    const extra_t *area = object_peek_extra(world, slot);
    location_t corner = world_location(world, object_at(world, slot));
    return location.field == corner.field && location.x >= corner.x &&
           location.x < corner.x + area->width && location.y >= corner.y &&
           location.y < corner.y + area->height;
}

static void tell_all(world_t *world, cell_change_end_t end, location_t location,
                     location_t other_end)
{
    slot_t field_slot = object_find(world, location.field);
    if (!field_slot)
        return;
    const field_t *field = object_at(world, field_slot)->field;
    uint32_t cell = field_cell(field, location.x, location.y);
    if (field->cells[cell] & CELL_SENSED && field->cells[cell] & CELL_SOLID) {
        const tf_object *solid = object_at(world, field->solids[cell]);
        if (population_of(world, solid)->kind->senses && !(solid->flags & HAS_AREA))
            tell(world, &end, field->solids[cell]);
    }
    if (field->cells[cell] & CELL_SENSED)
        for (slot_t slot = field->sensors[cell]; slot; slot = object_at(world, slot)->next)
            tell(world, &end, slot);
    int32_t chunk = field_chunk(field, location.x, location.y);
    vector_each (slot, &field->areas[chunk])
        if (area_covers(world, *slot, location) && !area_covers(world, *slot, other_end))
            tell(world, &end, *slot);
    tf_message_release(end.message);
}

static bool is_avoided(const world_t *world, slot_t slot)
{
    const tf_object *sensor = object_at(world, slot);
    return population_of(world, sensor)->kind->avoided && !is_exit(world, sensor);
}

bool sensors_bar_path(const world_t *world, const field_t *field, tf_point point, tf_point start,
                      tf_point goal)
{
    uint32_t cell = field_cell(field, point.x, point.y);
    if (field->cells[cell] & CELL_SENSED)
        for (slot_t slot = field->sensors[cell]; slot; slot = object_at(world, slot)->next)
            if (is_avoided(world, slot))
                return true;
    int32_t chunk = field_chunk(field, point.x, point.y);
    vector_each (slot, &field->areas[chunk])
        if (area_covers(world, *slot, (location_t){field->id, point.x, point.y}) &&
            is_avoided(world, *slot) &&
            !area_covers(world, *slot, (location_t){field->id, start.x, start.y}) &&
            !area_covers(world, *slot, (location_t){field->id, goal.x, goal.y}))
            return true;
    return false;
}

static void notify_sensors(world_t *world)
{
    vector_each (change, &world->cell_changes->list) {
        tell_all(world, (cell_change_end_t){change, RANK_LEFT, NULL}, change->from, change->to);
        tell_all(world, (cell_change_end_t){change, RANK_ENTERED, NULL}, change->to, change->from);
    }
    vector_each (change, &world->cell_changes->list)
        if (world->populations[change->kind].kind->senses)
            object_at(world, object_find(world, change->id))->flags &= ~HAS_CHANGED_CELL;
    world->cell_changes->list.count = 0;
}

void notices_finish(world_t *world)
{
    notify_sensors(world);
    mail_check(world);
}
