// Pixels in memory, and drawing on them without a display.
#pragma once

#include "base/memory.h"
#include "ui/scenery/graphics.h"

// Pixels are as in pixels_t. The holder frees them.
typedef struct {
    uint32_t *pixels;
    int width, height;
} bitmap_t;

bool bitmap_decode(bytes_t image, bitmap_t *bitmap, problem_t *problem);

// The product of two colours, channel by channel.
uint32_t bitmap_tint(uint32_t color, uint32_t tint);

// Both clip, blend by alpha, and leave the target opaque.
void bitmap_fill(bitmap_t *target, pixel_rect_t box, uint32_t color);
void bitmap_blit(bitmap_t *target, const bitmap_t *source, const blit_t *blit);

// Draws on the target, which it borrows.
graphics_t bitmap_graphics(bitmap_t *target);
