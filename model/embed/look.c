// The calls of tickfield-sim.h that read a world.
#include "base/text.h"
#include "model/embed/sim.h"
#include "model/experiment/measures.h"
#include "model/game/names.h"
#include "model/json/value.h"
#include "model/picture/png.h"
#include "model/world/ids.h"
#include "model/world/layout_walls.h"

static bool get_status(tf_sim *sim, void *status, problem_t *problem)
{
    static const tf_episode episodes[] = {[EPISODE_RUNNING] = TF_EPISODE_RUNNING,
                                          [EPISODE_ENDED] = TF_EPISODE_ENDED,
                                          [EPISODE_OUT_OF_TIME] = TF_EPISODE_OUT_OF_TIME};
    (void)problem;
    const world_t *world = worlds_default(&sim->worlds);
    *(tf_sim_status *)status =
        (tf_sim_status){world_seed(world), world_now(world), worlds_hash(&sim->worlds),
                        episodes[episode_status(&sim->worlds)]};
    return true;
}

bool tf_sim_get_status(tf_sim *sim, tf_sim_status *status, tf_error *error)
{
    return sim_call(sim, get_status, status, error);
}

static bool take_measures(tf_sim *sim, void *arguments, problem_t *problem)
{
    (void)problem;
    double *value = arguments;
    const rules_t *rules = sim_rules(sim);
    for (uint32_t kind = 0; kind < rules->kind_count; kind++)
        *value++ = (double)worlds_population(&sim->worlds, kind);
    for (size_t i = 0; i < rules->experiment->measure_count; i++)
        *value++ = measure_take_all(&rules->experiment->measures[i], &sim->worlds);
    return true;
}

bool tf_sim_measure(tf_sim *sim, double *values, tf_error *error)
{
    return sim_call(sim, take_measures, values, error);
}

// ---- Columns

typedef struct {
    const char *kind, *name;
    tf_bytes *result;
} look_request_t;

// In ascending order. The arena owns them.
static const tf_id *ids_of_kind(tf_sim *sim, uint32_t kind, size_t count)
{
    tf_id *ids = arena_new(&sim->arena, count, sizeof *ids);
    objects_t objects = {0};
    size_t at = 0;
    bool is_sorted = true;
    vector_each (world, &sim->worlds.list) {
        objects.count = 0;
        world_read_kind(*world, kind, &objects);
        for (size_t i = 0; i < objects.count; i++, at++) {
            ids[at] = world_describe(*world, objects.items[i]).id;
            is_sorted &= !at || ids[at - 1] < ids[at];
        }
    }
    vector_free(&objects);
    if (!is_sorted)
        ids_sort(&(ids_t){ids, count, count}, 0);
    return ids;
}

static tf_value table_as_text(tf_sim *sim, tf_value table)
{
    buffer_t json = {0};
    buffer_append_json(&json, value_to_json(table));
    tf_value text = tf_string(arena_text(&sim->arena, (const char *)json.items));
    vector_free(&json);
    return text;
}

static bool read_column(tf_sim *sim, void *arguments, problem_t *problem)
{
    static const char *const places[] = {"id", "field", "holder", "x", "y"};
    const look_request_t *request = arguments;
    const rules_t *rules = sim_rules(sim);
    int kind =
        names_require(NAMES(rules->kinds, rules->kind_count), "kind", request->kind, problem);
    if (kind < 0)
        return false;
    int place = names_find(NAMES(places, COUNT_OF(places)), request->name);
    int property = kind_find_property(&rules->kinds[kind], request->name);
    if (place < 0 && property < 0)
        return names_refuse(NAMES(rules->kinds[kind].properties, rules->kinds[kind].property_count),
                            "state", request->name, problem);

    size_t count = worlds_population(&sim->worlds, (uint32_t)kind);
    const tf_id *ids = ids_of_kind(sim, (uint32_t)kind, count);
    for (size_t i = 0; i < count; i++) {
        const world_t *world = worlds_home(&sim->worlds, ids[i]);
        const tf_object *object = world_object(world, ids[i]);
        tf_value value;
        if (place < 0) {
            value = world_value(world, object, (unsigned)property);
            value = value.type == TF_TABLE ? table_as_text(sim, value) : value;
        } else {
            tf_about at = world_describe(world, object);
            value = tf_integer((int64_t[]){(int64_t)at.id, (int64_t)at.field, (int64_t)at.holder,
                                           at.x, at.y}[place]);
        }
        buffer_append(&sim->result, &value, sizeof value);
    }
    return sim_hand_out(sim, request->result);
}

bool tf_sim_column(tf_sim *sim, const char *kind, const char *name, tf_bytes *values,
                   tf_error *error)
{
    return sim_call(sim, read_column, &(look_request_t){kind, name, values}, error);
}

// ---- Fields

typedef struct {
    const char *field;
    tf_id *result;
} field_request_t;

static bool find_field(tf_sim *sim, void *arguments, problem_t *problem)
{
    (void)problem;
    const field_request_t *request = arguments;
    *request->result = world_find_field(worlds_default(&sim->worlds), request->field);
    return true;
}

bool tf_sim_find_field(tf_sim *sim, const char *field, tf_id *id, tf_error *error)
{
    return sim_call(sim, find_field, &(field_request_t){field, id}, error);
}

static bool read_map_walls(tf_sim *sim, void *arguments, problem_t *problem)
{
    const look_request_t *request = arguments;
    const rules_t *rules = sim_rules(sim);
    int index =
        names_require(NAMES(rules->layouts, rules->layout_count), "field", request->name, problem);
    if (index < 0)
        return false;
    const layout_t *layout = &rules->layouts[index];
    size_t area = (size_t)layout->width * (size_t)layout->height;
    uint8_t *walls = arena_new(&sim->arena, area, 1);
    layout_find_walls(layout, walls);
    *request->result = (tf_bytes){walls, area};
    return true;
}

bool tf_sim_map_walls(tf_sim *sim, const char *field, tf_bytes *walls, tf_error *error)
{
    return sim_call(sim, read_map_walls, &(look_request_t){NULL, field, walls}, error);
}

typedef struct {
    const char *field;
    bool as_png;
    tf_sim_picture *result;
} draw_request_t;

static bool draw(tf_sim *sim, void *arguments, problem_t *problem)
{
    const draw_request_t *request = arguments;
    const char *name = request->field ? request->field : "";
    if (!sim->picture || strcmp(sim->pictured_field, name) != 0) {
        picture_destroy(&sim->picture);
        free(sim->pictured_field);
        sim->pictured_field = NULL; // text_copy does not return if memory runs out
        sim->pictured_field = text_copy(name);
        sim->picture = picture_new(sim->edition->game, request->field, problem);
    }
    const bitmap_t *frame = sim->picture ? picture_draw(sim->picture, &sim->worlds, problem) : NULL;
    if (!frame)
        return false;
    size_t size = (size_t)frame->width * (size_t)frame->height * sizeof *frame->pixels;
    *request->result = (tf_sim_picture){frame->width, frame->height, {frame->pixels, size}, {0}};
    if (request->as_png) {
        png_writer_t writer = {0};
        png_add_frame(&writer, frame);
        png_finish(&writer, &sim->result);
    }
    return sim_hand_out(sim, &request->result->png);
}

bool tf_sim_draw(tf_sim *sim, const char *field, bool as_png, tf_sim_picture *picture,
                 tf_error *error)
{
    return sim_call(sim, draw, &(draw_request_t){field, as_png, picture}, error);
}
