// A* for a path with costs or diagonal steps. Costs are whole thousandths, so that sums are exact.
#include "model/world/layout_walls.h"
#include "model/world/turn/path_search.h"

enum { UNIT = 1000, DIAGONAL = 1414, NO_TILE_COST = 1 };

static uint32_t in_thousandths(double cost)
{
    return cost > LIMIT_PATH_COST ? LIMIT_PATH_COST * UNIT
           : cost > 1             ? (uint32_t)(cost * UNIT + 0.5)
                                  : UNIT;
}

void path_note_given(path_search_t *search)
{
    const tf_path_options *options = &search->options;
    map_t *given = &search->memory->given;
    map_clear(given);
    tf_point at;
    for (size_t i = 0; i < options->cost_count; i++)
        if (field_locate(&search->field, options->costs[i].x, options->costs[i].y, &at))
            map_put(given, path_cell(search, at), in_thousandths(options->costs[i].cost));
    for (size_t i = 0; i < options->avoided_count; i++)
        if (field_locate(&search->field, options->avoided[i].x, options->avoided[i].y, &at))
            map_put(given, path_cell(search, at),
                    map_get(given, path_cell(search, at)) | GIVEN_AVOIDED);
}

static uint64_t tile_cost(const path_search_t *search, uint32_t gid)
{
    uint64_t cost = map_get(&search->memory->tile_costs, gid);
    if (cost)
        return cost;
    tf_value value =
        tf_table_get(layout_tile_properties(search->field.layout, gid), search->options.cost);
    cost = value.type == TF_INTEGER ? in_thousandths((double)value.integer)
           : value.type == TF_FLOAT ? in_thousandths(value.number)
                                    : NO_TILE_COST;
    map_put(&search->memory->tile_costs, gid, cost);
    return cost;
}

// As the options give it, or else the uppermost tile that has the property.
static uint64_t cell_cost(const path_search_t *search, uint32_t cell)
{
    uint32_t given = (uint32_t)map_get(&search->memory->given, cell);
    if (given)
        return given;
    const layout_t *layout = search->field.layout;
    for (size_t layer = search->options.cost ? layout->layer_count : 0; layer--;) {
        uint32_t source;
        if (!layer_cell_under(layout, &layout->layers[layer], cell, &source))
            continue;
        uint32_t gid = field_tile(&search->field, (uint32_t)layer, source) & GID_TILE;
        uint64_t cost = gid ? tile_cost(search, gid) : NO_TILE_COST;
        if (cost != NO_TILE_COST)
            return cost;
    }
    return UNIT;
}

static uint64_t least_cost_left(const path_search_t *search, tf_point point)
{
    tf_point offset = field_offset(&search->field, point, search->goal);
    uint64_t across = (uint64_t)abs(offset.x), down = (uint64_t)abs(offset.y);
    uint64_t diagonals = !search->options.diagonal ? 0 : across < down ? across : down;
    return (across + down - 2 * diagonals) * UNIT + diagonals * DIAGONAL;
}

// The four of direction_step, and then the diagonal that follows each.
static tf_point step_of(unsigned direction)
{
    tf_point step = direction_step(direction), next = direction_step(direction + 1);
    return direction < 4 ? step : (tf_point){step.x + next.x, step.y + next.y};
}

// Of two that promise the same, the one that has come further is nearer its end.
static bool comes_first(const path_entry_t *a, const path_entry_t *b)
{
    return a->estimate != b->estimate ? a->estimate < b->estimate : a->cost > b->cost;
}

static void heap_push(path_memory_t *memory, path_entry_t entry)
{
    vector_reserve(&memory->heap, 1);
    path_entry_t *heap = memory->heap.items;
    size_t hole = memory->heap.count++;
    for (; hole && comes_first(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static path_entry_t heap_pop(path_memory_t *memory)
{
    path_entry_t *heap = memory->heap.items, first = heap[0], last = vector_pop(&memory->heap);
    size_t hole = 0;
    for (size_t child; (child = hole * 2 + 1) < memory->heap.count; hole = child) {
        child += child + 1 < memory->heap.count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &last))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}

static bool is_goal(const path_search_t *search, tf_point point)
{
    return point.x == search->goal.x && point.y == search->goal.y;
}

static void add_neighbours(path_search_t *search, const path_entry_t *from,
                           unsigned first_direction)
{
    bool is_open[4];
    for (unsigned tried = 0; tried < (search->options.diagonal ? 8u : 4u); tried++) {
        unsigned direction = (first_direction + tried) % 4 + tried / 4 * 4;
        if (direction >= 4 && !(is_open[direction % 4] && is_open[(direction + 1) % 4]))
            continue; // it would cut a corner
        tf_point to;
        bool is_inside =
            path_step(search, (tf_point){from->node.x, from->node.y}, step_of(direction), &to);
        bool may_cross = is_inside && path_may_cross(search, to);
        if (direction < 4)
            is_open[direction] = may_cross;
        if (!(may_cross || (is_inside && is_goal(search, to))) ||
            map_get(&search->memory->best, path_cell(search, to)))
            continue;
        uint64_t cost = from->cost + cell_cost(search, path_cell(search, to)) *
                                         (direction < 4 ? UNIT : DIAGONAL) / UNIT;
        heap_push(search->memory,
                  (path_entry_t){cost + least_cost_left(search, to),
                                 cost,
                                 {(int16_t)to.x, (int16_t)to.y, (uint8_t)direction}});
    }
}

static tf_point step_back(const path_search_t *search, tf_point at)
{
    tf_point step = step_of((unsigned)map_get(&search->memory->best, path_cell(search, at)) - 1);
    field_locate(&search->field, at.x - step.x, at.y - step.y, &at);
    return at;
}

static tf_route retrace(const path_search_t *search, arena_t *arena)
{
    size_t count = 0;
    for (tf_point at = search->goal; at.x != search->start.x || at.y != search->start.y; count++)
        at = step_back(search, at);
    tf_point *steps = arena_take(arena, count * sizeof *steps), at = search->goal;
    for (size_t i = count; i--; at = step_back(search, at))
        steps[i] = at;
    return (tf_route){steps, count, true};
}

tf_route path_find_cheapest(path_search_t *search, unsigned first_direction, arena_t *arena)
{
    path_memory_t *memory = search->memory;
    memory->heap.count = 0;
    map_clear(&memory->best);
    map_clear(&memory->tile_costs);
    heap_push(memory,
              (path_entry_t){.node = {(int16_t)search->start.x, (int16_t)search->start.y, 0}});
    while (memory->heap.count && search->reached < LIMIT_PATH_CELLS) {
        path_entry_t entry = heap_pop(memory);
        tf_point point = {entry.node.x, entry.node.y};
        if (map_get(&memory->best, path_cell(search, point)))
            continue;
        map_put(&memory->best, path_cell(search, point), entry.node.direction + 1u);
        search->reached++;
        if (is_goal(search, point))
            return retrace(search, arena);
        add_neighbours(search, &entry, first_direction);
    }
    return (tf_route){0};
}
