// The entries of `sprites`, each with the actions that it has.
#include <math.h>

#include "base/text.h"
#include "model/game/art.h"
#include "model/world/display/table.h"
#include "model/world/table.h"
#include "schema/codec.h"
#include "schema/image.h"

enum { DEFAULT_FPS = 8, MOST_FPS = 1000 };

// What an action takes from its sprite, unless it says otherwise.
typedef struct {
    art_t *art;
    const char *name; // of the sprite that these are for; NULL before one is read
    const char *path;
    int64_t width, height, margin, spacing, cell, fps;
    tf_value anchor, tint, opacity;
    bool flip;
} sprite_sheet_keys_t;

static int64_t count_along(int32_t length, uint32_t *frame, const Tf__Sprite *sprite)
{
    int64_t room = length - (int64_t)sprite->margin;
    if (room <= 0)
        return 0;
    if (!*frame)
        *frame = (uint32_t)room;
    return (room + sprite->spacing) / (*frame + sprite->spacing);
}

// Cuts the image into frames of the sprite's size, where 0 is the image's own, and returns how
// many.
static int64_t read_sheet(art_t *art, Tf__Sprite *sprite, const char *path, problem_t *problem)
{
    if (!path)
        return problem_set(problem, "it needs an image");
    const file_t *file = files_read(art->files, NULL, path, problem);
    if (!file)
        return 0;
    image_header_t image;
    if (!image_read_header(file->contents, &image, problem))
        return problem_at(problem, "%s", file->path);
    sprite->image = art_add_file(art, file);
    int64_t columns = count_along(image.width, &sprite->width, sprite);
    int64_t count = columns * count_along(image.height, &sprite->height, sprite);
    if (!count)
        problem_set(problem, "a frame of %u x %u does not fit in %s, which is %d x %d",
                    sprite->width, sprite->height, file->path, image.width, image.height);
    return count;
}

typedef struct {
    const char *name;
    size_t *count;
    uint32_t **frames;
    tf_value value;
} declared_frames_t;

static bool read_frames(art_t *art, const declared_frames_t *list, int64_t frame_count,
                        problem_t *problem)
{
    if (list->value.type == TF_NIL)
        return true;
    *list->frames = arena_new(art->arena, table_count(list->value), sizeof(uint32_t));
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(list->value, &cursor, &entry);) {
        int64_t frame;
        if (entry.key.type != TF_INTEGER)
            return problem_set(problem, "expected a list of frames, such as { 0, 1 }");
        if (!key_take(entry.value, &(key_spec_t){.number = &frame, .most = frame_count - 1},
                      problem))
            return false;
        (*list->frames)[(*list->count)++] = (uint32_t)frame;
    }
    return *list->count || problem_set(problem, "the list is empty");
}

static bool has_valid_frames(const Tf__Sprite *sprite, problem_t *problem)
{
    int facings = !!sprite->n_down + !!sprite->n_up + !!sprite->n_left + !!sprite->n_right;
    if (facings && (facings < 4 || sprite->n_frames))
        return problem_set(problem, "give either frames, or all of down, up, left and right");
    return !sprite->once || !sprite->loop || problem_set(problem, "give once or loop, not both");
}

static bool read_anchor(art_t *art, Tf__Sprite *sprite, tf_value table, problem_t *problem)
{
    int64_t x = sprite->width / 2, y = sprite->height;
    const key_spec_t keys[] = {
        {"x", .number = &x, .least = -LIMIT_IMAGE_SIDE, .most = LIMIT_IMAGE_SIDE},
        {"y", .number = &y, .least = -LIMIT_IMAGE_SIDE, .most = LIMIT_IMAGE_SIDE}};
    if (!keys_take(table, keys, COUNT_OF(keys), problem))
        return false;
    sprite->anchor = codec_new(&tf__point__descriptor, art->arena);
    sprite->anchor->x = (int32_t)x;
    sprite->anchor->y = (int32_t)y;
    return true;
}

static bool read_tint(Tf__Sprite *sprite, const sprite_sheet_keys_t *sheet, problem_t *problem)
{
    double opacity = 1;
    if (sheet->tint.type != TF_NIL && !display_color(sheet->tint, &sprite->tint, problem))
        return problem_at(problem, "tint");
    if (sheet->opacity.type == TF_NIL)
        return true;
    if (!display_number(sheet->opacity, 0, 1, &opacity, problem))
        return problem_at(problem, "opacity");
    uint32_t tint = sprite->tint ? sprite->tint : UINT32_MAX;
    sprite->tint = (uint32_t)lround((tint >> 24) * opacity) << 24 | (tint & 0xffffff);
    return true;
}

