// Reads Tiled's .world files, which say where maps lie beside each other.
#pragma once

#include "base/arena.h"
#include "model/files/files.h"

// Steps of the regular-expression engine, for all of a file's patterns on all names in its folder.
#define LIMIT_WORLD_FILE_STEPS 50000000

// The position is in pixels, of Tiled's cell 0, 0 of the map: see tiled_grid_t. The sizes that the
// file claims are not read, since only the map knows its own.
typedef struct {
    const char *path; // from the game's folder. The map has not been read, and may be missing.
    int32_t x, y;
} world_file_map_t;

typedef struct {
    const world_file_map_t *maps;
    size_t count; // at least 1
} world_file_t;

// Gives the maps that the file lists, in its order, and then those beside it that each pattern
// matches. A map that comes twice keeps its first place. The arena owns the result.
bool world_file_read(files_t *files, const char *path, arena_t *arena, world_file_t *world,
                     problem_t *problem);
