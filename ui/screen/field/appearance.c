#include "ui/screen/field/appearance.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/clock.h"
#include "schema/gid.h"
#include "schema/limits.h"
#include "ui/screen/draw/sprite.h"

enum {
    PLAIN_CELL = 16,
    DEFAULT_FPS = 8,
    FASTEST_FPS = 1000,
    SMALLEST_SHAPE = 8, // pixels; a smaller cell is simply filled
    SMALLEST_FACE = 16,
};

#define STILL_SECONDS 0.4 // of an effect with a single frame

// What is done to every layer of an object.
typedef struct {
    rgba_t tint;
    bool flipped;
} sprite_finish_t;

typedef struct {
    const uint32_t *frames;
    size_t count;
} frame_cycle_t;

uint64_t sprite_key(const char *name)
{
    return XXH3_64bits(name, strlen(name));
}

void sprite_index_build(sprite_index_t *sprites, const Tf__Game *game)
{
    map_clear(&sprites->by_name);
    uint32_t narrowest = UINT32_MAX;
    for (size_t i = 0; i < game->n_sprites; i++) {
        const Tf__Sprite *sprite = game->sprites[i];
        map_put(&sprites->by_name, sprite_key(sprite->name), i + 1);
        uint32_t width = sprite->cell ? sprite->cell : sprite->width;
        if (width >= PLAIN_CELL && width < narrowest)
            narrowest = width;
    }
    sprites->cell = narrowest <= 8 * PLAIN_CELL ? (int)narrowest : PLAIN_CELL;
}

void sprite_index_free(sprite_index_t *sprites)
{
    map_free(&sprites->by_name);
}

static const Tf__Sprite *find_sprite(const sprite_index_t *sprites, const Tf__Game *game,
                                     const char *name)
{
    uint64_t number = *name ? map_get(&sprites->by_name, sprite_key(name)) : 0;
    return number ? game->sprites[number - 1] : NULL;
}

// ---- Frames

static heading_t heading_of(const pose_t *pose)
{
    if (pose->motion->predicted)
        return pose->motion->heading;
    const Tf__Value *facing = tf_view_value(pose->view, pose->object, "facing");
    if (facing && facing->as_case == TF__VALUE__AS_TEXT)
        for (heading_t heading = 0; heading < HEADING_NONE; heading++)
            if (facing->text.len == strlen(heading_name(heading)) &&
                !memcmp(facing->text.data, heading_name(heading), facing->text.len))
                return heading;
    return pose->motion->heading;
}

// The walk cycle for a heading. A sprite that lacks it uses another of its cycles.
static frame_cycle_t walk_of(const Tf__Sprite *sprite, heading_t heading)
{
    frame_cycle_t walks[] = {[HEADING_RIGHT] = {sprite->right, sprite->n_right},
                             [HEADING_DOWN] = {sprite->down, sprite->n_down},
                             [HEADING_LEFT] = {sprite->left, sprite->n_left},
                             [HEADING_UP] = {sprite->up, sprite->n_up}};
    if (walks[heading].count)
        return walks[heading];
    for (size_t i = 0; i < COUNT_OF(walks); i++)
        if (walks[(HEADING_DOWN + i) % COUNT_OF(walks)].count)
            return walks[(HEADING_DOWN + i) % COUNT_OF(walks)];
    return (frame_cycle_t){0};
}

static frame_cycle_t frames_of(const Tf__Sprite *sprite, heading_t heading)
{
    frame_cycle_t walk = walk_of(sprite, heading);
    return walk.count ? walk : (frame_cycle_t){sprite->frames, sprite->n_frames};
}

static int64_t frame_time(const Tf__Sprite *sprite)
{
    return SECOND / (!sprite->fps                ? DEFAULT_FPS
                     : sprite->fps < FASTEST_FPS ? sprite->fps
                                                 : FASTEST_FPS);
}

// The frame so long after the first. It asks for the display to be drawn again at the next.
static uint32_t play(canvas_t *canvas, frame_cycle_t list, int64_t time, int64_t age, bool loops)
{
    size_t index = (size_t)(age / time);
    if (list.count < 2 || (!loops && index >= list.count - 1))
        return list.count ? list.frames[list.count - 1] : 0;
    canvas_wake(canvas, canvas->now + time - age % time);
    return list.frames[index % list.count];
}

static uint32_t frame_of(const Tf__Sprite *sprite, canvas_t *canvas, const pose_t *pose)
{
    int64_t time = frame_time(sprite);
    heading_t heading = heading_of(pose);
    frame_cycle_t walk = walk_of(sprite, heading);
    if (sprite->once || sprite->loop || !walk.count)
        return play(canvas, frames_of(sprite, heading), time,
                    sprite->once ? pose->sprite_age : canvas->now, !sprite->once);
    if (canvas->now >= pose->motion->end)
        return walk.frames[0];
    // A walk begins with the second frame, since the first is for standing.
    return walk.frames[(size_t)(1 + (canvas->now - pose->motion->set_out) / time) % walk.count];
}

// ---- Sprites

