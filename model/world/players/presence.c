#include "model/world/players/presence.h"

#include "base/text.h"
#include "model/world/mail/mail.h"
#include "model/world/place/departure.h"
#include "model/world/place/free_cell.h"
#include "model/world/players/panel.h"
#include "model/world/players/passport.h"
#include "model/world/players/roles.h"
#include "model/world/players/scene.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/store/population.h"

static uint64_t key_of(const char *folded)
{
    return value_hash(tf_string(folded));
}

static bool has_name(const world_t *world, const player_t *player, const char *name)
{
    return player->slot && strcmp(object_name(world, object_at(world, player->slot)), name) == 0;
}

player_t *presence_find(const world_t *world, const char *name)
{
    char *folded = text_fold(name);
    player_t *found = NULL;
    for (player_t *player = folded ? map_get_pointer(&world->players->by_name, key_of(folded))
                                   : NULL;
         player && !(found && has_name(world, found, name)); player = player->same_key)
        if (strcmp(player->folded_name, folded) == 0 &&
            (!found || has_name(world, player, name) ||
             object_at(world, player->slot)->id < object_at(world, found->slot)->id))
            found = player;
    free(folded);
    return found;
}

player_t *presence_find_exactly(const world_t *world, const char *name)
{
    player_t *player = presence_find(world, name);
    return player && has_name(world, player, name) ? player : NULL;
}

player_t *presence_register(world_t *world, const char *name)
{
    players_t *players = world->players;
    vector_reserve(&players->records, 1);
    player_t *player = memory_new(1, sizeof *player);
    player->index = players->records.count;
    vector_push(&players->records, player);
    player->folded_name = text_fold(name);
    player->same_key = map_get_pointer(&players->by_name, key_of(player->folded_name));
    map_put_pointer(&players->by_name, key_of(player->folded_name), player);
    return player;
}

static void free_record(player_t *player)
{
    vector_each (panel, &player->panels)
        free(*panel);
    vector_free(&player->panels);
    vector_each (role, &player->roles)
        free(*role);
    vector_free(&player->roles);
    free((void *)player->scene.table);
    free(player->folded_name);
    free(player);
}

void presence_unregister(world_t *world, player_t *player)
{
    players_t *players = world->players;
    uint64_t key = key_of(player->folded_name);
    player_t *first = map_get_pointer(&players->by_name, key), **link = &first;
    while (*link != player)
        link = &(*link)->same_key;
    *link = player->same_key;
    if (first)
        map_put_pointer(&players->by_name, key, first);
    else
        map_remove(&players->by_name, key);
    players->records.items[players->records.count - 1]->index = player->index;
    vector_swap_remove(&players->records, player->index);
    world->hash -= player->roles_hash + passport_hash(&player->passport);
    free_record(player);
}

void presence_attach(world_t *world, player_t *player, slot_t slot, const char *name)
{
    player->slot = slot;
    object_extra(world, slot)->player = player;
    object_at(world, slot)->flags |= IS_PLAYER;
    property_set(world, object_at(world, slot), PROPERTY_NAME, tf_string(name));
}

void presence_send_to_start(world_t *world, player_t *player, bool is_joining)
{
    const rules_t *rules = world->rules;
    slot_t field = object_find(world, world->declared[rules->start_layout]);
    if (!field) {
        Tf__Cargo__Itinerary itinerary = TF__CARGO__ITINERARY__INIT;
        itinerary.leg = TF__CARGO__ITINERARY__LEG__TO_START;
        itinerary.is_joining = is_joining;
        departure_begin(world, player->slot, itinerary, HOW_TELEPORT);
        return;
    }
    place_move(world, player->slot, (place_t){field, rules->start.x, rules->start.y, true},
               HOW_TELEPORT);
    tf_id id = object_at(world, player->slot)->id;
    if (object_at(world, player->slot)->flags & IS_ONLINE &&
        !presence_unpark(world, player, is_joining ? HOW_JOIN : HOW_TELEPORT) &&
        rules->version != RULES_0_1)
        vector_push(&world->players->unplaced, id);
}

void presence_create(world_t *world, player_t *player, const char *name)
{
    slot_t slot = object_new(world, world->rules->player_kind);
    presence_attach(world, player, slot, name);
    notice_spawned(world, slot, 0);
    presence_greet(world, player);
    presence_send_to_start(world, player, true);
}

void presence_detach(world_t *world, player_t *player)
{
    panels_close(world, player, 0);
    scene_set(world, player, tf_nil());
    presence_set_held(world, player, 0);
    // It will find no reader, and go back to its senders.
    mail_forward(world, object_at(world, player->slot)->id);
    player->slot = 0;
}

