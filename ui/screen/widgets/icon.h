// A game's sprites outside the field: as icons and portraits, and as the frame of a panel.
#pragma once

#include "ui/screen/draw/canvas.h"

// Draws a sprite's first frame or a tile of the map ("@GID") as large as fits the box, or a disc
// for "#RRGGBB". Returns false, having drawn nothing, for any other name or a missing image.
bool icon_draw(canvas_t *canvas, const char *name, rect_t box, double opacity);

// How far the theme's frame reaches into a panel; 0 if there is none.
int icon_frame_width(const canvas_t *canvas);

// Stretches the theme's frame over a box, in nine slices. Returns false if there is none.
bool icon_draw_frame(canvas_t *canvas, rect_t box);
