#include "model/publish/chunk.h"

#include "model/publish/encode.h"
#include "model/publish/personal.h"
#include "schema/limits.h"

static uint64_t key_of(chunk_place_t place)
{
    return chunk_key(place.field, place.column, place.row);
}

void chunk_watch(audience_t *audience, chunk_place_t place)
{
    uint64_t key = key_of(place);
    map_put(&audience->watchers, key, map_get(&audience->watchers, key) + 1);
    chunk_t *chunk = map_get_pointer(&audience->publisher->chunks, key);
    if (!chunk) {
        chunk = memory_new(1, sizeof *chunk);
        chunk->place = place;
        map_put_pointer(&audience->publisher->chunks, key, chunk);
        vector_push(&audience->publisher->came_or_went, place);
    }
    chunk->watchers++;
}

void chunk_free_lists(chunk_t *chunk)
{
    vector_free(&chunk->steps);
    vector_free(&chunk->gone);
    vector_free(&chunk->objects);
    vector_free(&chunk->tiles);
    vector_free(&chunk->events);
    vector_free(&chunk->personal);
    vector_free(&chunk->personal_tiles);
    vector_free(&chunk->personal_events);
}

void chunk_unwatch(audience_t *audience, chunk_place_t place)
{
    uint64_t key = key_of(place);
    uint64_t left = map_get(&audience->watchers, key) - 1;
    if (left)
        map_put(&audience->watchers, key, left);
    else
        map_remove(&audience->watchers, key);
    chunk_t *chunk = map_get_pointer(&audience->publisher->chunks, key);
    if (--chunk->watchers)
        return;
    map_remove(&audience->publisher->chunks, key);
    vector_push(&audience->publisher->came_or_went, place);
    chunk_free_lists(chunk);
    free(chunk);
}

// Puts it among those to encode. NULL if nobody sees it.
static chunk_t *list(publisher_t *publisher, uint64_t key)
{
    chunk_t *chunk = map_get_pointer(&publisher->chunks, key);
    if (chunk && !chunk->is_listed) {
        chunk->is_listed = true;
        vector_push(&publisher->listed, chunk);
    }
    return chunk;
}

static chunk_t *list_at(publisher_t *publisher, location_t location)
{
    return list(publisher, chunk_key(location.field, (uint32_t)location.x / CHUNK_SIDE,
                                     (uint32_t)location.y / CHUNK_SIDE));
}

void chunk_want_whole(audience_t *audience, chunk_place_t place)
{
    uint64_t key = key_of(place);
    map_put(&audience->new_chunks, key, 1);
    list(audience->publisher, key)->is_new = true;
}

// The direction as Report.steps encodes it, or -1 if the cells are not neighbours.
static int direction_between(location_t from, location_t to)
{
    int32_t dx = to.x - from.x, dy = to.y - from.y;
    if (abs(dx) + abs(dy) != 1)
        return -1;
    return dx ? 1 - dx : 2 - dy;
}

static void sort_change(publisher_t *publisher, const change_t *change)
{
    const tf_object *object = world_object(publisher->world, change->id);
    location_t from = change->before,
               to = object ? world_location(publisher->world, object) : (location_t){0};
    bool looks_changed = object && world_looks_changed(publisher->world, object);
    if (!looks_changed && from.field == to.field && from.x == to.x && from.y == to.y)
        return;
    chunk_t *left = list_at(publisher, from), *reached = list_at(publisher, to);
    int step = looks_changed || from.field != to.field ? -1 : direction_between(from, to);
    if (personal_take_change(publisher, change->id, object, left, reached, step))
        return;
    int direction = left == reached ? step : -1;
    if (left && left != reached)
        vector_push(&left->gone, change->id);
    if (reached && direction >= 0)
        vector_push(&reached->steps, change->id * 4 + (unsigned)direction);
    else if (reached)
        vector_push(&reached->objects, object);
}

