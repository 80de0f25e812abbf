#include "ui/screen/field/playfield.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "schema/limits.h"
#include "ui/limits.h"
#include "ui/screen/field/captions.h"
#include "ui/screen/field/ground.h"

enum {
    OVERHANG = 256, // pixels of art by which an object out of sight may reach into the window
    SMALLEST_LABELLED = 8, // pixels to a cell
};

// What tf_object_t.user points to, for every object in view.
typedef struct {
    motion_t motion;
    char *said;
    int64_t bubble_end;
    uint64_t sprite;       // its key
    int64_t sprite_set_at; // or NEVER, if it came into view with it
} object_activity_t;

void playfield_free(playfield_t *playfield)
{
    sprite_index_free(&playfield->sprites);
    darkness_free(&playfield->darkness);
    effects_free(&playfield->effects);
    vector_free(&playfield->drawn_objects);
}

void playfield_track(const tf_view_t *view, tf_object_t *object, tf_change_t change, int64_t now,
                     double speed)
{
    object_activity_t *activity = object->user;
    if (change == TF_REMOVED) {
        free(activity->said);
        free(activity);
        return;
    }
    field_point_t cell = {object->x, object->y};
    uint64_t sprite = sprite_key(object->sprite);
    if (change == TF_ADDED) {
        object_activity_t fresh = {motion_at(cell), .sprite = sprite, .sprite_set_at = NEVER};
        object->user = memory_copy(&fresh, sizeof fresh);
        return;
    }
    if (activity->sprite != sprite)
        activity->sprite_set_at = now;
    activity->sprite = sprite;
    if (change == TF_MOVED) {
        double rate = fmax(1, view->game->tick_rate) * speed;
        step_time_t when = {now, object->moved, (int64_t)fmax(1, SECOND / rate)};
        motion_go(&activity->motion, cell,
                  object->step_ticks ? object->step_ticks : view->game->kinds[object->kind]->pace,
                  &when);
    }
}

motion_t *playfield_motion(const tf_object_t *object)
{
    object_activity_t *activity = object->user;
    return &activity->motion;
}

void playfield_say(tf_object_t *object, const char *text, int64_t now)
{
    object_activity_t *activity = object->user;
    size_t size = strnlen(text, LIMIT_TEXT_SIZE);
    free(activity->said);
    activity->said = memory_copy(text, size);
    activity->bubble_end = now + 4 * SECOND + least((int)size, 120) * 50 * MILLISECOND;
}

static field_point_t position_of(const tf_object_t *object, int64_t now)
{
    return motion_position(playfield_motion(object), now);
}

static int side_of(uint32_t cells)
{
    return cells < LIMIT_FIELD_SIDE ? (int)cells : LIMIT_FIELD_SIDE;
}

void playfield_frame(playfield_t *playfield, const tf_view_t *view, rect_t cell, rect_t room,
                     int64_t now)
{
    if (playfield->game != view->revision.game)
        sprite_index_build(&playfield->sprites, view->game);
    playfield->game = view->revision.game;
    playfield->on_map = !rect_is_empty(cell);

    camera_t *camera = &playfield->camera;
    bool watching = view->spectator || view->game->view > LIMIT_VIEW_RADIUS;
    camera_field_t shown = {.columns = side_of(view->layout->width),
                            .rows = side_of(view->layout->height),
                            .cell_width = playfield->on_map ? cell.w : playfield->sprites.cell,
                            .cell_height = playfield->on_map ? cell.h : playfield->sprites.cell,
                            .pixel_art = playfield->on_map || view->game->n_sprites,
                            .spectator = view->spectator,
                            .reach = watching ? LIMIT_VIEW_RADIUS : (int)view->game->view};
    bool arrived = playfield->field != view->place->field;
    if (arrived)
        camera->middle = (field_point_t){(shown.columns - 1) / 2.0, (shown.rows - 1) / 2.0};
    if (shown.cell_height != camera->field.cell_height || (arrived && view->spectator))
        camera->chosen = 0;
    playfield->field = view->place->field;
    camera->field = shown;

    const tf_object_t *player = tf_view_object(view, view->place->player);
    if (player)
        camera->middle = position_of(player, now);
    camera_frame(camera, room);
}

