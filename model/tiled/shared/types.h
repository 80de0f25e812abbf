// The plain types that callers of tiled.h share with the loader's insides.
#pragma once

#include "model/world/rules.h"

typedef struct {
    const char *const *names;
    size_t count;
} tiled_names_t;

// What makes a wall. Names match in any letter case.
typedef struct {
    tiled_names_t layers;     // any tile or object on a layer, or in a group, of this name or class
    tiled_names_t properties; // a tile, object or layer on which this property is true
    tiled_names_t classes;    // an object or tile of this class
    tiled_names_t names;      // an object of this name
} wall_rule_t;

// How the field's cells lie in Tiled.
typedef struct {
    int32_t cell_width, cell_height; // pixels
    tf_area field;                   // in Tiled's cells; x and y are 0 unless the map is infinite
} tiled_grid_t;

// An object of the map. Positions are cells of the field.
typedef struct {
    uint32_t id;                   // Tiled's, and unique in the map
    const char *name, *class_name; // "" for none; a template or tile may supply them
    int32_t x, y, width, height;   // the cells that it covers, cut to the field; 0 x 0 outside it
    uint32_t gid;                  // with its flip bits; 0 unless it is a tile object
    bool visible;                  // itself, its layer and its groups
    tf_area area; // the same cells, not cut to the field: at least 1 x 1, and maybe outside it
    // The cells that hold the points of a polyline or polygon, in order. They may lie outside too.
    const tf_point *points;
    size_t point_count; // 0 for any other shape
    const char *where;  // "maps/town.tmx:12"
} tiled_object_t;
