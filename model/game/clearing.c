#include "model/game/clearing.h"

#include <sys/param.h>

#include "base/vector.h"
#include "schema/gid.h"

enum { AMPLE_ROOM = 4 }; // cells from a wall at which no roof hides a player

typedef struct {
    int16_t x, y;
    uint8_t room;
} ground_cell_t;

typedef struct {
    int32_t width, height;
    uint8_t *room; // for each cell, how far the nearest wall is; 0 once it is in an area
    VECTOR(ground_cell_t) area;
} ground_t;

// A cell with no tile on any layer is outside the playable area, so it is not ground.
static bool is_ground(const layout_t *layout, size_t cell)
{
    bool has_tile = false;
    for (size_t i = 0; i < layout->layer_count; i++)
        has_tile |= (layout->layers[i].gids[cell] & GID_TILE) != 0;
    return has_tile && !layout->walls[cell];
}

static uint8_t *cell_at(const ground_t *ground, int32_t x, int32_t y)
{
    return &ground->room[(size_t)y * (size_t)ground->width + (size_t)x];
}

static uint8_t room_at(const ground_t *ground, int32_t x, int32_t y)
{
    return x < 0 || y < 0 || x >= ground->width || y >= ground->height ? 0 : *cell_at(ground, x, y);
}

// One of the two passes of a distance transform: forwards with a step of 1, backwards with -1.
static void measure_room(const ground_t *ground, int32_t step)
{
    for (int32_t i = 0; i < ground->height; i++)
        for (int32_t j = 0; j < ground->width; j++) {
            int32_t x = step > 0 ? j : ground->width - 1 - j;
            int32_t y = step > 0 ? i : ground->height - 1 - i;
            uint8_t *room = cell_at(ground, x, y);
            const uint8_t behind[] = {
                room_at(ground, x - step, y), room_at(ground, x - 1, y - step),
                room_at(ground, x, y - step), room_at(ground, x + 1, y - step)};
            for (size_t k = 0; k < COUNT_OF(behind); k++)
                *room = (uint8_t)MIN(*room, behind[k] + 1);
        }
}

static void add_to_area(ground_t *ground, int32_t x, int32_t y)
{
    uint8_t room = room_at(ground, x, y);
    if (!room)
        return;
    vector_push(&ground->area, (ground_cell_t){(int16_t)x, (int16_t)y, room});
    *cell_at(ground, x, y) = 0;
}

static void flood(ground_t *ground, int32_t x, int32_t y)
{
    ground->area.count = 0;
    add_to_area(ground, x, y);
    for (size_t i = 0; i < ground->area.count; i++) {
        ground_cell_t from = ground->area.items[i];
        add_to_area(ground, from.x + 1, from.y);
        add_to_area(ground, from.x - 1, from.y);
        add_to_area(ground, from.x, from.y + 1);
        add_to_area(ground, from.x, from.y - 1);
    }
}

static tf_point best_of_area(const ground_t *ground)
{
    int64_t x = 0, y = 0, count = (int64_t)ground->area.count, least = INT64_MAX;
    uint8_t most_room = 0;
    vector_each (cell, &ground->area) {
        x += cell->x;
        y += cell->y;
        most_room = MAX(most_room, cell->room);
    }
    tf_point middle = {(int32_t)(x / count), (int32_t)(y / count)}, best = middle;
    vector_each (cell, &ground->area) {
        int64_t dx = cell->x - middle.x, dy = cell->y - middle.y;
        if (cell->room == most_room && dx * dx + dy * dy < least) {
            least = dx * dx + dy * dy;
            best = (tf_point){cell->x, cell->y};
        }
    }
    return best;
}

tf_point clearing_find(const layout_t *layout)
{
    tf_point best = {layout->width / 2, layout->height / 2};
    if (!layout->layer_count)
        return best;
    size_t cell_count = (size_t)layout->width * (size_t)layout->height, largest = 0;
    ground_t ground = {
        .width = layout->width, .height = layout->height, .room = memory_new(cell_count, 1)};
    for (size_t cell = 0; cell < cell_count; cell++)
        ground.room[cell] = is_ground(layout, cell) ? AMPLE_ROOM : 0;
    measure_room(&ground, 1);
    measure_room(&ground, -1);
    for (int32_t y = 0; y < layout->height; y++)
        for (int32_t x = 0; x < layout->width; x++) {
            flood(&ground, x, y);
            if (ground.area.count > largest) {
                largest = ground.area.count;
                best = best_of_area(&ground);
            }
        }
    vector_free(&ground.area);
    free(ground.room);
    return best;
}
