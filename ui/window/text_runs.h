// Splits a line into runs that each have one face, script and direction, in the order in which they
// stand from left to right. FriBidi finds the order; SDL_ttf then shapes each run with HarfBuzz.
#pragma once

#include "base/vector.h"
#include "ui/window/fonts.h"

typedef struct {
    TTF_Font *face;
    size_t start, size; // bytes of the line
    uint32_t script;    // an ISO 15924 tag
    int level;          // of embedding; odd is right to left
} text_run_t;

typedef VECTOR(text_run_t) text_runs_t;

// The line's own first letter decides its direction. The caller frees the vector.
text_runs_t text_runs_split(fonts_t *fonts, font_t font, const char *text, size_t size);

// Sets its face up to measure or draw it.
void text_runs_prepare(const text_run_t *run);