// Returns how many frames the sheet has, or 0 after a failure.
static int64_t apply_sheet(Tf__Sprite *sprite, const sprite_sheet_keys_t *sheet, problem_t *problem)
{
    sprite->name = (char *)sheet->name;
    sprite->width = (uint32_t)sheet->width;
    sprite->height = (uint32_t)sheet->height;
    sprite->margin = (uint32_t)sheet->margin;
    sprite->spacing = (uint32_t)sheet->spacing;
    sprite->cell = (uint32_t)sheet->cell;
    sprite->fps = (uint32_t)sheet->fps;
    sprite->flip = sheet->flip;
    int64_t count = read_sheet(sheet->art, sprite, sheet->path, problem);
    if (count && sheet->anchor.type != TF_NIL &&
        !read_anchor(sheet->art, sprite, sheet->anchor, problem))
        return problem_at(problem, "anchor");
    return count && read_tint(sprite, sheet, problem) ? count : 0;
}

static bool take_name(sprite_sheet_keys_t *sheet, const char *name, problem_t *problem)
{
    art_t *art = sheet->art;
    if (strchr("@#", *name) || strcmp(name, "none") == 0)
        return problem_set(problem, "@ begins a tile, # a colour, and none is unseen; choose "
                                    "another name");
    char *full = sheet->name ? text_format("%s.%s", sheet->name, name) : text_copy(name);
    sheet->name = arena_text(art->arena, full);
    free(full);
    if (strchr(sheet->name, '.') &&
        names_find(NAMES(art->sprite_names.items, art->sprite_names.count), sheet->name) >= 0)
        return problem_set(problem, "an action of another sprite has that name");
    return name_is_fit(sheet->name, strlen(sheet->name), problem);
}

// `context` is the keys of the sprite whose action this is, or the defaults.
static bool read_sprite(void *context, const char *name, tf_value value, problem_t *problem)
{
    sprite_sheet_keys_t sheet = *(const sprite_sheet_keys_t *)context;
    art_t *art = sheet.art;
    Tf__Sprite *sprite = codec_new(&tf__sprite__descriptor, art->arena);
    declared_frames_t lists[] = {
        {"frames", &sprite->n_frames, &sprite->frames, tf_nil()},
        {"down", &sprite->n_down, &sprite->down, tf_nil()},
        {"up", &sprite->n_up, &sprite->up, tf_nil()},
        {"left", &sprite->n_left, &sprite->left, tf_nil()},
        {"right", &sprite->n_right, &sprite->right, tf_nil()},
    };
    bool once = false, loop = false;
    tf_value actions = tf_nil();
    const key_spec_t keys[] = {
        {"image", .text = &sheet.path},
        {"width", .number = &sheet.width, .least = 1, .most = LIMIT_IMAGE_SIDE},
        {"height", .number = &sheet.height, .least = 1, .most = LIMIT_IMAGE_SIDE},
        {"cell", .number = &sheet.cell, .least = 1, .most = LIMIT_CELL_SIDE},
        {"fps", .number = &sheet.fps, .least = 1, .most = MOST_FPS},
        {lists[0].name, .table = &lists[0].value},
        {lists[1].name, .table = &lists[1].value},
        {lists[2].name, .table = &lists[2].value},
        {lists[3].name, .table = &lists[3].value},
        {lists[4].name, .table = &lists[4].value},
        {"margin", .number = &sheet.margin, .most = LIMIT_IMAGE_SIDE},
        {"spacing", .number = &sheet.spacing, .most = LIMIT_IMAGE_SIDE},
        {"anchor", .table = &sheet.anchor},
        {"once", .flag = &once},
        {"loop", .flag = &loop},
        {"flip", .flag = &sheet.flip},
        {"tint", .any = &sheet.tint},
        {"opacity", .any = &sheet.opacity},
        {"actions", .table = &actions},
    };
    if (!take_name(&sheet, name, problem) ||
        (value.type == TF_STRING ? !key_take(value, keys, problem)
                                 : !keys_take(value, keys, COUNT_OF(keys), problem)))
        return false;
    sprite->once = once;
    sprite->loop = loop;
    int64_t frame_count = apply_sheet(sprite, &sheet, problem);
    if (!frame_count)
        return false;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (!read_frames(art, &lists[i], frame_count, problem))
            return problem_at(problem, "%s", lists[i].name);
    vector_push(&art->sprites, sprite);
    vector_push(&art->sprite_names, sheet.name);
    return has_valid_frames(sprite, problem) &&
           keys_take_named(actions, "action", read_sprite, &sheet, problem);
}

bool art_read_sprites(art_t *art, tf_value sprites, problem_t *problem)
{
    sprite_sheet_keys_t defaults = {.art = art, .fps = DEFAULT_FPS};
    return keys_take_named(sprites, "sprite", read_sprite, &defaults, problem);
}
