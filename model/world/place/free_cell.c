#include "model/world/place/free_cell.h"

#include "model/world/store/draw.h"
#include "model/world/store/field.h"

static bool is_free_for(const field_t *field, uint32_t cell, slot_t seeker)
{
    unsigned flags = field->cells[cell];
    return !(flags & CELL_WALL) && (!(flags & CELL_SOLID) || field->solids[cell] == seeker);
}

bool place_is_open(const world_t *world, place_t *place, slot_t seeker, bool solid,
                   problem_t *problem)
{
    const tf_object *holder = object_at(world, place->holder);
    if (!(holder->flags & IS_FIELD) || !holder->field->width)
        return true;
    tf_point point;
    if (!field_need_cell(holder->field, place->x, place->y, &point, problem))
        return false;
    place->x = point.x;
    place->y = point.y;
    uint32_t cell = field_cell(holder->field, point.x, point.y);
    return !solid || is_free_for(holder->field, cell, seeker) ||
           problem_set(problem, "a solid needs a free cell, and %d, %d has %s", point.x, point.y,
                       holder->field->cells[cell] & CELL_WALL ? "a wall" : "a solid");
}

enum {
    LONG_SEARCH = 64, // cells; a shorter one is cheaper to repeat than to remember
    MOST_SEARCHES = 256,
    // What a finder may hold before it starts afresh: twice the eight walks that one spot can need.
    CELLS_PER_OBJECT = 16,
    SPARE_CELLS = 1 << 16,
};

// A breadth-first walk. The order in which it reaches cells depends on walls and not on solids.
struct cell_search {
    field_t *field;
    tf_point origin;
    int32_t radius;
    unsigned barriers, first_direction;

    VECTOR(tf_point) queue;
    size_t next; // all before it in the queue were taken when the walk passed them
    // Only if it is remembered:
    map_t ranks;              // by cell: its index in the queue, from 1
    VECTOR(uint32_t) vacated; // a heap of indices before `next` whose solids have left since
};

static uint32_t cell_of(const cell_search_t *search, size_t index)
{
    return field_cell(search->field, search->queue.items[index].x, search->queue.items[index].y);
}

// A single search flags the cells in its queue, which is faster than a map but cannot last.
static void enqueue(cell_search_t *search, tf_point point)
{
    uint32_t cell = field_cell(search->field, point.x, point.y);
    bool is_remembered = search->ranks.count;
    if (is_remembered ? map_get(&search->ranks, cell) : search->field->cells[cell] & CELL_CLAIMED)
        return;
    vector_push(&search->queue, point);
    if (is_remembered)
        map_put(&search->ranks, cell, search->queue.count);
    else
        search->field->cells[cell] |= CELL_CLAIMED;
}

// Stops with `next` at a free cell, or returns false.
static bool walk_on(cell_search_t *search, slot_t seeker)
{
    const field_t *field = search->field;
    for (; search->next < search->queue.count; search->next++) {
        if (is_free_for(field, cell_of(search, search->next), seeker))
            return true;
        tf_point from = search->queue.items[search->next], to;
        for (unsigned tried = 0; tried < 4; tried++) {
            tf_point step = direction_step(search->first_direction + tried);
            if (!field_locate(field, from.x + step.x, from.y + step.y, &to))
                continue;
            tf_point offset = field_offset(field, search->origin, to);
            if (abs(offset.x) <= search->radius && abs(offset.y) <= search->radius &&
                !(field->cells[field_cell(field, to.x, to.y)] & search->barriers))
                enqueue(search, to);
        }
    }
    return false;
}

