#include "model/tiled/map/objects.h"

#include <sys/param.h>

#include "model/tiled/map/gids.h"

// ---- Templates and tiles

static bool read_spec(map_draft_t *map, const node_t *node, int depth, object_spec_t *spec);

// A template's gid counts from its own reference to a tileset.
static uint32_t gid_in_map(map_draft_t *map, const node_t *object, uint32_t gid)
{
    const node_t *reference = node_child(object->parent, "tileset");
    if (!reference) {
        node_fail(object, "the template has a tile but no tileset");
        return 0;
    }
    int64_t first = node_integer(reference, "firstgid", 1, 1, LIMIT_MAP_GID);
    const tileset_use_t *use = gids_include_tileset(map, reference);
    int64_t id = (gid & GID_TILE) - first;
    if (use && id >= 0 && id < LIMIT_MAP_GID && use->first_gid + id < use->end_gid)
        return (gid & ~GID_TILE) | (use->first_gid + (uint32_t)id);
    node_fail(object, "the template has tile id %u, which is not in its tileset", gid & GID_TILE);
    return 0;
}

// NULL if the object has none.
static const object_spec_t *read_template(map_draft_t *map, const node_t *user, int depth)
{
    const node_t *object = spec_find_template(map->cache, user, depth);
    if (!object)
        return NULL;
    object_spec_t *spec = map_get_pointer(&map->templates, (uintptr_t)object);
    if (spec && !spec->node) // it is still being read
        node_fail(user, "a loop of templates: %s is made from itself",
                  object->document->file->path);
    if (spec)
        return spec;
    spec = arena_new(&map->arena, 1, sizeof *spec);
    map_put_pointer(&map->templates, (uintptr_t)object, spec);
    read_spec(map, object, depth + 1, spec);
    return spec;
}

// `depth` is 0 for an object of the map itself.
static bool read_spec(map_draft_t *map, const node_t *node, int depth, object_spec_t *spec)
{
    const object_spec_t *base = read_template(map, node, depth);
    if (draft_has_failed(map))
        return false;
    *spec = spec_read(node, base);
    uint32_t gid = (uint32_t)node_integer(node, "gid", 0, 0, UINT32_MAX);
    if (!(gid & GID_TILE))
        return !draft_has_failed(map);
    spec->gid = depth ? gid_in_map(map, node, gid) : gid;
    spec->tile = gids_find_tile(map, spec->gid);
    problem_t cause;
    if (!gids_check(map, spec->gid, &cause))
        node_fail(node, "the object has %s", cause.text);
    return !draft_has_failed(map);
}

static void inherit_from_tile(object_spec_t *spec)
{
    if (!*spec->class_name)
        spec->class_name = spec->tile->class_name;
    if (spec->size.x == 0)
        spec->size.x = spec->tile->sheet->width;
    if (spec->size.y == 0)
        spec->size.y = spec->tile->sheet->height;
}

// ---- Objects

static void keep_points(map_draft_t *map, const outline_t *outline, tiled_object_t *object)
{
    tf_point *cells = arena_new(&map->arena, outline->points.count, sizeof *cells);
    vector_each (point, &outline->points)
        cells[object->point_count++] = outline_cell_of_point(&map->grid, *point);
    object->points = cells;
}

// A tile object stands where a layer would hold the same tile: in its bottom left cell.
static void find_cells(map_draft_t *map, map_object_t *object)
{
    outline_t outline = outline_of_spec(&object->spec);
    outline_charge(&map->shape_steps, outline_cost_of_points(&outline), object->spec.node);
    outline_move(&outline, object->position);
    tf_area area = outline_cells(&map->grid, &outline);
    tiled_object_t *public = &object->public;
    public->area = public->gid ? (tf_area){area.x, area.y + area.height - 1, 1, 1} : area;
    if (outline.is_listed && !draft_has_failed(map))
        keep_points(map, &outline, public);
    vector_free(&outline.points);
    int32_t left = MAX(area.x, 0), right = MIN(area.x + area.width, map->grid.field.width);
    int32_t top = MAX(area.y, 0), bottom = MIN(area.y + area.height, map->grid.field.height);
    if (left >= right || top >= bottom)
        return;
    public->x = left;
    public->y = public->gid ? bottom - 1 : top;
    public->width = public->gid ? 1 : right - left;
    public->height = bottom - public->y;
}

static void read_object(map_draft_t *map, const map_layer_t *layer, const node_t *node)
{
    map_object_t object = {0};
    object_spec_t *spec = &object.spec;
    if (!read_spec(map, node, 0, spec))
        return;
    if (spec->tile)
        inherit_from_tile(spec);
    object.position = (point_t){node_number(node, "x", 0) + layer->offset.x -
                                    (double)map->grid.field.x * map->grid.cell_width,
                                node_number(node, "y", 0) + layer->offset.y -
                                    (double)map->grid.field.y * map->grid.cell_height};
    object.is_wall = layer->is_wall || wall_rule_takes_object(map->walls, map->project, spec);
    object.public = (tiled_object_t){.id = (uint32_t)node_integer(node, "id", 0, 0, INT32_MAX),
                                     .name = spec->name,
                                     .class_name = spec->class_name,
                                     .gid = spec->gid,
                                     .visible = layer->visible && spec->visible};
    find_cells(map, &object);
    vector_push(&map->objects, object);
}

// Maps from before Tiled 0.11 have no ids, and merged ones repeat them.
static void make_ids_unique(map_draft_t *map)
{
    uint32_t highest = 0;
    vector_each (object, &map->objects)
        highest = MAX(highest, object->public.id);
    map_t seen = {0};
    vector_each (object, &map->objects) {
        if (!object->public.id || map_get(&seen, object->public.id))
            object->public.id = ++highest;
        map_put(&seen, object->public.id, 1);
    }
    map_free(&seen);
}

void objects_read(map_draft_t *map)
{
    vector_each (layer, &map->layers) {
        layer->first_object = map->objects.count;
        if (layer->type == LAYER_OBJECTS)
            node_each (node, layer->node, "object")
                read_object(map, layer, node);
        layer->object_count = map->objects.count - layer->first_object;
    }
    make_ids_unique(map);
}
