// world_check: finds each fact from the other side, and compares.
#include <inttypes.h>

#include "model/world/almanac/almanac.h"
#include "model/world/mail/mail.h"
#include "model/world/mail/timer.h"
#include "model/world/place/place.h"
#include "model/world/players/presence.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"

enum {
    SETTLE_FLAGS = BEING_REMOVED | BEING_PLACED | BECOMING_SOLID | HAS_CHANGED_CELL | BEING_USED_UP
};

static bool broken(const tf_object *object, const char *what, problem_t *problem)
{
    return problem_set(problem, "the world is inconsistent: object %" PRIu64 " %s", object->id,
                       what);
}

static bool check_object(const world_t *world, const tf_object *object, problem_t *problem)
{
    slot_t slot = slot_of(world, object);
    const slots_t *rows = &population_of(world, object)->rows;
    const player_t *player = record_at(world, slot);
    if (!almanac_id_is_possible(world, object->id) || object_find(world, object->id) != slot)
        return broken(object, "is not in the index of ids", problem);
    if (object->row >= rows->count || rows->items[object->row] != slot)
        return broken(object, "has another's row of state", problem);
    if (object->scratch || object->flags & SETTLE_FLAGS)
        return broken(object, "was left half settled", problem);
    if (object->flags & IS_PLAYER ? !player || player->slot != slot
                                  : player || object->flags & (IS_ONLINE | IS_PARKED))
        return broken(object, "does not match its player's record", problem);
    return true;
}

// Appends what stands on each cell, which must itself say that it is there.
static bool read_grid(const world_t *world, const field_t *field, objects_t *reached,
                      problem_t *problem)
{
    const tf_object *holder = object_at(world, field->slot);
    uint32_t cell = 0;
    if (field_next_flagged(field, CELL_CLAIMED | CELL_CONTESTED, &cell))
        return broken(holder, "has a cell that is still claimed", problem);
    for (cell = 0; field_next_flagged(field, CELL_SOLID | CELL_LOOSE, &cell); cell++) {
        size_t first = reached->count;
        bool is_sensed = false;
        field_read_objects(world, field, cell, reached);
        for (size_t i = first; i < reached->count; i++) {
            const tf_object *object = reached->items[i];
            bool is_the_solid = i == first && field->cells[cell] & CELL_SOLID;
            if (!(object->flags & IS_ON_GRID) || object->holder != field->slot ||
                field_cell(field, object->x, object->y) != cell ||
                !(object->flags & IS_SOLID) == is_the_solid)
                return broken(object, "is not on the cell that lists it", problem);
            is_sensed |= population_of(world, object)->kind->senses && !(object->flags & HAS_AREA);
        }
        if (is_sensed == !(field->cells[cell] & CELL_SENSED))
            return broken(holder, "has a cell that does not match its sensors", problem);
    }
    return true;
}

static bool read_contents(const world_t *world, const tf_object *holder, objects_t *reached,
                          problem_t *problem)
{
    slot_t previous = 0, slot = object_peek_extra(world, slot_of(world, holder))->contents;
    for (; slot; previous = slot, slot = object_at(world, slot)->next) {
        const tf_object *object = object_at(world, slot);
        if (object_at(world, object->holder) != holder || object->previous != previous ||
            object->flags & (IS_ON_GRID | IS_PARKED))
            return broken(object, "is not in the holder that lists it", problem);
        vector_push(reached, object);
    }
    return !(holder->flags & IS_FIELD) || read_grid(world, holder->field, reached, problem);
}

// Each object has one place, and is listed only there. So if as many are reached from the fields
// and the parked players as there are objects, none is lost or in a loop of holders.
static bool check_places(const world_t *world, problem_t *problem)
{
    objects_t reached = {0};
    vector_each (field, &world->fields)
        vector_push(&reached, object_at(world, (*field)->slot));
    vector_each (player, &world->players->records)
        if (object_at(world, (*player)->slot)->flags & IS_PARKED)
            vector_push(&reached, object_at(world, (*player)->slot));
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < reached.count; i++)
        is_sound = read_contents(world, reached.items[i], &reached, problem);
    if (is_sound && reached.count != world->object_count)
        is_sound =
            problem_set(problem, "the world is inconsistent: %zu of its %zu objects have a place",
                        reached.count, world->object_count);
    vector_free(&reached);
    return is_sound;
}

static bool check_mail(const world_t *world, problem_t *problem)
{
    vector_each (letter, &world->mail->letters)
        if (!object_find(world, letter->to))
            return problem_set(problem,
                               "the world is inconsistent: mail waits for object %" PRIu64
                               ", which is gone",
                               letter->to);
    return true;
}

static bool check_player(const world_t *world, const player_t *player, problem_t *problem)
{
    const tf_object *object = object_at(world, player->slot);
    if (directory_find_exactly(world, object_name(world, object)))
        return broken(object, "is listed as being in another region", problem);
    vector_each (panel, &player->panels) {
        const tf_object *owner = world_object(world, (*panel)->owner);
        if (owner ? !(owner->flags & HAS_SHOWN) : !trail_has_panels(world, (*panel)->owner))
            return broken(object, "has a panel that would outlast its owner", problem);
    }
    return true;
}

static bool check_almanac(const world_t *world, problem_t *problem)
{
    const almanac_t *almanac = world->almanac;
    if (!almanac)
        return true;
    vector_each (player, &world->players->records)
        if (!check_player(world, *player, problem))
            return false;
    if (almanac->departures.count || almanac->changed.count || almanac->trails.ends.count ||
        world->mail->strays.count)
        return problem_set(problem, "the world is inconsistent: some cargo was left unmade");
    return trails_are_sound(world) ||
           problem_set(problem, "the world is inconsistent: a trail does not fit its object");
}

static uint64_t recount(const world_t *world)
{
    uint64_t hash = timers_recount(world) + almanac_recount(world);
    vector_each (object, &world->objects)
        if (object->id)
            hash += object_recount(world, object) + place_recount(world, object);
    vector_each (field, &world->fields)
        hash += field_recount(*field);
    vector_each (player, &world->players->records)
        hash += presence_recount(world, *player);
    return hash;
}

bool world_check(const world_t *world, problem_t *problem)
{
    vector_each (object, &world->objects)
        if (object->id && !check_object(world, object, problem))
            return false;
    return check_places(world, problem) && check_mail(world, problem) &&
           check_almanac(world, problem) &&
           (recount(world) == world->hash ||
            problem_set(problem, "the world is inconsistent: its hash differs from a recount"));
}
