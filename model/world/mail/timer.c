// A binary heap: a tick in which nothing is due costs one comparison.
#include "model/world/mail/timer.h"

#include <assert.h>

#include "model/world/mail/letter.h"
#include "model/world/store/hash.h"
#include "model/world/value.h"

static bool is_earlier(const timer_entry_t *a, const timer_entry_t *b)
{
    return ((__uint128_t)a->due << 64 | a->serial) < ((__uint128_t)b->due << 64 | b->serial);
}

static void put(timers_t *timers, size_t index, timer_entry_t entry)
{
    timers->heap.items[index] = entry;
    entry.timer->index = (uint32_t)index;
}

// Puts an entry where it belongs, starting from a hole in the heap.
static void sift(timers_t *timers, size_t hole, timer_entry_t entry)
{
    const timer_entry_t *heap = timers->heap.items;
    for (; hole && is_earlier(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        put(timers, hole, heap[(hole - 1) / 2]);
    for (size_t child; (child = hole * 2 + 1) < timers->heap.count; hole = child) {
        child += child + 1 < timers->heap.count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &entry))
            break;
        put(timers, hole, heap[child]);
    }
    put(timers, hole, entry);
}

static uint64_t timer_hash(const world_t *world, const object_timer_t *timer)
{
    return weight(object_at(world, timer_owner(timer))->id, FACT_TIMER) *
           mix_in(message_hash(timer->message), timer->due);
}

static uint64_t group_of(slot_t owner, const char *type)
{
    return (uint64_t)owner << 32 | (uint32_t)value_hash(tf_string(type));
}

// It goes after the first of its group or, if it begins one, first of all.
static void link_to_owner(world_t *world, object_timer_t *timer)
{
    object_timer_t *first = map_get_pointer(&world->timers->groups, timer->group);
    object_timer_t **link = first ? &first->next : &object_extra(world, timer_owner(timer))->timers;
    if (!first)
        map_put_pointer(&world->timers->groups, timer->group, timer);
    timer->previous = first;
    timer->next = *link;
    if (timer->next)
        timer->next->previous = timer;
    *link = timer;
}

static void unlink_from_owner(world_t *world, const object_timer_t *timer)
{
    bool is_first = !timer->previous || timer->previous->group != timer->group;
    if (is_first && timer->next && timer->next->group == timer->group)
        map_put_pointer(&world->timers->groups, timer->group, timer->next);
    else if (is_first)
        map_remove(&world->timers->groups, timer->group);
    if (timer->next)
        timer->next->previous = timer->previous;
    if (timer->previous)
        timer->previous->next = timer->next;
    else
        object_extra(world, timer_owner(timer))->timers = timer->next;
}

void timer_start(world_t *world, slot_t owner, uint64_t due, const tf_message *message)
{
    timers_t *timers = world->timers;
    vector_reserve(&timers->heap, 1);
    object_timer_t *timer = memory_resize(NULL, 1, sizeof *timer);
    *timer = (object_timer_t){.due = due,
                              .message = tf_message_retain(message),
                              .group = group_of(owner, tf_message_type(message))};
    sift(timers, timers->heap.count++, (timer_entry_t){due, timers->serial++, timer});
    link_to_owner(world, timer);
    world->hash += timer_hash(world, timer);
}

static void stop(world_t *world, object_timer_t *timer)
{
    assert(world->timers->heap.items[timer->index].timer == timer);
    world->hash -= timer_hash(world, timer);
    unlink_from_owner(world, timer);
    timer_entry_t last = vector_pop(&world->timers->heap);
    if (last.timer != timer)
        sift(world->timers, timer->index, last);
    tf_message_release(timer->message);
    free(timer);
}

void timers_cancel(world_t *world, slot_t owner, const char *type)
{
    uint64_t group = group_of(owner, type);
    for (object_timer_t *timer = map_get_pointer(&world->timers->groups, group), *next;
         timer && timer->group == group; timer = next) {
        next = timer->next;
        if (strcmp(tf_message_type(timer->message), type) == 0)
            stop(world, timer);
    }
}

void timers_cancel_all(world_t *world, slot_t owner)
{
    for (object_timer_t *timer = object_peek_extra(world, owner)->timers, *next; timer;
         timer = next) {
        next = timer->next;
        stop(world, timer);
    }
}

uint64_t timers_recount(const world_t *world)
{
    uint64_t hash = 0;
    vector_each (entry, &world->timers->heap)
        hash += timer_hash(world, entry->timer);
    return hash;
}

void timers_fire(world_t *world)
{
    timers_t *timers = world->timers;
    while (timers->heap.count && timers->heap.items[0].due <= world->tick + 1) {
        object_timer_t *timer = timers->heap.items[0].timer;
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): stop takes the timer off the heap
        mail_post(world, object_at(world, timer_owner(timer))->id, timer->message);
        stop(world, timer);
    }
}

const tf_message *world_timer(const world_t *world, tf_id id, size_t index, uint64_t *due)
{
    const object_timer_t *timer = object_peek_extra(world, object_find(world, id))->timers;
    for (; timer && index; index--)
        timer = timer->next;
    if (!timer)
        return NULL;
    *due = timer->due;
    return timer->message;
}

void timers_free(world_t *world)
{
    vector_each (entry, &world->timers->heap) {
        tf_message_release(entry->timer->message);
        free(entry->timer);
    }
    vector_free(&world->timers->heap);
    map_free(&world->timers->groups);
}
