// Makes and destroys a world.
#include "model/world/world.h"

#include "model/world/almanac/almanac.h"
#include "model/world/border/dispatch.h"
#include "model/world/border/founding.h"
#include "model/world/mail/mail.h"
#include "model/world/mail/timer.h"
#include "model/world/place/sensors.h"
#include "model/world/players/presence.h"
#include "model/world/recipe.h"
#include "model/world/settle/creation.h"
#include "model/world/settle/settle.h"
#include "model/world/store/draw.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/turn/current.h"

// One block, so that a world has all of its parts from the start. Each is empty when zeroed.
typedef struct {
    world_t world;
    turn_t turn;
    requests_t requests;
    mail_t mail;
    timers_t timers;
    cell_changes_t cell_changes;
    players_t players;
} world_parts_t;

typedef struct {
    const world_recipe_t *recipe;
    problem_t *problem;
    world_t *world;
    bool is_filled;
} world_making_t;

static world_t *new_empty(const world_recipe_t *recipe)
{
    world_parts_t *parts = memory_new(1, sizeof *parts);
    world_t *world = &parts->world;
    world->mail = &parts->mail;
    world->timers = &parts->timers;
    world->cell_changes = &parts->cell_changes;
    world->players = &parts->players;
    world->requests = &parts->requests;
    world->turn = &parts->turn;
    world->rules = recipe->rules;
    world->seed = recipe->seed;
    world->tick = recipe->tick;
    world->key = tick_key(world->seed, world->tick);
    world->busy_kind = NO_KIND;
    if (recipe->host)
        world->host = *recipe->host;
    world->host.watched = false; // its beginning is no news: every viewer starts with a whole view
    return world;
}

static void make(void *context)
{
    world_making_t *making = context;
    const world_recipe_t *recipe = making->recipe;
    world_t *world = making->world = new_empty(recipe);
    world->declared = memory_new(world->rules->layout_count, sizeof *world->declared);
    objects_init(world);
    turns_init(world);
    if (!recipe->fill(recipe->context, world, making->problem))
        return;
    founding_rearrange(world);
    notices_finish(world);
    dispatch_after_change(world);
    presence_list_unplaced(world);
    world->host.watched = recipe->host && recipe->host->watched;
    making->is_filled = true;
}

world_t *world_make(const world_recipe_t *recipe, problem_t *problem)
{
    world_making_t making = {recipe, problem, NULL, false};
    if (!memory_try(make, &making))
        problem_set(problem, "ran out of memory while making the world, at %zu objects",
                    making.world ? making.world->object_count : 0);
    if (!making.is_filled)
        world_destroy(&making.world);
    return making.world;
}

static bool set_up(void *context, world_t *world, problem_t *problem)
{
    (void)context;
    return almanac_follow_rules(world, problem) && create_declared_fields(world, problem);
}

world_t *world_new(const rules_t *rules, uint64_t seed, const host_t *host, problem_t *problem)
{
    return world_make(&(world_recipe_t){rules, host, seed, .fill = set_up}, problem);
}

void world_destroy(world_t **world_address)
{
    world_t *world = *world_address;
    if (!world)
        return;
    vector_each (field, &world->fields)
        field_free(*field);
    vector_free(&world->fields);
    turns_free(world);
    requests_free(world);
    presence_free(world);
    vector_free(&world->cell_changes->list);
    timers_free(world);
    mail_free(world);
    objects_free(world);
    vector_free(&world->news.changes);
    vector_free(&world->news.tiles);
    vector_free(&world->news.events);
    arena_free(&world->news_text);
    map_free(&world->step_ticks);
    map_free(&world->departed);
    almanac_free(world);
    free(world->declared);
    free(world);
    *world_address = NULL;
}

const rules_t *world_rules(const world_t *world)
{
    return world->rules;
}

uint64_t world_seed(const world_t *world)
{
    return world->seed;
}

uint64_t world_now(const world_t *world)
{
    return world->tick;
}

uint64_t world_hash(const world_t *world)
{
    uint64_t hash = world->hash + mail_hash(world) + (world->almanac ? almanac_hash(world) : 0);
    return mix_in(hash, world->last_id);
}

void world_set_time(world_t *world, int64_t seconds)
{
    world->time = seconds;
}

bool world_time_was_read(const world_t *world)
{
    return world->time_was_read;
}

size_t world_population(const world_t *world, uint32_t kind)
{
    return world->populations[kind].rows.count;
}

size_t world_awake(const world_t *world)
{
    return world->awake_count;
}
