#include "ui/scenery/atlas.h"

#include <string.h>

#include "ui/scenery/geometry.h"

static bool changes_color(uint32_t tint)
{
    return (~tint & 0xffffff) != 0;
}

atlas_t atlas_make(const Tf__Scenery *message, arena_t *arena)
{
    atlas_t atlas = {.message = message};
    if (message->n_sheets) {
        const Tf__Scenery__Sheet *last = message->sheets[message->n_sheets - 1];
        atlas.tile_count = last->first_gid + last->count;
    }
    for (size_t i = 0; i < message->n_layers; i++)
        atlas.has_tints |= changes_color(message->layers[i]->tint);
    atlas.images = arena_new(arena, message->n_images, sizeof(atlas_image_t));
    atlas.tiles = arena_new(arena, atlas.tile_count, sizeof(atlas_tile_t));
    atlas.sheets_before = arena_new(arena, message->n_sheets, sizeof(size_t));
    for (size_t i = 0; i < message->n_sheets; i++) {
        const Tf__Scenery__Sheet *sheet = message->sheets[i];
        for (uint32_t tile = 0; tile < sheet->count; tile++)
            atlas.tiles[sheet->first_gid + tile].sheet = sheet;
        atlas.sheets_before[i] = atlas.images[sheet->image].last_sheet;
        atlas.images[sheet->image].last_sheet = i + 1;
    }
    animation_state_t *states = arena_new(arena, message->n_animations, sizeof *states);
    for (size_t i = 0; i < message->n_animations; i++) {
        states[i].message = message->animations[i];
        if (states[i].message->gid < atlas.tile_count)
            atlas.tiles[states[i].message->gid].playing = &states[i];
    }
    return atlas;
}

void atlas_free(atlas_t *atlas)
{
    for (size_t i = 0; atlas->images && i < atlas->message->n_images; i++) {
        texture_destroy(&atlas->images[i].plain);
        texture_destroy(&atlas->images[i].for_tint);
    }
}

static pixel_rect_t source_of(const Tf__Scenery__Sheet *sheet, uint32_t gid)
{
    uint32_t tile = gid - sheet->first_gid;
    return (pixel_rect_t){
        (int)(sheet->x + tile % sheet->columns * (sheet->width + sheet->spacing)),
        (int)(sheet->y + tile / sheet->columns * (sheet->height + sheet->spacing)),
        (int)sheet->width, (int)sheet->height};
}

// Tiled tints a translucent pixel as if it lay on white. Returns whether there was one.
static bool lay_on_white(uint32_t *pixel, size_t count)
{
    bool any = false;
    for (; count--; pixel++) {
        uint32_t alpha = *pixel >> 24;
        if (alpha == 0 || alpha == 0xff)
            continue;
        for (int shift = 0; shift < 24; shift += 8)
            *pixel += ((~*pixel >> shift & 0xff) * (0xff - alpha) + 0x7f) / 0xff << shift;
        any = true;
    }
    return any;
}

static uint32_t pixel_at(pixels_t pixels, int x, int y)
{
    return pixels.data[(ptrdiff_t)y * pixels.stride + x];
}

static bool is_opaque(pixels_t pixels, pixel_rect_t area)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (pixel_at(pixels, x, y) < 0xff000000)
                return false;
    return true;
}

// Drawing without blending is several times faster in software. Tiles may overlap in their image,
// so the search stops when it has looked at as many pixels as the image has.
static void find_opaque_tiles(atlas_t *atlas, size_t image, pixels_t pixels)
{
    int64_t budget = (int64_t)pixels.width * pixels.height;
    for (size_t number = atlas->images[image].last_sheet; number && budget > 0;
         number = atlas->sheets_before[number - 1]) {
        const Tf__Scenery__Sheet *sheet = atlas->message->sheets[number - 1];
        for (uint32_t gid = sheet->first_gid; gid < sheet->first_gid + sheet->count; gid++)
            atlas->tiles[gid].opaque = is_opaque(pixels, source_of(sheet, gid));
        budget -= (int64_t)sheet->count * sheet->width * sheet->height;
    }
}

