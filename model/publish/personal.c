#include "model/publish/personal.h"

#include "model/publish/chunk.h"
#include "model/world/value.h"
#include "schema/limits.h"

// The values of publisher_t.personal_changes.
enum { CHANGED_WHOLE = 1, FIRST_STEP };

bool personal_take_change(publisher_t *publisher, tf_id id, const tf_object *object, chunk_t *left,
                          chunk_t *reached, int step)
{
    bool was = left && ids_include(&left->personal, id);
    bool is = reached && secrets_concern(publisher->world, object);
    if (!was && !is)
        return false;
    if (was)
        left->has_personal_changes = true;
    else if (left)
        vector_push(&left->gone, id);
    if (is) {
        reached->has_personal_changes = true;
        map_put(&publisher->personal_changes, id,
                step < 0 ? CHANGED_WHOLE : FIRST_STEP + (unsigned)step);
    } else if (reached) {
        vector_push(&reached->objects, object);
    }
    return true;
}

bool personal_take_event(publisher_t *publisher, chunk_t *chunk, const event_t *event)
{
    if (!event->secrecy && !world_rules(publisher->world)->fog)
        return false;
    publisher->has_personal = true;
    vector_push(&chunk->personal_events, event);
    return true;
}

void personal_sift_chunk(publisher_t *publisher, chunk_t *chunk)
{
    size_t shared = 0;
    chunk->personal.count = chunk->personal_tiles.count = 0;
    vector_each (object, &chunk->objects)
        if (secrets_concern(publisher->world, *object))
            vector_push(&chunk->personal, world_describe(publisher->world, *object).id);
        else
            chunk->objects.items[shared++] = *object;
    chunk->objects.count = shared;
    ids_sort(&chunk->personal, 0);
    if (world_rules(publisher->world)->fog) {
        vector_each (tile, &chunk->tiles)
            vector_push(&chunk->personal_tiles, *tile);
        chunk->tiles.count = 0;
    }
    publisher->has_personal |= chunk->personal.count || chunk->personal_tiles.count;
}

// ---- One viewer

static void swap_maps(map_t *one, map_t *other)
{
    map_t was_one = *one;
    *one = *other;
    *other = was_one;
}

static void show_object(publisher_t *publisher, const personal_view_t *view, tf_id id,
                        const tf_object *object)
{
    map_put(&publisher->seen, id, true);
    uint64_t change =
        map_get(&view->objects, id) ? map_get(&publisher->personal_changes, id) : CHANGED_WHOLE;
    if (change == CHANGED_WHOLE)
        vector_push(&publisher->draft.objects, object);
    else if (change)
        vector_push(&publisher->draft.steps, id * 4 + (change - FIRST_STEP));
}

// Sends the changes to the viewer's personal objects. Leaves its previous set in publisher_t.seen.
static void update_objects(publisher_t *publisher, personal_view_t *view,
                           const onlooker_t *onlooker)
{
    vector_each (chunk, &publisher->in_focus)
        vector_each (id, &(*chunk)->personal) {
            const tf_object *object = world_object(publisher->world, *id);
            if (secrets_show(publisher->world, onlooker, object))
                show_object(publisher, view, *id, object);
        }
    for (const map_entry_t *had = NULL; (had = map_next(&view->objects, had));)
        if (!map_get(&publisher->seen, had->key))
            vector_push(&publisher->draft.gone, had->key);
    swap_maps(&view->objects, &publisher->seen);
}

static uint64_t tile_key(const tile_change_t *tile)
{
    return (uint64_t)tile->layer << 32 | (uint32_t)tile->location.y << 16 |
           (uint32_t)tile->location.x;
}

// A viewer keeps a tile as it last saw it. Returns what it has afterwards, as in personal_view_t.
static uint64_t show_tile(publisher_t *publisher, const onlooker_t *onlooker, tile_change_t tile,
                          uint64_t had)
{
    uint64_t now = (uint64_t)tile.gid + 1;
    if (now == had || !secrets_in_sight(publisher->world, onlooker, tile.location))
        return had;
    vector_push(&publisher->draft.tiles, tile);
    return now;
}

