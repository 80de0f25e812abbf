#include "model/world/shown.h"

#include "base/mix.h"
#include "base/text.h"
#include "model/world/display/table.h"
#include "model/world/layout_walls.h"
#include "model/world/players/scene.h"
#include "model/world/secrets.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/value.h"
#include "schema/codec.h"
#include "schema/limits.h"

// ---- State that is shown

// A field with no kind has none.
static const kind_look_t *look_of(const world_t *world, const tf_object *object)
{
    static const kind_look_t none = {0};
    return object->kind < world->rules->kind_count ? &world->rules->kinds[object->kind].look
                                                   : &none;
}

tf_value shown_value(const world_t *world, const tf_object *object, tf_value seen,
                     unsigned property)
{
    tf_entry entry;
    // A reload may have changed the kind since tf_see checked the table.
    for (size_t cursor = 0; seen.type && tf_table_next(seen, &cursor, &entry);) {
        const kind_t *kind = &world->rules->kinds[object->kind];
        if (entry.key.type == TF_STRING &&
            kind_find_property(kind, entry.key.string) == (int)property &&
            kind_accepts_value(kind, property, &entry.value, &(problem_t){0}))
            return entry.value;
    }
    return world_value(world, object, property);
}

// Nil if the kind has no state for it.
static tf_value value_for(const world_t *world, const tf_object *object, tf_value seen,
                          look_part_t part)
{
    unsigned number = look_of(world, object)->state[part];
    return number ? shown_value(world, object, seen, number - 1) : tf_nil();
}

static double number_or(tf_value value, double absent)
{
    return value.type == TF_FLOAT     ? value.number
           : value.type == TF_INTEGER ? (double)value.integer
                                      : absent;
}

// NaN gives 0.
static float within(double number, double most)
{
    return (float)(number > most ? most : number > 0 ? number : 0);
}

// A map, an admin or a migration can write what a turn could not.
static bool is_showable(tf_value text)
{
    return text.type == TF_STRING && text.size && text.size <= LIMIT_TEXT_SIZE &&
           text_is_valid(text.string, text.size);
}

// ---- Objects

static Tf__Bar *bar_of(const world_t *world, const tf_object *object, tf_value seen, arena_t *arena)
{
    const kind_look_t *look = look_of(world, object);
    double most = number_or(value_for(world, object, seen, LOOK_BAR_MAX), look->bar_max);
    if (!look->state[LOOK_BAR_VALUE] || !(most > 0))
        return NULL;
    float fill = within(number_or(value_for(world, object, seen, LOOK_BAR_VALUE), 0) / most, 1);
    if (fill == 1 && look->hides_full_bar)
        return NULL;
    Tf__Bar *bar = codec_new(&tf__bar__descriptor, arena);
    bar->fill = fill;
    bar->color = look->bar_color;
    return bar;
}

static void list_wears(tf_value list, Tf__Appearance *appearance, arena_t *arena)
{
    if (!list.size)
        return;
    appearance->wears = arena_take(arena, LIMIT_WEARS * sizeof *appearance->wears);
    tf_entry entry;
    for (size_t cursor = 0;
         appearance->n_wears < LIMIT_WEARS && tf_table_next(list, &cursor, &entry);)
        if (is_showable(entry.value))
            appearance->wears[appearance->n_wears++] = (char *)entry.value.string;
}

Tf__Appearance *shown_appearance(const world_t *world, const tf_object *object, tf_value seen,
                                 arena_t *arena)
{
    const kind_look_t *look = look_of(world, object);
    if (!look->drawn_state)
        return NULL;
    Tf__Appearance *shown = codec_new(&tf__appearance__descriptor, arena);
    list_wears(value_for(world, object, seen, LOOK_WEARS), shown, arena);
    tf_value tint = value_for(world, object, seen, LOOK_TINT),
             flip = value_for(world, object, seen, LOOK_FLIP);
    if (tint.size)
        display_color(tint, &shown->tint, &(problem_t){0});
    shown->flip = flip.type == TF_BOOLEAN && flip.boolean;
    shown->transparency = 1 - within(number_or(value_for(world, object, seen, LOOK_OPACITY), 1), 1);
    shown->light = within(number_or(value_for(world, object, seen, LOOK_LIGHT), 0), LIMIT_LIGHT);
    shown->light_color = shown->light > 0 ? look->light_color : 0;
    shown->bar = bar_of(world, object, seen, arena);
    return tf__appearance__get_packed_size(shown) ? shown : NULL;
}

// ---- Scenes

static const player_t *record_of(const world_t *world, const tf_object *player)
{
    return player ? record_at(world, slot_of(world, player)) : NULL;
}