// Pixels of the key's colour become transparent. The caller frees the copy.
static uint32_t *copy_with_key(pixels_t pixels, uint32_t key)
{
    uint32_t *copy =
        memory_resize(NULL, (size_t)pixels.width * (size_t)pixels.height, sizeof *copy);
    uint32_t *out = copy;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++)
            *out++ = pixel_at(pixels, x, y) == key ? 0 : pixel_at(pixels, x, y);
    return copy;
}

static bool make_textures(atlas_t *atlas, const graphics_t *graphics, size_t index, pixels_t pixels,
                          problem_t *problem)
{
    const Tf__Scenery__Image *message = atlas->message->images[index];
    if (pixels.width != (int)message->width || pixels.height != (int)message->height)
        return problem_set(problem, "the image is not of the size that the scenery gives");
    uint32_t *copy = message->key || atlas->has_tints ? copy_with_key(pixels, message->key) : NULL;
    if (copy)
        pixels = (pixels_t){copy, pixels.width, pixels.height, pixels.width};
    find_opaque_tiles(atlas, index, pixels);
    atlas_image_t *image = &atlas->images[index];
    bool made = (image->plain = texture_new(graphics, pixels, problem));
    if (made && copy && atlas->has_tints &&
        lay_on_white(copy, (size_t)pixels.width * (size_t)pixels.height))
        made = (image->for_tint = texture_new(graphics, pixels, problem));
    free(copy);
    return made;
}

bool atlas_give_image(atlas_t *atlas, const graphics_t *graphics, const uint8_t *hash,
                      pixels_t pixels, problem_t *problem)
{
    for (size_t i = 0; i < atlas->message->n_images; i++)
        if (!atlas->images[i].plain &&
            memcmp(atlas->message->images[i]->hash.data, hash, ASSET_HASH_SIZE) == 0 &&
            !make_textures(atlas, graphics, i, pixels, problem))
            return false;
    return true;
}

const texture_t *atlas_texture(const atlas_t *atlas, uint32_t image, uint32_t tint)
{
    const atlas_image_t *art = &atlas->images[image];
    return art->for_tint && changes_color(tint) ? art->for_tint : art->plain;
}

int atlas_reach(const atlas_t *atlas, uint32_t gid)
{
    const Tf__Scenery__Sheet *sheet = atlas_sheet(atlas, gid);
    if (!sheet)
        return 0;
    int cell_width = (int)atlas->message->cell_width;
    int cell_height = (int)atlas->message->cell_height;
    int width = sheet->cell_sized ? cell_width : (int)sheet->width;
    int height = sheet->cell_sized ? cell_height : (int)sheet->height;
    int offset = int_max((int)((int64_t)abs(sheet->offset_x) * width / sheet->width),
                         (int)((int64_t)abs(sheet->offset_y) * height / sheet->height));
    return int_max(int_max(width, height) - int_min(cell_width, cell_height), 0) + offset;
}

// As in Tiled, a frame with no duration stays for ever.
static void seek(animation_state_t *playing, uint64_t milliseconds)
{
    const Tf__Scenery__Animation *animation = playing->message;
    uint64_t period = 0;
    bool loops = true;
    for (size_t i = 0; i < animation->n_durations; i++) {
        period += animation->durations[i];
        loops &= animation->durations[i] != 0;
    }
    playing->until = loops && period ? milliseconds - milliseconds % period : 0;
    for (size_t i = 0; i < animation->n_frames && playing->until <= milliseconds; i++) {
        playing->gid = animation->frames[i] & GID_TILE;
        playing->from = playing->until;
        playing->until =
            animation->durations[i] ? playing->from + animation->durations[i] : UINT64_MAX;
    }
}

tile_frame_t atlas_frame(atlas_t *atlas, uint32_t gid, uint32_t tint, uint64_t milliseconds)
{
    tile_frame_t frame = {.until = UINT64_MAX};
    gid &= GID_TILE;
    animation_state_t *playing = atlas_sheet(atlas, gid) ? atlas->tiles[gid].playing : NULL;
    if (playing) {
        if (milliseconds < playing->from || milliseconds >= playing->until)
            seek(playing, milliseconds);
        gid = playing->gid;
        frame.until = playing->until;
    }
    frame.sheet = atlas_sheet(atlas, gid);
    if (frame.sheet) {
        frame.texture = atlas_texture(atlas, frame.sheet->image, tint);
        frame.source = source_of(frame.sheet, gid);
        frame.opaque = atlas->tiles[gid].opaque;
    }
    return frame;
}
