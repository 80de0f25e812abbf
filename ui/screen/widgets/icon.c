#include "ui/screen/widgets/icon.h"

#include <math.h>
#include <string.h>

#include "ui/screen/draw/sprite.h"

enum { WIDEST_FRAME = 24 }; // points

// The part of an image that a sprite shows first. Empty if there is none.
typedef struct {
    const uint8_t *hash;
    rect_t part;
    rgba_t tint;
    bool flipped;
} still_t;

static still_t still_of(const canvas_t *canvas, const char *name)
{
    for (size_t i = 0; *name && canvas->game && i < canvas->game->n_sprites; i++) {
        const Tf__Sprite *sprite = canvas->game->sprites[i];
        if (strcmp(sprite->name, name) != 0)
            continue;
        uint32_t first = sprite->n_down     ? sprite->down[0]
                         : sprite->n_frames ? sprite->frames[0]
                                            : 0;
        return (still_t){sprite->image.data, sprite_frame(canvas, sprite, first),
                         rgba_from_argb(sprite->tint, COLOR_WHITE), sprite->flip};
    }
    return (still_t){0};
}

static void draw_part(canvas_t *canvas, const still_t *still, rect_t part, rect_t box,
                      double opacity)
{
    if (!rect_is_empty(part) && !rect_is_empty(box))
        canvas_add(canvas,
                   (draw_command_t){DRAW_IMAGE, box, rgba_fade(still->tint, opacity),
                                    .hash = still->hash, .part = part, .flipped = still->flipped});
}

bool icon_draw(canvas_t *canvas, const char *name, rect_t box, double opacity)
{
    rgba_t color;
    if (rgba_parse(name, &color)) {
        canvas_shape(canvas, rect_inset(box, box.w / 8), SHAPE_CIRCLE, rgba_fade(color, opacity));
        return true;
    }
    if (*name == '@') {
        canvas_add(canvas, (draw_command_t){DRAW_TILE_ICON, box, rgba_fade(COLOR_WHITE, opacity),
                                            .gid = (uint32_t)strtoul(name + 1, NULL, 10)});
        return true;
    }
    still_t still = still_of(canvas, name);
    if (rect_is_empty(still.part))
        return false;
    // Pixel art is enlarged only by a whole number.
    double zoom = fmin((double)box.w / still.part.w, (double)box.h / still.part.h);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    int width = (int)(still.part.w * zoom), height = (int)(still.part.h * zoom);
    draw_part(canvas, &still, still.part,
              (rect_t){box.x + (box.w - width) / 2, box.y + (box.h - height) / 2, width, height},
              opacity);
    return true;
}

static int corner_of(const canvas_t *canvas, rect_t part)
{
    uint32_t side = (uint32_t)least(part.w, part.h), corner = canvas->theme.frame_corner;
    return (int)(corner && corner <= side / 2 ? corner : side / 3);
}

// Small corners are pixel art, and are doubled.
int icon_frame_width(const canvas_t *canvas)
{
    int corner = corner_of(canvas, still_of(canvas, canvas->theme.frame).part);
    int zoom = most(1, canvas_pixels(canvas, 2 * corner <= WIDEST_FRAME ? 2 : 1));
    return least(corner * zoom, canvas_pixels(canvas, WIDEST_FRAME));
}

// The first, middle or last of three slices, of which the outer two are `corner` long.
static void slice(int *start, int *length, int corner, int index)
{
    *start += index == 0 ? 0 : index == 1 ? corner : *length - corner;
    *length = index == 1 ? *length - 2 * corner : corner;
}

bool icon_draw_frame(canvas_t *canvas, rect_t box)
{
    still_t still = still_of(canvas, canvas->theme.frame);
    if (rect_is_empty(still.part))
        return false;
    int corner = corner_of(canvas, still.part);
    int width = least(icon_frame_width(canvas), least(box.w, box.h) / 2);
    for (int i = 0; i < 9; i++) {
        rect_t from = still.part, to = box;
        slice(&from.x, &from.w, corner, i % 3);
        slice(&from.y, &from.h, corner, i / 3);
        slice(&to.x, &to.w, width, still.flipped ? 2 - i % 3 : i % 3);
        slice(&to.y, &to.h, width, i / 3);
        draw_part(canvas, &still, from, to, 1);
    }
    return true;
}
