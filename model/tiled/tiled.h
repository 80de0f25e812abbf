// Tiled maps, as fields for the world and as scenery for clients. docs/maps.md gives the rules.
#pragma once

#include "base/vector.h"
#include "model/files/files.h"
#include "model/tiled/shared/types.h"

// ---- All the maps of a game

// Reads each tileset, template and image once, however many maps use it.
typedef struct tiled_loader tiled_loader_t;

typedef struct tiled tiled_t;

// The files are borrowed for the loader's life. `previous` may be NULL, and is borrowed until
// tiled_loader_finish. Whatever it read is taken over, unless its files have changed: for that,
// `files` must come from files_reopen.
tiled_loader_t *tiled_loader_new(files_t *files, rules_version_t version,
                                 const tiled_loader_t *previous);

// Destroy its maps first.
void tiled_loader_destroy(tiled_loader_t **pointer);

// `path` is from the game's folder. `walls` is NULL for the usual names, and is borrowed for the
// map's life.
tiled_t *tiled_loader_read(tiled_loader_t *loader, const char *path, const wall_rule_t *walls,
                           problem_t *problem);

// What the maps have in common. The loader owns it.
typedef struct {
    const file_t *const *images; // that the sceneries name; one may come several times
    size_t image_count;
    const char *const *warnings; // "FILE:LINE: cause"
    size_t warning_count;
    size_t maps_parsed; // how often a map's file had to be parsed
} tiled_summary_t;

// Frees what only reading needs. Call it after the last map's tiled_fill_layout.
tiled_summary_t tiled_loader_finish(tiled_loader_t *loader);

// ---- One map

// Reads one map by itself, under the newest rules.
tiled_t *tiled_load(files_t *files, const char *path, const wall_rule_t *walls, problem_t *problem);

void tiled_destroy(tiled_t **pointer);

// What the functions below return lives as long as the map.

tiled_grid_t tiled_grid(const tiled_t *map);

// In file order.
size_t tiled_object_count(const tiled_t *map);
const tiled_object_t *tiled_object(const tiled_t *map, size_t index);

// A table of the object's properties, over its template's, its tile's and its class's. A colour or
// file is a string, a reference is the other object's Tiled id, and a class or list is a table.
// Ask before the next map is read, if you can: afterwards, a first request parses this one again.
bool tiled_properties(tiled_t *map, size_t index, tf_value *table, problem_t *problem);

// After tiled_properties: whether the object or its template gives the property, and not its tile
// or its class alone.
bool tiled_gives_property(const tiled_t *map, size_t index, const char *name);

// The object becomes one of the world's, so it is neither scenery nor a wall. Call this before
// the functions below.
void tiled_take(tiled_t *map, size_t index);

// Sets the size, layers, walls, markers and properties, and leaves the rest.
void tiled_fill_layout(tiled_t *map, layout_t *layout);

// The asset that schema/scenery.proto describes. Its hash and size cost less than its bytes, which
// are put together when they are first asked for.
const uint8_t *tiled_scenery_hash(tiled_t *map);
size_t tiled_scenery_size(tiled_t *map);
bytes_t tiled_scenery(tiled_t *map);
