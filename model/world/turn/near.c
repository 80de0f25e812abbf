// The calls of tickfield.h that list objects, in Gather.
#include "model/world/store/draw.h"
#include "model/world/store/field.h"
#include "model/world/turn/current.h"

enum {
    CELLS_PER_WORK = 8, // looking at a cell's flags is far cheaper than at an object
    SHORT_LIST = 32,
    CELL_OCCUPIED = CELL_SOLID | CELL_LOOSE,
};

typedef struct {
    __uint128_t key;
    const tf_object *object;
} ranked_object_t;

static int compare_ranked(const void *left, const void *right)
{
    return COMPARE(((const ranked_object_t *)left)->key, ((const ranked_object_t *)right)->key);
}

// The square of its distance, and then a draw; or only its id. No two objects have the same.
ALWAYS_INLINE __uint128_t sort_key(const turn_t *turn, const tf_object *object, bool by_id,
                                   uint64_t drawn)
{
    if (by_id)
        return object->id;
    tf_point offset = field_offset(turn->field, (tf_point){turn->self.x, turn->self.y},
                                   (tf_point){object->x, object->y});
    uint32_t distance = (uint32_t)(offset.x * offset.x + offset.y * offset.y);
    return (__uint128_t)distance << 64 | mix_in(drawn, object->id);
}

// The keys are random, so a sort that branches on them mostly guesses wrong. Counting the smaller
// keys for each does not branch.
static void sort_short(const turn_t *turn, bool by_id, uint64_t drawn, const tf_object **sorted)
{
    __uint128_t keys[SHORT_LIST];
    size_t count = turn->found.count;
    for (size_t i = 0; i < count; i++)
        keys[i] = sort_key(turn, turn->found.items[i], by_id, drawn);
    for (size_t i = 0; i < count; i++) {
        size_t smaller = 0;
        for (size_t j = 0; j < count; j++)
            smaller += keys[j] < keys[i];
        sorted[smaller] = turn->found.items[i];
    }
}

static void sort_long(turn_t *turn, bool by_id, uint64_t drawn, const tf_object **sorted)
{
    size_t count = turn->found.count;
    ranked_object_t *ranked = arena_take(turn_scratch(turn), count * sizeof *ranked);
    for (size_t i = 0; i < count; i++)
        ranked[i] = (ranked_object_t){sort_key(turn, turn->found.items[i], by_id, drawn),
                                      turn->found.items[i]};
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++)
        sorted[i] = ranked[i].object;
}

NEVER_INLINE void sort_found(turn_t *turn, bool by_id, const tf_object **sorted)
{
    uint64_t drawn = draw(turn->world, DRAW_QUERY, turn->self.id);
    if (turn->found.count <= SHORT_LIST)
        sort_short(turn, by_id, drawn, sorted);
    else
        sort_long(turn, by_id, drawn, sorted);
}

// Empties turn_t.found, whose order follows the layout of memory, into a list in a defined order.
ALWAYS_INLINE tf_objects hand_out(turn_t *turn, bool by_id)
{
    size_t count = turn->found.count;
    if (!count)
        return (tf_objects){0};
    turn_charge(turn, count);
    const tf_object **sorted = arena_take(turn_scratch(turn), count * sizeof(tf_object *));
    if (count == 1)
        sorted[0] = turn->found.items[0];
    else
        sort_found(turn, by_id, sorted);
    turn->found.count = 0;
    return (tf_objects){sorted, count};
}

tf_objects tf_at(const tf_world *world, int32_t x, int32_t y)
{
    turn_t *turn = reading(world);
    tf_point point;
    if (!turn || !field_locate(turn->field, x, y, &point))
        return (tf_objects){0};
    field_read_objects(turn->world, turn->field, field_cell(turn->field, point.x, point.y),
                       &turn->found);
    return hand_out(turn, false);
}

tf_objects tf_contents(const tf_world *world, tf_id holder)
{
    turn_t *turn = reading(world);
    const tf_object *object = tf_view(world, holder);
    if (!object)
        return (tf_objects){0};
    if (object->flags & IS_FIELD)
        turn_charge(turn, turn->field->area / CELLS_PER_WORK);
    holder_read_contents(turn->world, slot_of(turn->world, object), &turn->found);
    return hand_out(turn, true);
}

typedef struct {
    int32_t first, count; // going round the edge, in a field that wraps
} wrapped_span_t;

ALWAYS_INLINE wrapped_span_t range_around(int32_t centre, int32_t radius, int32_t side, bool wrap)
{
    radius = radius < side ? radius : side;
    int32_t first = centre - radius;
    if (wrap && 2 * radius + 1 >= side)
        return (wrapped_span_t){0, side};
    if (wrap)
        return (wrapped_span_t){first < 0 ? first + side : first, 2 * radius + 1};
    first = first < 0 ? 0 : first;
    return (wrapped_span_t){first, (centre + radius < side ? centre + radius + 1 : side) - first};
}

