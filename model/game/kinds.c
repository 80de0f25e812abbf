// Kinds, from tf.kind and from C.
#include <strings.h>

#include "base/mix.h"
#include "model/game/loading.h"
#include "model/game/look_keys.h"
#include "model/world/message.h"
#include "model/world/table.h"
#include "schema/codec.h"

enum { MOST_PACE = 1000, MOST_Z = 1000 };

typedef struct {
    kind_t kind;
    Tf__Kind *looks;
    map_keys_t map_keys;
    look_keys_t look_keys;
    const char *sensor_mail; // Entered or Left, if it has a handler for that
    const char *miscased;    // a type that it handles, which is the engine's but for letter case
    property_t properties[LIMIT_PROPERTIES];
} kind_draft_t;

static names_t state_names(const kind_draft_t *draft)
{
    return NAMES(draft->properties, draft->kind.property_count);
}

static bool add_property(kind_draft_t *draft, const char *name, tf_value initial,
                         problem_t *problem)
{
    static const char *const reserved[] = {"id",   "kind",   "field", "x",      "y",    "holder",
                                           "name", "online", "solid", "sprite", "label"};
    if (names_find(NAMES(reserved, COUNT_OF(reserved)), name) >= 0)
        return problem_set(problem, "every object has that already; choose another name");
    if (draft->kind.property_count == LIMIT_PROPERTIES)
        return problem_set(problem, "a kind has at most %d names of state; put some in a table",
                           LIMIT_PROPERTIES);
    draft->properties[draft->kind.property_count++] = (property_t){name, initial, SECRET};
    return true;
}

static bool add_native_property(kind_draft_t *draft, const tf_property *property,
                                problem_t *problem)
{
    tf_value initial = property->initial;
    if (!name_is_fit(property->name, strlen(property->name), problem))
        return false;
    if (names_find(state_names(draft), property->name) >= 0)
        return problem_set(problem, "it is declared twice");
    if (initial.type < TF_BOOLEAN || initial.type > TF_TABLE)
        return problem_set(problem, "its initial value needs a type");
    if (initial.type == TF_TABLE && initial.size)
        return problem_set(problem, "a table starts empty in C; fill it in tf.kind");
    if (initial.type == TF_STRING && !initial.string)
        initial = tf_string("");
    // A static initializer cannot call tf_string, so the size may be left out.
    if (initial.type == TF_STRING && !initial.size)
        initial = tf_string(initial.string);
    return add_property(draft, property->name, initial, problem);
}

static bool read_default(void *context, const char *name, tf_value value, problem_t *problem)
{
    kind_draft_t *draft = context;
    int index = names_find(state_names(draft), name);
    if (index < 0)
        return add_property(draft, name, value, problem);
    tf_value *initial = &draft->properties[index].initial;
    if (initial->type == TF_FLOAT && value.type == TF_INTEGER)
        value = tf_float((double)value.integer);
    if (value.type != initial->type)
        return problem_set(problem, "it is %s in C, not %s", value_type_name(initial->type),
                           value_type_name(value.type));
    *initial = value;
    return true;
}

static bool reveal(kind_draft_t *draft, const strings_t *names, visibility_t visibility,
                   problem_t *problem)
{
    vector_each (name, names) {
        int index = names_require(state_names(draft), "state", *name, problem);
        if (index < 0)
            return problem_at(problem, visibility == PUBLIC ? "public" : "private");
        property_t *property = &draft->properties[index];
        if (property->visibility != SECRET && property->visibility != visibility)
            return problem_set(problem, "'%s' is both public and private", *name);
        property->visibility = visibility;
    }
    return true;
}

// The `seen_by` key declares state of that name, or reuses a C kind's. Without the key, state that
// is named `seen_by` is ordinary state.
static bool read_seen_by(game_t *game, kind_draft_t *draft, tf_value value, problem_t *problem)
{
    if (value.type == TF_STRING &&
        !table_make(&game->arena, &(tf_entry){tf_integer(1), value}, 1, &value, problem))
        return false;
    if (value.type != TF_TABLE)
        return problem_set(
            problem, "seen_by: expected \"" SEEN_BY_EVERYONE "\", a team's name or a list, not %s",
            value_type_name(value.type));
    if (!read_default(draft, "seen_by", value, problem))
        return problem_at(problem, "seen_by");
    draft->kind.has_seen_by = true;
    draft->kind.seen_by = (unsigned)names_find(state_names(draft), "seen_by");
    property_t *property = &draft->properties[draft->kind.seen_by];
    if (property->visibility != SECRET)
        return problem_set(problem, "seen_by is never sent, so it cannot be public or private");
    property->visibility = SEEN_BY;
    return true;
}

