#include "ui/window/sdl_platform.h"

#include "ui/limits.h"
#include "ui/scenery/sdl/renderer.h"
#include "ui/scenery/sdl/surface.h"
#include "ui/window/surface_fill.h"

// ---- Drawing

static void set_scale(void *context, double scale)
{
    const sdl_platform_t *platform = context;
    SDL_RenderSetScale(platform->renderer, (float)scale, (float)scale);
}

static void clip(void *context, rect_t box)
{
    const sdl_platform_t *platform = context;
    if (rect_is_empty(box)) // which SDL may take for no clip at all
        box = (rect_t){0, 0, 1, 1};
    SDL_RenderSetClipRect(platform->renderer, &(SDL_Rect){box.x, box.y, box.w, box.h});
}

static void fill(void *context, rect_t box, rgba_t color)
{
    SDL_Renderer *renderer = ((const sdl_platform_t *)context)->renderer;
    uint8_t alpha = color & 0xff;
    SDL_Rect area = {box.x, box.y, box.w, box.h};
    if (alpha < 0xff && surface_fill(renderer, area, color))
        return;
    SDL_SetRenderDrawColor(renderer, color >> 24, color >> 16 & 0xff, color >> 8 & 0xff, alpha);
    SDL_SetRenderDrawBlendMode(renderer, alpha == 0xff ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_RenderFillRect(renderer, &area);
}

static void set_text_density(void *context, double density)
{
    const sdl_platform_t *platform = context;
    text_renderer_set_density(platform->text, density);
}

static void set_font(void *context, bytes_t file)
{
    const sdl_platform_t *platform = context;
    problem_t problem;
    art_take_font(platform->art,
                  text_renderer_set_font(platform->text, file, &problem) ? NULL : problem.text);
}

static int text_width(void *context, font_t font, const char *text, size_t size)
{
    const sdl_platform_t *platform = context;
    return text_renderer_width(platform->text, font, text, size);
}

static void draw_text(void *context, const draw_command_t *text)
{
    const sdl_platform_t *platform = context;
    text_renderer_draw(platform->text, text);
}

// ---- Assets

static void look_up(void *context, const uint8_t *hash)
{
    const sdl_platform_t *platform = context;
    buffer_t contents = {0};
    bool found = cache_get(&platform->cache, hash, &contents);
    bytes_t file = buffer_bytes(&contents);
    art_take_cached(platform->art, hash, found ? &file : NULL);
    vector_free(&contents);
}

static void store(void *context, const uint8_t *hash, bytes_t file)
{
    sdl_platform_t *platform = context;
    cache_put(&platform->cache, hash, file);
}

static void decode_image(void *context, const uint8_t *hash, bytes_t file)
{
    const sdl_platform_t *platform = context;
    problem_t problem;
    SDL_Surface *surface = surface_decode(file, &problem);
    if (surface)
        art_take_image(platform->art, hash, surface_pixels(surface));
    else
        art_give_up(platform->art, hash, problem.text);
    SDL_FreeSurface(surface);
}

// ---- Sound

static bool open_sound(void *context)
{
    sdl_platform_t *platform = context;
    return sounds_can_play(&platform->sounds);
}

static void forget_sounds(void *context)
{
    sdl_platform_t *platform = context;
    sounds_forget(&platform->sounds);
}

static void add_sound(void *context, const uint8_t *hash, bytes_t file)
{
    sdl_platform_t *platform = context;
    problem_t problem;
    if (!sounds_add(&platform->sounds, hash, file, &problem))
        art_note_bad_sound(platform->art, problem.text);
}

static void play_sound(void *context, const uint8_t *hash, double volume, double pan)
{
    const sdl_platform_t *platform = context;
    sounds_play(&platform->sounds, hash, volume, pan);
}

static void play_loop(void *context, loop_channel_t channel, bytes_t file, double seconds)
{
    sdl_platform_t *platform = context;
    problem_t problem;
    if (platform->sounds.loops &&
        !loops_play(platform->sounds.loops, channel, file, seconds, &problem))
        art_note_bad_sound(platform->art, problem.text);
}

bool sdl_platform_open(sdl_platform_t *platform, SDL_Renderer *renderer, client_art_t *art,
                       problem_t *problem)
{
    platform_t calls = {.context = platform,
                        .graphics = graphics_from_renderer(renderer),
                        .set_scale = set_scale,
                        .clip = clip,
                        .fill = fill,
                        .set_text_density = set_text_density,
                        .set_font = set_font,
                        .text_width = text_width,
                        .draw_text = draw_text,
                        .look_up = look_up,
                        .store = store,
                        .decode_image = decode_image,
                        .open_sound = open_sound,
                        .forget_sounds = forget_sounds,
                        .add_sound = add_sound,
                        .play_sound = play_sound,
                        .play_loop = play_loop};
    *platform = (sdl_platform_t){calls, renderer, text_renderer_new(renderer, problem),
                                 cache_open(LIMIT_CACHE_SIZE), .art = art};
    return platform->text;
}

void sdl_platform_close(sdl_platform_t *platform)
{
    text_renderer_destroy(&platform->text);
    sounds_close(&platform->sounds);
    cache_close(&platform->cache);
}
