#include "model/picture/picture.h"

#include <math.h>

#include "model/game/names.h"
#include "model/world/news.h"
#include "model/world/shown.h"
#include "model/world/value.h"
#include "schema/codec.h"
#include "schema/gid.h"
#include "ui/scenery/scenery.h"

enum {
    PLAIN_SIDE = 640, // pixels that a field with no map is fitted to
    LARGEST_CELL = 32,
    SMALLEST_SHAPE = 6, // a smaller cell is simply filled
};

#define OPAQUE 0xff000000u
#define GROUND 0xff25303eu
#define WALL 0xff71819bu

typedef struct {
    const tf_object *object;
    const Tf__Kind *kind;
    tf_about about;
    uint32_t tint; // with its opacity
    bool flipped;
} pictured_t;

struct picture {
    const game_t *game;
    const Tf__Game *manifest;
    const Tf__Layout *layout;
    scenery_t *scenery; // NULL with no map
    int cell_width, cell_height;
    bitmap_t canvas;
    bitmap_t *sheets; // for each sprite, once it has been needed
    objects_t objects;
    tile_changes_t tiles;
    VECTOR(pictured_t) sorted;
    arena_t scratch;
};

// ---- Opening

static const Tf__Layout *choose_layout(const game_t *game, const char *name, problem_t *problem)
{
    const rules_t *rules = game_rules(game);
    int index =
        name ? names_require(NAMES(rules->layouts, rules->layout_count), "field", name, problem)
        : rules->player_kind != NO_KIND ? (int)rules->start_layout
                                        : 0;
    if (index < 0)
        return NULL;
    for (size_t i = 0; i < (name ? 1 : rules->layout_count); i++) {
        size_t next = ((size_t)index + i) % rules->layout_count;
        if (rules->layouts[next].width && !rules->layouts[next].is_template)
            return game_manifest(game)->layouts[next];
    }
    problem_set(problem, "a picture needs a field that has a grid and is no template");
    return NULL;
}

static bool open_scenery(picture_t *picture, problem_t *problem)
{
    graphics_t graphics = bitmap_graphics(&picture->canvas);
    scenery_t *scenery = picture->scenery =
        scenery_open(game_asset(picture->game, picture->layout->scenery.data), &graphics, problem);
    if (!scenery)
        return false;
    picture->cell_width = scenery_shape(scenery).cell_width;
    picture->cell_height = scenery_shape(scenery).cell_height;
    bool given = true;
    for (size_t i = 0; given && i < scenery_image_count(scenery); i++) {
        const uint8_t *hash = scenery_image_hash(scenery, i);
        bitmap_t image = {0};
        given = bitmap_decode(game_asset(picture->game, hash), &image, problem) &&
                scenery_give_image(scenery, hash,
                                   (pixels_t){image.pixels, image.width, image.height, image.width},
                                   problem);
        free(image.pixels);
    }
    return given;
}

static bool open_canvas(picture_t *picture, problem_t *problem)
{
    const Tf__Layout *layout = picture->layout;
    picture->cell_width = picture->cell_height =
        (int)fmax(1, fmin(LARGEST_CELL, PLAIN_SIDE / fmax(layout->width, layout->height)));
    if (layout->scenery.len && !open_scenery(picture, problem))
        return false;
    int width = (int)layout->width * picture->cell_width;
    int height = (int)layout->height * picture->cell_height;
    if ((int64_t)width * height > LIMIT_RENDER_PIXELS)
        return problem_set(problem, "a picture of %d x %d pixels is over the limit of %d in all",
                           width, height, LIMIT_RENDER_PIXELS);
    picture->canvas =
        (bitmap_t){memory_new((size_t)width * (size_t)height, sizeof(uint32_t)), width, height};
    return true;
}

picture_t *picture_new(const game_t *game, const char *field, problem_t *problem)
{
    const Tf__Layout *layout = choose_layout(game, field, problem);
    if (!layout)
        return NULL;
    picture_t *picture = memory_new(1, sizeof *picture);
    *picture = (picture_t){.game = game, .manifest = game_manifest(game), .layout = layout};
    picture->sheets = memory_new(picture->manifest->n_sprites, sizeof *picture->sheets);
    if (!open_canvas(picture, problem)) {
        problem_at(problem, "field '%s'", layout->name);
        picture_destroy(&picture);
    }
    return picture;
}

void picture_destroy(picture_t **picture)
{
    picture_t *dying = *picture;
    if (!dying)
        return;
    scenery_destroy(&dying->scenery);
    for (size_t i = 0; i < dying->manifest->n_sprites; i++)
        free(dying->sheets[i].pixels);
    free(dying->sheets);
    free(dying->canvas.pixels);
    vector_free(&dying->objects);
    vector_free(&dying->tiles);
    vector_free(&dying->sorted);
    arena_free(&dying->scratch);
    free(dying);
    *picture = NULL;
}

