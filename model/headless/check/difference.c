#include "model/headless/check/difference.h"

#include <inttypes.h>

#include "model/json/dump.h"
#include "model/world/message.h"
#include "model/world/player.h"
#include "model/world/table.h"

enum { EXPECTED, OTHER, SIDES };

typedef struct {
    world_t *worlds[SIDES];
    buffer_t *text;
    tf_id id; // being compared
    const tf_object *objects[SIDES];
} world_pair_t;

static void name_object(const world_pair_t *pair, int side)
{
    tf_about about = world_describe(pair->worlds[side], pair->objects[side]);
    buffer_format(pair->text, "%s %" PRIu64, about.kind, about.id);
    if (about.name)
        buffer_format(pair->text, " (%s)", about.name);
}

// Releases both JSON values, and returns true.
static bool write_down(const world_pair_t *pair, const char *property, json_t *expected,
                       json_t *other)
{
    name_object(pair, EXPECTED);
    buffer_format(pair->text, " has %s = ", property);
    buffer_append_json(pair->text, other);
    buffer_format(pair->text, " and not ");
    buffer_append_json(pair->text, expected);
    return true;
}

static bool values_differ(const world_pair_t *pair, const char *property, tf_value a, tf_value b)
{
    return !value_equal(a, b) && write_down(pair, property, value_to_json(a), value_to_json(b));
}

static bool existence_differs(const world_pair_t *pair)
{
    if (pair->objects[EXPECTED] && pair->objects[OTHER])
        return false;
    name_object(pair, pair->objects[EXPECTED] ? EXPECTED : OTHER);
    buffer_format(pair->text, pair->objects[EXPECTED] ? " is missing" : " should not exist");
    return true;
}

static bool place_differs(const world_pair_t *pair)
{
    tf_about a = world_describe(pair->worlds[EXPECTED], pair->objects[EXPECTED]);
    tf_about b = world_describe(pair->worlds[OTHER], pair->objects[OTHER]);
    return values_differ(pair, "kind", tf_string(a.kind), tf_string(b.kind)) ||
           values_differ(pair, "holder", tf_integer((int64_t)a.holder),
                         tf_integer((int64_t)b.holder)) ||
           values_differ(pair, "x", tf_integer(a.x), tf_integer(b.x)) ||
           values_differ(pair, "y", tf_integer(a.y), tf_integer(b.y)) ||
           values_differ(pair, "solid", tf_boolean(a.solid), tf_boolean(b.solid));
}

static bool property_differs(const world_pair_t *pair, const char *name, unsigned property)
{
    return values_differ(pair, name,
                         world_value(pair->worlds[EXPECTED], pair->objects[EXPECTED], property),
                         world_value(pair->worlds[OTHER], pair->objects[OTHER], property));
}

static bool state_differs(const world_pair_t *pair)
{
    uint32_t index = world_kind_of(pair->worlds[EXPECTED], pair->objects[EXPECTED]);
    if (index == NO_KIND)
        return false;
    const kind_t *kind = &world_rules(pair->worlds[EXPECTED])->kinds[index];
    for (unsigned i = 0; i < kind->property_count; i++)
        if (property_differs(pair, kind->properties[i].name, i))
            return true;
    return property_differs(pair, "sprite", TF_SPRITE) || property_differs(pair, "label", TF_LABEL);
}

static bool object_differs(const world_pair_t *pair)
{
    return existence_differs(pair) || place_differs(pair) || state_differs(pair);
}

// Each gives an object's item of a list, or NULL after the last.
typedef json_t *item_reader_t(world_t *world, tf_id id, size_t index);

static json_t *read_mail(world_t *world, tf_id id, size_t index)
{
    tf_inbox inbox = world_inbox(world, id);
    return index < inbox.count ? message_to_json(inbox.messages[index]) : NULL;
}

static json_t *read_panel(world_t *world, tf_id id, size_t index)
{
    const open_panel_t *open = player_panel(world, id, index);
    return open ? panel_to_json(open) : NULL;
}

