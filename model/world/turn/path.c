// tf_path: an A* search across the field, in Gather. Which of several shortest paths it finds is
// part of how old journals replay.
#include "model/world/store/draw.h"
#include "model/world/turn/current.h"

enum {
    STACKS = 3, // a step raises the estimate of the whole way by 0, 1 or 2, so they make the queue
    WORK_PER_CELL = 4,
    WORK_PER_COSTED_CELL = 8,
    FLOOD_AFTER = 32, // cells reached; most searches are over by then
};

// A cell's byte in path_memory_t.notes: the direction by which it was reached, from 1, and a flag.
enum { NOTE_DIRECTION = 7, NOTE_FLOODED = 8 };

ALWAYS_INLINE int32_t distance_left(const path_search_t *search, tf_point point)
{
    tf_point offset = field_offset(&search->field, point, search->goal);
    return abs(offset.x) + abs(offset.y);
}

ALWAYS_INLINE void note(path_search_t *search, uint32_t cell, unsigned bits)
{
    vector_push(&search->memory->noted, cell);
    search->notes[cell] |= (uint8_t)bits;
}

static void add_neighbours(path_search_t *search, tf_point from, unsigned stack,
                           unsigned first_direction)
{
    int32_t before = distance_left(search, from);
    for (unsigned tried = 0; tried < 4; tried++) {
        unsigned direction = (first_direction + tried) % 4;
        tf_point to;
        if (!path_step(search, from, direction_step(direction), &to) ||
            search->notes[path_cell(search, to)] & NOTE_DIRECTION)
            continue;
        int32_t after = distance_left(search, to);
        if (after && !path_may_cross(search, to))
            continue;
        unsigned later = stack + (unsigned)(1 + after - before);
        vector_push(&search->memory->stacks[later < STACKS ? later : later - STACKS],
                    (path_node_t){(int16_t)to.x, (int16_t)to.y, (uint8_t)direction});
        search->waiting++;
    }
}

static void flood_to(path_search_t *search, tf_point point)
{
    note(search, path_cell(search, point), NOTE_FLOODED);
    vector_push(&search->memory->flood, (path_node_t){(int16_t)point.x, (int16_t)point.y, 0});
}

// A goal that is walled in would have the search reach every other cell before it gave up. So a
// flood spreads from the goal meanwhile, until the two meet. False if it has nowhere left to go.
static bool flood_step(path_search_t *search)
{
    if (search->flooded == SIZE_MAX)
        return true;
    if (!search->flooded)
        flood_to(search, search->goal);
    if (search->flooded == search->memory->flood.count)
        return false;
    path_node_t node = search->memory->flood.items[search->flooded++];
    for (unsigned direction = 0; direction < 4; direction++) {
        tf_point step = direction_step(direction), to;
        if (!field_locate(&search->field, node.x + step.x, node.y + step.y, &to))
            continue;
        uint32_t cell = path_cell(search, to);
        if (search->notes[cell] & NOTE_DIRECTION)
            search->flooded = SIZE_MAX;
        else if (!search->notes[cell] && !(search->field.cells[cell] & (CELL_WALL | CELL_SOLID)))
            flood_to(search, to);
    }
    return true;
}

static bool reach_goal(path_search_t *search, unsigned first_direction)
{
    path_memory_t *memory = search->memory;
    vector_push(&memory->stacks[0],
                (path_node_t){(int16_t)search->start.x, (int16_t)search->start.y, 0});
    search->waiting = 1;
    for (unsigned stack = 0; search->waiting && search->reached < LIMIT_PATH_CELLS;) {
        if (!memory->stacks[stack].count) {
            stack = (stack + 1) % STACKS;
            continue;
        }
        path_node_t node = vector_pop(&memory->stacks[stack]);
        tf_point point = {node.x, node.y};
        search->waiting--;
        if (search->notes[path_cell(search, point)] & NOTE_DIRECTION)
            continue;
        note(search, path_cell(search, point), node.direction + 1u);
        search->reached++;
        if (point.x == search->goal.x && point.y == search->goal.y)
            return true;
        add_neighbours(search, point, stack, first_direction);
        // Tickfield 0.1 paid for the whole search, and a budget decides how its turns ended.
        if (search->reached >= FLOOD_AFTER && search->reached % 2 &&
            search->world->rules->version != RULES_0_1 && !flood_step(search))
            return search->has_avoided = false;
    }
    return false;
}

// Walks back from the goal. Returns the number of steps, and writes them before `end` if given.
static size_t retrace(const path_search_t *search, tf_point *end)
{
    tf_point start = search->start;
    size_t count = 0;
    for (tf_point at = search->goal; at.x != start.x || at.y != start.y; count++) {
        if (end)
            *--end = at;
        tf_point step =
            direction_step((search->notes[path_cell(search, at)] & NOTE_DIRECTION) - 1u);
        field_locate(&search->field, at.x - step.x, at.y - step.y, &at);
    }
    return count;
}

static tf_route find_route(turn_t *turn, path_search_t *search, unsigned direction)
{
    search->reached = search->flooded = 0;
    tf_route route = {.found = reach_goal(search, direction)};
    route.count = route.found ? retrace(search, NULL) : 0;
    tf_point *steps = arena_take(turn_scratch(turn), route.count * sizeof *steps);
    if (route.found)
        retrace(search, steps + route.count);
    route.steps = steps;
    turn_charge(turn, search->reached * WORK_PER_CELL);

    path_memory_t *memory = search->memory;
    vector_each (cell, &memory->noted)
        search->notes[*cell] = 0;
    memory->noted.count = memory->flood.count = 0;
    for (int i = 0; i < STACKS; i++)
        memory->stacks[i].count = 0;
    return route;
}

static uint8_t *notes_for(path_memory_t *memory, const field_t *field)
{
    if (memory->notes.capacity < field->area) {
        vector_free(&memory->notes);
        memory->notes.items = memory_new(field->area, 1); // pages that no path crosses stay unused
        memory->notes.capacity = field->area;
    }
    return memory->notes.items;
}

tf_route tf_path_with(const tf_world *world, int32_t x, int32_t y, const tf_path_options *options)
{
    turn_t *turn = reading(world);
    if (!turn || world_is_interrupted(turn->world) || field_flags(turn->field, x, y) & CELL_WALL)
        return (tf_route){0};
    path_search_t search = {.world = turn->world,
                            .field = *turn->field,
                            .memory = &turn->path,
                            .notes = notes_for(&turn->path, turn->field),
                            .start = {turn->self.x, turn->self.y},
                            .options = *options};
    search.options.avoid &= turn->field->sensor_count > 0;
    field_locate(turn->field, x, y, &search.goal);
    path_note_given(&search);
    turn_charge(turn, options->cost_count + options->avoided_count);
    unsigned direction = (unsigned)draw(turn->world, DRAW_DIRECTION, turn->self.id);
    tf_route route = find_route(turn, &search, direction);
    if (!route.found && search.has_avoided) {
        search.options.avoid = false;
        search.options.avoided_count = 0;
        route = find_route(turn, &search, direction);
    }
    // Neither costs nor diagonals change what can be reached, and the plain search learns that
    // faster.
    if (route.count && (options->diagonal || options->cost || options->cost_count)) {
        search.reached = 0;
        tf_route cheapest = path_find_cheapest(&search, direction, turn_scratch(turn));
        turn_charge(turn, search.reached * WORK_PER_COSTED_CELL);
        route = cheapest.found ? cheapest : route;
    }
    return route;
}

tf_route tf_path(const tf_world *world, int32_t x, int32_t y)
{
    return tf_path_with(world, x, y, &(tf_path_options){0});
}
