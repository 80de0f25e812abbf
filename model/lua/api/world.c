// `world`: what an object sees in Gather.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/world/table.h"

static const script_t *enter(native_call_t *call)
{
    return handle_enter(call, KEPT_WORLD, STAGE_GATHER);
}

static void charge_search(native_call_t *call)
{
    handle_check_turn(call);
    call_charge(call, (int64_t)turn_take_work(call_script(call)->turn) * COST_ENTRY);
}

static int push_id(native_call_t *call, tf_id id)
{
    if (id)
        call_push_integer(call, (int64_t)id);
    else
        call_push_nil(call);
    return 1;
}

static int push_views(native_call_t *call, tf_objects found)
{
    charge_search(call);
    call_push_views(call, found);
    return 1;
}

static int world_random(native_call_t *call)
{
    const script_t *script = enter(call);
    int64_t drawn = tf_random(script->self, argument_draw_limit(call));
    if (!drawn)
        handle_check_turn(call);
    call_push_integer(call, drawn);
    return 1;
}

static int world_get(native_call_t *call)
{
    const script_t *script = enter(call);
    const tf_object *object = tf_view(script->world, argument_id(call, 2));
    if (!object)
        return push_id(call, 0);
    call_push_view(call, object);
    return 1;
}

static int world_at(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    tf_point cell = argument_point(call, 2);
    return push_views(call, tf_at(world, cell.x, cell.y));
}

static int world_near(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    int32_t radius = argument_int32(call, 2);
    return push_views(call, tf_near(world, radius, argument_optional_text(call, 3)));
}

static int world_count(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    int32_t radius = argument_int32(call, 2);
    call_push_integer(call, (int64_t)tf_count(world, radius, argument_optional_text(call, 3)));
    charge_search(call);
    return 1;
}

static int world_contents(native_call_t *call)
{
    const script_t *script = enter(call);
    tf_id holder = call_is_absent(call, 2) ? script->self->id : argument_id(call, 2);
    return push_views(call, tf_contents(script->world, holder));
}

static inline int test_cell(native_call_t *call, bool (*test)(const tf_world *, int32_t, int32_t))
{
    const tf_world *world = enter(call)->world;
    tf_point cell = argument_point(call, 2);
    call_push_boolean(call, test(world, cell.x, cell.y));
    return 1;
}

static int world_is_free(native_call_t *call)
{
    return test_cell(call, tf_is_free);
}

static int world_is_wall(native_call_t *call)
{
    return test_cell(call, tf_is_wall);
}

static int world_sees(native_call_t *call)
{
    test_cell(call, tf_sees);
    charge_search(call);
    return 1;
}

static int world_tile(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    const char *layer = argument_text(call, 2);
    tf_point cell = argument_point(call, 3);
    call_push_integer(call, tf_tile(world, layer, cell.x, cell.y));
    handle_check_turn(call);
    return 1;
}

static int world_layer_properties(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    tf_value table = tf_layer_properties(world, argument_text(call, 2));
    handle_check_turn(call);
    return handle_push_properties(call, table);
}

static int world_tile_properties(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    tf_point cell = argument_point(call, 2);
    tf_value table = tf_tile_properties(world, cell.x, cell.y, argument_optional_text(call, 4));
    charge_search(call);
    return handle_push_properties(call, table);
}

static int world_marker(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    tf_point cell;
    if (!tf_marker(world, argument_text(call, 2), &cell))
        return push_id(call, 0);
    call_push_integer(call, cell.x);
    call_push_integer(call, cell.y);
    return 2;
}

static int32_t area_member(native_call_t *call, tf_value area, const char *name)
{
    int32_t member;
    argument_check(call, option_to_int32(tf_table_get(area, name), &member), 4,
                   "'within' needs the integers x, y, width and height");
    return member;
}

static tf_point listed_cell(native_call_t *call, tf_value listed)
{
    tf_point cell;
    argument_check(call,
                   option_to_int32(tf_table_get(listed, "x"), &cell.x) &&
                       option_to_int32(tf_table_get(listed, "y"), &cell.y),
                   4, "each cell of 'avoid' and 'costs' needs the integers x and y");
    return cell;
}

static void read_avoided(native_call_t *call, tf_value list, tf_path_options *options)
{
    tf_point *cells = call_push_memory(call, table_count(list) * sizeof *cells);
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(list, &cursor, &entry);)
        cells[options->avoided_count++] = listed_cell(call, entry.value);
    options->avoided = cells;
    options->avoid = true;
}

static void read_costs(native_call_t *call, tf_value list, tf_path_options *options)
{
    tf_cell_cost *costs = call_push_memory(call, table_count(list) * sizeof *costs);
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(list, &cursor, &entry);) {
        tf_point cell = listed_cell(call, entry.value);
        tf_value cost = tf_table_get(entry.value, "cost");
        argument_check(call, cost.type == TF_INTEGER || cost.type == TF_FLOAT, 4,
                       "each cell of 'costs' needs a number as its cost");
        costs[options->cost_count++] = (tf_cell_cost){
            cell.x, cell.y, cost.type == TF_FLOAT ? cost.number : (double)cost.integer};
    }
    options->costs = costs;
}

