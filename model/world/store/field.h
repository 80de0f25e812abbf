// A field's grid: its cells, walls and tiles.
#pragma once

#include "model/world/store/store.h"

enum {
    CELL_WALL = 1 << 0,
    CELL_SOLID = 1 << 1,
    CELL_LOOSE = 1 << 2,  // has objects that are not solid
    CELL_PINNED = 1 << 3, // the game, not the map, says whether it is a wall
    CELL_EDITED = 1 << 4, // may have entries in `tiles`
    CELL_SENSED = 1 << 5, // a sensor of one cell stands on it
    // During one search or contest:
    CELL_CLAIMED = 1 << 6,
    CELL_CONTESTED = 1 << 7,
};

struct field {
    // CELL_ flags. This byte answers most questions, so the wider arrays are seldom read.
    uint8_t *cells;
    int32_t width, height;
    uint32_t area;
    bool wrap;
    bool is_copy; // made by spawn_field
    tf_id id;
    slot_t slot;
    size_t index; // in world_t.fields
    const layout_t *layout;
    slot_t *solids;          // by cell; stale without CELL_SOLID
    slot_t *loose, *sensors; // by cell: lists of those not solid, without and with `senses`
    slots_t *areas;          // by chunk: sensors whose rectangle touches it
    uint32_t sensor_count, area_count; // on its grid; those of them with a rectangle
    bool *watched;                     // by chunk: see world_watch_chunk
    uint32_t watched_count;
    map_t tiles;   // by layer and cell: those that differ from the layout
    tf_id *placed; // what each of the layout's placements became
};

bool field_has_room(const world_t *world, const layout_t *layout, problem_t *problem);

// Makes a placeless object a field, with the layout's walls and nothing on it.
field_t *field_new(world_t *world, slot_t slot, const layout_t *layout, bool is_copy);

// The share of its edited walls and tiles in world_t.hash, counted afresh.
uint64_t field_recount(const field_t *field);

// Takes its facts out of the hash too.
void field_destroy(world_t *world, field_t *field);

// Only frees it, when the whole world goes.
void field_free(field_t *field);

static inline uint32_t field_cell(const field_t *field, int32_t x, int32_t y)
{
    return (uint32_t)(y * field->width + x);
}

static inline tf_point field_point(const field_t *field, uint32_t cell)
{
    return (tf_point){(int32_t)cell % field->width, (int32_t)cell / field->width};
}

static inline int32_t field_chunk_columns(const field_t *field)
{
    return (int32_t)(((uint32_t)field->width + CHUNK_SIDE - 1) / CHUNK_SIDE);
}

static inline int32_t field_chunk(const field_t *field, int32_t x, int32_t y)
{
    return (int32_t)((uint32_t)y / CHUNK_SIDE) * field_chunk_columns(field) +
           (int32_t)((uint32_t)x / CHUNK_SIDE);
}

// Right, down, left, up, and round again.
static inline tf_point direction_step(unsigned direction)
{
    static const tf_point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return steps[direction % 4];
}

static inline bool field_contains(const field_t *field, int32_t x, int32_t y)
{
    return (uint32_t)x < (uint32_t)field->width && (uint32_t)y < (uint32_t)field->height;
}

bool field_locate_outside(const field_t *field, int64_t x, int64_t y, tf_point *point);

// Brings a point onto the grid of a field that wraps. False if it is off the grid.
static inline bool field_locate(const field_t *field, int64_t x, int64_t y, tf_point *point)
{
    if (UNLIKELY((uint64_t)x >= (uint64_t)field->width || (uint64_t)y >= (uint64_t)field->height))
        return field_locate_outside(field, x, y, point);
    *point = (tf_point){(int32_t)x, (int32_t)y};
    return true;
}

bool field_need_cell(const field_t *field, int32_t x, int32_t y, tf_point *point,
                     problem_t *problem);

// Off the grid, all is wall.
static inline unsigned field_flags(const field_t *field, int64_t x, int64_t y)
{
    tf_point point;
    return field_locate(field, x, y, &point) ? field->cells[field_cell(field, point.x, point.y)]
                                             : CELL_WALL;
}

static inline bool field_is_free(const field_t *field, int64_t x, int64_t y)
{
    return !(field_flags(field, x, y) & (CELL_WALL | CELL_SOLID));
}

// Advances *cell to the first from there on that has any of the flags. False if there is none.
bool field_next_flagged(const field_t *field, uint8_t flags, uint32_t *cell);

static inline int32_t shorter_way_round(int32_t offset, int32_t size)
{
    if (offset * 2 > size)
        return offset - size;
    return offset * 2 < -size ? offset + size : offset;
}

// The shortest way from one point on the grid to another, round the edges if the field wraps.
static inline tf_point field_offset(const field_t *field, tf_point from, tf_point to)
{
    tf_point offset = {to.x - from.x, to.y - from.y};
    if (!field->wrap)
        return offset;
    return (tf_point){shorter_way_round(offset.x, field->width),
                      shorter_way_round(offset.y, field->height)};
}

// With its flip bits.
uint32_t field_tile(const field_t *field, uint32_t layer, uint32_t cell);

// Without them, and 0 off the grid.
uint32_t field_tile_at(const field_t *field, uint32_t layer, int32_t x, int32_t y);

void field_set_tile(world_t *world, field_t *field, uint32_t layer, uint32_t cell, uint32_t gid);
void field_set_wall(world_t *world, field_t *field, uint32_t cell, bool wall);

// Appends the ways in which a cell differs from the layout.
void field_read_edits(const field_t *field, uint32_t cell, tile_changes_t *edits);

// Appends the objects of the list that begins at `slot`.
static inline void list_read_objects(const world_t *world, slot_t slot, objects_t *objects)
{
    for (; slot; slot = object_at(world, slot)->next)
        vector_push(objects, object_at(world, slot));
}

// Appends the objects on a cell: its solid first, and the rest in no meaningful order.
ALWAYS_INLINE void field_read_objects(const world_t *world, const field_t *field, uint32_t cell,
                                      objects_t *objects)
{
    unsigned flags = field->cells[cell];
    if (flags & CELL_SOLID)
        vector_push(objects, object_at(world, field->solids[cell]));
    if (flags & CELL_LOOSE)
        list_read_objects(world, field->loose[cell], objects);
    if (flags & CELL_SENSED)
        list_read_objects(world, field->sensors[cell], objects);
}

// Appends the objects that stand in walls.
void field_read_walled_in(const world_t *world, const field_t *field, objects_t *objects);

// Appends all that the field holds directly but parked players, in no meaningful order. It works
// for any other holder too.
void holder_read_contents(const world_t *world, slot_t holder, objects_t *objects);

// Whether no wall lies between a cell and the one at that offset. It is the same from either end.
bool field_line_is_clear(const field_t *field, tf_point from, tf_point line);
