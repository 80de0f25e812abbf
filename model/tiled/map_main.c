#include "model/tiled/map_main.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/options.h"
#include "base/text.h"
#include "model/tiled/loader.h"
#include "model/tiled/map/export.h"
#include "model/world/layout_walls.h"

// Names are the map's own text, and may hold anything.
static void append_name(buffer_t *out, const char *name)
{
    char *clean = text_clean(name, strlen(name), false);
    buffer_format(out, "\"%s\"", clean);
    free(clean);
}

static void describe_layers(const map_draft_t *map, buffer_t *out)
{
    static const char *const types[] = {
        [LAYER_TILES] = "tiles", [LAYER_OBJECTS] = "objects", [LAYER_IMAGE] = "image"};
    static const char *const depths[] = {"below", "sorted", "above"};
    layer_drawing_t *drawings = drawing_decide(map);
    for (size_t i = 0; i < map->layers.count; i++) {
        const map_layer_t *layer = &map->layers.items[i];
        buffer_format(out, "layer ");
        append_name(out, layer->name);
        buffer_format(out, ": %s, %s%s\n", types[layer->type],
                      drawings[i].drawn ? depths[drawings[i].depth]
                      : layer->visible  ? "not drawn"
                                        : "hidden",
                      layer->is_wall ? ", walls" : "");
    }
    free(drawings);
}

typedef struct {
    bool layer, tile, shape;
} wall_causes_t;

static wall_causes_t why_wall(const layout_t *layout, uint32_t cell)
{
    wall_causes_t causes = {.shape = layout->fixed_walls && layout->fixed_walls[cell]};
    for (size_t i = 0; i < layout->layer_count; i++) {
        const layer_t *layer = &layout->layers[i];
        uint32_t source;
        uint32_t gid = layer_cell_under(layout, layer, cell, &source) ? layer->gids[source] : 0;
        causes.layer |= layer->blocks && layout_tile_blocks(layout, layer, gid);
        causes.tile |= layout_tile_blocks(layout, &(layer_t){0}, gid);
    }
    return causes;
}

static void describe_walls(const layout_t *layout, buffer_t *out)
{
    size_t walls = 0, by_layer = 0, by_tile = 0, by_shape = 0;
    for (uint32_t cell = 0; cell < (size_t)layout->width * (size_t)layout->height; cell++) {
        wall_causes_t by = why_wall(layout, cell);
        walls += layout->walls[cell];
        by_layer += by.layer;
        by_tile += by.tile;
        by_shape += by.shape;
    }
    buffer_format(out, "walls: %zu cells (%zu by layer, %zu by tile, %zu by object)\n", walls,
                  by_layer, by_tile, by_shape);
}

static void plot_walls(tiled_t *map, buffer_t *out)
{
    layout_t layout = {0};
    tiled_fill_layout(map, &layout);
    for (uint32_t cell = 0; cell < (size_t)layout.width * (size_t)layout.height; cell++) {
        vector_push(out, layout.walls[cell] ? '#' : '.');
        if ((cell + 1) % (size_t)layout.width == 0)
            vector_push(out, '\n');
    }
}

static void describe(tiled_t *map, buffer_t *out)
{
    layout_t layout = {0};
    tiled_fill_layout(map, &layout);
    const map_draft_t *draft = tiled_draft(map);
    tiled_grid_t grid = draft->grid;
    buffer_format(out, "size: %d x %d cells of %d x %d pixels\n", layout.width, layout.height,
                  grid.cell_width, grid.cell_height);
    if (draft->infinite)
        buffer_format(out, "origin: cell 0, 0 is %d, %d in Tiled\n", grid.field.x, grid.field.y);
    describe_layers(draft, out);
    describe_walls(&layout, out);
    for (size_t i = 0; i < layout.marker_count; i++) {
        buffer_format(out, "marker ");
        append_name(out, layout.markers[i].name);
        buffer_format(out, ": %d, %d\n", layout.markers[i].x, layout.markers[i].y);
    }
}

static void list_files(const files_t *files, buffer_t *out)
{
    for (size_t i = 0; i < files_count(files); i++) {
        const char *location = files_at(files, i)->location;
        if (location)
            buffer_append(out, location, strlen(location) + 1);
    }
}

static void log_warnings(tiled_t *map)
{
    tiled_summary_t summary = tiled_loader_finish(map->loader);
    for (size_t i = 0; i < summary.warning_count; i++)
        log_line("warning: %s", summary.warnings[i]);
}

static bool print(const buffer_t *out, problem_t *problem)
{
    fwrite(out->items, 1, out->count, stdout);
    return log_flush_result(problem);
}

int map_main(int argc, char **argv)
{
    bool as_bundle = false, as_files = false, as_walls = false;
    const option_t options[] = {
        {"walls", .help = "Print the cells, with # for a wall", .flag = &as_walls},
        {"bundle", .flag = &as_bundle}, // the scenery and its images, for tickfield-render
        {"files", .help = "List the map and every file that it needs, each ended by a NUL",
         .flag = &as_files},
    };
    const usage_t usage = {"tickfield map",
                           "MAP",
                           "Checks a Tiled map, and shows its layers, walls and markers as a game "
                           "with no rule of its own for walls would have them.",
                           1,
                           1,
                           options,
                           COUNT_OF(options)};
    words_t words = options_parse(&usage, argc, argv);
    const char *path = words.items[0];
    vector_free(&words);
    if (as_walls + as_bundle + as_files > 1)
        options_misused(&usage, "give only one of --walls, --bundle and --files");

    problem_t problem;
    buffer_t out = {0};
    files_t *files = files_from_disk();
    tiled_t *map = tiled_load(files, path, NULL, &problem);
    if (map && as_bundle)
        export_bundle(tiled_draft(map), &out);
    else if (map && as_files)
        list_files(files, &out);
    else if (map && as_walls)
        plot_walls(map, &out);
    else if (map)
        describe(map, &out);
    if (map)
        log_warnings(map);
    bool done = map && print(&out, &problem);
    vector_free(&out);
    tiled_destroy(&map);
    files_destroy(&files);
    return done ? EXIT_SUCCESS : log_failure(&problem);
}
