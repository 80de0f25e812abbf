// What is written over objects' heads: name tags, labels and speech bubbles.
#pragma once

#include "ui/screen/draw/canvas.h"

typedef struct {
    rect_t over;
    const char *name, *label, *said; // any may be empty
    int64_t bubble_end;
    bool own; // the viewer's player
} caption_t;

// They are given from the back of the field to its front.
void captions_draw(canvas_t *canvas, caption_t *captions, size_t count);
