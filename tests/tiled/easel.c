#include "tests/tiled/easel.h"

#include "schema/gid.h"
#include "tests/tiled/sample.h"

easel_t easel_open(bytes_t scenery)
{
    return easel_open_paged(scenery, LIMIT_IMAGE_SIDE);
}

easel_t easel_open_paged(bytes_t scenery, int largest_texture)
{
    easel_t easel = {0};
    easel.canvas =
        SDL_CreateRGBSurfaceWithFormat(0, EASEL_SIDE, EASEL_SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
    easel.renderer = SDL_CreateSoftwareRenderer(easel.canvas);
    easel.graphics = graphics_from_renderer(easel.renderer);
    easel.graphics.largest_texture = largest_texture;
    easel.scenery = scenery_open(scenery, &easel.graphics, &easel.problem);
    buffer_t art = sample_art();
    for (size_t i = 0; easel.scenery && i < scenery_image_count(easel.scenery); i++)
        surface_give(easel.scenery, scenery_image_hash(easel.scenery, i), buffer_bytes(&art),
                     &easel.problem);
    vector_free(&art);
    return easel;
}

void easel_close(easel_t *easel)
{
    scenery_destroy(&easel->scenery);
    SDL_DestroyRenderer(easel->renderer);
    SDL_FreeSurface(easel->canvas);
}

void easel_begin(easel_t *easel, scenery_view_t view)
{
    view.width = view.height = EASEL_SIDE;
    view.zoom = SDL_max(view.zoom, 1);
    SDL_SetRenderDrawColor(easel->renderer, 0, 0, 0, 0);
    SDL_RenderClear(easel->renderer);
    scenery_draw_below(easel->scenery, &view);
}

void easel_draw(easel_t *easel, scenery_view_t view)
{
    easel_begin(easel, view);
    scenery_draw_above(easel->scenery);
    SDL_RenderFlush(easel->renderer);
}

uint32_t easel_pixel(easel_t *easel, int x, int y)
{
    SDL_RenderFlush(easel->renderer);
    return ((uint32_t *)easel->canvas->pixels)[y * EASEL_SIDE + x];
}

void easel_exercise(easel_t *easel)
{
    easel_draw(easel, (scenery_view_t){0});
    for (uint32_t i = 0; i < 4; i++) {
        scenery_set_tile(easel->scenery, i, i, 0, GID_FLIP_DIAGONAL | (i * 4 + 1));
        scenery_draw_tile(easel->scenery, i * 4 + 1, UNTINTED, 0, 0);
    }
    easel_draw(easel, (scenery_view_t){.left = -9, .top = 20, .zoom = 5, .milliseconds = 777});
    scenery_forget_tiles(easel->scenery);
    easel_draw(easel, (scenery_view_t){.left = 1 << 28, .top = -99, .milliseconds = 1ULL << 50});
}