// Along one side, drops the image's pixels that lie outside the window, which some renderers would
// first enlarge, however many they are.
static void crop(int *from, int *count, int *at, int *length, int window)
{
    double pixel = (double)*length / *count;
    int first = (int)fmax(0, fmin(*count, -*at / pixel));
    int end = (int)fmax(0, fmin(*count, (window - *at) / pixel + 1));
    *from += first;
    *count = end - first;
    *at += (int)(first * pixel);
    *length = (int)(end * pixel) - (int)(first * pixel);
}

// Art that was drawn for other cells is fitted to these, by a whole number if it is enlarged.
static double zoom_of(const Tf__Sprite *sprite, const camera_t *camera)
{
    if (!sprite->cell)
        return (double)camera->zoom / ZOOM_ONE;
    double zoom = (double)camera->cell_width / sprite->cell;
    return zoom > 1 ? round(zoom) : zoom;
}

static rgba_t multiply(rgba_t a, rgba_t b)
{
    rgba_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (a >> shift & 0xff) * (b >> shift & 0xff) / 0xff << shift;
    return product;
}

// The anchor, which is by default the middle of the frame's lower edge, goes on that of the cell.
static rect_t place_frame(const Tf__Sprite *sprite, const pose_t *pose, rect_t part, bool flipped)
{
    double zoom = zoom_of(sprite, pose->camera);
    rect_t cell = pose->cell;
    rect_t box = {.w = most(1, (int)(part.w * zoom)), .h = most(1, (int)(part.h * zoom))};
    box.x = cell.x + (cell.w - box.w) / 2;
    box.y = cell.y + cell.h - box.h;
    if (sprite->anchor) {
        int x = between(-LIMIT_IMAGE_SIDE, sprite->anchor->x, LIMIT_IMAGE_SIDE);
        int y = between(-LIMIT_IMAGE_SIDE, sprite->anchor->y, LIMIT_IMAGE_SIDE);
        box.x = cell.x + cell.w / 2 - (int)((flipped ? part.w - x : x) * zoom);
        box.y = cell.y + cell.h - (int)(y * zoom);
    }
    return box;
}

// Empty if the image is missing, or has no such frame.
static rect_t draw_frame(const Tf__Sprite *sprite, canvas_t *canvas, const pose_t *pose,
                         uint32_t frame, sprite_finish_t finish)
{
    rect_t part = sprite_frame(canvas, sprite, frame);
    if (rect_is_empty(part))
        return part;
    bool flipped = finish.flipped != (bool)sprite->flip;
    rect_t box = place_frame(sprite, pose, part, flipped);
    rgba_t tint = multiply(finish.tint, rgba_from_argb(sprite->tint, COLOR_WHITE));
    draw_command_t command = {
        DRAW_IMAGE, box, tint, .hash = sprite->image.data, .part = part, .flipped = flipped};
    crop(&command.part.x, &command.part.w, &command.box.x, &command.box.w, canvas->width);
    crop(&command.part.y, &command.part.h, &command.box.y, &command.box.h, canvas->height);
    if (flipped) // what is cut from the left of the box is the right of the frame
        command.part.x = part.x + part.w - (command.part.x - part.x) - command.part.w;
    if (!rect_is_empty(command.box) && tint & 0xff)
        canvas_add(canvas, command);
    return box;
}

static rect_t draw_sprite(const sprite_index_t *sprites, const Tf__Sprite *sprite, canvas_t *canvas,
                          const pose_t *pose, sprite_finish_t finish)
{
    uint32_t frame = frame_of(sprite, canvas, pose);
    rect_t box = draw_frame(sprite, canvas, pose, frame, finish);
    const Tf__Appearance *appearance = pose->object->appearance;
    finish.flipped ^= (bool)sprite->flip;
    for (size_t i = 0; appearance && !rect_is_empty(box) && i < appearance->n_wears; i++) {
        const Tf__Sprite *worn = find_sprite(sprites, pose->view->game, appearance->wears[i]);
        if (worn)
            draw_frame(worn, canvas, pose, frame, finish);
    }
    return box;
}

// ---- Shapes

// Eyes tell a player from a thing, and show where it faces.
static void draw_eyes(canvas_t *canvas, rect_t body, heading_t heading)
{
    int width = most(2, body.w / 8), height = most(3, body.h / 5);
    int x = body.x + (body.w - width) / 2 + heading_x(heading) * body.w / 7;
    int y = body.y + (body.h - height) / 2 + (heading_y(heading) * 3 - 1) * body.h / 20;
    for (int side = -1; side <= 1; side += 2)
        canvas_shape(canvas, (rect_t){x + side * body.w / 7, y, width, height}, SHAPE_DISC,
                     COLOR_INK);
}

