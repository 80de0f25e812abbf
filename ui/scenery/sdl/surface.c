#include "ui/scenery/sdl/surface.h"

#include <SDL_image.h>
#include <png.h>

#include "schema/image.h"

// ---- PNG. SDL_image misreads grey with a transparent level, and lets libpng write to stderr.

static void on_png_error(png_struct *png, const char *message)
{
    SDL_SetError("%s", message);
    png_longjmp(png, 1);
}

static void on_png_warning(__attribute__((unused)) png_struct *png,
                           __attribute__((unused)) const char *message)
{
}

static void on_png_read(png_struct *png, png_byte *bytes, size_t size)
{
    if (SDL_RWread(png_get_io_ptr(png), bytes, 1, size) != size)
        png_error(png, "it is cut short");
}

static bool read_png(png_struct *png, png_info *info, SDL_Surface *surface)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // skips metadata chunks
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)surface->pitch)
        png_error(png, "its width is in doubt");
    while (passes--)
        for (int y = 0; y < surface->h; y++)
            png_read_row(png, (png_byte *)surface->pixels + (ptrdiff_t)y * surface->pitch, NULL);
    return true;
}

static SDL_Surface *decode_png(image_header_t header, SDL_RWops *stream)
{
    png_struct *png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning);
    png_info *info = png_create_info_struct(png);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, header.width, header.height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!info || !surface)
        memory_exhausted();
    png_set_read_fn(png, stream, on_png_read);
    bool done = read_png(png, info, surface);
    png_destroy_read_struct(&png, &info, NULL);
    if (done)
        return surface;
    SDL_FreeSurface(surface);
    return NULL;
}

// ---- All formats

static SDL_Surface *decode_as(image_header_t header, SDL_RWops *stream)
{
    // IMG_Load would guess for itself, among many more decoders.
    static const struct {
        const char *format;
        SDL_Surface *(*load)(SDL_RWops *);
    } decoders[] = {{"JPG", IMG_LoadJPG_RW},
                    {"GIF", IMG_LoadGIF_RW},
                    {"BMP", IMG_LoadBMP_RW},
                    {"WebP", IMG_LoadWEBP_RW}};
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        if (strcmp(header.format, decoders[i].format) == 0)
            return decoders[i].load(stream);
    return decode_png(header, stream);
}

SDL_Surface *surface_decode(bytes_t image, problem_t *problem)
{
    image_header_t header;
    if (!image_read_header(image, &header, problem))
        return NULL;
    SDL_RWops *stream = SDL_RWFromConstMem(image.data, (int)SDL_min(image.size, SDL_MAX_SINT32));
    if (!stream)
        memory_exhausted();
    SDL_Surface *decoded = decode_as(header, stream);
    SDL_RWclose(stream);
    SDL_Surface *surface =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!surface)
        problem_set(problem, "the %s image is damaged: %s", header.format, SDL_GetError());
    return surface;
}

pixels_t surface_pixels(const SDL_Surface *surface)
{
    return (pixels_t){surface->pixels, surface->w, surface->h,
                      surface->pitch / (int)sizeof(uint32_t)};
}

bool surface_give(scenery_t *scenery, const uint8_t hash[ASSET_HASH_SIZE], bytes_t image,
                  problem_t *problem)
{
    SDL_Surface *surface = surface_decode(image, problem);
    bool given = surface && scenery_give_image(scenery, hash, surface_pixels(surface), problem);
    SDL_FreeSurface(surface);
    return given;
}
