#include "model/experiment/agents.h"

#include <sys/param.h>

#include "base/compiler.h"

static double score_of(const agent_kind_t *kind, const world_t *world, const tf_object *object)
{
    return kind->reward < 0 ? 0 : world_number(world, object, (unsigned)kind->reward);
}

static int compare_agents(const void *left, const void *right)
{
    const agent_t *a = left, *b = right;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->id, b->id);
}

static void prepare_inputs(agents_t *agents, const experiment_t *experiment)
{
    vector_reserve(&agents->inputs, experiment->agent_kind_count * experiment->shape.actions * 2);
    for (size_t i = 0; i < experiment->agent_kind_count; i++) {
        const agent_kind_t *kind = &experiment->agent_kinds[i];
        for (size_t j = 0; j < experiment->shape.actions * 2; j++) {
            const tf_message *input =
                world_prepare_message("Input", (j % 2 ? kind->releases : kind->presses)[j / 2]);
            vector_push(&agents->inputs, input);
        }
    }
}

tf_inbox agent_inputs(agents_t *agents, const experiment_t *experiment, const agent_t *agent,
                      size_t action)
{
    if (!agents->inputs.count)
        prepare_inputs(agents, experiment);
    size_t kind = (size_t)(agent->kind - experiment->agent_kinds);
    return (tf_inbox){&agents->inputs.items[(kind * experiment->shape.actions + action) * 2],
                      agent->kind->release ? 2 : 1};
}

void agents_enlist(agents_t *agents, const worlds_t *worlds)
{
    const experiment_t *experiment = world_rules(worlds_default(worlds))->experiment;
    objects_t objects = {0};
    agents->list.count = 0;
    vector_each (world, &worlds->list)
        for (size_t i = 0; i < experiment->agent_kind_count; i++) {
            const agent_kind_t *kind = &experiment->agent_kinds[i];
            objects.count = 0;
            world_read_kind(*world, kind->kind, &objects);
            vector_each (object, &objects)
                vector_push(&agents->list, (agent_t){world_describe(*world, *object).id, kind,
                                                     .score = score_of(kind, *world, *object)});
        }
    vector_free(&objects);
    vector_sort(&agents->list, compare_agents);
}

void agents_free(agents_t *agents)
{
    vector_free(&agents->list);
    vector_each (input, &agents->inputs)
        tf_message_release(*input);
    vector_free(&agents->inputs);
    vector_free(&agents->plane.cells);
    vector_free(&agents->plane.walls);
    area_survey_free(&agents->survey);
}

double agent_take_reward(agent_t *agent, const worlds_t *worlds)
{
    if (agent->is_gone)
        return 0;
    const world_t *world = worlds_home(worlds, agent->id);
    const tf_object *object = world_object(world, agent->id);
    agent->is_gone = !object;
    if (!object)
        return agent->kind->removal_reward;
    double before = agent->score;
    agent->score = score_of(agent->kind, world, object);
    return agent->score - before;
}

static inline float observed_value(const observed_t *observed, const world_t *world,
                                   const tf_object *object)
{
    if (observed->property < 0)
        return observed->scale;
    return observed->scale * (float)world_number(world, object, (unsigned)observed->property);
}

// Where the channels of a surveyed area go.
typedef struct {
    const world_t *world;
    const area_survey_t *survey;
    float *cells;
    size_t channels;
} painting_t;

// Moves them from the channels in which one kind sees them, or with NULL from none, to another's.
static void paint_walls(painting_t to, const agent_kind_t *before, const agent_kind_t *kind)
{
    for (size_t i = 0; i < to.channels; i++) {
        bool has_walls = kind->channels[i].kind == NO_KIND;
        if (has_walls != (before && before->channels[i].kind == NO_KIND))
            vector_each (wall, &to.survey->walls)
                to.cells[*wall * to.channels + i] = has_walls;
    }
}

static void paint_objects(painting_t to, const agent_kind_t *kind)
{
    const observed_t *shown = kind->channels;
    vector_each (seen, &to.survey->sightings)
        for (size_t i = 0; i < to.channels; i++)
            if (seen->kind == shown[i].kind)
                to.cells[seen->cell * to.channels + i] +=
                    observed_value(&shown[i], to.world, seen->object);
}

static void erase_objects(painting_t to, const agent_kind_t *kind)
{
    for (size_t i = 0; i < to.channels; i++)
        if (kind->channels[i].kind != NO_KIND)
            vector_each (seen, &to.survey->sightings)
                to.cells[seen->cell * to.channels + i] = 0;
}