// A soft, bright colour whose hue comes from the name.
static uint32_t default_color(const char *name)
{
    enum { LOW = 0x60, SPAN = 0x88 };
    uint64_t hash = value_hash(tf_string(name));
    uint32_t rising = LOW + (uint32_t)(hash % SPAN), falling = 2 * LOW + SPAN - rising;
    const uint32_t wheel[] = {LOW + SPAN, falling, LOW, LOW, rising, LOW + SPAN};
    size_t sector = mix(hash) % COUNT_OF(wheel);
    return wheel[sector] << 16 | wheel[(sector + 4) % 6] << 8 | wheel[(sector + 2) % 6];
}

static bool read_color(const char *text, uint32_t *color, problem_t *problem)
{
    if (!art_is_color(text))
        return problem_set(problem, "color: expected \"#RRGGBB\", not \"%.20s\"", text);
    *color = (uint32_t)strtoul(text + 1, NULL, 16);
    return true;
}

// The engine's own type of message that differs from this one in letter case alone, or NULL.
static const char *type_meant(const char *type)
{
    const char *reserved;
    for (size_t i = 0; (reserved = message_reserved_type(i)); i++)
        if (strcasecmp(type, reserved) == 0 && strcmp(type, reserved) != 0)
            return reserved;
    return NULL;
}

static bool read_declaration(game_t *game, kind_draft_t *draft, tf_value table, problem_t *problem)
{
    static const char *const shapes[] = {[TF__KIND__SHAPE__CIRCLE] = "circle",
                                         [TF__KIND__SHAPE__SQUARE] = "square",
                                         [TF__KIND__SHAPE__DIAMOND] = "diamond",
                                         [TF__KIND__SHAPE__TRIANGLE] = "triangle"};
    kind_t *kind = &draft->kind;
    int64_t every = 0, z = 0;
    draft->look_keys.pace = NO_PACE;
    int shape = TF__KIND__SHAPE__CIRCLE;
    const char *color = NULL;
    tf_value state = tf_nil(), seen_by = tf_nil();
    strings_t public = {0}, private = {0}, handles = {0};
    const key_spec_t keys[] = {
        {"solid", .flag = &kind->solid},
        {"senses", .flag = &kind->senses},
        {"pushable", .flag = &kind->pushable},
        {"every", .number = &every, .most = LIMIT_EVERY},
        {"state", .table = &state},
        {"seen_by", .any = &seen_by},
        {"public", .list = &public},
        {"private", .list = &private},
        {.name = "gather"},
        {.name = "update"},
        {"sprite", .text = &kind->sprite},
        {"label", .text = &kind->label},
        {"color", .text = &color},
        {"shape", .choice = &shape, .choices = NAMES(shapes, COUNT_OF(shapes))},
        {"pace", .number = &draft->look_keys.pace, .most = MOST_PACE},
        {"z", .number = &z, .least = -MOST_Z, .most = MOST_Z},
        {"version", .number = &kind->version, .most = UINT32_MAX},
        {.name = "migrate"},
        {"handles", .list = &handles},
        {"avoided", .flag = &kind->avoided},
        {"wears", .any = &draft->look_keys.initial[LOOK_WEARS]},
        {"light", .any = &draft->look_keys.initial[LOOK_LIGHT]},
        {"tint", .any = &draft->look_keys.initial[LOOK_TINT]},
        {"opacity", .any = &draft->look_keys.initial[LOOK_OPACITY]},
        {"flip", .any = &draft->look_keys.initial[LOOK_FLIP]},
        {"darkness", .any = &draft->look_keys.initial[LOOK_DARKNESS]},
        {"music", .any = &draft->look_keys.initial[LOOK_MUSIC]},
        {"ambience", .any = &draft->look_keys.initial[LOOK_AMBIENCE]},
        {"light_color", .any = &draft->look_keys.light_color},
        {"bar", .table = &draft->look_keys.bar},
        {"clickable", .any = &draft->look_keys.clickable},
        {"predict", .flag = &draft->look_keys.predict},
        {"refs", .table = &draft->map_keys.refs},
        {"rename", .table = &draft->map_keys.rename},
        {"ignore", .any = &draft->map_keys.ignore},
        {"area", .text = &draft->map_keys.area},
        {"points", .text = &draft->map_keys.points},
        {"leads_to", .table = &draft->map_keys.leads_to},
    };
    bool read =
        keys_take(table, keys, COUNT_OF(keys), problem) &&
        keys_take_named(state, "state", read_default, draft, problem) &&
        look_keys_declare(&draft->look_keys, state_names(draft), read_default, draft, problem) &&
        reveal(draft, &public, PUBLIC, problem) && reveal(draft, &private, PRIVATE, problem) &&
        (!seen_by.type || read_seen_by(game, draft, seen_by, problem)) &&
        (!color || read_color(color, &draft->looks->color, problem)) &&
        (!kind->sprite || art_has_sprite(&game->art, kind->sprite, problem));
    kind->every = (uint32_t)every;
    draft->looks->shape = (Tf__Kind__Shape)shape;
    draft->looks->z = (int32_t)z;
    vector_each (type, &handles)
        if (strcmp(*type, "Entered") == 0 || strcmp(*type, "Left") == 0)
            draft->sensor_mail = *type;
        else if (type_meant(*type))
            draft->miscased = *type;
    vector_free(&handles);
    vector_free(&public);
    vector_free(&private);
    return read;
}

