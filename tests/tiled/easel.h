// A scenery on a small canvas in memory.
#pragma once

#include "ui/scenery/sdl/renderer.h"
#include "ui/scenery/sdl/surface.h"

enum { EASEL_SIDE = 64 };

typedef struct {
    SDL_Surface *canvas;
    SDL_Renderer *renderer;
    graphics_t graphics;
    scenery_t *scenery; // NULL if it was refused
    problem_t problem;
} easel_t;

// Offers the samples' art for each of the scenery's images.
easel_t easel_open(bytes_t scenery);

// As if the graphics card took no texture larger than that.
easel_t easel_open_paged(bytes_t scenery, int largest_texture);

void easel_close(easel_t *easel);

// Clears the canvas and begins a frame. The view's size is set, and its zoom if that is 0.
void easel_begin(easel_t *easel, scenery_view_t view);

void easel_draw(easel_t *easel, scenery_view_t view);

// 0xAARRGGBB.
uint32_t easel_pixel(easel_t *easel, int x, int y);

// Calls all that a window does, from several views.
void easel_exercise(easel_t *easel);
