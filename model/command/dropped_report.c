#include "model/command/dropped_report.h"

#include <string.h>

#include "model/json/member.h"
#include "model/json/value.h"

static void add_shell_word(buffer_t *line, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    buffer_format(line, " %s", quote);
    for (; *word; word++)
        buffer_format(line, *word == '\'' ? "'\\%c'" : "%c", *word);
    buffer_format(line, "%s", quote);
}

static json_t *restore_command(const char *kind, const char *name, const char *data)
{
    buffer_t line = {0};
    buffer_format(&line, "tickfield admin --data");
    add_shell_word(&line, data);
    buffer_format(&line, " restore");
    add_shell_word(&line, kind);
    add_shell_word(&line, name);
    json_t *command = text_to_json((const char *)line.items);
    vector_free(&line);
    return command;
}

static json_t *describe(const dropped_state_t *dropped, const char *data)
{
    return json_pack("{so so sI sI so}", "kind", text_to_json(dropped->kind), "state",
                     text_to_json(dropped->name), "objects", (json_int_t)dropped->objects, "tick",
                     (json_int_t)dropped->tick, "command",
                     restore_command(dropped->kind, dropped->name, data));
}

json_t *dropped_to_json(const realm_t *realm, uint64_t tick, const char *data)
{
    json_t *list = json_array();
    vector_each (dropped, &realm->dropped)
        if (tick < dropped->expires_at)
            json_array_append_new(list, describe(dropped, data));
    return list;
}

static bool is_declared(const rules_t *rules, const char *kind_name, const char *name)
{
    int kind = rules_find_kind(rules, kind_name);
    return kind >= 0 && kind_find_property(&rules->kinds[kind], name) >= 0;
}

json_t *dropped_news(const realm_t *realm, const char *data)
{
    json_t *list = json_array();
    vector_each (dropped, &realm->dropped) {
        bool is_back = is_declared(world_rules(realm->world), dropped->kind, dropped->name);
        if (world_now(realm->world) >= dropped->expires_at || !(dropped->is_latest || is_back))
            continue;
        json_t *item = describe(dropped, data);
        json_object_set_new(item, "latest", json_boolean(dropped->is_latest));
        json_array_append_new(list, item);
    }
    return list;
}

// The last of the list with the item's names, or NULL.
static json_t *find_namesake(const json_t *list, const json_t *item)
{
    for (size_t i = json_array_size(list); i--;) {
        json_t *other = json_array_get(list, i);
        if (strcmp(member_text(other, "kind"), member_text(item, "kind")) == 0 &&
            strcmp(member_text(other, "state"), member_text(item, "state")) == 0 &&
            json_object_get(other, "latest") == json_object_get(item, "latest"))
            return other;
    }
    return NULL;
}

void dropped_merge(json_t *whole, const json_t *part, const char *data)
{
    for (size_t i = 0; i < json_array_size(part); i++) {
        json_t *item = json_array_get(part, i), *namesake = find_namesake(whole, item);
        if (namesake) {
            json_integer_set(json_object_get(namesake, "objects"),
                             member_integer(namesake, "objects") + member_integer(item, "objects"));
            continue;
        }
        json_object_set_new(
            item, "command",
            restore_command(member_text(item, "kind"), member_text(item, "state"), data));
        json_array_append(whole, item);
    }
}

static void add_warning(buffer_t *text, const json_t *item, const rules_t *rules)
{
    const char *kind = member_text(item, "kind"), *name = member_text(item, "state");
    json_int_t objects = member_integer(item, "objects");
    buffer_format(
        text,
        "%sstate '%s' of kind '%s' was dropped from %lld object%s at tick %lld; to get it "
        "back, %srun: %s",
        text->count ? "\n" : "", name, kind, objects, objects == 1 ? "" : "s",
        member_integer(item, "tick"),
        is_declared(rules, kind, name) ? "" : "declare it again, reload, and ",
        member_text(item, "command"));
}

json_t *dropped_reload_result(const json_t *news, const rules_t *rules, bool changed)
{
    json_t *latest = json_array();
    buffer_t warning = {0};
    buffer_format(&warning, "%s", "");
    for (size_t i = 0; i < json_array_size(news); i++) {
        json_t *item = json_copy(json_array_get(news, i));
        add_warning(&warning, item, rules);
        if (json_is_true(json_object_get(item, "latest")))
            json_array_append(latest, item);
        json_object_del(item, "latest");
        json_decref(item);
    }
    json_t *result = json_pack("{sb so so}", "changed", changed, "dropped", latest, "warning",
                               text_to_json((const char *)warning.items));
    vector_free(&warning);
    return result;
}
