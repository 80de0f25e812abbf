// Draws a Bundle (schema/scenery.proto) to a PNG, with the window's drawing code and no display.
#include <SDL_image.h>
#include <errno.h>
#include <stdio.h>

#include "base/log.h"
#include "base/options.h"
#include "schema/codec.h"
#include "schema/scenery.pb-c.h"
#include "ui/scenery/sdl/renderer.h"
#include "ui/scenery/sdl/surface.h"

enum { READ_SIZE = 1 << 16, LARGEST_BUNDLE = 1 << 30 };

static const Tf__Bundle *read_bundle(arena_t *arena, problem_t *problem)
{
    buffer_t input = {0};
    for (size_t size = READ_SIZE; size == READ_SIZE && input.count < LARGEST_BUNDLE;) {
        vector_reserve(&input, READ_SIZE);
        size = fread(input.items + input.count, 1, READ_SIZE, stdin);
        input.count += size;
    }
    const Tf__Bundle *bundle =
        codec_unpack(&tf__bundle__descriptor, buffer_bytes(&input), arena, LARGEST_BUNDLE);
    vector_free(&input);
    if (bundle && bundle->left < bundle->width && bundle->top < bundle->height)
        return bundle;
    problem_set(problem, "the input is not what `tickfield-model map MAP --bundle` writes");
    return NULL;
}

static bool give_images(scenery_t *scenery, const Tf__Bundle *bundle, problem_t *problem)
{
    for (size_t i = 0; i < bundle->n_images; i++) {
        const Tf__Bundle__Image *image = bundle->images[i];
        if (image->hash.len == ASSET_HASH_SIZE &&
            !surface_give(scenery, image->hash.data, codec_bytes(image->contents), problem))
            return problem_at(problem, "%s", image->path);
    }
    return true;
}

static bool draw(const Tf__Bundle *bundle, SDL_Surface *canvas, problem_t *problem)
{
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(canvas);
    if (!renderer)
        return problem_set(problem, "cannot draw: %s", SDL_GetError());
    graphics_t graphics = graphics_from_renderer(renderer);
    scenery_t *scenery = scenery_open(codec_bytes(bundle->scenery), &graphics, problem);
    bool ready = scenery && give_images(scenery, bundle, problem);
    if (ready) {
        scenery_draw_below(scenery, &(scenery_view_t){.left = -(int)bundle->left,
                                                      .top = -(int)bundle->top,
                                                      .width = canvas->w,
                                                      .height = canvas->h,
                                                      .zoom = 1,
                                                      .exhaustive = true});
        scenery_draw_above(scenery);
        SDL_RenderFlush(renderer);
    }
    scenery_destroy(&scenery);
    SDL_DestroyRenderer(renderer);
    return ready;
}

// Blending onto a transparent canvas leaves colours multiplied by their alpha; a PNG's are not.
static void divide_by_alpha(SDL_Surface *canvas)
{
    uint32_t *pixel = canvas->pixels;
    for (size_t left = (size_t)canvas->w * (size_t)canvas->h; left--; pixel++) {
        uint32_t alpha = *pixel & 0xff, straight = alpha;
        if (alpha == 0 || alpha == 0xff)
            continue;
        for (int shift = 8; shift < 32; shift += 8) {
            uint32_t channel = ((*pixel >> shift & 0xff) * 0xff + alpha / 2) / alpha;
            straight |= SDL_min(channel, 0xff) << shift;
        }
        *pixel = straight;
    }
}

static bool save(SDL_Surface *canvas, const char *path, problem_t *problem)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    bool saved = IMG_SavePNG_RW(canvas, SDL_RWFromFP(file, SDL_FALSE), 1) == 0 && !ferror(file);
    return (fclose(file) == 0 && saved) || problem_set(problem, "%s: %s", path, strerror(errno));
}

static bool render(const Tf__Bundle *bundle, const char *path, problem_t *problem)
{
    if ((uint64_t)bundle->width * bundle->height > LIMIT_RENDER_PIXELS)
        return problem_set(problem, "a picture of %u x %u pixels is over the limit of %d in all",
                           bundle->width, bundle->height, LIMIT_RENDER_PIXELS);
    SDL_Surface *canvas = SDL_CreateRGBSurfaceWithFormat(0, (int)bundle->width, (int)bundle->height,
                                                         32, SDL_PIXELFORMAT_RGBA8888);
    if (!canvas)
        return problem_set(problem, "cannot make the picture: %s", SDL_GetError());
    bool done = draw(bundle, canvas, problem);
    if (done) {
        divide_by_alpha(canvas);
        done = save(canvas, path, problem);
    }
    SDL_FreeSurface(canvas);
    return done;
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    const option_t options[] = {{"output", "PNG", "The picture to write", 'o', .text = &path}};
    const usage_t usage = {.name = "tickfield-render",
                           .help = "Draws what `tickfield-model map MAP --bundle` writes, from "
                                   "standard input. `tickfield render` runs the two.",
                           .options = options,
                           .option_count = COUNT_OF(options)};
    words_t words = options_parse(&usage, argc, argv);
    vector_free(&words);
    if (!path)
        options_misused(&usage, "name the picture with -o PNG");

    problem_t problem;
    arena_t arena = {0};
    const Tf__Bundle *bundle = read_bundle(&arena, &problem);
    bool done = bundle && render(bundle, path, &problem);
    arena_free(&arena);
    SDL_Quit();
    return done ? EXIT_SUCCESS : log_failure(&problem);
}