// Clears the plane, unless it has that many floats and the survey's walls already.
static void fit_plane(agent_plane_t *plane, size_t size, const area_survey_t *survey)
{
    size_t walls = survey->walls.count, bytes = walls * sizeof *survey->walls.items;
    if (plane->cells.count == size && plane->walls.count == walls &&
        memcmp(plane->walls.items, survey->walls.items, bytes) == 0)
        return;
    plane->cells.count = plane->walls.count = 0;
    vector_reserve(&plane->cells, size);
    vector_reserve(&plane->walls, walls + 1);
    memset(plane->cells.items, 0, size * sizeof *plane->cells.items);
    memcpy(plane->walls.items, survey->walls.items, bytes);
    plane->cells.count = size;
    plane->walls.count = walls;
    plane->kind = NULL;
}

NEVER_INLINE void copy_rows(float *to, const float *from, size_t from_stride, size_t row,
                            size_t count)
{
    for (size_t y = 0; y < count; y++)
        memcpy(&to[y * row], &from[y * from_stride], row * sizeof *to);
}

// These two fill in the windows of those of a group that have not been removed.
static void observe_together(agents_t *agents, const world_t *world, const agent_t *group,
                             size_t count, tf_area all, float *cells)
{
    agent_shape_t shape = world_rules(world)->experiment->shape;
    size_t row = shape.window * shape.channels, plane_row = (size_t)all.width * shape.channels;
    agent_plane_t *plane = &agents->plane;
    world_read_area(world, group->field, all, &agents->survey);
    fit_plane(plane, plane_row * (size_t)all.height, &agents->survey);
    painting_t painting = {world, &agents->survey, plane->cells.items, shape.channels};
    for (const agent_t *agent = group, *end = group + count; agent < end;) {
        const agent_kind_t *kind = agent->kind;
        paint_walls(painting, plane->kind, kind);
        plane->kind = kind;
        paint_objects(painting, kind);
        for (; agent < end && agent->kind == kind; agent++, cells += shape.window * row)
            if (agent->field)
                copy_rows(cells,
                          &painting.cells[(size_t)(agent->window.y - all.y) * plane_row +
                                          (size_t)(agent->window.x - all.x) * shape.channels],
                          plane_row, row, shape.window);
        erase_objects(painting, kind);
    }
}

static void observe_singly(agents_t *agents, const world_t *world, const agent_t *group,
                           size_t count, float *cells)
{
    agent_shape_t shape = world_rules(world)->experiment->shape;
    size_t each = shape.window * shape.window * shape.channels;
    for (const agent_t *agent = group; agent < group + count; agent++, cells += each) {
        if (!agent->field)
            continue;
        world_read_area(world, agent->field, agent->window, &agents->survey);
        memset(cells, 0, each * sizeof *cells);
        painting_t painting = {world, &agents->survey, cells, shape.channels};
        paint_walls(painting, NULL, agent->kind);
        paint_objects(painting, agent->kind);
    }
}

static tf_area area_around_both(tf_area a, tf_area b)
{
    int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (tf_area){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

// Each of a group is in the field of the first or has been removed. Where their windows overlap,
// it is faster to paint all that they see once, and to copy from that.
static void observe_group(agents_t *agents, const world_t *world, const agent_t *group,
                          size_t count, float *cells)
{
    agent_shape_t shape = world_rules(world)->experiment->shape;
    size_t window = shape.window * shape.window, each = window * shape.channels, living = 0;
    tf_area all = group->window;
    for (size_t i = 0; i < count; i++)
        if (group[i].field) {
            all = area_around_both(all, group[i].window);
            living++;
        } else {
            memset(&cells[i * each], 0, each * sizeof *cells);
        }
    if ((size_t)all.width * (size_t)all.height < living * window)
        observe_together(agents, world, group, count, all, cells);
    else
        observe_singly(agents, world, group, count, cells);
}

static size_t group_size(const agent_t *first, const agent_t *end)
{
    const agent_t *next = first + 1;
    while (next < end && (!next->field || next->field == first->field))
        next++;
    return (size_t)(next - first);
}

void agents_observe(agents_t *agents, const worlds_t *worlds, float *cells, float *state)
{
    agent_shape_t shape = world_rules(worlds_default(worlds))->experiment->shape;
    int32_t side = (int32_t)shape.window;
    vector_each (agent, &agents->list) {
        const world_t *world = worlds_home(worlds, agent->id);
        standpoint_t self = world_standpoint(world, agent->id);
        agent->field = self.field;
        agent->window = (tf_area){self.x - side / 2, self.y - side / 2, side, side};
        for (size_t i = 0; i < shape.state; i++)
            *state++ = self.object ? observed_value(&agent->kind->state[i], world, self.object) : 0;
    }
    size_t each = shape.window * shape.window * shape.channels;
    for (size_t i = 0, count; each && i < agents->list.count; i += count) {
        const agent_t *first = &agents->list.items[i];
        count = group_size(first, agents->list.items + agents->list.count);
        observe_group(agents, worlds_home(worlds, first->id), first, count, &cells[i * each]);
    }
}