// Passes over empty cells eight at a time.
ALWAYS_INLINE void find_in_row(turn_t *turn, uint32_t cell, uint32_t end)
{
    const field_t *field = turn->field;
    while (cell < end) {
        uint64_t eight = CELL_OCCUPIED;
        uint32_t stop = end;
        if (end - cell >= sizeof eight) {
            memcpy(&eight, &field->cells[cell], sizeof eight);
            stop = cell + sizeof eight;
        }
        for (; eight & CELL_OCCUPIED * UINT64_C(0x0101010101010101) && cell < stop; cell++)
            field_read_objects(turn->world, field, cell, &turn->found);
        cell = stop;
    }
}

static void find_by_cells(turn_t *turn, wrapped_span_t across, wrapped_span_t down)
{
    int32_t width = turn->field->width, height = turn->field->height;
    int32_t past_edge = across.first + across.count - width;
    int32_t before_edge = past_edge > 0 ? across.count - past_edge : across.count;
    for (int32_t i = 0, y = down.first; i < down.count; i++, y = y + 1 < height ? y + 1 : 0) {
        uint32_t row = field_cell(turn->field, 0, y), first = row + (uint32_t)across.first;
        find_in_row(turn, first, first + (uint32_t)before_edge);
        if (past_edge > 0)
            find_in_row(turn, row, row + (uint32_t)past_edge);
    }
}

static void find_among(turn_t *turn, const slots_t *slots, int32_t radius)
{
    vector_each (slot, slots) {
        const tf_object *object = object_at(turn->world, *slot);
        tf_point offset = field_offset(turn->field, (tf_point){turn->self.x, turn->self.y},
                                       (tf_point){object->x, object->y});
        if (abs(offset.x) <= radius && abs(offset.y) <= radius)
            vector_push(&turn->found, object);
    }
}

// Looks at the kind's objects in this field, unless that is no less work than `cell_work`.
static bool find_by_kind(turn_t *turn, uint32_t kind, int32_t radius, size_t cell_work)
{
    population_t *population = &turn->world->populations[kind];
    const slots_t *here = population_on_grid(turn->world, population, turn->field->slot);
    // Tickfield 0.1 paid for those of every field, and a budget decides how its turns ended.
    size_t work = turn->world->rules->version == RULES_0_1 ? population->rows.count : here->count;
    if (work >= cell_work)
        return false;
    turn_charge(turn, work);
    find_among(turn, here, radius);
    return true;
}

// Fills turn_t.found. `kind` may be NO_KIND, for all.
static void find_near(turn_t *turn, int32_t radius, uint32_t kind)
{
    const field_t *field = turn->field;
    if (radius < 0)
        turn_fail(turn, "a radius cannot be negative");
    if (turn->failed || !field->width)
        return;
    wrapped_span_t across = range_around(turn->self.x, radius, field->width, field->wrap);
    wrapped_span_t down = range_around(turn->self.y, radius, field->height, field->wrap);
    size_t cell_work = (size_t)across.count * (size_t)down.count / CELLS_PER_WORK;
    if (kind == NO_KIND || !find_by_kind(turn, kind, radius, cell_work)) {
        turn_charge(turn, cell_work);
        find_by_cells(turn, across, down);
    }
    turn_charge(turn, turn->found.count);

    size_t kept = 0;
    vector_each (object, &turn->found) {
        const tf_object *found = turn->found.items[kept] = *object;
        kept += (found != turn->object) & (kind == NO_KIND || found->kind == kind);
    }
    turn->found.count = kept;
}

static tf_objects list_near(turn_t *turn, int32_t radius, uint32_t kind)
{
    if (reading(&turn->reader))
        find_near(turn, radius, kind);
    return hand_out(turn, false);
}

static size_t count_near(turn_t *turn, int32_t radius, uint32_t kind)
{
    if (reading(&turn->reader))
        find_near(turn, radius, kind);
    size_t count = turn->found.count;
    turn->found.count = 0;
    return count;
}

// An unknown name voids the turn.
static uint32_t kind_named(turn_t *turn, const char *name)
{
    int kind = name ? rules_find_kind(turn->world->rules, name) : -1;
    if (name && kind < 0)
        turn_fail(turn, "there is no kind '%s'", name);
    return kind < 0 ? NO_KIND : (uint32_t)kind;
}

tf_objects tf_near(const tf_world *world, int32_t radius, const char *kind)
{
    turn_t *turn = reading(world);
    return turn ? list_near(turn, radius, kind_named(turn, kind)) : (tf_objects){0};
}

size_t tf_count(const tf_world *world, int32_t radius, const char *kind)
{
    turn_t *turn = reading(world);
    return turn ? count_near(turn, radius, kind_named(turn, kind)) : 0;
}
