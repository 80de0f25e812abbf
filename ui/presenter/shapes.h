// Smooth shapes and rounded boxes, from masks that are made once for each size.
#pragma once

#include "base/map.h"
#include "ui/presenter/platform.h"

// Set `platform` in a zeroed one.
typedef struct {
    const platform_t *platform;
    map_t masks; // textures in white and greys, by shape and size
} shapes_t;

void shapes_free(shapes_t *shapes);

void shapes_draw(shapes_t *shapes, rect_t box, shape_t shape, rgba_t color);

// The radius is at most half of either side.
void shapes_fill(shapes_t *shapes, rect_t box, int radius, rgba_t color);

// A blit of one box onto another, as the canvas has them.
static inline blit_t blit_between(rect_t source, rect_t target, rgba_t tint)
{
    return (blit_t){.source = {source.x, source.y, source.w, source.h},
                    .target = {target.x, target.y, target.w, target.h},
                    .tint = rgba_to_argb(tint)};
}
