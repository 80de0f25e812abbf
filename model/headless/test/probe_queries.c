#include <inttypes.h>
#include <math.h>

#include "model/game/names.h"
#include "model/headless/test/probe.h"
#include "model/json/dump.h"
#include "model/lua/convert.h"
#include "model/world/border.h"
#include "model/world/player.h"
#include "model/world/secrets.h"
#include "model/world/shown.h"

// Each sets a member of the table on top of the stack.

static void set_integer(lua_State *lua, const char *name, int64_t integer)
{
    lua_pushinteger(lua, integer);
    lua_setfield(lua, -2, name);
}

static void set_text(lua_State *lua, const char *name, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, name);
}

static void set_flag(lua_State *lua, const char *name, bool flag)
{
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, name);
}

static void append(lua_State *lua)
{
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int now(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)local_game_now(&probe_self(lua)->local));
    return 1;
}

static int hash(lua_State *lua)
{
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, worlds_hash(probe_worlds(lua)));
    lua_pushstring(lua, text);
    return 1;
}

static int view(lua_State *lua)
{
    lua_pushinteger(lua, game_rules(probe_self(lua)->local.game)->view);
    return 1;
}

static int exists(lua_State *lua)
{
    tf_id id = (tf_id)luaL_checkinteger(lua, 2);
    lua_pushboolean(lua, world_object(worlds_home(probe_worlds(lua), id), id) ||
                             worlds_have_in_flight(probe_worlds(lua), id));
    return 1;
}

static int is_in_flight(lua_State *lua)
{
    tf_id id = (tf_id)luaL_checkinteger(lua, 2);
    lua_pushboolean(lua, worlds_have_in_flight(probe_worlds(lua), id));
    return 1;
}

static int region(lua_State *lua)
{
    lua_pushstring(lua, world_region(probe_home(lua, 2)));
    return 1;
}

static int find_field(lua_State *lua)
{
    const world_t *world = worlds_default(probe_worlds(lua));
    lua_pushinteger(lua, (lua_Integer)world_find_field(world, luaL_checkstring(lua, 2)));
    return 1;
}

static int find_player(lua_State *lua)
{
    lua_pushinteger(lua,
                    (lua_Integer)worlds_find_player(probe_worlds(lua), luaL_checkstring(lua, 2)));
    return 1;
}

// about(id): what every object has
static int about(lua_State *lua)
{
    const tf_object *object = probe_object(lua, 2);
    tf_about facts = world_describe(probe_home(lua, 2), object);
    lua_newtable(lua);
    set_text(lua, "kind", facts.kind);
    set_text(lua, "name", facts.name);
    set_integer(lua, "field", (int64_t)facts.field);
    set_integer(lua, "holder", (int64_t)facts.holder);
    set_flag(lua, "solid", facts.solid);
    set_flag(lua, "online", facts.online);
    if (!world_is_parked(probe_home(lua, 2), object)) {
        set_integer(lua, "x", facts.x);
        set_integer(lua, "y", facts.y);
    }
    return 1;
}

// value(id, name)
static int value(lua_State *lua)
{
    const world_t *world = probe_home(lua, 2);
    const tf_object *object = probe_object(lua, 2);
    const char *name = luaL_checkstring(lua, 3);
    uint32_t index = world_kind_of(world, object);
    if (index == NO_KIND)
        return luaL_error(lua, "this field has no kind, and so no '%s'", name);
    const kind_t *kind = &world_rules(world)->kinds[index];
    int property = kind_find_property(kind, name);
    if (property < 0) {
        problem_t problem;
        names_refuse(NAMES(kind->properties, kind->property_count), "state", name, &problem);
        problem_at(&problem, "%s", kind->name);
        return probe_refuse(lua, &problem);
    }
    convert_to_lua(lua, world_value(world, object, (unsigned)property));
    return 1;
}

static uint32_t optional_kind(lua_State *lua, int index)
{
    if (lua_isnoneornil(lua, index))
        return NO_KIND;
    const rules_t *rules = game_rules(probe_self(lua)->local.game);
    problem_t problem;
    int kind = names_require(NAMES(rules->kinds, rules->kind_count), "kind",
                             luaL_checkstring(lua, index), &problem);
    if (kind < 0)
        probe_refuse(lua, &problem);
    return (uint32_t)kind;
}

static ids_t *empty_ids(lua_State *lua)
{
    ids_t *ids = &probe_self(lua)->ids;
    ids->count = 0;
    return ids;
}

static int push_ids(lua_State *lua, const ids_t *ids)
{
    lua_createtable(lua, (int)ids->count, 0);
    vector_each (id, ids) {
        lua_pushinteger(lua, (lua_Integer)*id);
        append(lua);
    }
    return 1;
}

