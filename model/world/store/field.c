#include "model/world/store/field.h"

#include <assert.h>

#include "model/world/layout_walls.h"
#include "model/world/store/extra.h"
#include "model/world/store/population.h"

#define TILE_PRESENT (UINT64_C(1) << 32) // lets the map hold a gid of 0

static uint64_t tile_key(uint32_t layer, uint32_t cell)
{
    return (uint64_t)layer << 32 | cell;
}

uint32_t field_tile(const field_t *field, uint32_t layer, uint32_t cell)
{
    uint64_t edit = 0;
    if (field->cells[cell] & CELL_EDITED)
        edit = map_get(&field->tiles, tile_key(layer, cell));
    return edit ? (uint32_t)edit : field->layout->layers[layer].gids[cell];
}

uint32_t field_tile_at(const field_t *field, uint32_t layer, int32_t x, int32_t y)
{
    tf_point point;
    if (!field_locate(field, x, y, &point))
        return 0;
    return field_tile(field, layer, field_cell(field, point.x, point.y)) & GID_TILE;
}

static bool map_has_wall(const field_t *field, uint32_t cell)
{
    const layout_t *layout = field->layout;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
        uint32_t source;
        if (layer_cell_under(layout, &layout->layers[layer], cell, &source) &&
            layout_tile_blocks(layout, &layout->layers[layer], field_tile(field, layer, source)))
            return true;
    }
    return layout->fixed_walls && layout->fixed_walls[cell];
}

static void set_wall_flag(field_t *field, uint32_t cell, bool wall)
{
    field->cells[cell] = (uint8_t)((field->cells[cell] & ~CELL_WALL) | (wall ? CELL_WALL : 0));
}

static size_t chunk_count(const field_t *field)
{
    int32_t rows = (field->height + CHUNK_SIDE - 1) / CHUNK_SIDE;
    return (size_t)field_chunk_columns(field) * (size_t)rows;
}

bool field_has_room(const world_t *world, const layout_t *layout, problem_t *problem)
{
    return world->cell_count + (size_t)layout->width * (size_t)layout->height <= LIMIT_CELLS ||
           problem_set(problem, "field '%s' would take the world over its limit of %d cells",
                       layout->name, LIMIT_CELLS);
}

field_t *field_new(world_t *world, slot_t slot, const layout_t *layout, bool is_copy)
{
    tf_object *object = object_at(world, slot);
    field_t *field = memory_new(1, sizeof *field);
    *field = (field_t){.width = layout->width,
                       .height = layout->height,
                       .area = (uint32_t)(layout->width * layout->height),
                       .wrap = layout->wrap,
                       .is_copy = is_copy,
                       .id = object->id,
                       .slot = slot,
                       .index = world->fields.count,
                       .layout = layout};
    vector_push(&world->fields, field);
    size_t area = field->area;
    field->cells = memory_new(area, 1);
    field->solids = memory_new(area, sizeof(slot_t));
    field->loose = memory_new(area, sizeof(slot_t));
    field->sensors = memory_new(area, sizeof(slot_t));
    field->areas = memory_new(chunk_count(field), sizeof *field->areas);
    field->watched = memory_new(chunk_count(field), sizeof *field->watched);
    field->placed = memory_new(layout->placement_count, sizeof *field->placed);
    static_assert(CELL_WALL == 1, "so that a layout's walls are a field's first flags");
    if (layout->walls)
        memcpy(field->cells, layout->walls, area);
    else if (layout->layer_count || layout->fixed_walls)
        layout_find_walls(layout, field->cells);

    world->cell_count += area;
    world->copy_count += is_copy;
    if (!is_copy)
        world->declared[layout - world->rules->layouts] = field->id;
    object->field = field;
    object->flags |= IS_FIELD;
    property_set(world, object, PROPERTY_NAME, tf_string(layout->name));
    return field;
}

// Finds the next cell with any of the flags, testing eight at a time. `outside_walls` is 0xff, or 0
// to look in walls alone.
ALWAYS_INLINE bool next_cell(const field_t *field, uint8_t flags, uint8_t outside_walls,
                             uint32_t *cell)
{
    static_assert(CELL_WALL == 1, "so that a product spreads it over its byte");
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t at = *cell;
    for (uint64_t eight; at + sizeof eight <= field->area; at += sizeof eight) {
        memcpy(&eight, &field->cells[at], sizeof eight);
        if (eight & flags * ones & (outside_walls * ones | (eight & ones) * 0xff))
            break;
    }
    while (at < field->area &&
           !(field->cells[at] & flags && (outside_walls || field->cells[at] & CELL_WALL)))
        at++;
    *cell = (uint32_t)at;
    return at < field->area;
}

bool field_next_flagged(const field_t *field, uint8_t flags, uint32_t *cell)
{
    return next_cell(field, flags, 0xff, cell);
}

void field_read_walled_in(const world_t *world, const field_t *field, objects_t *objects)
{
    for (uint32_t cell = 0; next_cell(field, CELL_SOLID | CELL_LOOSE, 0, &cell); cell++)
        field_read_objects(world, field, cell, objects);
}

