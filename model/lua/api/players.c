// The methods of `act` that reach players' screens.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/world/table.h"
#include "schema/limits.h"
#include "schema/report.pb-c.h"

enum { SHOWN = 2 }; // the one argument of show, effect, notice and scene

static int announce(native_call_t *call, bool (*request)(tf_act *, const char *, const tf_ids *))
{
    tf_act *act = handle_enter(call, KEPT_ACT, STAGE_UPDATE)->act;
    const char *text = argument_text(call, 2);
    bool is_public = call_is_absent(call, 3);
    tf_id single;
    tf_ids to = is_public ? (tf_ids){0} : api_receivers(call, 3, &single);
    request(act, text, is_public ? NULL : &to);
    handle_check_turn(call);
    return 0;
}

int api_say(native_call_t *call)
{
    return announce(call, tf_say);
}

int api_play(native_call_t *call)
{
    return announce(call, tf_play);
}

int api_see(native_call_t *call)
{
    tf_act *act = handle_enter(call, KEPT_ACT, STAGE_UPDATE)->act;
    tf_value look = call_type(call, 3) == LUA_TBOOLEAN ? tf_boolean(call_to_boolean(call, 3))
                                                       : argument_table(call, 3, "the look");
    tf_id single;
    tf_ids to = api_receivers(call, 2, &single);
    call_charge_bytes(call, look.size * to.count); // each gets a copy
    for (size_t i = 0; i < to.count; i++)
        if (!tf_see(act, to.ids[i], look))
            handle_check_turn(call);
    return 0;
}