static char **list_names(game_t *game, const kind_t *kind, visibility_t visibility, size_t *count)
{
    char **names = arena_new(&game->arena, kind->property_count, sizeof *names);
    for (size_t i = 0; i < kind->property_count; i++)
        if (kind->properties[i].visibility == visibility)
            names[(*count)++] = (char *)kind->properties[i].name;
    return names;
}

static void keep(game_t *game, kind_draft_t *draft)
{
    kind_t *kind = &draft->kind;
    Tf__Kind *looks = draft->looks;
    kind->properties =
        arena_copy(&game->arena, draft->properties, kind->property_count * sizeof(property_t));
    looks->name = (char *)kind->name;
    if (kind->sprite)
        looks->sprite = (char *)kind->sprite;
    looks->public_names = list_names(game, kind, PUBLIC, &looks->n_public_names);
    looks->private_names = list_names(game, kind, PRIVATE, &looks->n_private_names);
    vector_push(&game->kinds, *kind);
    vector_push(&game->looks, looks);
    vector_push(&game->map_keys, draft->map_keys);
}

// Either `native` or `declared` may be NULL.
static bool add_kind(game_t *game, const char *name, const tf_kind *native,
                     const declaration_t *declared, problem_t *problem)
{
    if (!name_is_fit(name, strlen(name), problem))
        return false;
    if (strcmp(name, "field") == 0)
        return problem_set(problem, "that is the kind of fields without one; choose another name");
    if (game->kinds.count == LIMIT_KINDS)
        return problem_set(problem, "a game has at most %d kinds", LIMIT_KINDS);
    if (native && declared && declared->has_turns)
        return problem_set(problem, "it is written in C, so it cannot have a gather or an update "
                                    "in Lua too");
    kind_draft_t draft = {.kind = {.name = name, .native = native},
                          .looks = codec_new(&tf__kind__descriptor, &game->arena)};
    draft.looks->color = default_color(name);
    for (size_t i = 0; native && i < native->state_count; i++)
        if (!add_native_property(&draft, &native->state[i], problem))
            return problem_at(problem, "state '%.100s' in C", native->state[i].name);
    if (declared && !read_declaration(game, &draft, declared->table, problem))
        return false;
    if (declared && draft.sensor_mail && !draft.kind.senses)
        game_warn(game, "%s: kind '%s' handles %s, which never comes without senses = true",
                  declared->where, name, draft.sensor_mail);
    if (declared && draft.miscased)
        game_warn(game, "%s: kind '%s' handles %s; did you mean %s?", declared->where, name,
                  draft.miscased, type_meant(draft.miscased));
    keep(game, &draft);
    size_t index = game->kinds.count - 1;
    return look_keys_apply(&draft.look_keys, &game->rules, &game->kinds.items[index], draft.looks,
                           problem) &&
           map_keys_check(&game->map_keys.items[index], &game->kinds.items[index], problem);
}

int kinds_require(const game_t *game, const char *name, problem_t *problem)
{
    problem_t cause;
    int kind = names_require(game_kind_names(game), "kind", name, &cause);
    if (kind < 0)
        problem_set(problem, "%s (tf.kind declares one)", cause.text);
    return kind;
}

bool kinds_load(game_t *game, problem_t *problem)
{
    const declarations_t *declarations = script_declarations(game->script);
    const tf_module module = game->native ? *native_module(game->native) : (tf_module){0};
    names_t natives = NAMES(module.kinds, module.kind_count);
    for (size_t i = 0; i < declarations->kind_count; i++) {
        const declaration_t *declared = &declarations->kinds[i];
        int native = names_find(natives, declared->name);
        if (!add_kind(game, declared->name, native < 0 ? NULL : &module.kinds[native], declared,
                      problem))
            return problem_at(problem, "%s: kind '%.100s'", declared->where, declared->name);
    }
    for (size_t i = 0; i < module.kind_count; i++) {
        const tf_kind *native = &module.kinds[i];
        bool added = names_find(natives, native->name) == (int)i
                         ? names_find(game_kind_names(game), native->name) >= 0 ||
                               add_kind(game, native->name, native, NULL, problem)
                         : problem_set(problem, "it is declared twice");
        if (!added)
            return problem_at(problem, "%s: C kind '%.100s'", declarations->game.where,
                              native->name);
    }
    return true;
}