bool shown_camera(const world_t *world, const tf_object *player, tf_point *cell)
{
    const player_t *record = record_of(world, player);
    if (!record || !record->scene.size)
        return false;
    const field_t *field = object_field(world, player);
    tf_value set_in = tf_table_get(record->scene, SCENE_CAMERA_FIELD);
    if (!field->width || !value_equal(set_in, tf_integer((int64_t)field->id)))
        return false;
    tf_value camera = tf_table_get(record->scene, "camera");
    *cell = (tf_point){(int32_t)within(number_or(tf_table_get(camera, "x"), 0), field->width - 1),
                       (int32_t)within(number_or(tf_table_get(camera, "y"), 0), field->height - 1)};
    return true;
}

static char *track_or(tf_value state, const char *usual)
{
    return (char *)(is_showable(state) ? state.string : usual ? usual : "");
}

Tf__Scene *shown_scene(const world_t *world, tf_id field, const tf_object *player, arena_t *arena)
{
    const tf_object *object = world_object(world, field);
    const layout_t *layout = object->field->layout;
    Tf__Scene *scene = codec_new(&tf__scene__descriptor, arena);
    scene->music = track_or(value_for(world, object, tf_nil(), LOOK_MUSIC), layout->music);
    scene->ambience = track_or(value_for(world, object, tf_nil(), LOOK_AMBIENCE), layout->ambience);
    scene->darkness =
        within(number_or(value_for(world, object, tf_nil(), LOOK_DARKNESS), layout->darkness), 1);

    const player_t *record = record_of(world, player);
    if (record && record->scene.size)
        display_read_stored(record->scene, &scene->base, arena);
    tf_point cell;
    if (scene->camera && shown_camera(world, player, &cell)) {
        scene->camera->x = cell.x;
        scene->camera->y = cell.y;
    } else {
        scene->camera = NULL;
    }
    if (strcmp(scene->music, "none") == 0)
        scene->music = (char *)"";
    if (strcmp(scene->ambience, "none") == 0)
        scene->ambience = (char *)"";
    return scene;
}

uint64_t shown_scene_key(const world_t *world, tf_id field, const tf_object *player)
{
    const player_t *record = record_of(world, player);
    const tf_object *object = world_object(world, field);
    uint64_t key = record ? record->scene_hash : 0;
    for (look_part_t part = LOOK_DARKNESS; part <= LOOK_AMBIENCE; part++)
        if (look_of(world, object)->state[part])
            key = mix_in(key, value_hash(value_for(world, object, tf_nil(), part)));
    return key;
}

static bool seems_wall(const world_t *world, const onlooker_t *onlooker, const field_t *grid,
                       tf_point point)
{
    if (!field_locate(grid, point.x, point.y, &point))
        return true;
    uint32_t cell = field_cell(grid, point.x, point.y);
    return secrets_in_sight(world, onlooker, (location_t){grid->id, point.x, point.y})
               ? grid->cells[cell] & CELL_WALL
               : layout_has_wall(grid->layout, cell);
}

uint64_t shown_walls(const world_t *world, const tf_object *player, tf_point corner)
{
    onlooker_t onlooker = secrets_onlooker(world, player);
    const field_t *grid = world_object(world, onlooker.eye.field)->field;
    uint64_t walls = 0;
    for (int bit = 0; bit < 64; bit++)
        if (seems_wall(world, &onlooker, grid, (tf_point){corner.x + bit % 8, corner.y + bit / 8}))
            walls |= UINT64_C(1) << bit;
    return walls;
}

// ---- Events and panels

static void *read_stored(const ProtobufCMessageDescriptor *type, tf_value table, arena_t *arena)
{
    ProtobufCMessage *message = codec_new(type, arena);
    display_read_stored(table, message, arena);
    return message;
}

Tf__Effect *shown_effect(const event_t *event, arena_t *arena)
{
    Tf__Effect *effect = read_stored(&tf__effect__descriptor, event->table, arena);
    effect->field = event->location.field;
    effect->x = event->location.x;
    effect->y = event->location.y;
    return effect;
}

Tf__Notice *shown_notice(const event_t *event, arena_t *arena)
{
    return read_stored(&tf__notice__descriptor, event->table, arena);
}

Tf__PanelDetail *shown_panel_detail(const open_panel_t *panel, arena_t *arena)
{
    if (!panel->detail.size)
        return NULL;
    Tf__PanelDetail *detail = read_stored(&tf__panel_detail__descriptor, panel->detail, arena);
    if (detail->n_choices != panel->panel.choice_count) // in a damaged save
        detail->n_choices = 0;
    return detail;
}
