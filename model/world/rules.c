#include "model/world/rules.h"

#include <stdio.h>

#include "base/text.h"
#include "model/world/value.h"
#include "schema/limits.h"

// Searches an array of structs that begin with their name.
static int find_named(const void *items, size_t count, size_t size, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const char *candidate = *(const char *const *)((const char *)items + i * size);
        if (strcmp(candidate, name) == 0)
            return (int)i;
    }
    return -1;
}

int rules_find_kind(const rules_t *rules, const char *name)
{
    return find_named(rules->kinds, rules->kind_count, sizeof(kind_t), name);
}

static int compare_to_layout_name(const void *name, const void *layout)
{
    return strcmp(name, ((const layout_t *)layout)->name);
}

// A game may have thousands of layouts, which its script gives sorted. Rules made by hand need not.
int rules_find_layout(const rules_t *rules, const char *name)
{
    const layout_t *found = rules->layout_count ? bsearch(name, rules->layouts, rules->layout_count,
                                                          sizeof *found, compare_to_layout_name)
                                                : NULL;
    if (found)
        return (int)(found - rules->layouts);
    return find_named(rules->layouts, rules->layout_count, sizeof(layout_t), name);
}

int rules_find_action(const rules_t *rules, const char *name)
{
    return find_named(rules->actions, rules->action_count, sizeof(char *), name);
}

int rules_find_sound(const rules_t *rules, const char *name)
{
    return find_named(rules->sounds, rules->sound_count, sizeof(char *), name);
}

int rules_find_region(const rules_t *rules, const char *name)
{
    if (strcmp(name, DEFAULT_REGION) == 0)
        return 0;
    return find_named(rules->regions, rules->region_count, sizeof(char *), name);
}

int kind_find_property(const kind_t *kind, const char *name)
{
    if (strcmp(name, "sprite") == 0)
        return TF_SPRITE;
    if (strcmp(name, "label") == 0)
        return TF_LABEL;
    return find_named(kind->properties, kind->property_count, sizeof(property_t), name);
}

int layout_find_layer(const layout_t *layout, const char *name)
{
    return find_named(layout->layers, layout->layer_count, sizeof(layer_t), name);
}

int layout_need_layer(const layout_t *layout, const char *name, problem_t *problem)
{
    int layer = layout_find_layer(layout, name);
    if (layer < 0)
        problem_set(problem, "field '%s' has no tile layer '%s'", layout->name, name);
    return layer;
}

bool rules_has_sprite(const rules_t *rules, tf_value name, problem_t *problem)
{
    if (!rules->has_sprite || name.type != TF_STRING || !name.size)
        return true;
    char text[LIMIT_DECLARED_NAME + 2]; // a C kind's string need not end in a NUL
    snprintf(text, sizeof text, "%.*s", (int)name.size, name.string);
    return rules->has_sprite(rules->art, text, problem);
}

int rules_need_kind(const rules_t *rules, const char *name, tf_value state, problem_t *problem)
{
    int kind = rules_find_kind(rules, name);
    if (kind < 0)
        problem_set(problem, "there is no kind '%s'", name);
    bool fits = kind >= 0 && kind_accepts_state(&rules->kinds[kind], state, problem) &&
                rules_has_sprite(rules, tf_table_get(state, "sprite"), problem);
    return fits ? kind : -1;
}

const marker_t *layout_find_marker(const layout_t *layout, const char *name)
{
    int index = find_named(layout->markers, layout->marker_count, sizeof(marker_t), name);
    return index < 0 ? NULL : &layout->markers[index];
}

static void convert_number(tf_value *value, tf_type wanted)
{
    if (wanted == TF_FLOAT && value->type == TF_INTEGER)
        *value = tf_float((double)value->integer);
    if (wanted == TF_INTEGER && value->type == TF_FLOAT && value->number >= -0x1p63 &&
        value->number < 0x1p63 && (double)(int64_t)value->number == value->number)
        *value = tf_integer((int64_t)value->number);
}