static tf_path_options path_options(native_call_t *call)
{
    tf_path_options options = {0};
    if (!call_is_table(call, 4) || call->sandbox->version == RULES_0_1)
        return options;
    tf_value table = argument_table(call, 4, "the options");
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(table, &cursor, &entry);) {
        const char *key = entry.key.type == TF_STRING ? entry.key.string : "";
        tf_value value = entry.value;
        if (strcmp(key, "avoid") == 0 && value.type == TF_BOOLEAN)
            options.avoid = value.boolean;
        else if (strcmp(key, "avoid") == 0 && value.type == TF_TABLE)
            read_avoided(call, value, &options);
        else if (strcmp(key, "costs") == 0 && value.type == TF_TABLE)
            read_costs(call, value, &options);
        else if (strcmp(key, "cost") == 0 && value.type == TF_STRING)
            options.cost = value.string;
        else if (strcmp(key, "diagonal") == 0 && value.type == TF_BOOLEAN)
            options.diagonal = value.boolean;
        else if (strcmp(key, "within") == 0)
            options.within =
                (tf_area){area_member(call, value, "x"), area_member(call, value, "y"),
                          area_member(call, value, "width"), area_member(call, value, "height")};
        else
            luaL_argerror(call_lua(call), 4,
                          "the options are 'avoid', a boolean or a list of cells; 'within', a "
                          "rectangle; 'diagonal', a boolean; 'cost', the name of a tile property; "
                          "and 'costs', a list of cells");
    }
    return options;
}

static int world_path(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    tf_point goal = argument_point(call, 2);
    tf_path_options options = path_options(call);
    tf_route route = tf_path_with(world, goal.x, goal.y, &options);
    charge_search(call);
    if (!route.found)
        return push_id(call, 0);
    call_push_table(call, route.count);
    for (size_t i = 0; i < route.count; i++) {
        call_push_point(call, route.steps[i]);
        call_append(call, i + 1);
    }
    return 1;
}

static int world_find(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    return push_id(call, tf_find(world, argument_text(call, 2)));
}

static int world_player(native_call_t *call)
{
    const tf_world *world = enter(call)->world;
    const char *name = argument_text(call, 2);
    call_charge(call, (int64_t)strlen(name) * COST_ENTRY); // its case is folded
    return push_id(call, tf_player(world, name));
}

static int world_players(native_call_t *call)
{
    tf_online_players online = tf_players(enter(call)->world);
    charge_search(call);
    call_charge(call, (int64_t)online.count * 3 * COST_ENTRY);
    call_push_table(call, online.count);
    for (size_t i = 0; i < online.count; i++) {
        call_push_table(call, 0);
        call_push_integer(call, (int64_t)online.players[i].id);
        call_set_field(call, "id");
        call_push_text(call, online.players[i].name);
        call_set_field(call, "name");
        call_push_integer(call, (int64_t)online.players[i].field);
        call_set_field(call, "field");
        call_append(call, i + 1);
    }
    return 1;
}

static int read_member(native_call_t *call)
{
    const script_t *script = call_script(call);
    if (script->sandbox.stage != STAGE_GATHER)
        handle_refuse_stage(call_lua(call), KEPT_WORLD);
    if (handle_key_is(call, "tick"))
        call_push_integer(call, (int64_t)tf_tick(script->world));
    else if (handle_key_is(call, "width"))
        call_push_integer(call, tf_field_size(script->world).x);
    else if (handle_key_is(call, "height"))
        call_push_integer(call, tf_field_size(script->world).y);
    else if (handle_key_is(call, "time"))
        call_push_integer(call, tf_time(script->world));
    else if (handle_key_is(call, "properties"))
        handle_push_map_properties(call, tf_field_properties(script->world));
    else
        handle_refuse_member(call_lua(call), KEPT_WORLD);
    return 1;
}

void api_open_world(lua_State *lua)
{
    static const native_entry_t methods[] = {{"random", world_random},
                                             {"get", world_get},
                                             {"at", world_at},
                                             {"near", world_near},
                                             {"count", world_count},
                                             {"contents", world_contents},
                                             {"is_free", world_is_free},
                                             {"is_wall", world_is_wall},
                                             {"tile", world_tile},
                                             {"marker", world_marker},
                                             {"path", world_path},
                                             {"sees", world_sees},
                                             {"find", world_find},
                                             {"player", world_player},
                                             {"is_online", api_is_online},
                                             {"has_role", api_has_role},
                                             {"players", world_players},
                                             {"layer_properties", world_layer_properties},
                                             {"tile_properties", world_tile_properties},
                                             {0}};
    handle_create_with_methods(lua, KEPT_WORLD, methods, read_member);
}
