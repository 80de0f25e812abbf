// `act`: an object's requests and mail, in Update.
#include "model/lua/api/api.h"
#include "model/lua/api/handle.h"
#include "model/world/message.h"
#include "schema/limits.h"

static tf_act *enter(native_call_t *call)
{
    return handle_enter(call, KEPT_ACT, STAGE_UPDATE)->act;
}

static int finish(native_call_t *call, bool accepted)
{
    if (!accepted)
        handle_check_turn(call);
    return 0;
}

// ---- Places

static bool key_is(tf_entry entry, const char *key, tf_type type)
{
    return entry.key.type == TF_STRING && strcmp(entry.key.string, key) == 0 &&
           entry.value.type == type;
}

static bool read_int32(tf_entry entry, const char *key, int32_t *integer)
{
    return key_is(entry, key, entry.value.type) && option_to_int32(entry.value, integer);
}

static int act_move(native_call_t *call)
{
    tf_act *act = enter(call);
    tf_point step = argument_point(call, 2);
    if (!call_is_table(call, 4))
        return finish(call, tf_move(act, step.x, step.y));
    tf_move_options options = {0};
    tf_value table = argument_table(call, 4, "the options of move");
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(table, &cursor, &entry);)
        argument_check(call,
                       read_int32(entry, "push", &options.push) ||
                           read_int32(entry, "ticks", &options.ticks),
                       4, "the options are 'push' and 'ticks', both integers");
    return finish(call, tf_move_with(act, step.x, step.y, &options));
}

// Returns whether it may swap.
static bool read_teleport_options(native_call_t *call, int index, tf_destination *destination)
{
    tf_value options = argument_table(call, index, "the options of teleport");
    bool may_swap = false;
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(options, &cursor, &entry);) {
        if (key_is(entry, "swap", TF_BOOLEAN)) {
            may_swap = entry.value.boolean;
            continue;
        }
        call_get_field(call, index, "within");
        maybe_integer_t within = call_to_integer(call, -1);
        destination->within = (int32_t)within.integer;
        argument_check(call,
                       key_is(entry, "within", entry.value.type) && within.is_integer &&
                           within.integer == destination->within,
                       index, "the options are 'within', an integer, and 'swap', a boolean");
    }
    return may_swap;
}

static int act_teleport(native_call_t *call)
{
    tf_act *act = enter(call);
    tf_destination destination = {.no_cell = call_top(call) == 2};
    if (call_type(call, 2) == LUA_TSTRING)
        destination.field_name = argument_text(call, 2);
    else
        destination.field = argument_id(call, 2);
    bool may_swap = false;
    if (call_type(call, 3) == LUA_TSTRING) {
        destination.marker = argument_text(call, 3);
        may_swap = read_teleport_options(call, 4, &destination);
    } else if (call_top(call) > 2) {
        destination.x = argument_int32(call, 3);
        destination.y = argument_int32(call, 4);
        may_swap = read_teleport_options(call, 5, &destination);
    }
    return finish(call, (may_swap ? tf_teleport_or_swap : tf_teleport)(act, &destination));
}

static int act_enter(native_call_t *call)
{
    tf_act *act = enter(call);
    return finish(call, tf_enter(act, argument_id(call, 2)));
}

static int act_give(native_call_t *call)
{
    tf_act *act = enter(call);
    tf_id item = argument_id(call, 2);
    return finish(call, tf_give(act, item, argument_id(call, 3)));
}

static int act_drop(native_call_t *call)
{
    tf_act *act = enter(call);
    tf_id item = argument_id(call, 2);
    tf_point cell = argument_point(call, 3);
    return finish(call, tf_drop(act, item, cell.x, cell.y));
}

// act:remove(nil) is an error, so that a missing item does not remove its holder by mistake.
static int act_remove(native_call_t *call)
{
    tf_act *act = enter(call);
    return finish(call,
                  call_top(call) < 2 ? tf_remove(act) : tf_remove_held(act, argument_id(call, 2)));
}

static int act_set_solid(native_call_t *call)
{
    tf_act *act = enter(call);
    return finish(call, tf_set_solid(act, argument_flag(call, 2)));
}

// ---- Making

static int act_spawn(native_call_t *call)
{
    tf_act *act = enter(call);
    const char *kind = argument_text(call, 2);
    tf_point cell = argument_point(call, 3);
    return finish(call, tf_spawn(act, kind, cell.x, cell.y, argument_table(call, 5, "the state")));
}

static int act_spawn_in(native_call_t *call)
{
    tf_act *act = enter(call);
    const char *kind = argument_text(call, 2);
    tf_id holder = argument_id(call, 3);
    return finish(call, tf_spawn_in(act, kind, holder, argument_table(call, 4, "the state")));
}

// The text lasts for the turn. Tickfield 0.1 ignored this argument.
static const char *read_region(native_call_t *call, int index)
{
    if (call->sandbox->version == RULES_0_1)
        return NULL;
    tf_value options = argument_table(call, index, "the options of spawn_field");
    tf_entry entry;
    for (size_t cursor = 0; tf_table_next(options, &cursor, &entry);)
        argument_check(call, key_is(entry, "region", TF_STRING), index,
                       "the one option is 'region', a name");
    return call_get_field(call, index, "region") ? argument_text(call, -1) : NULL;
}

