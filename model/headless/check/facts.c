#include "model/headless/check/facts.h"

#include <inttypes.h>

#include "base/mix.h"
#include "model/json/value.h"
#include "model/world/survey.h"
#include "model/world/value.h"

static tf_value value_of(const fact_t *fact, const world_t *world, const tf_object *object)
{
    return fact->subject == FACT_HOLDER ? tf_integer((int64_t)world_describe(world, object).holder)
                                        : world_value(world, object, (unsigned)fact->subject);
}

static uint64_t hash_of(const fact_t *fact, const worlds_t *worlds)
{
    if (fact->subject == FACT_POPULATION)
        return worlds_population(worlds, fact->kind);
    uint64_t sum = 0;
    objects_t objects = {0};
    vector_each (world, &worlds->list) {
        objects.count = 0;
        world_read_kind(*world, fact->kind, &objects);
        vector_each (object, &objects)
            sum += mix_in(value_hash(value_of(fact, *world, *object)), 0);
    }
    vector_free(&objects);
    return sum;
}

void facts_gather(facts_t *facts, const worlds_t *worlds)
{
    const rules_t *rules = world_rules(worlds_default(worlds));
    facts->count = 0;
    for (uint32_t kind = 0; kind < rules->kind_count; kind++)
        for (fact_t fact = {kind, FACT_POPULATION, 0};
             fact.subject < (int)rules->kinds[kind].property_count; fact.subject++) {
            fact.hash = hash_of(&fact, worlds);
            vector_push(facts, fact);
        }
}

static void keep(facts_t *facts, const worlds_t *worlds, bool truth)
{
    size_t kept = 0;
    vector_each (fact, facts)
        if ((hash_of(fact, worlds) == fact->hash) == truth)
            facts->items[kept++] = *fact;
    facts->count = kept;
}

void facts_keep_true(facts_t *facts, const worlds_t *worlds)
{
    keep(facts, worlds, true);
}

void facts_keep_false(facts_t *facts, const worlds_t *worlds)
{
    keep(facts, worlds, false);
}

// Nil if the worlds have no such object of the fact's kind.
static tf_value value_by_id(const fact_t *fact, const worlds_t *worlds, tf_id id)
{
    const world_t *world = worlds_home(worlds, id);
    const tf_object *object = world_object(world, id);
    return object && world_kind_of(world, object) == fact->kind ? value_of(fact, world, object)
                                                                : tf_nil();
}

static tf_id first_to_differ(const fact_t *fact, const worlds_t *expected, const worlds_t *other)
{
    ids_t ids = {0};
    worlds_list(expected, world_list_objects, &ids);
    tf_id found = 0;
    for (size_t i = 0; !found && i < ids.count; i++) {
        tf_value a = value_by_id(fact, expected, ids.items[i]);
        tf_value b = value_by_id(fact, other, ids.items[i]);
        found = a.type && b.type && !value_equal(a, b) ? ids.items[i] : 0;
    }
    vector_free(&ids);
    return found;
}

void fact_describe(const fact_t *fact, const worlds_t *expected, const worlds_t *other,
                   buffer_t *text)
{
    const kind_t *kind = &world_rules(worlds_default(expected))->kinds[fact->kind];
    if (fact->subject == FACT_POPULATION) {
        buffer_format(text, "there are %zu of kind %s and not %" PRIu64,
                      worlds_population(other, fact->kind), kind->name, fact->hash);
        return;
    }
    const char *name =
        fact->subject == FACT_HOLDER ? "holder" : kind->properties[fact->subject].name;
    tf_id id = first_to_differ(fact, expected, other);
    if (!id) {
        buffer_format(text, "the objects of kind %s differ in %s", kind->name, name);
        return;
    }
    buffer_format(text, "%s %" PRIu64 " has %s = ", kind->name, id, name);
    buffer_append_json(text, value_to_json(value_by_id(fact, other, id)));
    buffer_format(text, " and not ");
    buffer_append_json(text, value_to_json(value_by_id(fact, expected, id)));
}
