#include "model/world/players/passport.h"

#include "base/mix.h"
#include "model/world/almanac/almanac.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"

Tf__Saved__Listing passport_listing(const world_t *world, const player_t *player)
{
    const tf_object *object = object_at(world, player->slot);
    Tf__Saved__Listing listing = TF__SAVED__LISTING__INIT;
    listing.name = (char *)object_name(world, object);
    listing.id = object->id;
    listing.origin = player->passport.origin;
    listing.revision = player->passport.revision;
    listing.journey = player->passport.journey;
    listing.region = (uint32_t)world->almanac->here;
    listing.field = player->passport.field;
    listing.online = (object->flags & IS_ONLINE) != 0;
    listing.roles = player->roles.items;
    listing.n_roles = player->roles.count;
    return listing;
}

uint64_t passport_hash(const passport_t *passport)
{
    uint64_t hash = mix_in(mix_in(passport->told, passport->revision), passport->journey);
    return passport->origin * mix_in(hash, passport->field);
}

void passport_set(world_t *world, player_t *player, passport_t passport)
{
    world->hash += passport_hash(&passport) - passport_hash(&player->passport);
    player->passport = passport;
}

// Only that of one who is online is listed. On the way to another region it is the last one.
static tf_id listed_field(const world_t *world, const player_t *player)
{
    const tf_object *object = object_at(world, player->slot);
    if (!(object->flags & IS_ONLINE))
        return 0;
    if (object_outermost(world, object)->holder)
        return object_field(world, object)->id;
    return player->passport.field ? player->passport.field
                                  : world->declared[world->rules->start_layout];
}

// Returns whether its listing has changed.
static bool renew(world_t *world, player_t *player)
{
    const tf_object *object = object_at(world, player->slot);
    passport_t passport = player->passport;
    passport.origin = passport.origin ? passport.origin : object->id;
    passport.field = listed_field(world, player);
    passport.told = mix_in(mix_in(mix_in(player->roles_hash, object->id), passport.journey),
                           passport.field * 2 + !(object->flags & IS_ONLINE));
    if (passport.told == player->passport.told)
        return false;
    passport.revision++;
    passport_set(world, player, passport);
    return true;
}

void passports_issue(world_t *world)
{
    vector_each (player, &world->players->records)
        if (!(*player)->passport.origin)
            renew(world, *player);
}

// Replaces the ids with those of the players among and in them. `scratch` marks what has been seen.
static void find_players(world_t *world, ids_t *ids)
{
    objects_t found = {0};
    vector_each (id, ids)
        if (object_find(world, *id))
            vector_push(&found, world_object(world, *id));
    ids->count = 0;
    for (size_t i = 0; i < found.count; i++) {
        slot_t slot = slot_of(world, found.items[i]);
        tf_object *object = object_at(world, slot);
        if (object->scratch++)
            continue;
        if (object->flags & IS_PLAYER)
            vector_push(ids, object->id);
        holder_read_contents(world, slot, &found);
    }
    vector_each (object, &found)
        object_at(world, slot_of(world, *object))->scratch = 0;
    vector_free(&found);
    ids_sort(ids, 0);
}

void passports_tell_changes(world_t *world)
{
    ids_t *changed = &world->almanac->changed;
    find_players(world, changed);
    vector_each (id, changed) {
        player_t *player = record_find(world, *id);
        if (!renew(world, player))
            continue;
        Tf__Saved__Listing listing = passport_listing(world, player);
        directory_tell(world, &listing);
    }
    changed->count = 0;
}

void passport_cancel(world_t *world, player_t *player)
{
    if (!world->almanac)
        return;
    Tf__Saved__Listing listing = passport_listing(world, player);
    listing.id = 0;
    listing.revision++;
    directory_tell(world, &listing);
}

void passport_stamp(world_t *world, player_t *player, int region)
{
    passport_t passport = player->passport;
    passport.revision++;
    passport.journey++;
    passport_set(world, player, passport);
    Tf__Saved__Listing listing = passport_listing(world, player);
    listing.region = (uint32_t)region;
    directory_put(world, &listing);
}
