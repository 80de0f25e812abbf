#include "model/command/dropped.h"

#include <string.h>

#include "base/text.h"
#include "base/varint.h"
#include "model/command/limits.h"
#include "model/world/table.h"
#include "schema/codec.h"
#include "schema/limits.h"

static bool has_bytes(uint64_t type)
{
    return type == TF_STRING || type == TF_TABLE;
}

// The last that was dropped under these names, or NULL.
static dropped_state_t *find(const dropped_states_t *list, const char *kind, const char *name)
{
    for (size_t i = list->count; i--;)
        if (strcmp(list->items[i].name, name) == 0 && strcmp(list->items[i].kind, kind) == 0)
            return &list->items[i];
    return NULL;
}

static void forget(dropped_states_t *list, dropped_state_t *dropped)
{
    free(dropped->kind);
    free(dropped->name);
    vector_free(&dropped->values);
    size_t later = --list->count - (size_t)(dropped - list->items);
    memmove(dropped, dropped + 1, later * sizeof *dropped);
}

// ---- Keeping

static void take_value(void *context, const char *kind, const char *name, tf_id id, tf_value value)
{
    dropped_states_t *fresh = context;
    if (!find(fresh, kind, name))
        vector_push(fresh, (dropped_state_t){.kind = text_copy(kind), .name = text_copy(name)});
    dropped_state_t *dropped = find(fresh, kind, name);
    uint64_t number = has_bytes(value.type)      ? value.size
                      : value.type == TF_BOOLEAN ? value.boolean
                                                 : zigzag(value.integer);
    uint8_t head[3 * VARINT_LONGEST];
    uint8_t *end = varint_put(varint_put(varint_put(head, id), value.type), number);
    buffer_append(&dropped->values, head, (size_t)(end - head));
    if (has_bytes(value.type)) {
        buffer_append(&dropped->values, value.string, value.size);
        vector_push(&dropped->values, '\0');
    }
    dropped->objects++;
}

dropped_state_sink_t dropped_sink(dropped_states_t *fresh)
{
    return (dropped_state_sink_t){fresh, take_value};
}

void dropped_keep(dropped_states_t *kept, dropped_states_t *fresh, const world_t *world)
{
    // Tickfield 0.1 kept nothing, so a replay of its reloads must not either.
    if (world_rules(world)->version == RULES_0_1)
        dropped_free(fresh);
    size_t size = 0, count = 0;
    for (size_t i = kept->count; i--;) {
        dropped_state_t *old = &kept->items[i];
        old->is_latest = false;
        if (world_now(world) >= old->expires_at) {
            forget(kept, old);
            continue;
        }
        size += old->values.count;
        if (fresh->count && (++count > LIMIT_DROPPED_STATES || size > LIMIT_DROPPED_SIZE))
            forget(kept, old);
    }
    vector_each (dropped, fresh) {
        dropped->is_latest = true;
        dropped->tick = world_now(world);
        dropped->expires_at = dropped->tick + (uint64_t)LIMIT_DROPPED_DAYS * SECONDS_PER_DAY *
                                                  world_rules(world)->tick_rate;
        vector_push(kept, *dropped);
    }
    vector_free(fresh);
}

// ---- Restoring

// Returns where the next begins, or NULL if the bytes, which may come from a save, are damaged.
static const uint8_t *read_value(const uint8_t *at, const uint8_t *end, tf_id *id, tf_value *value)
{
    uint64_t type, number;
    if (!(at = varint_get(at, end, id)) || !(at = varint_get(at, end, &type)) ||
        !(at = varint_get(at, end, &number)) || type < TF_BOOLEAN || type > TF_TABLE)
        return NULL;
    if (!has_bytes(type)) {
        *value = type == TF_BOOLEAN ? tf_boolean(number)
                                    : (tf_value){.type = type, .integer = unzigzag(number)};
        return at;
    }
    if (number > LIMIT_VALUE_SIZE || number >= (size_t)(end - at) || at[number])
        return NULL;
    *value = (tf_value){.type = type, .size = (uint32_t)number, .string = (const char *)at};
    return type == TF_STRING || table_is_sound(*value) ? at + number + 1 : NULL;
}