static bool list_differs(const world_pair_t *pair, const char *name, item_reader_t *read)
{
    for (size_t i = 0;; i++) {
        json_t *a = read(pair->worlds[EXPECTED], pair->id, i);
        json_t *b = read(pair->worlds[OTHER], pair->id, i);
        if (!a && !b)
            return false;
        if (!json_equal(a, b)) {
            char property[64];
            snprintf(property, sizeof property, "%s[%zu]", name, i + 1);
            return write_down(pair, property, a ? a : json_null(), b ? b : json_null());
        }
        json_decref(a);
        json_decref(b);
    }
}

static bool mail_differs(const world_pair_t *pair)
{
    return list_differs(pair, "inbox", read_mail);
}

static bool panels_differ(const world_pair_t *pair)
{
    return list_differs(pair, "panels", read_panel);
}

typedef struct {
    uint64_t due;
    const tf_message *message;
} pending_mail_t;

typedef VECTOR(pending_mail_t) timetable_t;

static int compare_timers(const void *left, const void *right)
{
    const pending_mail_t *a = left, *b = right;
    return a->due != b->due ? COMPARE(a->due, b->due)
                            : COMPARE(message_hash(a->message), message_hash(b->message));
}

static timetable_t list_timers(const world_t *world, tf_id id)
{
    timetable_t timers = {0};
    for (pending_mail_t timer; (timer.message = world_timer(world, id, timers.count, &timer.due));)
        vector_push(&timers, timer);
    vector_sort(&timers, compare_timers);
    return timers;
}

static json_t *timer_to_json(const timetable_t *timers, size_t index)
{
    if (index >= timers->count)
        return json_null();
    json_t *json = message_to_json(timers->items[index].message);
    json_object_set_new(json, "tick", json_integer((json_int_t)timers->items[index].due));
    return json;
}

static bool timers_differ(const world_pair_t *pair)
{
    timetable_t a = list_timers(pair->worlds[EXPECTED], pair->id);
    timetable_t b = list_timers(pair->worlds[OTHER], pair->id);
    size_t at = 0;
    while (at < a.count && at < b.count && !compare_timers(&a.items[at], &b.items[at]))
        at++;
    bool differ = (at < a.count || at < b.count) &&
                  write_down(pair, "timer", timer_to_json(&a, at), timer_to_json(&b, at));
    vector_free(&a);
    vector_free(&b);
    return differ;
}

static bool cell_differs(const world_pair_t *pair, const layout_t *layout, int32_t x, int32_t y)
{
    const world_t *a = pair->worlds[EXPECTED], *b = pair->worlds[OTHER];
    for (size_t i = 0; i < layout->layer_count; i++) {
        const char *layer = layout->layers[i].name;
        if (values_differ(pair, layer, tf_integer(world_tile(a, pair->id, layer, x, y)),
                          tf_integer(world_tile(b, pair->id, layer, x, y))))
            return true;
    }
    return values_differ(pair, "wall", tf_boolean(world_is_wall(a, pair->id, x, y)),
                         tf_boolean(world_is_wall(b, pair->id, x, y)));
}

static bool grid_differs(const world_pair_t *pair)
{
    const layout_t *layout = world_layout(pair->worlds[EXPECTED], pair->id);
    for (int32_t y = 0; y < layout->height; y++)
        for (int32_t x = 0; x < layout->width; x++)
            if (cell_differs(pair, layout, x, y)) {
                buffer_format(pair->text, " at cell %d, %d", x, y);
                return true;
            }
    return false;
}

static bool any(world_pair_t *pair, void (*list)(const world_t *, ids_t *),
                bool (*differs)(const world_pair_t *))
{
    ids_t ids = {0};
    list(pair->worlds[EXPECTED], &ids);
    list(pair->worlds[OTHER], &ids);
    bool found = false;
    for (size_t i = 0; i < ids.count && !found; i++) {
        pair->id = ids.items[i];
        for (int side = 0; side < SIDES; side++)
            pair->objects[side] = world_object(pair->worlds[side], pair->id);
        found = differs(pair);
    }
    vector_free(&ids);
    return found;
}

bool difference_describe(world_t *expected, world_t *other, buffer_t *text)
{
    world_pair_t pair = {.worlds = {expected, other}, .text = text};
    return any(&pair, world_list_objects, object_differs) ||
           any(&pair, world_list_objects, mail_differs) ||
           any(&pair, world_list_objects, timers_differ) ||
           any(&pair, world_list_players, panels_differ) ||
           any(&pair, world_list_fields, grid_differs);
}
