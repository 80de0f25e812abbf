#include "model/world/store/population.h"

#include <assert.h>

#include "model/world/store/news_log.h"

enum { FIRST_ROWS = 4, MOST_SHARED = 16, LONGEST_SHARED = 32 };

static void add_column(population_t *population, unsigned index, property_t property)
{
    population->columns[index] = (column_t){.type = property.initial.type,
                                            .form = value_form(property.initial.type),
                                            .visibility = property.visibility,
                                            .key = value_hash(tf_string(property.name)),
                                            .name = property.name,
                                            .initial = property.initial,
                                            .initial_hash = value_hash(property.initial)};
    population->used[population->used_count++] = (uint8_t)index;
}

static tf_value text_or_empty(const char *text)
{
    return tf_string(text ? text : "");
}

void population_init(population_t *population, const kind_t *kind)
{
    static_assert((int)LIMIT_PROPERTIES == TF_SPRITE && PROPERTY_COUNT == 64, "a bit for each");
    assert(kind->property_count <= LIMIT_PROPERTIES);
    const tf_kind *native = kind->native;
    *population = (population_t){.kind = kind,
                                 .key = value_hash(tf_string(kind->name)),
                                 .listens = native ? native->gather || native->update
                                                   : kind->gather || kind->update};
    for (unsigned i = 0; i < kind->property_count; i++)
        add_column(population, i, kind->properties[i]);
    // State that shows is news when it changes, though only its effect is sent.
    for (uint64_t drawn = kind->look.drawn_state; drawn; drawn &= drawn - 1)
        population->columns[__builtin_ctzll(drawn)].visibility = PUBLIC;
    add_column(population, TF_SPRITE, (property_t){"sprite", text_or_empty(kind->sprite), PUBLIC});
    add_column(population, TF_LABEL, (property_t){"label", text_or_empty(kind->label), PUBLIC});
    // The engine's own names are ones that no game can declare.
    add_column(population, PROPERTY_NAME, (property_t){"#name", tf_string(""), SECRET});
    add_column(population, PROPERTY_BIRTH, (property_t){"#birth", tf_integer(0), SECRET});
    if (kind->every > 1) {
        add_column(population, COLUMN_SCHEDULE, (property_t){"#schedule", tf_integer(0), SECRET});
        population->schedule = memory_new(kind->every, sizeof *population->schedule);
    }
}

void population_free(population_t *population)
{
    for (unsigned i = 0; i < population->used_count; i++) {
        column_t *column = &population->columns[population->used[i]];
        for (size_t row = 0; column->data && row < population->rows.count; row++)
            datum_free(column, column->data[row]);
        free(column->data);
        vector_each (blob, &column->shared)
            blob_free(&column->lender, *blob);
        vector_free(&column->shared);
        blob_loan_leave(&column->lender.loan);
    }
    for (uint32_t i = 0; population->schedule && i < population->kind->every; i++)
        vector_free(&population->schedule[i]);
    free(population->schedule);
    for (map_entry_t *entry = NULL; (entry = map_next(&population->by_field, entry));) {
        vector_free((slots_t *)entry->pointer);
        free(entry->pointer);
    }
    map_free(&population->by_field);
    vector_free(&population->sweep.on_cell);
    vector_free(&population->rows);
}

datum_t datum_new(column_t *column, tf_value value)
{
    if (!column_has_blobs(column))
        return (datum_t){value_word(value)};
    if (value_equal(value, column->initial))
        return (datum_t){0};
    bool may_share = column->form == FORM_TEXT && value.size && value.size <= LONGEST_SHARED;
    for (size_t i = 0; may_share && i < column->shared.count; i++) {
        blob_t *known = column->shared.items[i];
        if (known->size == value.size && memcmp(known->bytes, value.string, value.size) == 0)
            return (datum_t){.blob = known};
    }
    blob_t *blob = memory_resize(NULL, 1, sizeof *blob + value.size + 1);
    *blob = (blob_t){.hash = value_hash(value),
                     .size = value.size,
                     .is_shared = may_share && column->shared.count < MOST_SHARED,
                     .era = column->lender.era};
    if (blob->is_shared)
        vector_push(&column->shared, blob);
    if (value.size)
        memcpy(blob->bytes, value.string, value.size);
    blob->bytes[value.size] = '\0';
    return (datum_t){.blob = blob};
}

void datum_free(column_t *column, datum_t datum)
{
    if (column_has_blobs(column) && datum.blob && !datum.blob->is_shared)
        blob_free(&column->lender, datum.blob);
}

uint64_t population_row_hash(const population_t *population, const tf_object *object)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < population->used_count && population->used[i] < PROPERTY_COUNT; i++) {
        const column_t *column = &population->columns[population->used[i]];
        hash +=
            weight(object->id, column->key) * datum_fact(column, column_get(column, object->row));
    }
    return hash;
}