static void sort_news(publisher_t *publisher)
{
    const world_news_t *news = world_news(publisher->world);
    vector_each (change, &news->changes)
        sort_change(publisher, change);
    vector_each (tile, &news->tiles) {
        chunk_t *chunk = list_at(publisher, tile->location);
        if (chunk && world_rules(publisher->world)->fog)
            chunk->has_personal_changes = true;
        else if (chunk)
            vector_push(&chunk->tiles, *tile);
    }
    vector_each (event, &news->events) {
        chunk_t *chunk = event->to ? NULL : list_at(publisher, event->location);
        if (chunk && !personal_take_event(publisher, chunk, event))
            vector_push(&chunk->events, event);
    }
}

void chunk_fill_report(publisher_t *publisher, chunk_t *chunk, Tf__Report *report)
{
    report->steps = chunk->steps.items;
    report->n_steps = chunk->steps.count;
    report->gone = chunk->gone.items;
    report->n_gone = chunk->gone.count;
    encode_objects(publisher, &chunk->objects, report);
    encode_tiles(publisher, &chunk->tiles, report);
    encode_events(publisher, chunk->events.items, chunk->events.count, report);
    chunk->steps.count = chunk->gone.count = chunk->objects.count = chunk->tiles.count = 0;
}

// The chunk keeps its events, since they belong in both of its Reports: `changes` and `whole`.
static ProtobufCBinaryData encode_gathered(publisher_t *publisher, chunk_t *chunk)
{
    Tf__Report report = TF__REPORT__INIT;
    chunk_fill_report(publisher, chunk, &report);
    return encode_report(publisher, &report);
}

static Tf__Chunk encode_chunk(publisher_t *publisher, chunk_t *chunk)
{
    Tf__Chunk sent = TF__CHUNK__INIT;
    sent.field = chunk->place.field;
    sent.row = chunk->place.row;
    sent.column = chunk->place.column;
    sent.changes = encode_gathered(publisher, chunk);
    if (chunk->is_new || chunk->has_personal_changes) {
        world_read_chunk(publisher->world, sent.field, sent.column, sent.row, &chunk->objects,
                         &chunk->tiles);
        personal_sift_chunk(publisher, chunk);
    }
    if (chunk->is_new)
        sent.whole = encode_gathered(publisher, chunk);
    chunk->objects.count = chunk->tiles.count = chunk->events.count = 0;
    publisher->encoded++;
    return sent;
}

static void hand_over(audience_t *audience, uint64_t key, Tf__Chunk sent)
{
    if (!map_get(&audience->new_chunks, key))
        sent.whole = (ProtobufCBinaryData){0};
    if ((sent.changes.len || sent.whole.len) && map_get(&audience->watchers, key))
        vector_push(&audience->chunks,
                    (Tf__Chunk *)arena_copy(&audience->publisher->output, &sent, sizeof sent));
}

void chunks_publish(publisher_t *publisher)
{
    if (publisher->chunks.count)
        sort_news(publisher);
    vector_each (chunk, &publisher->listed) {
        Tf__Chunk sent = encode_chunk(publisher, *chunk);
        vector_each (audience, &publisher->audiences)
            hand_over(*audience, key_of((*chunk)->place), sent);
    }
}

void chunks_finish(publisher_t *publisher)
{
    vector_each (chunk, &publisher->listed) {
        (*chunk)->is_listed = (*chunk)->is_new = (*chunk)->has_personal_changes = false;
        (*chunk)->personal_events.count = 0;
    }
    publisher->listed.count = 0;
    map_clear(&publisher->personal_changes);
    vector_each (audience, &publisher->audiences)
        map_clear(&(*audience)->new_chunks);
}

// A chunk that is new to every viewer is sent whole, so it does not matter that the world kept no
// news of it in the tick before.
void chunks_tell_world(publisher_t *publisher, world_t *world)
{
    if (world_narrow_news(world))
        for (const map_entry_t *entry = NULL; (entry = map_next(&publisher->chunks, entry));)
            vector_push(&publisher->came_or_went, ((const chunk_t *)entry->pointer)->place);
    vector_each (place, &publisher->came_or_went)
        world_watch_chunk(world, place->field, place->column, place->row,
                          map_get_pointer(&publisher->chunks, key_of(*place)));
    publisher->came_or_went.count = 0;
}
