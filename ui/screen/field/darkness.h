// The darkness of a Scene, and the lights that objects make in it.
//
// Platforms blend only by alpha, so lights cannot be cut out of a dark layer. The window is instead
// shaded in blocks of a quarter of a cell, which suits pixel art. Equal neighbours are one fill.
#pragma once

#include "tickfield-client.h"
#include "ui/screen/field/camera.h"

// How much light falls on one block, and how much of that has a colour.
typedef struct {
    float all, colored, red, green, blue;
} block_light_t;

// A zeroed one is daylight.
typedef struct {
    uint64_t revision, field; // of the view, as last followed
    int64_t start, end;       // of the change from the last Scene
    double from_level, level; // 0 to 1
    rgba_t from_color, color;

    // For one frame:
    rect_t grid; // its corner in pixels, and its size in blocks
    int block;   // pixels a side
    VECTOR(block_light_t) blocks;
} darkness_t;

void darkness_free(darkness_t *darkness);

// Begins a frame. False if it is not dark, and then neither call that follows is needed.
bool darkness_begin(darkness_t *darkness, canvas_t *canvas, const camera_t *camera,
                    const tf_view_t *view);

// For an object that is drawn on that cell, in the window or outside it.
void darkness_add_light(darkness_t *darkness, rect_t cell, const Tf__Appearance *appearance);

void darkness_draw(const darkness_t *darkness, canvas_t *canvas);