static void push_vacated(cell_search_t *search, uint32_t index)
{
    vector_reserve(&search->vacated, 1);
    uint32_t *heap = search->vacated.items;
    size_t hole = search->vacated.count++;
    for (; hole && heap[(hole - 1) / 2] > index; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = index;
}

static void pop_vacated(cell_search_t *search)
{
    uint32_t *heap = search->vacated.items, last = vector_pop(&search->vacated);
    size_t hole = 0;
    for (size_t child; (child = hole * 2 + 1) < search->vacated.count; hole = child) {
        child += child + 1 < search->vacated.count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
}

// The index of the cell that a solid stands on, if the walk has passed it; otherwise `next`.
static size_t index_under(const cell_search_t *search, const tf_object *object)
{
    const field_t *field = search->field;
    if (object->holder != field->slot || !(object->flags & IS_ON_GRID) ||
        !(object->flags & IS_SOLID))
        return search->next;
    uint32_t cell = field_cell(field, object->x, object->y);
    size_t rank = field->cells[cell] & CELL_WALL ? 0 : map_get(&search->ranks, cell);
    return rank && rank <= search->next ? rank - 1 : search->next;
}

// The first free cell is one that was vacated, or the seeker's own, or lies further on.
static bool resume(cell_search_t *search, const world_t *world, slot_t seeker, tf_point *point)
{
    while (search->vacated.count &&
           !is_free_for(search->field, cell_of(search, search->vacated.items[0]), 0))
        pop_vacated(search);
    size_t best = index_under(search, object_at(world, seeker));
    if (search->vacated.count && search->vacated.items[0] < best)
        best = search->vacated.items[0];
    if (best == search->next) {
        if (!walk_on(search, seeker))
            return false;
        best = search->next;
    }
    *point = search->queue.items[best];
    return true;
}

static void remember(cell_finder_t *finder, const cell_search_t *search)
{
    vector_reserve(&finder->searches, 1);
    cell_search_t *kept = memory_copy(search, sizeof *search);
    vector_push(&finder->searches, kept);
    finder->cell_count += kept->queue.count;
    for (size_t i = 0; i < kept->queue.count; i++)
        map_put(&kept->ranks, cell_of(kept, i), i + 1);
}

static bool is_same_walk(const cell_search_t *a, const cell_search_t *b)
{
    return a->field == b->field && a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
           a->radius == b->radius && a->barriers == b->barriers &&
           a->first_direction == b->first_direction;
}

// `search` has not begun. `finder` may be NULL.
static bool find(cell_finder_t *finder, const world_t *world, cell_search_t search, slot_t seeker,
                 tf_point *point)
{
    for (size_t i = 0; finder && i < finder->searches.count; i++) {
        cell_search_t *known = finder->searches.items[i];
        if (is_same_walk(known, &search)) {
            size_t before = known->queue.count;
            bool found = resume(known, world, seeker, point);
            finder->cell_count += known->queue.count - before;
            return found;
        }
    }
    enqueue(&search, search.origin);
    bool found = walk_on(&search, seeker);
    if (found)
        *point = search.queue.items[search.next];
    for (size_t i = 0; i < search.queue.count; i++)
        search.field->cells[cell_of(&search, i)] &= ~CELL_CLAIMED;
    if (finder && search.next >= LONG_SEARCH && finder->searches.count < MOST_SEARCHES)
        remember(finder, &search);
    else
        vector_free(&search.queue);
    return found;
}

bool cell_finder_find(cell_finder_t *finder, world_t *world, field_t *field, slot_t seeker,
                      int32_t radius, tf_point *point)
{
    if (finder && finder->cell_count > SPARE_CELLS + CELLS_PER_OBJECT * world->object_count)
        cell_finder_free(finder);
    unsigned direction = draw(world, DRAW_DIRECTION, object_at(world, seeker)->id) % 4;
    cell_search_t round_walls = {field, *point, radius, CELL_WALL, .first_direction = direction};
    cell_search_t through_walls = {field, *point, radius, 0, .first_direction = direction};
    return find(finder, world, round_walls, seeker, point) ||
           find(finder, world, through_walls, seeker, point);
}

bool place_find_free(world_t *world, field_t *field, slot_t seeker, int32_t radius, tf_point *point)
{
    return cell_finder_find(NULL, world, field, seeker, radius, point);
}

void cell_finder_note_leaving(cell_finder_t *finder, const tf_object *object)
{
    vector_each (search, &finder->searches) {
        size_t index = index_under(*search, object);
        if (index < (*search)->next)
            push_vacated(*search, (uint32_t)index);
    }
}

void cell_finder_free(cell_finder_t *finder)
{
    vector_each (search, &finder->searches) {
        vector_free(&(*search)->queue);
        vector_free(&(*search)->vacated);
        map_free(&(*search)->ranks);
        free(*search);
    }
    vector_free(&finder->searches);
    finder->cell_count = 0;
}