static int find_word(const char *word, const char *const *words, int count)
{
    for (int i = 0; word && i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

// The keys of show that are not part of a panel's detail, and then the one that is part of both.
static const char *const panel_keys[] = {"to", "id", "title", "text", "entry", "style", "choices"};

// Returns whether there is a key of the panel's detail. Of several unknown keys it names the least,
// as the order of lua_next varies.
static bool check_keys(native_call_t *call)
{
    const char *unknown = NULL;
    bool has_detail = false;
    int table = call_open_table(call, SHOWN);
    for (size_t cursor = 0; call_next_key(call, table, &cursor);) {
        const char *key =
            call_type(call, -1) == LUA_TSTRING ? call_to_string(call, -1).string : "[...]";
        if (find_word(key, panel_keys, COUNT_OF(panel_keys)) >= 0)
            continue;
        if (call->sandbox->version != RULES_0_1 &&
            protobuf_c_message_descriptor_get_field_by_name(&tf__panel_detail__descriptor, key))
            has_detail = true;
        else if (!unknown || strcmp(key, unknown) < 0)
            unknown = key;
    }
    if (unknown)
        sandbox_stop(call_lua(call),
                     "show has no key '%s'; it takes id, to, title, text, choices, entry and "
                     "style, and place, portrait, monospace, grid, stays, gauges and rows",
                     unknown);
    return has_detail;
}

// The argument, less the first `count` of panel_keys. It lasts until the next table is read.
static tf_value table_without(native_call_t *call, const char *what, int count)
{
    argument_expect(call, SHOWN, LUA_TTABLE);
    tf_value whole = argument_table(call, SHOWN, what), rest = tf_nil();
    arena_t *scratch = &call_script(call)->scratch;
    tf_entry *kept = arena_take(scratch, (table_count(whole) + 1) * sizeof *kept), *end = kept;
    for (size_t cursor = 0; tf_table_next(whole, &cursor, end);)
        end += end->key.type != TF_STRING || find_word(end->key.string, panel_keys, count) < 0;
    problem_t never; // a part of a table fits
    table_make(scratch, kept, (size_t)(end - kept), &rest, &never);
    return rest;
}

// The argument's `to`. False if it has none, and then `to` is the object itself.
static bool read_receivers(native_call_t *call, const char *what, tf_id *single, tf_ids *to)
{
    *single = call_script(call)->self->id;
    *to = (tf_ids){single, 1};
    if (!call_get_field(call, SHOWN, "to"))
        return false;
    if (!call_is_table(call, -1) && !call_to_integer(call, -1).is_integer &&
        !lua_isnumber(call_lua(call), -1))
        sandbox_fail(call_lua(call), "%s: to must be a player's id, or a list of ids", what);
    *to = api_receivers(call, call_top(call), single);
    return true;
}

// The value on top, which stays there to keep the text alive.
static const char *top_text(native_call_t *call, const char *what)
{
    tf_value text = call_to_string(call, -1);
    if (!text.type || strlen(text.string) != text.size)
        sandbox_fail(call_lua(call), "show: %s must be text, not %s", what,
                     text.type ? "bytes with a zero" : luaL_typename(call_lua(call), -1));
    call_charge_bytes(call, text.size);
    return text.string;
}

static const char *optional_text(native_call_t *call, const char *key)
{
    return call_get_field(call, SHOWN, key) ? top_text(call, key) : NULL;
}

// A choice is its text, or a table that has it. `has_tables` is set if any is a table.
static size_t read_choices(native_call_t *call, const char *choices[LIMIT_CHOICES],
                           bool *has_tables)
{
    if (!call_get_field(call, SHOWN, "choices"))
        return 0;
    int list = call_top(call);
    int64_t count = call_is_table(call, list) ? call_length(call, list) : -1;
    if (count < 0 || count > LIMIT_CHOICES)
        sandbox_fail(call_lua(call), "show: choices must be a list of at most %d strings",
                     LIMIT_CHOICES);
    if (call->lua)
        luaL_checkstack(call->lua, 2 * (int)count + LUA_MINSTACK, NULL);
    for (int64_t i = 0; i < count; i++) {
        call_get_item(call, list, i + 1);
        bool is_table = call_is_table(call, -1) && call->sandbox->version != RULES_0_1;
        *has_tables |= is_table;
        bool is_blank = is_table && !call_get_field(call, call_top(call), "text");
        choices[i] = is_blank ? "" : top_text(call, "each choice");
    }
    return (size_t)count;
}

static tf_style read_style(native_call_t *call, const tf_panel *panel, tf_value detail)
{
    static const char *const styles[] = {
        [TF_HUD] = "hud", [TF_DIALOGUE] = "dialogue", [TF_LIST] = "list"};
    const char *name = optional_text(call, "style");
    if (!name && tf_table_get(detail, "grid").type != TF_NIL)
        return TF_LIST;
    if (!name)
        return panel->choice_count || panel->entry ? TF_DIALOGUE : TF_HUD;
    int style = find_word(name, styles, COUNT_OF(styles));
    if (style < 0)
        sandbox_fail(call_lua(call), "show: there is no style '%s'; use hud, dialogue or list",
                     name);
    return (tf_style)style;
}

int api_show(native_call_t *call)
{
    const script_t *script = handle_enter(call, KEPT_ACT, STAGE_UPDATE);
    argument_expect(call, SHOWN, LUA_TTABLE);
    bool has_detail = check_keys(call), has_tables = false;
    int64_t budget = script->sandbox.budget;
    const char *choices[LIMIT_CHOICES];
    tf_panel panel = {.choices = choices};
    if (!(panel.id = optional_text(call, "id")))
        sandbox_fail(call_lua(call),
                     "show needs an id, by which the panel is replaced, closed and answered");
    panel.title = optional_text(call, "title");
    panel.text = optional_text(call, "text");
    panel.choice_count = read_choices(call, choices, &has_tables);
    call_get_field(call, SHOWN, "entry");
    panel.entry = call_to_boolean(call, -1);
    tf_value detail = has_detail || has_tables
                          ? table_without(call, "show", (int)COUNT_OF(panel_keys) - has_tables)
                          : tf_nil();
    panel.style = read_style(call, &panel, detail);
    int64_t cost = budget - script->sandbox.budget + (int64_t)panel.choice_count;

    tf_id single;
    tf_ids to;
    read_receivers(call, "show", &single, &to);
    call_charge(call, cost * (int64_t)to.count); // each gets a copy
    for (size_t i = 0; i < to.count; i++)
        if (!tf_show_with(script->act, to.ids[i], &panel, detail))
            handle_check_turn(call);
    return 0;
}

// ---- Effects, notices and scenes

int api_effect(native_call_t *call)
{
    tf_act *act = handle_enter(call, KEPT_ACT, STAGE_UPDATE)->act;
    tf_value effect = table_without(call, "effect", 1);
    tf_id single;
    tf_ids to;
    tf_effect(act, effect, read_receivers(call, "effect", &single, &to) ? &to : NULL);
    handle_check_turn(call);
    return 0;
}

int api_notice(native_call_t *call)
{
    const script_t *script = handle_enter(call, KEPT_ACT, STAGE_UPDATE);
    tf_id single = script->self->id;
    tf_ids to = {&single, 1};
    tf_value notice;
    if (call_is_table(call, SHOWN)) {
        notice = table_without(call, "notice", 1);
        read_receivers(call, "notice", &single, &to);
    } else { // as act:say takes them
        tf_entry text = {tf_string("text"), tf_string(argument_text(call, 2))};
        call_charge_bytes(call, text.value.size);
        notice = tf_table(script->act, &text, 1);
        if (!call_is_absent(call, 3))
            to = api_receivers(call, 3, &single);
    }
    tf_notice(script->act, notice, &to);
    handle_check_turn(call);
    return 0;
}

int api_scene(native_call_t *call)
{
    tf_act *act = handle_enter(call, KEPT_ACT, STAGE_UPDATE)->act;
    tf_value scene = table_without(call, "scene", 1);
    tf_id single;
    tf_ids to;
    read_receivers(call, "scene", &single, &to);
    call_charge(call, (int64_t)scene.size * (int64_t)to.count); // each gets a copy
    for (size_t i = 0; i < to.count; i++)
        if (!tf_scene(act, to.ids[i], scene))
            handle_check_turn(call);
    return 0;
}