// The columns grow first, so that none is shorter than `rows` if memory runs out on the way.
static void grow(population_t *population)
{
    size_t capacity = population->rows.capacity ? population->rows.capacity * 2 : FIRST_ROWS;
    for (unsigned i = 0; i < population->used_count; i++) {
        column_t *column = &population->columns[population->used[i]];
        if (column->data)
            column->data = memory_resize(column->data, capacity, sizeof(datum_t));
    }
    population->rows.items = memory_resize(population->rows.items, capacity, sizeof(slot_t));
    population->rows.capacity = capacity;
}

void population_add_row(world_t *world, tf_object *object)
{
    population_t *population = population_of(world, object);
    if (population->rows.count == population->rows.capacity)
        grow(population);
    object->row = (uint32_t)population->rows.count;
    for (unsigned i = 0; i < population->used_count; i++) {
        column_t *column = &population->columns[population->used[i]];
        column_put(population, column, object->row,
                   column_has_blobs(column) ? (datum_t){0} : datum_new(column, column->initial));
    }
    vector_push(&population->rows, slot_of(world, object));
    world->hash += population_row_hash(population, object);
}

void population_remove_row(world_t *world, tf_object *object)
{
    population_t *population = population_of(world, object);
    assert(population->rows.items[object->row] == slot_of(world, object));
    world->hash -= population_row_hash(population, object);
    size_t last = population->rows.count - 1;
    for (unsigned i = 0; i < population->used_count; i++) {
        column_t *column = &population->columns[population->used[i]];
        if (column->data) {
            datum_free(column, column->data[object->row]);
            column->data[object->row] = column->data[last];
        }
    }
    object_at(world, population->rows.items[last])->row = object->row;
    vector_swap_remove(&population->rows, object->row);
}

datum_t property_swap(world_t *world, tf_object *object, unsigned property, datum_t datum)
{
    population_t *population = population_of(world, object);
    column_t *column = &population->columns[property];
    datum_t old = column_get(column, object->row);
    column_put(population, column, object->row, datum);
    uint64_t change = datum_fact(column, datum) - datum_fact(column, old);
    world->hash += weight(object->id, column->key) * change;
    if (!change || column->visibility == SECRET || !world->host.watched)
        return old;
    if (column->visibility != PRIVATE)
        news_note_new_looks(world, object);
    news_note_own_change(world, object);
    news_note_own_change(world, object_at(world, object->holder));
    return old;
}

void property_set(world_t *world, tf_object *object, unsigned property, tf_value value)
{
    column_t *column = &population_of(world, object)->columns[property];
    datum_free(column, property_swap(world, object, property, datum_new(column, value)));
}

void property_set_all(world_t *world, tf_object *object, tf_value state)
{
    const kind_t *kind = population_of(world, object)->kind;
    problem_t unused;
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(state, &cursor, &entry);) {
        unsigned property = (unsigned)kind_find_property(kind, entry.key.string);
        if (kind_accepts_value(kind, property, &entry.value, &unused))
            property_set(world, object, property, entry.value);
    }
}

void population_list_add(world_t *world, slots_t *list, unsigned column, const tf_object *object)
{
    population_t *population = population_of(world, object);
    column_put(population, &population->columns[column], object->row,
               (datum_t){(int64_t)list->count});
    vector_push(list, slot_of(world, object));
}

void population_list_remove(world_t *world, slots_t *list, unsigned column, const tf_object *object)
{
    population_t *population = population_of(world, object);
    datum_t index = column_get(&population->columns[column], object->row);
    assert(list->items[index.integer] == slot_of(world, object));
    column_put(population, &population->columns[column],
               object_at(world, list->items[list->count - 1])->row, index);
    vector_swap_remove(list, index.integer);
}

void population_note_on_grid(world_t *world, const tf_object *object, bool is_on)
{
    map_t *by_field = &population_of(world, object)->by_field;
    slots_t *list = map_get_pointer(by_field, object->holder);
    if (!list)
        map_put_pointer(by_field, object->holder, list = memory_new(1, sizeof *list));
    (is_on ? population_list_add : population_list_remove)(world, list, COLUMN_BY_FIELD, object);
    if (!list->count) {
        map_remove(by_field, object->holder);
        vector_free(list);
        free(list);
    }
}

const slots_t *population_on_grid(world_t *world, population_t *population, slot_t field)
{
    static const slots_t none;
    if (!population->is_by_field) {
        population->is_by_field = true;
        add_column(population, COLUMN_BY_FIELD, (property_t){"#by_field", tf_integer(0), SECRET});
        vector_each (slot, &population->rows)
            if (object_at(world, *slot)->flags & IS_ON_GRID)
                population_note_on_grid(world, object_at(world, *slot), true);
    }
    const slots_t *list = map_get_pointer(&population->by_field, field);
    return list ? list : &none;
}