bool presence_unpark(world_t *world, player_t *player, how_t how)
{
    const tf_object *object = object_at(world, player->slot);
    field_t *field = object_field(world, object);
    tf_point point = {object->x, object->y};
    if (field->width && !place_find_free(world, field, player->slot, LIMIT_FIELD_SIDE, &point))
        return false;
    place_move(world, player->slot, (place_t){field->slot, point.x, point.y, false}, how);
    mail_forward(world, object_at(world, player->slot)->id);
    return true;
}

void presence_read_parked(const world_t *world, slot_t field, objects_t *objects)
{
    vector_each (player, &world->players->records) {
        const tf_object *object = object_at(world, (*player)->slot);
        if (object->flags & IS_PARKED && object->holder == field)
            vector_push(objects, object);
    }
}

static bool is_unplaced(const tf_object *object)
{
    return object->flags & IS_ONLINE && object->flags & IS_PARKED;
}

void presence_list_unplaced(world_t *world)
{
    players_t *players = world->players;
    players->unplaced.count = 0;
    vector_each (player, &players->records)
        if (world->rules->version != RULES_0_1 && is_unplaced(object_at(world, (*player)->slot)))
            vector_push(&players->unplaced, object_at(world, (*player)->slot)->id);
}

void presence_retry_unplaced(world_t *world)
{
    ids_t *unplaced = &world->players->unplaced;
    ids_sort(unplaced, 0);
    size_t kept = 0;
    slot_t full_field = 0; // searched once, and not for each who waits there
    vector_each (id, unplaced) {
        slot_t slot = object_find(world, *id);
        const tf_object *object = object_at(world, slot);
        if (!is_unplaced(object) || (kept && unplaced->items[kept - 1] == *id))
            continue;
        if (object->holder == full_field ||
            !presence_unpark(world, record_at(world, slot), HOW_TELEPORT)) {
            full_field = object->holder;
            unplaced->items[kept++] = *id;
        }
    }
    unplaced->count = kept;
}

void presence_greet(world_t *world, const player_t *player)
{
    tf_object *object = object_at(world, player->slot);
    object_set_flag(world, object, IS_ONLINE, true);
    almanac_note_change(world, object->id);
    mail_post_owned(world, object->id,
                    message_new(RANK_COMMAND, object->id, "Joined", tf_nil(), NULL));
}

void presence_park_quitters(world_t *world)
{
    vector_each (id, &world->players->quitting) {
        slot_t slot = object_find(world, *id);
        const tf_object *object = object_at(world, slot);
        if (!slot || object->flags & (IS_ONLINE | IS_PARKED))
            continue;
        const tf_object *outermost = object_outermost(world, object);
        place_move(world, slot, (place_t){outermost->holder, outermost->x, outermost->y, true},
                   HOW_QUIT);
    }
    world->players->quitting.count = 0;
}

uint64_t presence_recount(const world_t *world, const player_t *player)
{
    tf_id id = object_at(world, player->slot)->id;
    return weight(id, FACT_HELD) * (mix(player->held) - mix(0)) + panels_recount(world, player) +
           scene_recount(world, player) + roles_recount(world, player) +
           mail_recount_kept(world, id) + passport_hash(&player->passport);
}

void presence_set_held(world_t *world, player_t *player, uint64_t held)
{
    world->hash +=
        weight(object_at(world, player->slot)->id, FACT_HELD) * (mix(held) - mix(player->held));
    player->held = held;
}

void world_list_players(const world_t *world, ids_t *ids)
{
    size_t first = ids->count;
    vector_each (player, &world->players->records)
        vector_push(ids, object_at(world, (*player)->slot)->id);
    ids_sort(ids, first);
}

tf_id world_find_player(const world_t *world, const char *name)
{
    const player_t *player = presence_find(world, name);
    return player ? object_at(world, player->slot)->id : 0;
}

revision_t world_revision(const world_t *world, const tf_object *player)
{
    const extra_t *extra = object_peek_extra(world, slot_of(world, player));
    return (revision_t){extra->own_revision, extra->player->panels_revision};
}

void presence_free(world_t *world)
{
    players_t *players = world->players;
    vector_each (player, &players->records)
        free_record(*player);
    vector_free(&players->records);
    vector_each (asked, &players->asked)
        free(asked->reason);
    vector_free(&players->asked);
    vector_free(&players->quitting);
    vector_free(&players->unplaced);
    map_free(&players->by_name);
}