bool kind_accepts_value(const kind_t *kind, unsigned property, tf_value *value, problem_t *problem)
{
    bool is_shown = property >= TF_SPRITE;
    const char *name = !is_shown               ? kind->properties[property].name
                       : property == TF_SPRITE ? "sprite"
                                               : "label";
    tf_type type = is_shown ? TF_STRING : kind->properties[property].initial.type;
    convert_number(value, type);
    if (value->type != type)
        return problem_set(problem, "'%s' of kind '%s' holds %s, not %s%s", name, kind->name,
                           value_type_name(type), value_type_name(value->type),
                           type == TF_INTEGER && value->type == TF_FLOAT
                               ? "; round it, or give it a float default such as 0.0"
                               : "");
    uint32_t limit = is_shown ? LIMIT_TEXT_SIZE : LIMIT_VALUE_SIZE;
    if (value_form(type) == FORM_TEXT && value->size > limit)
        return problem_set(problem, "'%s' of kind '%s' would be %u bytes, over the limit of %u",
                           name, kind->name, value->size, limit);
    if (is_shown && !text_is_valid(value->string, value->size))
        return problem_set(problem, "'%s' of kind '%s' must be valid UTF-8", name, kind->name);
    return true;
}

bool kind_refuse_name(const kind_t *kind, const char *name, problem_t *problem)
{
    // As plain state it would hide nothing.
    if (strcmp(name, "seen_by") == 0)
        return problem_set(problem,
                           "kind '%s' has no 'seen_by'; give tf.kind seen_by = \"everyone\", "
                           "beside its state and not in it",
                           kind->name);
    return problem_set(problem, "kind '%s' has no '%s'; declare it in the kind's state", kind->name,
                       name);
}

bool kind_accepts_state(const kind_t *kind, tf_value state, problem_t *problem)
{
    if (state.type != TF_NIL && state.type != TF_TABLE)
        return problem_set(problem, "state is a table, not %s", value_type_name(state.type));
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(state, &cursor, &entry);) {
        if (entry.key.type != TF_STRING)
            return problem_set(problem, "the keys of state are names, not integers");
        int property = kind_find_property(kind, entry.key.string);
        if (property < 0)
            return kind_refuse_name(kind, entry.key.string, problem);
        if (!kind_accepts_value(kind, (unsigned)property, &entry.value, problem))
            return false;
    }
    return true;
}

bool rules_accept_look(const rules_t *rules, const kind_t *kind, tf_value look, problem_t *problem)
{
    if (look.type != TF_TABLE)
        return look.type == TF_NIL || (look.type == TF_BOOLEAN && !look.boolean) ||
               problem_set(problem, "a look is a table, false or nil, not %s",
                           look.type == TF_BOOLEAN ? "true" : value_type_name(look.type));
    if (!kind_accepts_state(kind, look, problem))
        return false;
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(look, &cursor, &entry);) {
        int property = kind_find_property(kind, entry.key.string);
        if (property < TF_SPRITE && kind->properties[property].visibility != PUBLIC &&
            !(kind->look.drawn_state >> property & 1))
            return problem_set(problem, "'%s' of kind '%s' is not public, so no player sees it",
                               entry.key.string, kind->name);
    }
    return rules_has_sprite(rules, tf_table_get(look, "sprite"), problem);
}

static tf_value or_empty(tf_value table)
{
    return table.type == TF_TABLE ? table : (tf_value){.type = TF_TABLE};
}

tf_value layout_map_properties(const layout_t *layout)
{
    return or_empty(layout->properties);
}

tf_value layout_tile_properties(const layout_t *layout, uint32_t gid)
{
    for (size_t i = 0; i < layout->tile_properties_count; i++) {
        const tile_properties_t *tileset = &layout->tile_properties[i];
        if (gid - tileset->first_gid < tileset->count)
            return or_empty(tileset->tables[gid - tileset->first_gid]);
    }
    return or_empty(tf_nil());
}

bool layout_layer_properties(const layout_t *layout, const char *name, tf_value *table,
                             problem_t *problem)
{
    for (size_t i = 0; i < layout->layer_properties_count; i++)
        if (strcmp(layout->layer_properties[i].name, name) == 0) {
            *table = or_empty(layout->layer_properties[i].table);
            return true;
        }
    return problem_set(problem, "field '%s' has no layer '%.100s'", layout->name, name);
}

const exit_t *layout_exit_at(const layout_t *layout, int64_t x, int64_t y)
{
    for (size_t i = 0; i < layout->exit_count; i++)
        if (area_contains(layout->exits[i].area, x, y))
            return &layout->exits[i];
    return NULL;
}

const neighbour_t *layout_neighbour_at(const layout_t *layout, int64_t x, int64_t y)
{
    for (size_t i = 0; i < layout->neighbour_count; i++)
        if (area_contains(layout->neighbours[i].area, x, y))
            return &layout->neighbours[i];
    return NULL;
}
