// Decodes images that may come from anyone.
#pragma once

#include <SDL.h>

#include "ui/scenery/scenery.h"

// An ARGB8888 surface, the caller's to free. Takes only what image_read_header does.
SDL_Surface *surface_decode(bytes_t image, problem_t *problem);

// Borrows from a result of surface_decode.
pixels_t surface_pixels(const SDL_Surface *surface);

// Decodes the image, for scenery_give_image.
bool surface_give(scenery_t *scenery, const uint8_t hash[ASSET_HASH_SIZE], bytes_t image,
                  problem_t *problem);