static uint64_t wall_hash(const field_t *field, uint32_t cell)
{
    unsigned flags = field->cells[cell];
    return flags & CELL_PINNED ? weight(field->id, mix(cell)) * (1 + (flags & CELL_WALL)) : 0;
}

static uint64_t tile_hash(const field_t *field, uint64_t key, uint64_t edit)
{
    return weight(field->id, mix_in(key, 0)) * edit;
}

uint64_t field_recount(const field_t *field)
{
    uint64_t hash = 0;
    for (uint32_t cell = 0; field_next_flagged(field, CELL_PINNED, &cell); cell++)
        hash += wall_hash(field, cell);
    for (map_entry_t *entry = NULL; (entry = map_next(&field->tiles, entry));)
        hash += tile_hash(field, entry->key, entry->value);
    return hash;
}

void field_destroy(world_t *world, field_t *field)
{
    world->hash -= field_recount(field);
    world->cell_count -= field->area;
    world->copy_count -= field->is_copy;
    world->fields.items[world->fields.count - 1]->index = field->index;
    vector_swap_remove(&world->fields, field->index);
    field_free(field);
}

void field_free(field_t *field)
{
    for (size_t i = 0; field->areas && i < chunk_count(field); i++)
        free(field->areas[i].items);
    map_free(&field->tiles);
    free(field->cells);
    free(field->solids);
    free(field->loose);
    free(field->sensors);
    free(field->areas);
    free(field->watched);
    free(field->placed);
    free(field);
}

static int32_t wrapped(int64_t at, int32_t size)
{
    if (at >= -size && at < 2 * (int64_t)size) // nearly always, and it saves two divisions
        return (int32_t)(at < 0 ? at + size : at < size ? at : at - size);
    return (int32_t)((at % size + size) % size);
}

bool field_locate_outside(const field_t *field, int64_t x, int64_t y, tf_point *point)
{
    if (!field->wrap || !field->width)
        return false;
    *point = (tf_point){wrapped(x, field->width), wrapped(y, field->height)};
    return true;
}

bool field_need_cell(const field_t *field, int32_t x, int32_t y, tf_point *point,
                     problem_t *problem)
{
    return field_locate(field, x, y, point) ||
           problem_set(problem, "cell %d, %d is outside field '%s', which is %d x %d", x, y,
                       field->layout->name, field->width, field->height);
}

static tile_change_t tile_change(const field_t *field, uint32_t cell, uint32_t layer, uint32_t gid)
{
    tf_point point = field_point(field, cell);
    return (tile_change_t){{field->id, point.x, point.y}, layer, gid};
}

void field_set_tile(world_t *world, field_t *field, uint32_t layer, uint32_t cell, uint32_t gid)
{
    if (gid == field_tile(field, layer, cell))
        return;
    uint64_t key = tile_key(layer, cell);
    uint64_t edit = gid == field->layout->layers[layer].gids[cell] ? 0 : TILE_PRESENT | gid;
    world->hash += tile_hash(field, key, edit - map_get(&field->tiles, key));
    if (edit)
        map_put(&field->tiles, key, edit);
    else
        map_remove(&field->tiles, key);
    field->cells[cell] |= CELL_EDITED;
    uint32_t drawn_on;
    if (layout_shift_cell(field->layout, cell, field->layout->layers[layer].shift, &drawn_on) &&
        !(field->cells[drawn_on] & CELL_PINNED))
        set_wall_flag(field, drawn_on, map_has_wall(field, drawn_on));
    if (world->host.watched)
        vector_push(&world->news.tiles, tile_change(field, cell, layer + 1, gid));
}

void field_set_wall(world_t *world, field_t *field, uint32_t cell, bool wall)
{
    uint64_t before = wall_hash(field, cell);
    field->cells[cell] |= CELL_PINNED;
    set_wall_flag(field, cell, wall);
    world->hash += wall_hash(field, cell) - before;
    if (world->host.watched && wall_hash(field, cell) != before)
        vector_push(&world->news.tiles, tile_change(field, cell, 0, wall));
}

void field_read_edits(const field_t *field, uint32_t cell, tile_changes_t *edits)
{
    unsigned flags = field->cells[cell];
    if (flags & CELL_PINNED)
        vector_push(edits, tile_change(field, cell, 0, flags & CELL_WALL));
    for (uint32_t layer = 0; flags & CELL_EDITED && layer < field->layout->layer_count; layer++) {
        uint64_t edit = map_get(&field->tiles, tile_key(layer, cell));
        if (edit)
            vector_push(edits, tile_change(field, cell, layer + 1, (uint32_t)edit));
    }
}

void holder_read_contents(const world_t *world, slot_t holder, objects_t *objects)
{
    list_read_objects(world, object_peek_extra(world, holder)->contents, objects);
    if (!(object_at(world, holder)->flags & IS_FIELD))
        return;
    const field_t *field = object_at(world, holder)->field;
    for (uint32_t cell = 0; field_next_flagged(field, CELL_SOLID | CELL_LOOSE, &cell); cell++)
        field_read_objects(world, field, cell, objects);
}