static void update_tiles(publisher_t *publisher, personal_view_t *view, const onlooker_t *onlooker,
                         const focus_t *focus)
{
    map_t *kept = &publisher->seen_tiles;
    vector_each (chunk, &publisher->in_focus)
        vector_each (tile, &(*chunk)->personal_tiles) {
            uint64_t key = tile_key(tile),
                     has = show_tile(publisher, onlooker, *tile, map_get(&view->tiles, key));
            if (has)
                map_put(kept, key, has);
        }
    // Any other tile that the viewer holds has gone back to the map's. A wall that the game has set
    // (layer 0) stays among the changed tiles, so it does not reach layers[layer - 1].
    const layout_t *layout = world_layout(publisher->world, focus->field);
    for (const map_entry_t *had = NULL; (had = map_next(&view->tiles, had));) {
        uint32_t x = had->key & 0xffff, y = had->key >> 16 & 0xffff, layer = had->key >> 32;
        if (map_get(kept, had->key) || !focus_has(focus, x / CHUNK_SIDE, y / CHUNK_SIDE))
            continue;
        tile_change_t tile = {{focus->field, (int32_t)x, (int32_t)y},
                              layer,
                              layout->layers[layer - 1].gids[y * (uint32_t)layout->width + x]};
        uint64_t has = show_tile(publisher, onlooker, tile, had->value);
        if (has != (uint64_t)tile.gid + 1)
            map_put(kept, had->key, has);
    }
    swap_maps(&view->tiles, kept);
    map_clear(kept);
}

// In fog a viewer may see an effect, and not the object that made it from afar.
static bool may_name_source(const publisher_t *publisher, const personal_view_t *view,
                            const onlooker_t *onlooker, tf_id source)
{
    const world_t *world = publisher->world;
    if (!onlooker->in_fog || map_get(&view->objects, source) || map_get(&publisher->seen, source))
        return true;
    const tf_object *object = world_object(world, source);
    tf_about about = object ? world_describe(world, object) : (tf_about){0};
    return secrets_in_sight(world, onlooker, (location_t){about.field, about.x, about.y});
}

static void update_events(publisher_t *publisher, const personal_view_t *view,
                          const onlooker_t *onlooker)
{
    vector_each (chunk, &publisher->in_focus)
        vector_each (event, &(*chunk)->personal_events) {
            event_t own = **event;
            if (!secrets_pass_event(publisher->world, onlooker, *event, &own.speaker))
                continue;
            if (!may_name_source(publisher, view, onlooker, own.source)) {
                own.source = 0;
                own.speaker = "";
            }
            vector_push(&publisher->draft.events,
                        (const event_t *)arena_copy(&publisher->scratch, &own, sizeof own));
        }
}

// Lists the focus's chunks in `in_focus`. Returns whether anything personal has changed in one.
static bool list_focus(publisher_t *publisher, const focus_t *focus)
{
    bool has_personal_changes = false;
    publisher->in_focus.count = 0;
    for (uint32_t row = focus->top; row < focus->top + focus->rows; row++)
        for (uint32_t column = focus->left; column < focus->left + focus->columns; column++) {
            chunk_t *chunk =
                map_get_pointer(&publisher->chunks, chunk_key(focus->field, column, row));
            has_personal_changes |= chunk->has_personal_changes;
            vector_push(&publisher->in_focus, chunk);
        }
    return has_personal_changes;
}

// Records the onlooker's position and team. Returns whether its team changed, or it moved in fog.
static bool follow_onlooker(personal_view_t *view, const onlooker_t *onlooker)
{
    uint64_t team_hash = value_hash(onlooker->team);
    bool has_moved = onlooker->eye.x != view->eye.x || onlooker->eye.y != view->eye.y;
    bool has_changed = team_hash != view->team_hash || (onlooker->in_fog && has_moved);
    view->team_hash = team_hash;
    view->eye = onlooker->eye;
    return has_changed;
}

// With the camera far from the eye, a wall that is in no chunk of the focus can hide it.
static bool may_have_new_walls(const publisher_t *publisher, const onlooker_t *onlooker,
                               const focus_t *focus)
{
    uint32_t x = (uint32_t)onlooker->eye.x, y = (uint32_t)onlooker->eye.y;
    return onlooker->in_fog && world_news(publisher->world)->tiles.count &&
           !focus_has(focus, x / CHUNK_SIDE, y / CHUNK_SIDE);
}

void personal_update(publisher_t *publisher, personal_view_t *view, const onlooker_t *onlooker,
                     const focus_t *focus, Tf__Report *report)
{
    view->is_stale |= list_focus(publisher, focus);
    view->is_stale |= follow_onlooker(view, onlooker);
    view->is_stale |= may_have_new_walls(publisher, onlooker, focus);
    if (view->is_stale) {
        update_objects(publisher, view, onlooker);
        update_tiles(publisher, view, onlooker, focus);
    }
    view->is_stale = false;
    update_events(publisher, view, onlooker);
    map_clear(&publisher->seen);

    publisher->onlooker = onlooker;
    chunk_fill_report(publisher, &publisher->draft, report);
    publisher->onlooker = NULL;
    publisher->draft.events.count = 0;
}

void personal_forget(personal_view_t *view)
{
    map_free(&view->objects);
    map_free(&view->tiles);
}