// ---- Objects

static pixel_rect_t cell_box(const picture_t *picture, int32_t x, int32_t y)
{
    return (pixel_rect_t){x * picture->cell_width, y * picture->cell_height, picture->cell_width,
                          picture->cell_height};
}

// Half of its width at a height from -1, the top, to 1.
static double half_width(Tf__Kind__Shape shape, double height)
{
    return shape == TF__KIND__SHAPE__CIRCLE     ? sqrt(1 - height * height)
           : shape == TF__KIND__SHAPE__DIAMOND  ? 1 - fabs(height)
           : shape == TF__KIND__SHAPE__TRIANGLE ? (height + 1) / 2
                                                : 1;
}

static void draw_shape(bitmap_t *canvas, pixel_rect_t box, Tf__Kind__Shape shape, uint32_t color)
{
    if (box.width < SMALLEST_SHAPE || box.height < SMALLEST_SHAPE) {
        bitmap_fill(canvas, box, color);
        return;
    }
    int width = box.width - 1, height = box.height - 1; // leaves a gap between neighbours
    for (int y = 0; y < height; y++) {
        int inset = (int)lround((1 - half_width(shape, (2.0 * y + 1) / height - 1)) * width / 2);
        bitmap_fill(canvas, (pixel_rect_t){box.x + inset, box.y + y, width - 2 * inset, 1}, color);
    }
}

// A walker stands, facing as its state says.
static uint32_t still_frame(const Tf__Sprite *sprite, const world_t *world, const tf_object *object)
{
    if (!sprite->n_down)
        return sprite->n_frames ? sprite->frames[0] : 0;
    const kind_t *kind = &world_rules(world)->kinds[world_kind_of(world, object)];
    int property = kind_find_property(kind, "facing");
    tf_value facing = property < 0 ? tf_nil() : world_value(world, object, (unsigned)property);
    return value_equal(facing, tf_string("up"))      ? sprite->up[0]
           : value_equal(facing, tf_string("left"))  ? sprite->left[0]
           : value_equal(facing, tf_string("right")) ? sprite->right[0]
                                                     : sprite->down[0];
}

// Loading the game has given every sprite the size of its frames.
static pixel_rect_t frame_box(const Tf__Sprite *sprite, const bitmap_t *sheet, int frame)
{
    int width = (int)sprite->width, height = (int)sprite->height;
    int margin = (int)sprite->margin, spacing = (int)sprite->spacing;
    int across = (int)fmax(1, floor((double)(sheet->width - margin + spacing) / (width + spacing)));
    return (pixel_rect_t){margin + frame % across * (width + spacing),
                          margin + frame / across * (height + spacing), width, height};
}

static void draw_sprite(picture_t *picture, size_t index, uint32_t frame, const pictured_t *each)
{
    const Tf__Sprite *sprite = picture->manifest->sprites[index];
    const bitmap_t *sheet = &picture->sheets[index];
    pixel_rect_t cell = cell_box(picture, each->about.x, each->about.y);
    pixel_rect_t part = frame_box(sprite, sheet, (int)frame);
    bool flipped = each->flipped != (bool)sprite->flip;
    double drawn_for = sprite->cell       ? (int)sprite->cell
                       : picture->scenery ? cell.width
                                          : part.width;
    double zoom = cell.width / drawn_for;
    pixel_rect_t box = {.width = (int)ceil(part.width * zoom),
                        .height = (int)ceil(part.height * zoom)};
    box.x = cell.x + (cell.width - box.width) / 2;
    box.y = cell.y + cell.height - box.height;
    if (sprite->anchor) {
        int x = flipped ? part.width - sprite->anchor->x : sprite->anchor->x;
        box.x = cell.x + cell.width / 2 - (int)(x * zoom);
        box.y = cell.y + cell.height - (int)(sprite->anchor->y * zoom);
    }
    uint32_t tint = bitmap_tint(each->tint, sprite->tint ? sprite->tint : UNTINTED);
    bitmap_blit(&picture->canvas, sheet, &(blit_t){part, box, .flip_x = flipped, .tint = tint});
}

static bool draw_tile(picture_t *picture, const char *name, const pictured_t *each)
{
    if (*name != '@' || !picture->scenery)
        return false;
    pixel_rect_t cell = cell_box(picture, each->about.x, each->about.y);
    uint32_t gid = (uint32_t)strtoul(name + 1, NULL, 10) ^ (each->flipped ? GID_FLIP_X : 0);
    return scenery_draw_tile(picture->scenery, gid, each->tint, cell.x, cell.y);
}