// The key that sorts objects for drawing: by Kind.z, then from the back of the field. Within one
// cell, players are in front of other objects, and the viewer's own is foremost.
static uint64_t order_of(const tf_view_t *view, const tf_object_t *object, field_point_t point)
{
    uint64_t z = (uint32_t)view->game->kinds[object->kind]->z ^ 0x80000000u;
    uint64_t rank = (*object->name != 0) + (object->id == view->place->player);
    return z << 32 | (uint32_t)(point.y * 256) << 2 | rank;
}

static int compare_drawn(const void *first, const void *second)
{
    const drawn_object_t *a = first, *b = second;
    return a->order != b->order ? COMPARE(a->order, b->order) : COMPARE(a->id, b->id);
}

static void list_visible(playfield_t *playfield, canvas_t *canvas, const tf_view_t *view)
{
    const camera_t *camera = &playfield->camera;
    int overhang = camera->field.pixel_art ? OVERHANG / camera->field.cell_height : 0;
    rect_t near = rect_inset(camera_visible(camera), -2 - overhang);
    rect_t field = {0, 0, camera->field.columns, camera->field.rows};
    near = rect_overlap(near, field);
    playfield->drawn_objects.count = 0;
    for (size_t i = 0; i < view->object_count; i++) {
        const tf_object_t *object = view->objects[i];
        if (!rect_contains(near, object->x, object->y))
            continue;
        field_point_t point = position_of(object, canvas->now);
        vector_push(
            &playfield->drawn_objects,
            (drawn_object_t){order_of(view, object, point), object->id, object,
                             .cell = camera_cell(camera, point),
                             .click_through = view->game->kinds[object->kind]->click_through});
    }
    vector_sort(&playfield->drawn_objects, compare_drawn);
}

static void draw_object(playfield_t *playfield, canvas_t *canvas, const tf_view_t *view,
                        drawn_object_t *drawn)
{
    const object_activity_t *activity = drawn->object->user;
    int32_t z = view->game->kinds[drawn->object->kind]->z;
    if (playfield->on_map && z >= 0) {
        double foot = z ? 2 * LIMIT_FIELD_SIDE : position_of(drawn->object, canvas->now).y + 1;
        canvas_add(canvas, (draw_command_t){.type = DRAW_BEHIND, .foot = foot});
    }
    pose_t pose = {view,
                   drawn->object,
                   &activity->motion,
                   &playfield->camera,
                   playfield->on_map,
                   drawn->cell,
                   activity->sprite_set_at != NEVER ? canvas->now - activity->sprite_set_at
                                                    : NEVER};
    drawn->box = appearance_draw(&playfield->sprites, canvas, &pose);
    if (canvas->now < activity->motion.end &&
        !rect_is_empty(rect_overlap(drawn->box, canvas_bounds(canvas))))
        canvas_wake(canvas, canvas->now);
}

// An object out of sight may still light what is in it.
static void draw_darkness(playfield_t *playfield, canvas_t *canvas, const tf_view_t *view)
{
    const camera_t *camera = &playfield->camera;
    if (!darkness_begin(&playfield->darkness, canvas, camera, view))
        return;
    for (size_t i = 0; i < view->object_count; i++) {
        const tf_object_t *object = view->objects[i];
        if (!object->appearance || !(object->appearance->light > 0))
            continue;
        darkness_add_light(&playfield->darkness,
                           camera_cell(camera, position_of(object, canvas->now)),
                           object->appearance);
        if (canvas->now < playfield_motion(object)->end)
            canvas_wake(canvas, canvas->now);
    }
    darkness_draw(&playfield->darkness, canvas);
}

