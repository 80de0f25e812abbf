// What is kept of a map once it has been read: its cells, its objects, and the properties and
// variants worked out so far. It is a cache entry, so reloads share it. Working out more needs the
// map's draft, which is read again if it has been closed.
#pragma once

#include "model/tiled/map/draft.h"

typedef struct {
    tiled_object_t public;
    tf_value properties; // nil until they are asked for
    const char **given;  // the names of those that it or its templates give
    size_t given_count;
} object_record_t;

// The parts of a map that depend on which of its objects the world has taken.
typedef struct map_variant {
    uint64_t key; // of those objects
    struct map_variant *next;
    layer_t *layers;
    uint8_t *fixed_walls, *walls;

    buffer_t scenery; // without its tiles until a client asks for it
    size_t scenery_size;
    uint8_t scenery_hash[ASSET_HASH_SIZE];
} map_variant_t;

typedef struct {
    cache_entry_t *entry; // which holds it
    tiled_grid_t grid;
    map_art_t art;
    layout_t layout; // only the parts that a map gives, and that no variant has
    object_record_t *objects;
    size_t object_count;
    map_variant_t *variants;
} map_record_t;

// The one draft that is open. A zeroed one holds none.
typedef struct {
    map_draft_t *draft;
    const map_record_t *record;
    size_t parse_count;
} open_draft_t;

// Reads the map unless the cache has it. NULL after a failure.
map_record_t *record_get(map_source_t source, open_draft_t *open);

// The record's draft, valid until another is opened.
map_draft_t *record_open(map_record_t *record, map_source_t source, open_draft_t *open);

void record_close(open_draft_t *open);

// Fills in an object's properties. They stay nil after a failure.
void record_read_properties(map_record_t *record, const map_draft_t *map, size_t index);

// Adds the variant for the objects that are taken in the draft.
map_variant_t *record_add_variant(map_record_t *record, const map_draft_t *map, uint64_t key);

// Sets the parts of a layout that come from a map, and leaves the rest.
void record_fill_layout(const map_record_t *record, const map_variant_t *variant, layout_t *layout);

// The whole Scenery message, which the variant owns.
bytes_t record_scenery(const map_record_t *record, map_variant_t *variant);
