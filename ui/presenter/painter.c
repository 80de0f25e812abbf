#include "ui/presenter/painter.h"

#include <math.h>

#include "base/clock.h"
#include "ui/screen/field/camera.h"

painter_t painter_make(const platform_t *platform, const client_art_t *art)
{
    return (painter_t){.platform = platform, .art = art, .shapes.platform = platform};
}

void painter_free(painter_t *painter)
{
    shapes_free(&painter->shapes);
}

static void begin_scenery(painter_t *painter, const canvas_t *canvas, const draw_command_t *command)
{
    painter->scenery = art_scenery(painter->art);
    painter->field = command->box;
    painter->zoom = (double)command->zoom / ZOOM_ONE;
    painter->shrink = fmin(1, painter->zoom);
    uint32_t back = scenery_shape(painter->scenery).background;
    if (back >> 24)
        shapes_fill(&painter->shapes, canvas_bounds(canvas), 0, rgba_from_argb(back, 0));
}

static void draw_below(const painter_t *painter, const canvas_t *canvas)
{
    scenery_view_t view = {.left = (int)lround(-painter->field.x / painter->shrink),
                           .top = (int)lround(-painter->field.y / painter->shrink),
                           .width = (int)ceil(canvas->width / painter->shrink),
                           .height = (int)ceil(canvas->height / painter->shrink),
                           .zoom = (int)ceil(painter->zoom),
                           .milliseconds = (uint64_t)(canvas->now / MILLISECOND)};
    scenery_draw_below(painter->scenery, &view);
}

static void paint_scenery(painter_t *painter, const canvas_t *canvas, const draw_command_t *command)
{
    const platform_t *platform = painter->platform;
    bool missing = false;
    if (command->type == DRAW_BELOW)
        begin_scenery(painter, canvas, command);
    platform->set_scale(platform->context, painter->shrink);
    if (command->type == DRAW_BELOW)
        draw_below(painter, canvas);
    else if (command->type == DRAW_BEHIND)
        scenery_draw_behind(painter->scenery,
                            command->foot * scenery_shape(painter->scenery).cell_height);
    else if (command->type == DRAW_ABOVE)
        scenery_draw_above(painter->scenery);
    else
        missing =
            !scenery_draw_tile(painter->scenery, command->gid, rgba_to_argb(command->tile_tint),
                               (command->box.x - painter->field.x) / painter->zoom,
                               (command->box.y - painter->field.y) / painter->zoom);
    platform->set_scale(platform->context, 1);
    if (missing)
        shapes_draw(&painter->shapes, command->box, SHAPE_SQUARE, command->color);
}

static void paint_image(const painter_t *painter, const draw_command_t *command)
{
    const texture_t *image = art_image(painter->art, command->hash);
    blit_t blit = blit_between(command->part, command->box, command->color);
    blit.flip_x = command->flipped;
    if (image)
        texture_draw(image, &blit);
}

static void paint_tile_icon(const painter_t *painter, const draw_command_t *command)
{
    blit_t blit = blit_between(command->box, command->box, command->color);
    if (art_scenery(painter->art))
        scenery_draw_icon(art_scenery(painter->art), command->gid, blit.target, blit.tint);
}

static void paint(painter_t *painter, const canvas_t *canvas, const draw_command_t *command)
{
    const platform_t *platform = painter->platform;
    switch (command->type) {
    case DRAW_FILL:
        shapes_fill(&painter->shapes, command->box, command->radius, command->color);
        break;
    case DRAW_SHAPE:
        shapes_draw(&painter->shapes, command->box, command->shape, command->color);
        break;
    case DRAW_TEXT:
        platform->draw_text(platform->context, command);
        break;
    case DRAW_IMAGE:
        paint_image(painter, command);
        break;
    case DRAW_TILE_ICON:
        paint_tile_icon(painter, command);
        break;
    case DRAW_CLIP:
        platform->clip(platform->context, command->box);
        break;
    default:
        paint_scenery(painter, canvas, command);
    }
}

int64_t painter_paint(painter_t *painter, const canvas_t *canvas)
{
    painter->scenery = NULL;
    painter->platform->clip(painter->platform->context, canvas_bounds(canvas));
    shapes_fill(&painter->shapes, canvas_bounds(canvas), 0, COLOR_VOID);
    vector_each (command, &canvas->commands)
        paint(painter, canvas, command);
    uint64_t change = painter->scenery ? scenery_next_change(painter->scenery) : UINT64_MAX;
    return change < NEVER / MILLISECOND ? (int64_t)change * MILLISECOND : NEVER;
}