static void draw_bars(playfield_t *playfield, canvas_t *canvas)
{
    vector_each (drawn, &playfield->drawn_objects) {
        const Tf__Appearance *appearance = drawn->object->appearance;
        drawn->with_bar = rect_is_empty(drawn->box) ? drawn->cell : drawn->box;
        if (appearance && appearance->bar && drawn->cell.h >= SMALLEST_LABELLED)
            drawn->with_bar =
                appearance_draw_bar(canvas, appearance->bar, drawn->cell, drawn->with_bar);
    }
}

static void draw_captions(const playfield_t *playfield, canvas_t *canvas, const tf_view_t *view)
{
    caption_t captions[LIMIT_CAPTIONS];
    size_t count = 0;
    vector_each (drawn, &playfield->drawn_objects) {
        const tf_object_t *object = drawn->object;
        const object_activity_t *activity = object->user;
        bool hidden = rect_is_empty(drawn->box), speaking = canvas->now < activity->bubble_end;
        caption_t caption = {.over = drawn->with_bar,
                             .name = hidden ? "" : object->name,
                             .label = drawn->cell.h >= SMALLEST_LABELLED ? object->label : "",
                             .said = speaking ? activity->said : "",
                             .bubble_end = speaking ? activity->bubble_end : 0,
                             .own = object->id == view->place->player};
        if ((*caption.name || *caption.label || *caption.said) && count < LIMIT_CAPTIONS &&
            !rect_is_empty(rect_overlap(caption.over, canvas_bounds(canvas))))
            captions[count++] = caption;
    }
    captions_draw(canvas, captions, count);
}

static void draw_outline(canvas_t *canvas, rect_t cell)
{
    int thick = canvas_pixels(canvas, 2);
    rect_t box = rect_inset(cell, -thick);
    rect_t sides[] = {{box.x, box.y, box.w, thick},
                      {box.x, cell.y + cell.h, box.w, thick},
                      {box.x, box.y, thick, box.h},
                      {cell.x + cell.w, box.y, thick, box.h}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        canvas_fill(canvas, sides[i], 0, COLOR_ACCENT);
}

void playfield_draw(playfield_t *playfield, canvas_t *canvas, const tf_view_t *view,
                    uint64_t selected)
{
    const camera_t *camera = &playfield->camera;
    effects_shake(&playfield->effects, canvas, &playfield->camera);
    rect_t field = camera_area(camera, (rect_t){0, 0, camera->field.columns, camera->field.rows});
    if (playfield->on_map)
        canvas_add(canvas, (draw_command_t){DRAW_BELOW, field, .zoom = camera->zoom});
    else
        ground_draw_plain(canvas, camera, view);
    list_visible(playfield, canvas, view);
    vector_each (drawn, &playfield->drawn_objects)
        draw_object(playfield, canvas, view, drawn);
    if (playfield->on_map)
        canvas_add(canvas, (draw_command_t){.type = DRAW_ABOVE});
    draw_darkness(playfield, canvas, view);
    effects_draw_sprites(&playfield->effects, &playfield->sprites, canvas,
                         (pose_t){view, .camera = camera, .on_map = playfield->on_map});
    ground_draw_fog(canvas, camera, view);
    vector_each (drawn, &playfield->drawn_objects)
        if (selected && drawn->id == selected)
            draw_outline(canvas, drawn->cell);
    draw_bars(playfield, canvas);
    draw_captions(playfield, canvas, view);
    effects_draw_texts_and_flashes(&playfield->effects, canvas, camera, view);
}

uint64_t playfield_pick(const playfield_t *playfield, int x, int y, uint64_t player)
{
    // An object whose own cell is under the pointer wins over a tall one that only reaches into
    // that cell, since the pixels there may be transparent.
    uint64_t best = 0;
    int best_score = 1;
    vector_each (drawn, &playfield->drawn_objects) {
        int score = 2 * rect_contains(drawn->box, x, y) + rect_contains(drawn->cell, x, y);
        if (score >= best_score && !(player && (drawn->id == player || drawn->click_through))) {
            best = drawn->id;
            best_score = score;
        }
    }
    return best;
}