// list(kind?, field?, x?, y?)
static int list(lua_State *lua)
{
    uint32_t kind = optional_kind(lua, 2);
    tf_id field = lua_isnoneornil(lua, 3) ? 0 : probe_field(lua, 3);
    bool at_cell = !lua_isnone(lua, 4);
    location_t cell = {field, at_cell ? probe_coordinate(lua, 4) : 0,
                       at_cell ? probe_coordinate(lua, 5) : 0};
    ids_t *ids = empty_ids(lua);
    worlds_list(probe_worlds(lua), world_list_objects, ids);
    size_t kept = 0;
    vector_each (id, ids) {
        const world_t *world = worlds_home(probe_worlds(lua), *id);
        const tf_object *object = world_object(world, *id);
        uint32_t its_kind = world_kind_of(world, object);
        location_t spot = world_location(world, object);
        if (its_kind != NO_KIND && (kind == NO_KIND || its_kind == kind) &&
            (!field || world_describe(world, object).field == field) &&
            (!at_cell || (spot.field == cell.field && spot.x == cell.x && spot.y == cell.y)))
            ids->items[kept++] = *id;
    }
    ids->count = kept;
    return push_ids(lua, ids);
}

static int players(lua_State *lua)
{
    ids_t *ids = empty_ids(lua);
    worlds_list(probe_worlds(lua), world_list_players, ids);
    return push_ids(lua, ids);
}

static int contents(lua_State *lua)
{
    ids_t *ids = empty_ids(lua);
    world_list_contents(probe_home(lua, 2), probe_id(lua, 2), ids);
    return push_ids(lua, ids);
}

static void push_message(lua_State *lua, const tf_message *message)
{
    convert_to_lua(lua, tf_message_body(message));
    set_text(lua, "type", tf_message_type(message));
    set_integer(lua, "sender", (int64_t)tf_message_sender(message));
    if (tf_message_returned(message)) {
        push_message(lua, tf_message_returned(message));
        lua_setfield(lua, -2, "message");
    }
}

static int inbox(lua_State *lua)
{
    tf_inbox mail = world_inbox(probe_home(lua, 2), probe_id(lua, 2));
    lua_newtable(lua);
    for (size_t i = 0; i < mail.count; i++) {
        push_message(lua, mail.messages[i]);
        append(lua);
    }
    return 1;
}

static void push_panel(lua_State *lua, const open_panel_t *open)
{
    lua_newtable(lua);
    set_text(lua, "id", open->panel.id);
    set_text(lua, "style", panel_style_name(open->panel.style));
    set_text(lua, "title", open->panel.title);
    set_text(lua, "text", open->panel.text);
    set_flag(lua, "entry", open->panel.entry);
    set_integer(lua, "owner", (int64_t)open->owner);
    set_integer(lua, "serial", (int64_t)open->serial);
    lua_newtable(lua);
    for (size_t i = 0; i < open->panel.choice_count; i++) {
        lua_pushstring(lua, open->panel.choices[i]);
        append(lua);
    }
    lua_setfield(lua, -2, "choices");
    if (open->detail.size) {
        convert_to_lua(lua, open->detail);
        lua_setfield(lua, -2, "detail");
    }
}

static int panels(lua_State *lua)
{
    tf_id player = probe_id(lua, 2);
    lua_newtable(lua);
    const open_panel_t *open;
    for (size_t i = 0; (open = player_panel(probe_home(lua, 2), player, i)); i++) {
        push_panel(lua, open);
        append(lua);
    }
    return 1;
}

// Sets `kept_from` to the set of players from whom secrets keep the event.
static void set_kept_from(lua_State *lua, const world_t *world, const event_t *event)
{
    ids_t *players = &probe_self(lua)->ids;
    players->count = 0;
    if (event->secrecy || world_rules(world)->fog)
        world_list_players(world, players);
    lua_newtable(lua);
    vector_each (id, players) {
        onlooker_t onlooker = secrets_onlooker(world, world_object(world, *id));
        lua_pushboolean(lua, !secrets_pass_event(world, &onlooker, event, &(const char *){NULL}));
        lua_rawseti(lua, -2, (lua_Integer)*id);
    }
    lua_setfield(lua, -2, "kept_from");
}

// Whether secrets let a player be sent an object, and the table that act:see has given it, or nil.
static int shown(lua_State *lua)
{
    const world_t *world = probe_home(lua, 2);
    if (probe_home(lua, 3) != world)
        return 0;
    onlooker_t onlooker = secrets_onlooker(world, probe_object(lua, 2));
    const tf_object *object = probe_object(lua, 3);
    tf_about about = world_describe(world, object);
    bool is_near = about.holder == onlooker.player || about.id == onlooker.player ||
                   world_location(world, object).field == onlooker.eye.field;
    lua_pushboolean(
        lua, is_near && secrets_allow(world, &onlooker, object) &&
                 secrets_in_sight(world, &onlooker, (location_t){about.field, about.x, about.y}));
    convert_to_lua(lua, secrets_look(world, &onlooker, object));
    return 2;
}

static void push_event(lua_State *lua, const world_t *world, const event_t *event)
{
    lua_newtable(lua);
    set_text(lua, "text", event->text);
    set_flag(lua, "is_sound", event->is_sound);
    if (event->display) {
        convert_to_lua(lua, event->table);
        lua_setfield(lua, -2, event->display == DISPLAY_EFFECT ? "effect" : "notice");
    }
    set_integer(lua, "to", (int64_t)event->to);
    set_integer(lua, "field", (int64_t)event->location.field);
    set_integer(lua, "x", event->location.x);
    set_integer(lua, "y", event->location.y);
    set_kept_from(lua, world, event);
}

