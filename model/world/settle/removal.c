#include "model/world/settle/removal.h"

#include "base/text.h"
#include "model/world/almanac/trail.h"
#include "model/world/mail/timer.h"
#include "model/world/place/place.h"
#include "model/world/players/panel.h"
#include "model/world/players/passport.h"
#include "model/world/players/presence.h"
#include "model/world/store/draw.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"

// A player who needs a place at the start.
typedef struct {
    uint64_t order;
    player_t *player;
    char *reborn_as; // its name, if it needs a new object too
} survivor_t;

typedef VECTOR(survivor_t) survivors_t;

static int compare_survivors(const void *left, const void *right)
{
    return COMPARE(((const survivor_t *)left)->order, ((const survivor_t *)right)->order);
}

static void add_survivor(world_t *world, survivors_t *survivors, slot_t slot, char *reborn_as)
{
    survivor_t survivor = {draw(world, DRAW_REQUESTERS, object_at(world, slot)->id),
                           record_at(world, slot), reborn_as};
    vector_push(survivors, survivor);
}

static void take_contents(world_t *world, slot_t holder, slots_t *removed, survivors_t *survivors)
{
    objects_t contents = {0};
    holder_read_contents(world, holder, &contents);
    if (object_at(world, holder)->flags & IS_FIELD)
        presence_read_parked(world, holder, &contents);
    vector_each (object, &contents) {
        slot_t slot = slot_of(world, *object);
        place_move(world, slot, (place_t){0}, HOW_UNTOLD);
        if ((*object)->flags & IS_PLAYER)
            add_survivor(world, survivors, slot, NULL);
        else
            vector_push(removed, slot);
    }
    vector_free(&contents);
}

static void destroy(world_t *world, slot_t slot, survivors_t *survivors)
{
    const tf_object *object = object_at(world, slot);
    timers_cancel_all(world, slot);
    place_set_area(world, slot, 1, 1);
    if (object->flags & HAS_SHOWN)
        vector_each (player, &world->players->records)
            panels_close(world, *player, object->id);
    if (object->flags & IS_ONLINE)
        add_survivor(world, survivors, slot, text_copy(object_name(world, object)));
    player_t *player = record_at(world, slot);
    if (player && !(object->flags & IS_ONLINE))
        passport_cancel(world, player);
    if (player)
        presence_detach(world, player);
    if (player && !(object->flags & IS_ONLINE))
        presence_unregister(world, player);
    if (object->flags & IS_FIELD)
        field_destroy(world, object->field);
    trail_end(world, object->id);
    object_destroy(world, slot);
}

static void resettle(world_t *world, const survivor_t *survivor)
{
    if (survivor->reborn_as)
        presence_create(world, survivor->player, survivor->reborn_as);
    else
        presence_send_to_start(world, survivor->player, false);
    free(survivor->reborn_as);
}

void removals_finish(world_t *world, slots_t *removed)
{
    survivors_t survivors = {0};
    while (removed->count) {
        slot_t slot = vector_pop(removed);
        if (object_at(world, slot)->flags & (HAS_EXTRA | IS_FIELD))
            take_contents(world, slot, removed, &survivors);
        destroy(world, slot, &survivors);
    }
    vector_sort(&survivors, compare_survivors);
    vector_each (survivor, &survivors)
        resettle(world, survivor);
    vector_free(&survivors);
}

void removal_now(world_t *world, slot_t slot, how_t how)
{
    slots_t removed = {0};
    place_move(world, slot, (place_t){0}, how);
    vector_push(&removed, slot);
    removals_finish(world, &removed);
    vector_free(&removed);
}