// Counts the objects that are left and checks that each takes its value, or else writes the values.
static bool visit_values(bytes_t values, world_t *world, const char *name, bool write,
                         uint64_t *objects, problem_t *problem)
{
    const uint8_t *at = values.data, *end = at + values.size;
    for (*objects = 0; at != end;) {
        tf_id id;
        tf_value value;
        if (!(at = read_value(at, end, &id, &value)))
            return problem_set(problem, "the values in the save are damaged");
        const tf_object *object = world_object(world, id);
        uint32_t index = object ? world_kind_of(world, object) : NO_KIND;
        if (index == NO_KIND)
            continue;
        const kind_t *kind = &world_rules(world)->kinds[index];
        int property = kind_find_property(kind, name);
        if (property < 0)
            return problem_set(problem, "kind '%s' has no state '%s'; declare it and reload first",
                               kind->name, name);
        if (!kind_accepts_value(kind, (unsigned)property, &value, problem))
            return false;
        if (write)
            world_set_value(world, id, (unsigned)property, value);
        ++*objects;
    }
    return true;
}

static dropped_state_t *find_kept(const dropped_states_t *kept, const world_t *world,
                                  const Tf__Restore *restore)
{
    dropped_state_t *dropped = find(kept, restore->kind, restore->state);
    return dropped && world_now(world) < dropped->expires_at ? dropped : NULL;
}

static bool give_back(bytes_t values, world_t *world, const Tf__Restore *restore, uint64_t *objects,
                      problem_t *problem)
{
    const char *name = *restore->new_name ? restore->new_name : restore->state;
    return visit_values(values, world, name, false, objects, problem) &&
           visit_values(values, world, name, true, objects, problem);
}

bool dropped_restore(dropped_states_t *kept, world_t *world, const Tf__Restore *restore,
                     uint64_t *objects, problem_t *problem)
{
    if (restore->values.len)
        return give_back(codec_bytes(restore->values), world, restore, objects, problem);
    dropped_state_t *dropped = find_kept(kept, world, restore);
    *objects = 0;
    if (!dropped)
        return restore->only_forgets ||
               problem_set(
                   problem,
                   "no dropped state '%s' of kind '%s' is kept; 'admin status' lists what is",
                   restore->state, restore->kind);
    if (!restore->only_forgets &&
        !give_back(buffer_bytes(&dropped->values), world, restore, objects, problem))
        return false;
    forget(kept, dropped);
    return true;
}

void dropped_copy_values(const dropped_states_t *kept, const world_t *world,
                         const Tf__Restore *restore, buffer_t *values)
{
    const dropped_state_t *dropped = find_kept(kept, world, restore);
    if (dropped)
        buffer_append(values, dropped->values.items, dropped->values.count);
}

// ---- Saving

void dropped_write(const dropped_states_t *kept, Tf__Checkpoint *record, arena_t *arena)
{
    record->dropped = arena_new(arena, kept->count, sizeof(Tf__DroppedState *));
    vector_each (dropped, kept) {
        if (record->tick >= dropped->expires_at)
            continue;
        Tf__DroppedState *saved = codec_new(&tf__dropped_state__descriptor, arena);
        saved->kind = dropped->kind;
        saved->name = dropped->name;
        saved->tick = dropped->tick;
        saved->expires_at = dropped->expires_at;
        saved->objects = dropped->objects;
        saved->values = codec_binary(buffer_bytes(&dropped->values));
        record->dropped[record->n_dropped++] = saved;
    }
}

void dropped_read(dropped_states_t *kept, const Tf__Checkpoint *record)
{
    for (size_t i = 0; i < record->n_dropped; i++) {
        const Tf__DroppedState *saved = record->dropped[i];
        dropped_state_t dropped = {.kind = text_copy(saved->kind),
                                   .name = text_copy(saved->name),
                                   .tick = saved->tick,
                                   .expires_at = saved->expires_at,
                                   .objects = saved->objects};
        buffer_append(&dropped.values, saved->values.data, saved->values.len);
        vector_push(kept, dropped);
    }
}

void dropped_free(dropped_states_t *list)
{
    while (list->count)
        forget(list, &list->items[list->count - 1]);
    vector_free(list);
}