// What was said, played and shown since the last call.
static int take_events(lua_State *lua)
{
    lua_newtable(lua);
    vector_each (world, &probe_worlds(lua)->list) {
        vector_each (event, &world_news(*world)->events) {
            push_event(lua, *world, event);
            append(lua);
        }
        world_clear_news(*world);
    }
    return 1;
}

static void set_number(lua_State *lua, const char *name, float number)
{
    enum { STEPS = 10000 }; // so that 0.3 comes back as 0.3, and not as the nearest float
    lua_pushnumber(lua, round((double)number * STEPS) / STEPS);
    lua_setfield(lua, -2, name);
}

// What clients are sent of an object.
static int appearance(lua_State *lua)
{
    static const Tf__Appearance plain = TF__APPEARANCE__INIT;
    arena_t arena = {0};
    const Tf__Appearance *shown =
        shown_appearance(probe_home(lua, 2), probe_object(lua, 2), tf_nil(), &arena);
    shown = shown ? shown : &plain;
    lua_newtable(lua);
    set_number(lua, "light", shown->light);
    set_number(lua, "opacity", 1 - shown->transparency);
    set_flag(lua, "flip", shown->flip);
    if (shown->bar)
        set_number(lua, "bar", shown->bar->fill);
    lua_newtable(lua);
    for (size_t i = 0; i < shown->n_wears; i++) {
        lua_pushstring(lua, shown->wears[i]);
        append(lua);
    }
    lua_setfield(lua, -2, "wears");
    arena_free(&arena);
    return 1;
}

static int scene(lua_State *lua)
{
    const world_t *world = probe_home(lua, 2);
    const tf_object *player = probe_object(lua, 2);
    arena_t arena = {0};
    const Tf__Scene *shown =
        shown_scene(world, world_describe(world, player).field, player, &arena);
    lua_newtable(lua);
    set_text(lua, "music", shown->music);
    set_text(lua, "ambience", shown->ambience);
    set_number(lua, "darkness", shown->darkness);
    set_number(lua, "fade", shown->fade);
    if (shown->camera) {
        lua_newtable(lua);
        set_integer(lua, "x", shown->camera->x);
        set_integer(lua, "y", shown->camera->y);
        lua_setfield(lua, -2, "camera");
    }
    arena_free(&arena);
    return 1;
}

static int push_pair(lua_State *lua, int32_t x, int32_t y)
{
    lua_pushinteger(lua, x);
    lua_pushinteger(lua, y);
    return 2;
}

static int size(lua_State *lua)
{
    const layout_t *layout = world_layout(probe_home(lua, 2), probe_field(lua, 2));
    return push_pair(lua, layout->width, layout->height);
}

static int marker(lua_State *lua)
{
    const layout_t *layout = world_layout(probe_home(lua, 2), probe_field(lua, 2));
    problem_t problem;
    int index = names_require(NAMES(layout->markers, layout->marker_count), "marker",
                              luaL_checkstring(lua, 3), &problem);
    return index < 0 ? probe_refuse(lua, &problem)
                     : push_pair(lua, layout->markers[index].x, layout->markers[index].y);
}

static int test_cell(lua_State *lua, bool (*test)(const world_t *, tf_id, int32_t, int32_t))
{
    lua_pushboolean(lua, test(probe_home(lua, 2), probe_field(lua, 2), probe_coordinate(lua, 3),
                              probe_coordinate(lua, 4)));
    return 1;
}

static int is_wall(lua_State *lua)
{
    return test_cell(lua, world_is_wall);
}

static int is_free(lua_State *lua)
{
    return test_cell(lua, world_is_free);
}

// tile(field, layer, x, y)
static int tile(lua_State *lua)
{
    tf_id field = probe_field(lua, 2);
    const layout_t *layout = world_layout(probe_home(lua, 2), field);
    const char *layer = luaL_checkstring(lua, 3);
    problem_t problem;
    if (names_require(NAMES(layout->layers, layout->layer_count), "layer", layer, &problem) < 0)
        return probe_refuse(lua, &problem);
    lua_pushinteger(lua, world_tile(probe_home(lua, 2), field, layer, probe_coordinate(lua, 4),
                                    probe_coordinate(lua, 5)));
    return 1;
}

const luaL_Reg probe_queries[] = {
    {"now", now},
    {"hash", hash},
    {"view", view},
    {"exists", exists},
    {"is_in_flight", is_in_flight},
    {"region", region},
    {"find_field", find_field},
    {"find_player", find_player},
    {"about", about},
    {"value", value},
    {"list", list},
    {"players", players},
    {"contents", contents},
    {"inbox", inbox},
    {"panels", panels},
    {"shown", shown},
    {"take_events", take_events},
    {"appearance", appearance},
    {"scene", scene},
    {"size", size},
    {"marker", marker},
    {"is_wall", is_wall},
    {"is_free", is_free},
    {"tile", tile},
    {NULL, NULL},
};
