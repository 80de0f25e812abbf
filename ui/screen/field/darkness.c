#include "ui/screen/field/darkness.h"

#include <math.h>
#include <string.h>

#include "schema/limits.h"
#include "ui/screen/field/scene_view.h"

#define GLOW 0.22      // the opacity of a light's colour in full darkness
#define FULL_SHARE 0.4 // of a light's radius, within which nothing is dark

enum { BLOCKS_PER_CELL = 4, MOST_BLOCKS = 8000, SHADES = 16 };

void darkness_free(darkness_t *darkness)
{
    vector_free(&darkness->blocks);
}

static double channel(rgba_t color, int shift)
{
    return color >> shift & 0xff;
}

// A new field has its darkness at once.
static void follow_scene(darkness_t *darkness, canvas_t *canvas, const tf_view_t *view)
{
    const Tf__Scene *scene = view->scene;
    if (darkness->revision != view->revision.scene) {
        darkness->start = canvas->now;
        darkness->end = canvas->now + scene_view_change_time(scene);
        darkness->from_level = darkness->level;
        darkness->from_color = darkness->color;
    }
    if (darkness->field != view->place->field)
        darkness->end = canvas->now;
    darkness->revision = view->revision.scene;
    darkness->field = view->place->field;

    double level = fmin(1, fmax(0, scene->darkness)), share = 1;
    rgba_t color = level > 0 ? rgba_from_argb(scene->darkness_color, COLOR_BLACK) : darkness->color;
    if (canvas->now < darkness->end)
        share = (double)(canvas->now - darkness->start) / (double)(darkness->end - darkness->start);
    darkness->level = darkness->from_level + (level - darkness->from_level) * share;
    darkness->color =
        darkness->from_level > 0 ? rgba_blend(darkness->from_color, color, share) : color;
    if (share < 1 && (level != darkness->from_level || color != darkness->from_color))
        canvas_wake(canvas, canvas->now + (darkness->end - darkness->start) / 256);
}

// Blocks move with the field, so that a light that stands still does not shimmer.
bool darkness_begin(darkness_t *darkness, canvas_t *canvas, const camera_t *camera,
                    const tf_view_t *view)
{
    follow_scene(darkness, canvas, view);
    if (darkness->level <= 0)
        return false;
    int smallest = (int)ceil(sqrt((double)canvas->width * canvas->height / MOST_BLOCKS));
    int block = darkness->block = most(most(1, smallest), camera->cell_width / BLOCKS_PER_CELL);
    darkness->grid =
        (rect_t){(camera->x % block - block) % block, (camera->y % block - block) % block,
                 canvas->width / block + 2, canvas->height / block + 2};
    size_t count = (size_t)darkness->grid.w * (size_t)darkness->grid.h;
    darkness->blocks.count = 0;
    vector_reserve(&darkness->blocks, count);
    memset(darkness->blocks.items, 0, count * sizeof(block_light_t));
    return true;
}

void darkness_add_light(darkness_t *darkness, rect_t cell, const Tf__Appearance *appearance)
{
    rect_t grid = darkness->grid;
    double radius = fmin(appearance->light, LIMIT_LIGHT) * cell.w / darkness->block;
    double x = (cell.x + cell.w / 2.0 - grid.x) / darkness->block - 0.5;
    double y = (cell.y + cell.h / 2.0 - grid.y) / darkness->block - 0.5;
    int side = (int)(2 * radius) + 2;
    rect_t reach =
        rect_overlap((rect_t){(int)floor(x - radius), (int)floor(y - radius), side, side},
                     (rect_t){.w = grid.w, .h = grid.h});
    rgba_t color = rgba_from_argb(appearance->light_color, 0);
    for (int row = reach.y; row < reach.y + reach.h; row++) {
        for (int column = reach.x; column < reach.x + reach.w; column++) {
            double distance = sqrt((column - x) * (column - x) + (row - y) * (row - y)) / radius;
            if (distance >= 1)
                continue;
            double ramp = distance < FULL_SHARE ? 1 : (1 - distance) / (1 - FULL_SHARE);
            double strength = ramp * ramp * (3 - 2 * ramp);
            double colored = strength * channel(color, 0) / 0xff;
            block_light_t *light = &darkness->blocks.items[row * grid.w + column];
            light->all += (float)strength;
            light->colored += (float)colored;
            light->red += (float)(colored * channel(color, 24));
            light->green += (float)(colored * channel(color, 16));
            light->blue += (float)(colored * channel(color, 8));
        }
    }
}

static double in_shades(double share)
{
    return share >= 1 ? 1 : (int)(share * SHADES + 0.5) / (double)SHADES;
}

// One colour that does what the lights' glow would, with the darkness that is left over it.
static rgba_t shade_of(const darkness_t *darkness, const block_light_t *light)
{
    double dark = darkness->level * (1 - in_shades(light->all));
    double glow = GLOW * darkness->level * in_shades(light->colored) * (1 - dark);
    if (glow <= 0)
        return rgba_fade(darkness->color | 0xff, dark);
    rgba_t hue = (rgba_t)lround(0xff * in_shades(light->red / light->colored / 0xff)) << 24 |
                 (rgba_t)lround(0xff * in_shades(light->green / light->colored / 0xff)) << 16 |
                 (rgba_t)lround(0xff * in_shades(light->blue / light->colored / 0xff)) << 8;
    return rgba_fade(rgba_blend(darkness->color, hue, glow / (dark + glow)) | 0xff, dark + glow);
}

static bool is_unlit(const block_light_t *lights, int count)
{
    while (count > 0 && lights[count - 1].all == 0)
        count--;
    return !count;
}

// `rows` from that one on are alike.
static void draw_rows(const darkness_t *darkness, canvas_t *canvas, int row, int rows)
{
    rect_t grid = darkness->grid;
    int block = darkness->block, first = 0;
    const block_light_t *lights = &darkness->blocks.items[row * grid.w];
    rgba_t shade = shade_of(darkness, &lights[0]);
    for (int column = 1; column <= grid.w; column++) {
        if (column < grid.w && lights[column].all == 0 && lights[column - 1].all == 0)
            continue;
        rgba_t next = column < grid.w ? shade_of(darkness, &lights[column]) : ~shade;
        if (next == shade)
            continue;
        canvas_fill(canvas,
                    (rect_t){grid.x + first * block, grid.y + row * block, (column - first) * block,
                             rows * block},
                    0, shade);
        first = column;
        shade = next;
    }
}

void darkness_draw(const darkness_t *darkness, canvas_t *canvas)
{
    rect_t grid = darkness->grid;
    for (int row = 0, rows; row < grid.h; row += rows) {
        rows = 0;
        while (row + rows < grid.h &&
               is_unlit(&darkness->blocks.items[(row + rows) * grid.w], grid.w))
            rows++;
        rows = most(1, rows);
        draw_rows(darkness, canvas, row, rows);
    }
}