static bool draw_object(picture_t *picture, const world_t *world, const pictured_t *each,
                        problem_t *problem)
{
    const char *name = world_value(world, each->object, TF_SPRITE).string;
    name = *name ? name : each->kind->sprite;
    if (strcmp(name, "none") == 0 || draw_tile(picture, name, each))
        return true;
    for (size_t i = 0; i < picture->manifest->n_sprites; i++) {
        const Tf__Sprite *sprite = picture->manifest->sprites[i];
        if (strcmp(sprite->name, name) != 0)
            continue;
        if (!picture->sheets[i].pixels &&
            !bitmap_decode(game_asset(picture->game, sprite->image.data), &picture->sheets[i],
                           problem))
            return problem_at(problem, "sprite '%s'", name);
        draw_sprite(picture, i, still_frame(sprite, world, each->object), each);
        return true;
    }
    uint32_t color = *name == '#' ? (uint32_t)strtoul(name + 1, NULL, 16) : each->kind->color;
    draw_shape(&picture->canvas, cell_box(picture, each->about.x, each->about.y), each->kind->shape,
               bitmap_tint(color | OPAQUE, each->tint));
    return true;
}

// ---- A frame

static int compare_depths(const void *left, const void *right)
{
    const pictured_t *a = left, *b = right;
    return a->kind->z != b->kind->z           ? COMPARE(a->kind->z, b->kind->z)
           : a->about.y != b->about.y         ? COMPARE(a->about.y, b->about.y)
           : a->about.solid != b->about.solid ? COMPARE(a->about.solid, b->about.solid)
                                              : COMPARE(a->about.id, b->about.id);
}

static pictured_t describe(picture_t *picture, const world_t *world, const tf_object *object)
{
    pictured_t each = {object, picture->manifest->kinds[world_kind_of(world, object)],
                       world_describe(world, object), .tint = UNTINTED};
    arena_reset(&picture->scratch);
    const Tf__Appearance *appearance = shown_appearance(world, object, tf_nil(), &picture->scratch);
    if (appearance) {
        uint32_t alpha = (uint32_t)(0xff * (1 - appearance->transparency));
        each.tint =
            bitmap_tint(appearance->tint ? appearance->tint : UNTINTED, alpha << 24 | 0xffffff);
        each.flipped = appearance->flip;
    }
    return each;
}

static void read_field(picture_t *picture, const world_t *world)
{
    tf_id field = world_find_field(world, picture->layout->name);
    picture->objects.count = picture->tiles.count = picture->sorted.count = 0;
    for (uint32_t row = 0; field && row * CHUNK_SIDE < picture->layout->height; row++)
        for (uint32_t column = 0; column * CHUNK_SIDE < picture->layout->width; column++)
            world_read_chunk(world, field, column, row, &picture->objects, &picture->tiles);
    vector_each (object, &picture->objects)
        vector_push(&picture->sorted, describe(picture, world, *object));
    vector_sort(&picture->sorted, compare_depths);
}

static void draw_ground(picture_t *picture, const world_t *world)
{
    bitmap_t *canvas = &picture->canvas;
    scenery_t *scenery = picture->scenery;
    uint32_t background = scenery ? scenery_shape(scenery).background : 0;
    bitmap_fill(canvas, (pixel_rect_t){0, 0, canvas->width, canvas->height},
                background ? background | OPAQUE : GROUND);
    if (!scenery) {
        vector_each (tile, &picture->tiles)
            if (tile->gid)
                bitmap_fill(canvas, cell_box(picture, tile->location.x, tile->location.y), WALL);
        return;
    }
    scenery_forget_tiles(scenery);
    vector_each (tile, &picture->tiles)
        scenery_set_tile(scenery, tile->layer, (uint32_t)tile->location.x,
                         (uint32_t)tile->location.y, tile->gid);
    uint64_t milliseconds = world_now(world) * 1000 / picture->manifest->tick_rate;
    scenery_draw_below(scenery, &(scenery_view_t){.width = canvas->width,
                                                  .height = canvas->height,
                                                  .zoom = 1,
                                                  .milliseconds = milliseconds,
                                                  .exhaustive = true});
}

const bitmap_t *picture_draw(picture_t *picture, const worlds_t *worlds, problem_t *problem)
{
    const world_t *world =
        worlds_home(worlds, world_find_field(worlds_default(worlds), picture->layout->name));
    read_field(picture, world);
    draw_ground(picture, world);
    vector_each (each, &picture->sorted) {
        if (picture->scenery && each->kind->z >= 0)
            scenery_draw_behind(picture->scenery,
                                each->kind->z ? INFINITY
                                              : (each->about.y + 1.0) * picture->cell_height);
        if (!draw_object(picture, world, each, problem))
            return NULL;
    }
    if (picture->scenery)
        scenery_draw_above(picture->scenery);
    return &picture->canvas;
}
