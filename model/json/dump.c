#include "model/json/dump.h"

#include <inttypes.h>

#include "model/world/border.h"
#include "model/world/message.h"
#include "model/world/moderation.h"

// Jansson would leave the member out if memory ran out.
static void add(json_t *json, const char *key, json_t *value)
{
    if (json_object_set_new(json, key, value) != 0)
        memory_exhausted();
}

static void add_if_set(json_t *json, const char *key, tf_value text)
{
    if (text.type == TF_STRING && text.size)
        add(json, key, value_to_json(text));
}

static json_t *state_to_json(const world_t *world, const tf_object *object)
{
    json_t *state = json_object();
    uint32_t index = world_kind_of(world, object);
    if (index == NO_KIND)
        return state;
    const kind_t *kind = &world_rules(world)->kinds[index];
    for (unsigned i = 0; i < kind->property_count; i++)
        add(state, kind->properties[i].name, value_to_json(world_value(world, object, i)));
    return state;
}

json_t *roles_to_json(const world_t *world, tf_id player)
{
    json_t *roles = json_array();
    for (const char *role; (role = player_role(world, player, json_array_size(roles)));)
        if (json_array_append_new(roles, text_to_json(role)) != 0)
            memory_exhausted();
    return roles;
}

json_t *object_to_json(const world_t *world, const tf_object *object)
{
    tf_about about = world_describe(world, object);
    bool parked = world_is_parked(world, object);
    json_t *json =
        json_pack("{sI ss sI so so sI}", "id", (json_int_t)about.id, "kind", about.kind, "field",
                  (json_int_t)about.field, "x", parked ? json_null() : json_integer(about.x), "y",
                  parked ? json_null() : json_integer(about.y), "holder", (json_int_t)about.holder);
    if (about.name)
        add(json, "name", text_to_json(about.name));
    if (about.name && about.id != about.field)
        add(json, "online", json_boolean(about.online));
    if (about.name && player_role(world, about.id, 0))
        add(json, "roles", roles_to_json(world, about.id));
    if (world_kind_of(world, object) != NO_KIND) {
        add_if_set(json, "sprite", world_value(world, object, TF_SPRITE));
        add_if_set(json, "label", world_value(world, object, TF_LABEL));
    }
    add(json, "state", state_to_json(world, object));
    return json;
}

static json_t *payload_to_json(tf_payload payload)
{
    buffer_t hex = {0};
    for (size_t i = 0; i < payload.size; i++)
        buffer_format(&hex, "%02x", ((const uint8_t *)payload.data)[i]);
    json_t *json = json_pack("{so ss}", "type", text_to_json(payload.type), "hex",
                             hex.count ? (const char *)hex.items : "");
    vector_free(&hex);
    return json;
}

json_t *message_to_json(const tf_message *message)
{
    json_t *json = json_pack("{so sI so}", "type", text_to_json(tf_message_type(message)), "sender",
                             (json_int_t)tf_message_sender(message), "body",
                             value_to_json(tf_message_body(message)));
    if (*message_payload(message).type)
        add(json, "payload", payload_to_json(message_payload(message)));
    const tf_message *returned = tf_message_returned(message);
    if (returned)
        add(json, "message", message_to_json(returned));
    return json;
}

const char *panel_style_name(tf_style style)
{
    return style == TF_HUD ? "hud" : style == TF_DIALOGUE ? "dialogue" : "list";
}

json_t *panel_to_json(const open_panel_t *open)
{
    const tf_panel *panel = &open->panel;
    json_t *choices = json_array();
    for (size_t i = 0; i < panel->choice_count; i++)
        json_array_append_new(choices, text_to_json(panel->choices[i]));
    json_t *json = json_pack("{so ss so so so sb sI}", "id", text_to_json(panel->id), "style",
                             panel_style_name(panel->style), "title", text_to_json(panel->title),
                             "text", text_to_json(panel->text), "choices", choices, "entry",
                             panel->entry, "owner", (json_int_t)open->owner);
    if (open->detail.size)
        json_object_set_new(json, "detail", value_to_json(open->detail));
    return json;
}

json_t *summary_to_json(const worlds_t *worlds)
{
    const world_t *world = worlds_default(worlds);
    const rules_t *rules = world_rules(world);
    json_t *population = json_object();
    for (uint32_t i = 0; i < rules->kind_count; i++)
        add(population, rules->kinds[i].name,
            json_integer((json_int_t)worlds_population(worlds, i)));
    return json_pack("{sI so so}", "tick", (json_int_t)world_now(world), "hash",
                     json_sprintf("%016" PRIx64, worlds_hash(worlds)), "population", population);
}

static json_t *field_to_json(const world_t *world, tf_id id)
{
    const layout_t *layout = world_layout(world, id);
    json_t *json = json_pack("{sI ss si si}", "id", (json_int_t)id, "name", layout->name, "width",
                             layout->width, "height", layout->height);
    if (world_has_regions(world))
        add(json, "region", json_string(world_region(world)));
    return json;
}

static json_t *id_to_json(const world_t *world, tf_id id)
{
    return object_to_json(world, world_object(world, id));
}

typedef struct {
    const worlds_t *worlds;
    buffer_t *text;
    ids_t ids;
} world_dump_t;

// One item's JSON is alive at a time, since a world may hold millions.
static void append_list(world_dump_t *dump, const char *key,
                        json_t *(*describe)(const world_t *, tf_id))
{
    buffer_format(dump->text, ",\n\"%s\": [", key);
    const char *separator = "\n";
    vector_each (id, &dump->ids) {
        buffer_append(dump->text, separator, strlen(separator));
        buffer_append_json(dump->text, describe(worlds_home(dump->worlds, *id), *id));
        separator = ",\n";
    }
    buffer_format(dump->text, "\n]");
}

static void append_worlds(void *context)
{
    world_dump_t *dump = context;
    const worlds_t *worlds = dump->worlds;
    buffer_append_json(dump->text, summary_to_json(worlds));
    dump->text->count--; // reopens the summary's brace
    worlds_list(worlds, world_list_fields, &dump->ids);
    append_list(dump, "fields", field_to_json);
    worlds_list(worlds, world_list_objects, &dump->ids);
    size_t kept = 0;
    vector_each (id, &dump->ids) {
        const world_t *world = worlds_home(worlds, *id);
        if (world_kind_of(world, world_object(world, *id)) != NO_KIND)
            dump->ids.items[kept++] = *id;
    }
    dump->ids.count = kept;
    append_list(dump, "objects", id_to_json);
    buffer_format(dump->text, "}");
}

void dump_worlds(const worlds_t *worlds, buffer_t *text)
{
    world_dump_t dump = {worlds, text, {0}};
    bool had_memory = memory_try(append_worlds, &dump);
    vector_free(&dump.ids);
    if (!had_memory)
        memory_exhausted();
}

void dump_world(const world_t *world, buffer_t *text)
{
    worlds_t worlds = worlds_of_one(&world);
    dump_worlds(&worlds, text);
}
