// Reads the header of a PNG, JPEG, GIF, BMP or WebP image, so that one that is too large can be
// refused before it is decoded.
#pragma once

#include "base/memory.h"
#include "base/problem.h"

typedef struct {
    const char *format; // "PNG", "JPG", "GIF", "BMP" or "WebP"
    int32_t width, height;
} image_header_t;

// Refuses other formats, and sizes past LIMIT_IMAGE_SIDE or LIMIT_IMAGE_PIXELS.
bool image_read_header(bytes_t image, image_header_t *header, problem_t *problem);