static rect_t draw_shape(canvas_t *canvas, const pose_t *pose, shape_t shape, rgba_t color)
{
    rect_t cell = pose->cell;
    int side = least(cell.w, cell.h);
    if (side < SMALLEST_SHAPE) {
        int gap = side >= 5;
        canvas_fill(canvas, (rect_t){cell.x, cell.y, cell.w - gap, cell.h - gap}, 0, color);
        return cell;
    }
    rect_t square = {cell.x + (cell.w - side) / 2, cell.y + (cell.h - side) / 2, side, side};
    rect_t body = rect_inset(square, shape == SHAPE_SQUARE ? side / 24 : side / 10);
    canvas_shape(canvas, body, shape, color);
    if (*pose->object->name && side >= SMALLEST_FACE)
        draw_eyes(canvas, body, heading_of(pose));
    return cell;
}

// ---- Objects and effects

static bool draw_tile(canvas_t *canvas, const pose_t *pose, const char *name, rgba_t if_missing,
                      sprite_finish_t finish)
{
    if (*name != '@' || !isdigit((unsigned char)name[1]) || !pose->on_map)
        return false;
    uint32_t gid = (uint32_t)strtoul(name + 1, NULL, 10) ^ (finish.flipped ? GID_FLIP_X : 0);
    canvas_add(canvas, (draw_command_t){DRAW_TILE, pose->cell, if_missing, .gid = gid,
                                        .tile_tint = finish.tint});
    return true;
}

static sprite_finish_t finish_of(const Tf__Appearance *appearance)
{
    if (!appearance)
        return (sprite_finish_t){.tint = COLOR_WHITE};
    double opacity = 1 - fmin(1, fmax(0, appearance->transparency));
    return (sprite_finish_t){rgba_fade(rgba_from_argb(appearance->tint, COLOR_WHITE), opacity),
                             appearance->flip};
}

rect_t appearance_draw(const sprite_index_t *sprites, canvas_t *canvas, const pose_t *pose)
{
    const tf_object_t *object = pose->object;
    const Tf__Kind *kind = pose->view->game->kinds[object->kind];
    const char *name = *object->sprite ? object->sprite : kind->sprite;
    sprite_finish_t finish = finish_of(object->appearance);
    if (!strcmp(name, "none") || !(finish.tint & 0xff))
        return (rect_t){0};
    rgba_t color = kind->color << 8 | 0xff;
    if (draw_tile(canvas, pose, name, color, finish))
        return pose->cell;
    const Tf__Sprite *sprite =
        rgba_parse(name, &color) ? NULL : find_sprite(sprites, pose->view->game, name);
    rect_t box = sprite ? draw_sprite(sprites, sprite, canvas, pose, finish) : (rect_t){0};
    if (!rect_is_empty(box))
        return box;
    shape_t shape = (unsigned)kind->shape <= SHAPE_TRIANGLE ? (shape_t)kind->shape : SHAPE_CIRCLE;
    return draw_shape(canvas, pose, shape, multiply(color, finish.tint));
}

rect_t appearance_draw_bar(canvas_t *canvas, const Tf__Bar *bar, rect_t cell, rect_t over)
{
    const rgba_t low = 0xe5484dffu, middling = 0xf5b83dffu, high = 0x58c85affu;
    double fill = fmin(1, fmax(0, bar->fill));
    rgba_t color = rgba_from_argb(bar->color, fill > 0.5 ? high : fill > 0.25 ? middling : low);
    int edge = canvas_pixels(canvas, 1), height = between(2 * edge, cell.h / 10, 6 * edge);
    int width = most(4 * height, cell.w * 7 / 8);
    rect_t box = {cell.x + (cell.w - width) / 2, over.y - height - 2 * edge, width, height};
    canvas_fill(canvas, rect_inset(box, -edge), 0, rgba_fade(COLOR_VOID, 0.85));
    canvas_fill(canvas, (rect_t){box.x, box.y, (int)ceil(width * fill), height}, 0, color);
    return (rect_t){over.x, box.y - edge, over.w, over.y + over.h - box.y + edge};
}

double appearance_seconds(const sprite_index_t *sprites, const Tf__Game *game,
                          const effect_look_t *look)
{
    const Tf__Sprite *sprite = find_sprite(sprites, game, look->name);
    size_t count = sprite ? frames_of(sprite, look->heading).count : 0;
    return count > 1 ? (double)count * (double)frame_time(sprite) / SECOND : STILL_SECONDS;
}

void appearance_draw_effect(const sprite_index_t *sprites, canvas_t *canvas, const pose_t *pose,
                            const effect_look_t *look)
{
    const Tf__Sprite *sprite = find_sprite(sprites, pose->view->game, look->name);
    rgba_t color;
    if (rgba_parse(look->name, &color)) {
        int side = most(2, pose->cell.w / 3);
        rect_t box = {pose->cell.x + (pose->cell.w - side) / 2,
                      pose->cell.y + (pose->cell.h - side) / 2, side, side};
        canvas_shape(canvas, box, SHAPE_CIRCLE, multiply(color, look->tint));
    } else if (sprite) {
        uint32_t frame = play(canvas, frames_of(sprite, look->heading), frame_time(sprite),
                              look->age, look->loops);
        draw_frame(sprite, canvas, pose, frame, (sprite_finish_t){.tint = look->tint});
    } else {
        draw_tile(canvas, pose, look->name, look->tint, (sprite_finish_t){.tint = look->tint});
    }
}
