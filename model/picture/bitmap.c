#include "model/picture/bitmap.h"

#include <math.h>
#include <stb_image.h>
#include <string.h>

#include "schema/image.h"

enum { LARGEST_TEXTURE = 16384 };

bool bitmap_decode(bytes_t image, bitmap_t *bitmap, problem_t *problem)
{
    image_header_t header;
    if (!image_read_header(image, &header, problem))
        return false;
    uint8_t *rgba = stbi_load_from_memory(image.data, (int)image.size, &bitmap->width,
                                          &bitmap->height, NULL, STBI_rgb_alpha);
    if (!rgba)
        return problem_set(problem, "this %s image cannot go into a picture; save it as PNG",
                           header.format);
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    bitmap->pixels = memory_new(count, sizeof *bitmap->pixels);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *in = &rgba[4 * i];
        bitmap->pixels[i] = (uint32_t)in[3] << 24 | in[0] << 16 | in[1] << 8 | in[2];
    }
    stbi_image_free(rgba);
    return true;
}

static pixel_rect_t clip(const bitmap_t *target, double left, double top, double right,
                         double bottom)
{
    int x = (int)fmin(fmax(left, 0), target->width), y = (int)fmin(fmax(top, 0), target->height);
    return (pixel_rect_t){x, y, (int)fmax(fmin(right, target->width), 0) - x,
                          (int)fmax(fmin(bottom, target->height), 0) - y};
}

uint32_t bitmap_tint(uint32_t color, uint32_t tint)
{
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (color >> shift & 0xff) * (tint >> shift & 0xff) / 0xff << shift;
    return product;
}

static void blend(uint32_t *under, uint32_t over)
{
    uint32_t alpha = over >> 24, result = 0xff000000;
    if (alpha == 0xff) {
        *under = over;
        return;
    }
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t mixed = (over >> shift & 0xff) * alpha + (*under >> shift & 0xff) * (0xff - alpha);
        result |= mixed / 0xff << shift;
    }
    *under = result;
}

void bitmap_fill(bitmap_t *target, pixel_rect_t box, uint32_t color)
{
    box = clip(target, box.x, box.y, box.x + box.width, box.y + box.height);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            blend(&target->pixels[y * target->width + x], color);
}

// Finds, for each pixel that the turned target may cover, the pixel of the source that lands on it.
void bitmap_blit(bitmap_t *target, const bitmap_t *source, const blit_t *blit)
{
    pixel_rect_t to = blit->target, from = blit->source;
    double cosine = cos(blit->degrees * M_PI / 180), sine = sin(blit->degrees * M_PI / 180);
    double reach = hypot(to.width, to.height) + 1;
    pixel_rect_t box = blit->degrees == 0
                           ? clip(target, to.x, to.y, to.x + to.width, to.y + to.height)
                           : clip(target, to.x - reach, to.y - reach, to.x + reach, to.y + reach);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            double dx = x + 0.5 - to.x, dy = y + 0.5 - to.y;
            double u = (dx * cosine + dy * sine) / to.width;
            double v = (dy * cosine - dx * sine) / to.height;
            if (!(u > 0 && u < 1 && v > 0 && v < 1))
                continue;
            int column = from.x + (int)((blit->flip_x ? 1 - u : u) * from.width);
            int row = from.y + (int)((blit->flip_y ? 1 - v : v) * from.height);
            if (column < 0 || column >= source->width || row < 0 || row >= source->height)
                continue;
            blend(&target->pixels[y * target->width + x],
                  bitmap_tint(source->pixels[row * source->width + column], blit->tint));
        }
}

static void *texture_new(void *target, pixels_t pixels, problem_t *problem)
{
    (void)target;
    (void)problem;
    size_t width = (size_t)pixels.width;
    bitmap_t copy = {memory_new(width * (size_t)pixels.height, sizeof *copy.pixels), pixels.width,
                     pixels.height};
    for (size_t y = 0; y < (size_t)pixels.height; y++)
        memcpy(&copy.pixels[y * width], &pixels.data[y * (size_t)pixels.stride],
               width * sizeof *copy.pixels);
    return memory_copy(&copy, sizeof copy);
}

static void texture_free(void *target, void *texture)
{
    (void)target;
    free(((bitmap_t *)texture)->pixels);
    free(texture);
}

static void texture_draw(void *target, void *texture, const blit_t *blit)
{
    bitmap_blit(target, texture, blit);
}

graphics_t bitmap_graphics(bitmap_t *target)
{
    return (graphics_t){target, LARGEST_TEXTURE, texture_new, texture_free, texture_draw, NULL};
}