static int act_spawn_field(native_call_t *call)
{
    tf_act *act = enter(call);
    const char *name = argument_text(call, 2);
    const char *region = call_is_table(call, 4) ? read_region(call, 4) : NULL;
    tf_value state = argument_table(call, 3, "the state");
    return finish(call, tf_spawn_field_in(act, name, region, state));
}

static int act_set_tile(native_call_t *call)
{
    tf_act *act = enter(call);
    const char *layer = argument_text(call, 2);
    tf_point cell = argument_point(call, 3);
    return finish(call, tf_set_tile(act, layer, cell.x, cell.y, argument_gid(call, 5)));
}

static int act_set_wall(native_call_t *call)
{
    tf_act *act = enter(call);
    tf_point cell = argument_point(call, 2);
    return finish(call, tf_set_wall(act, cell.x, cell.y, argument_flag(call, 4)));
}

// ---- Mail

tf_ids api_receivers(native_call_t *call, int index, tf_id *single)
{
    if (!call_is_table(call, index)) {
        *single = argument_id(call, index);
        return (tf_ids){single, 1};
    }
    int64_t count = call_length(call, index);
    if (count < 0 || count > LIMIT_REQUESTS)
        sandbox_stop(call_lua(call),
                     "over the limit of %d requests in one turn; spread them over ticks",
                     LIMIT_REQUESTS);
    call_charge(call, count * COST_CALL);
    tf_id *ids = call_push_memory(call, (size_t)count * sizeof *ids);
    for (int64_t i = 1; i <= count; i++) {
        call_get_item(call, index, i);
        maybe_integer_t id = call_to_integer(call, -1);
        ids[i - 1] = (tf_id)id.integer;
        if (!id.is_integer)
            sandbox_fail(call_lua(call),
                         "entry %lld of the list of receivers is no id; list ids, not views",
                         (long long)i);
        call_pop(call);
    }
    return (tf_ids){ids, (size_t)count};
}

// Makes a message of the arguments from the third on; `count` is the number of all arguments. No
// error may be raised until the caller has released it.
static const tf_message *make_message(native_call_t *call, tf_act *act, int count)
{
    const tf_message *message = api_to_message(call, 3);
    if (message) {
        tf_payload payload = message_payload(message);
        call_charge_bytes(call, tf_message_body(message).size + payload.size);
        return tf_message_new(act, tf_message_type(message), tf_message_body(message),
                              *payload.type ? &payload : NULL);
    }
    if (count < 3)
        luaL_typeerror(call_lua(call), 3, "string");
    const char *type = argument_text(call, 3);
    tf_value body = tf_nil();
    if (count > 3 && (message = api_to_message(call, 4)))
        call_charge_bytes(call, (body = tf_message_body(message)).size);
    else if (count > 3)
        body = argument_table(call, 4, "the message's body");
    return tf_message_new(act, type, body, NULL);
}

static int act_send(native_call_t *call)
{
    tf_act *act = enter(call);
    int count = call_top(call);
    tf_id single;
    bool is_name = call_type(call, 2) == LUA_TSTRING && !call_to_integer(call, 2).is_integer;
    const char *field = is_name ? argument_text(call, 2) : NULL;
    tf_ids to = is_name ? (tf_ids){0} : api_receivers(call, 2, &single);
    const tf_message *message = make_message(call, act, count);
    bool accepted = message && (!field || tf_send_to_field(act, field, message));
    for (size_t i = 0; accepted && i < to.count; i++)
        accepted = tf_send(act, to.ids[i], message);
    tf_message_release(message);
    return finish(call, accepted);
}

static int act_after(native_call_t *call)
{
    tf_act *act = enter(call);
    int64_t ticks = argument_integer(call, 2);
    const tf_message *message = make_message(call, act, call_top(call));
    bool accepted = message && tf_after(act, ticks, message);
    tf_message_release(message);
    return finish(call, accepted);
}

static int act_cancel(native_call_t *call)
{
    tf_act *act = enter(call);
    return finish(call, tf_cancel(act, argument_text(call, 2)));
}

static int read_member(native_call_t *call)
{
    handle_refuse_member(call_lua(call), KEPT_ACT);
}

void api_open_act(lua_State *lua)
{
    static const native_entry_t methods[] = {{"move", act_move},
                                             {"teleport", act_teleport},
                                             {"enter", act_enter},
                                             {"give", act_give},
                                             {"drop", act_drop},
                                             {"remove", act_remove},
                                             {"set_solid", act_set_solid},
                                             {"spawn", act_spawn},
                                             {"spawn_in", act_spawn_in},
                                             {"spawn_field", act_spawn_field},
                                             {"set_tile", act_set_tile},
                                             {"set_wall", act_set_wall},
                                             {"send", act_send},
                                             {"after", act_after},
                                             {"cancel", act_cancel},
                                             {"mute", api_mute},
                                             {"kick", api_kick},
                                             {"say", api_say},
                                             {"play", api_play},
                                             {"show", api_show},
                                             {"effect", api_effect},
                                             {"notice", api_notice},
                                             {"scene", api_scene},
                                             {"see", api_see},
                                             {0}};
    handle_create_with_methods(lua, KEPT_ACT, methods, read_member);
}
