#include "schema/image.h"

#include <inttypes.h>
#include <string.h>

#include "schema/limits.h"

typedef struct {
    int64_t width, height; // 0 if the header is damaged
} image_size_t;

// Past the end, every byte is 0.
static uint32_t byte_at(bytes_t image, size_t at)
{
    return at < image.size ? image.data[at] : 0;
}

static uint32_t big16(bytes_t image, size_t at)
{
    return byte_at(image, at) << 8 | byte_at(image, at + 1);
}

static uint32_t little16(bytes_t image, size_t at)
{
    return byte_at(image, at + 1) << 8 | byte_at(image, at);
}

static int32_t little32(bytes_t image, size_t at)
{
    return (int32_t)(little16(image, at + 2) << 16 | little16(image, at));
}

static image_size_t measure_png(bytes_t image)
{
    // Looking for the last chunk catches a copy that was cut short.
    if (image.size < 24 || memcmp(image.data + 12, "IHDR", 4) != 0 ||
        !memmem(image.data, image.size, "IEND", 4))
        return (image_size_t){0};
    return (image_size_t){big16(image, 16) << 16 | big16(image, 18),
                          big16(image, 20) << 16 | big16(image, 22)};
}

static image_size_t measure_jpeg(bytes_t image)
{
    for (size_t at = 2; byte_at(image, at) == 0xff;) {
        uint32_t marker = byte_at(image, at + 1);
        if (marker < 0xc0 || (marker >= 0xd0 && marker <= 0xda))
            break; // this marker cannot come before the frame header
        if (marker <= 0xcf && marker != 0xc4 && marker != 0xcc)
            return (image_size_t){big16(image, at + 7), big16(image, at + 5)};
        at += marker == 0xff ? 1 : 2 + big16(image, at + 2);
    }
    return (image_size_t){0};
}

// A decoder allocates by the first frame's size, which need not be the screen's.
static image_size_t measure_gif(bytes_t image)
{
    uint32_t flags = byte_at(image, 10);
    size_t at = 13 + (flags & 0x80 ? 6u << (flags & 7) : 0);
    while (byte_at(image, at) == '!') {
        for (at += 2; byte_at(image, at);)
            at += 1 + byte_at(image, at);
        at++;
    }
    if (byte_at(image, at) != ',')
        return (image_size_t){0};
    return (image_size_t){little16(image, at + 5), little16(image, at + 7)};
}

static image_size_t measure_bmp(bytes_t image)
{
    if (little32(image, 14) == 12) // the OS/2 header
        return (image_size_t){little16(image, 18), little16(image, 20)};
    return (image_size_t){little32(image, 18), llabs(little32(image, 22))};
}

// The first chunk tells which of WebP's three forms it is: lossy, lossless or extended.
static image_size_t measure_webp(bytes_t image)
{
    if (image.size < 30 || image.size - 8 < (uint32_t)little32(image, 4))
        return (image_size_t){0};
    if (memcmp(image.data + 12, "VP8 ", 4) == 0)
        return (image_size_t){little16(image, 26) & 0x3fff, little16(image, 28) & 0x3fff};
    if (memcmp(image.data + 12, "VP8L", 4) == 0)
        return (image_size_t){(little32(image, 21) & 0x3fff) + 1,
                              ((uint32_t)little32(image, 21) >> 14 & 0x3fff) + 1};
    if (memcmp(image.data + 12, "VP8X", 4) == 0)
        return (image_size_t){(little32(image, 24) & 0xffffff) + 1,
                              (little32(image, 27) & 0xffffff) + 1};
    return (image_size_t){0};
}

bool image_read_header(bytes_t image, image_header_t *header, problem_t *problem)
{
    static const struct {
        const char *name, *magic;
        size_t magic_at;
        image_size_t (*measure)(bytes_t);
    } formats[] = {{"PNG", "\x89PNG\r\n\x1a\n", 0, measure_png},
                   {"JPG", "\xff\xd8", 0, measure_jpeg},
                   {"GIF", "GIF8", 0, measure_gif},
                   {"BMP", "BM", 0, measure_bmp},
                   {"WebP", "WEBP", 8, measure_webp}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t at = formats[i].magic_at, length = strlen(formats[i].magic);
        if (image.size < at + length || memcmp(image.data + at, formats[i].magic, length) != 0)
            continue;
        image_size_t size = formats[i].measure(image);
        if (size.width <= 0 || size.height <= 0)
            return problem_set(problem, "the %s image is damaged or cut short", formats[i].name);
        if (size.width > LIMIT_IMAGE_SIDE || size.height > LIMIT_IMAGE_SIDE ||
            size.width * size.height > LIMIT_IMAGE_PIXELS)
            return problem_set(problem,
                               "an image of %" PRId64 " x %" PRId64
                               " pixels is over the limit of %d a side and %d in all",
                               size.width, size.height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
        *header = (image_header_t){formats[i].name, (int32_t)size.width, (int32_t)size.height};
        return true;
    }
    return problem_set(problem, "not a PNG, JPEG, GIF, BMP or WebP image");
}
