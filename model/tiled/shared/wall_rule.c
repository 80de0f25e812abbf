#include "model/tiled/shared/wall_rule.h"

#include <string.h>

#include "base/mix.h"
#include "model/files/path.h"

static const char *const usual_layers[] = {"collision", "collisions", "collision layer", "collider",
                                           "colliders", "wall",       "walls",           "obstacle",
                                           "obstacles", "solid",      "solids",          "blocked"};
static const char *const usual_properties[] = {"collides", "collide", "collision", "collidable",
                                               "solid",    "wall",    "blocked",   "impassable"};
static const char *const usual_classes[] = {"collision", "collision-line", "collider",
                                            "wall",      "solid",          "obstacle"};

const wall_rule_t wall_rule_usual = {.layers = {usual_layers, COUNT_OF(usual_layers)},
                                     .properties = {usual_properties, COUNT_OF(usual_properties)},
                                     .classes = {usual_classes, COUNT_OF(usual_classes)}};

uint64_t wall_rule_key(const wall_rule_t *rule, uint64_t key)
{
    if (rule == &wall_rule_usual) // it also applies is_closed_off, so it needs its own key
        return cache_key_text(key, "usual");
    const tiled_names_t lists[] = {rule->layers, rule->properties, rule->classes, rule->names};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        key = mix_in(key, lists[list].count);
        for (size_t i = 0; i < lists[list].count; i++)
            key = cache_key_text(key, lists[list].names[i]);
    }
    return key;
}

static bool names_include(tiled_names_t names, const char *name)
{
    for (size_t i = 0; *name && i < names.count; i++)
        if (path_is_alike(names.names[i], name))
            return true;
    return false;
}

// The first list that has any of the rule's properties decides.
static said_t ask_properties(const wall_rule_t *rule, const property_stack_t *stack)
{
    said_t said = SAID_NOTHING;
    for (size_t i = 0; i < stack->count && !said; i++) {
        node_each (property, stack->lists[i], "property") {
            if (!names_include(rule->properties, node_text(property, "name", "")))
                continue;
            if (property_is_true(property))
                return SAID_YES;
            said = SAID_NO;
        }
    }
    return said;
}

bool wall_rule_takes_class(const wall_rule_t *rule, const char *class_name)
{
    return names_include(rule->classes, class_name);
}

bool wall_rule_takes_layer(const wall_rule_t *rule, const project_t *project, const node_t *layer)
{
    const char *class_name = node_text(layer, "class", "");
    property_stack_t stack = properties_of(project, node_child(layer, "properties"), class_name);
    said_t said = ask_properties(rule, &stack);
    return said ? said == SAID_YES
                : names_include(rule->layers, node_text(layer, "name", "")) ||
                      names_include(rule->layers, class_name);
}

bool wall_rule_takes_object(const wall_rule_t *rule, const project_t *project,
                            const object_spec_t *spec)
{
    property_stack_t stack = spec_properties(spec, project);
    said_t said = ask_properties(rule, &stack);
    return said ? said == SAID_YES
                : names_include(rule->classes, spec->class_name) ||
                      names_include(rule->names, spec->name);
}

// Tuxemon lists the sides from which a tile may be entered: none for a wall, and all but its own
// for a fence. Stairs are open at opposite sides, and a ledge has a direction to `endure`.
static bool is_closed_off(const property_stack_t *tile)
{
    const node_t *entrances = properties_find(tile, "enter_from");
    if (!entrances || properties_find(tile, "endure"))
        return false;
    const char *sides = node_text(entrances, "value", "");
    return !*sides || !strstr(sides, "up") != !strstr(sides, "down") ||
           !strstr(sides, "left") != !strstr(sides, "right");
}

said_t wall_rule_judge_tile(const wall_rule_t *rule, const project_t *project, const tile_t *tile)
{
    property_stack_t stack = properties_of(project, tile->properties, tile->class_name);
    said_t said = ask_properties(rule, &stack);
    if (said)
        return said;
    // Not a class's default: one that is left empty would close off every tile of the class.
    property_stack_t own = properties_of(NULL, tile->properties, "");
    return names_include(rule->classes, tile->class_name) ||
                   (rule == &wall_rule_usual && is_closed_off(&own))
               ? SAID_YES
               : SAID_NOTHING;
}
