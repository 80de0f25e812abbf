#include "model/world/border/landing.h"

#include <assert.h>

#include "model/world/almanac/almanac.h"
#include "model/world/border/arrival.h"
#include "model/world/border/dispatch.h"
#include "model/world/border/errands.h"
#include "model/world/border/inspection.h"
#include "model/world/border/owners.h"
#include "model/world/place/place.h"
#include "model/world/place/sensors.h"
#include "model/world/players/presence.h"
#include "model/world/snapshot/part.h"
#include "model/world/store/field.h"
#include "model/world/store/news_log.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"
#include "schema/codec.h"

// A sensor has its rectangle while it is in one region with the field whose map placed it, and
// either of the two may be what has come. `sensors` has the ids of those that have.
static void restore_areas(world_t *world, slot_t root, const map_t *sensors)
{
    vector_each (each, &world->fields) {
        const field_t *field = *each;
        bool has_come = field->slot == root;
        for (size_t i = 0; (has_come || sensors->count) && i < field->layout->placement_count;
             i++) {
            const placement_t *placement = &field->layout->placements[i];
            if (placement->width * placement->height <= 1 ||
                !(has_come || map_get(sensors, field->placed[i])))
                continue;
            slot_t slot = object_find(world, field->placed[i]);
            if (slot)
                place_set_area(world, slot, placement->width, placement->height);
        }
    }
}

static void receive_player(world_t *world, const tf_object *object)
{
    directory_remove(world, object_name(world, object));
    almanac_note_change(world, object->id);
    if (!(object->flags & (IS_ONLINE | IS_PARKED)))
        vector_push(&world->players->quitting, object->id);
    else if (object->flags & IS_ONLINE && object->flags & IS_PARKED)
        vector_push(&world->players->unplaced, object->id);
}

// Appends the ids of its objects. Returns the one that has no holder.
static slot_t unload(world_t *world, const Tf__Cargo__Load *load, ids_t *ids)
{
    size_t first = ids->count;
    bool watched = world->host.watched;
    world->host.watched = false; // nobody is watching a field that comes, or an object's contents
    bool was_read = part_read(world, codec_bytes(load->objects), ids, &(problem_t){0});
    assert(was_read);
    world->host.watched = watched;
    slot_t root = 0;
    map_t sensors = {0};
    for (size_t i = first; i < ids->count; i++) {
        slot_t slot = object_find(world, ids->items[i]);
        tf_object *object = object_at(world, slot);
        trail_arrive(world, object, load->trails[i - first]);
        news_note_arrival(world, object);
        if (object->flags & IS_PLAYER)
            receive_player(world, object);
        else if (population_of(world, object)->kind->senses)
            map_put(&sensors, object->id, 1);
        root = object->holder ? root : slot;
    }
    if (sensors.count || !load->itinerary)
        restore_areas(world, root, &sensors);
    map_free(&sensors);
    return root;
}

// It copies the owners first, since a panel closes at once if its owner is known to be gone.
static void watch_owners(world_t *world, const ids_t *arrived)
{
    ids_t owners = {0};
    vector_each (id, arrived) {
        const player_t *player = record_find(world, *id);
        for (size_t i = 0; player && i < player->panels.count; i++)
            vector_push(&owners, player->panels.items[i]->owner);
    }
    vector_each (owner, &owners)
        owner_watch(world, *owner);
    vector_free(&owners);
}

static void land_loads(world_t *world, const Tf__Cargo__Cargo *cargo)
{
    ids_t arrived = {0};
    VECTOR(arriving_t) arrivals = {0};
    for (size_t i = 0; i < cargo->n_loads; i++) {
        const Tf__Cargo__Load *load = cargo->loads[i];
        slot_t root = unload(world, load, &arrived);
        if (load->itinerary)
            vector_push(&arrivals, (arriving_t){.slot = root, .itinerary = *load->itinerary});
        else
            almanac_index_fields(world);
    }
    watch_owners(world, &arrived);
    arrivals_place(world, arrivals.items, arrivals.count);
    vector_free(&arrivals);
    vector_free(&arrived);
    notices_finish(world);
    dispatch_after_change(world);
}

static void land(world_t *world, const Tf__Cargo__Cargo *cargo, letters_t *bags)
{
    for (size_t i = 0; i < cargo->n_fields; i++)
        world->declared[rules_find_layout(world->rules, cargo->fields[i]->layout)] =
            cargo->fields[i]->id;
    if (cargo->n_fields)
        almanac_index_fields(world);
    for (size_t i = 0; i < cargo->n_listings; i++)
        if (!presence_find_exactly(world, cargo->listings[i]->name))
            directory_hear(world, cargo->listings[i]);
    if (cargo->n_loads)
        land_loads(world, cargo);
    errands_take(world, cargo);
    for (size_t i = 0; i < cargo->n_watches; i++)
        owner_take_watch(world, *cargo->watches[i]);
    for (size_t i = 0; i < cargo->n_mailbags; i++)
        dispatch_letters(world, &bags[i], cargo->mailbags[i]->is_trailing);
    for (size_t i = 0; i < cargo->n_forgotten; i++)
        owner_forget(world, cargo->forgotten[i]);
    notices_finish(world);
    dispatch_after_change(world);
}

bool landing_run(world_t *world, int from, const Tf__Cargo__Cargo *cargo, bytes_t bytes,
                 problem_t *problem)
{
    letters_t *bags = memory_new(cargo->n_mailbags, sizeof *bags);
    bool is_sound = cargo_inspect(world, from, cargo, bags, problem);
    if (is_sound) {
        cargo_queue_note_landing(world, from, bytes);
        land(world, cargo, bags);
    }
    for (size_t i = 0; i < cargo->n_mailbags; i++)
        letters_free(&bags[i]);
    free(bags);
    return is_sound;
}
