// The calls of tickfield.h that ask for something, in Update. What is wrong whatever other objects
// do is an error here; the rest is for Settle to judge.
#include "model/world/almanac/almanac.h"
#include "model/world/display/state.h"
#include "model/world/display/table.h"
#include "model/world/mail/notice.h"
#include "model/world/players/panel.h"
#include "model/world/settle/edge.h"
#include "model/world/store/field.h"
#include "model/world/store/object.h"
#include "model/world/turn/current.h"
#include "model/world/value.h"
#include "schema/report.pb-c.h"

// Longer than any game runs, and far from overflow.
#define LATEST_TIMER (INT64_C(1) << 48)

static bool has_room(turn_t *turn)
{
    const world_t *world = turn->world;
    size_t made = world->requests->list.count - turn->first_request + world->mail->letters.count -
                  turn->first_letter;
    turn->needs_closing = true;
    return made < LIMIT_REQUESTS ||
           turn_fail(turn, "over the limit of %d requests in one turn; spread them over ticks",
                     LIMIT_REQUESTS);
}

static bool ask(turn_t *turn, request_t request)
{
    if (!turn || !has_room(turn))
        return false;
    vector_push(&turn->world->requests->list, request);
    return true;
}

static bool ask_relocation(turn_t *turn, request_t request)
{
    if (!turn)
        return false;
    request.item = turn->self.id;
    turn->relocation = request;
    turn->moves = false;
    turn->needs_closing = true;
    return true;
}

static bool refuse(turn_t *turn, const problem_t *problem)
{
    return turn_fail(turn, "%s", problem->text);
}

static const char *keep_text(turn_t *turn, const char *text)
{
    return arena_text(&turn->world->requests->arena, text);
}

static bool ask_impossible_move(turn_t *turn)
{
    bool is_held = object_is_held(turn->world, turn->object);
    reason_t reason = turn->object->flags & IS_FIELD ? REASON_PERMANENT
                      : is_held                      ? REASON_HELD
                                                     : REASON_NO_GRID;
    return ask_relocation(turn, (request_t){.type = REQUEST_MOVE, .reason = (uint8_t)reason});
}

ALWAYS_INLINE bool ask_move(turn_t *turn, int32_t x, int32_t y, bool moves)
{
    const world_t *world = turn->world;
    world->requests->claims.items[world->requests->claims.count] =
        move_claim(turn->slot, turn->object, turn->senses, x, y);
    turn->moves = moves;
    turn->relocation.type = REQUEST_NONE;
    return true;
}

NEVER_INLINE bool ask_unusual_move(tf_act *act, int32_t dx, int32_t dy)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    const tf_self *self = &turn->self;
    if (!(turn->object->flags & IS_ON_GRID))
        return ask_impossible_move(turn);
    int64_t x = (int64_t)self->x + dx, y = (int64_t)self->y + dy;
    tf_point to;
    if (!field_locate(turn->field, x, y, &to))
        return ask_relocation(turn, edge_request(turn->world, turn->field, x, y));
    return ask_move(turn, to.x, to.y, to.x != self->x || to.y != self->y);
}

bool tf_move(tf_act *act, int32_t dx, int32_t dy)
{
    turn_t *turn = CONTAINER(turn_t, writer, act);
    uint32_t x = (uint32_t)turn->self.x + (uint32_t)dx, y = (uint32_t)turn->self.y + (uint32_t)dy;
    if (UNLIKELY(turn->phase != PHASE_UPDATE || !(turn->object->flags & IS_ON_GRID) ||
                 !field_contains(turn->field, (int32_t)x, (int32_t)y)))
        return ask_unusual_move(act, dx, dy);
    return ask_move(turn, (int32_t)x, (int32_t)y, dx | dy);
}

bool tf_move_with(tf_act *act, int32_t dx, int32_t dy, const tf_move_options *options)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    if (options->push < 0 || options->push > LIMIT_PUSH)
        return turn_fail(turn, "'push' is 0 to %d objects", LIMIT_PUSH);
    if (options->ticks < 0 || options->ticks > LIMIT_STEP_TICKS)
        return turn_fail(turn, "'ticks' is 0 to %d", LIMIT_STEP_TICKS);
    if (options->push && (dx < -1 || dx > 1 || dy < -1 || dy > 1))
        return turn_fail(turn, "a move that pushes goes one cell");
    if (!tf_move(act, dx, dy))
        return false;
    // In `relocation` they are replaced, as the move is, if the turn asks for another place.
    if (turn->moves && (options->push || (options->ticks && turn->world->host.watched))) {
        turn->relocation = (request_t){.type = REQUEST_MOVE_OPTIONS,
                                       .claim = (uint32_t)turn->world->requests->claims.count + 1,
                                       .index = (uint32_t)options->ticks,
                                       .x = dx,
                                       .y = dy,
                                       .number = options->push};
        turn->needs_closing = true;
    }
    return true;
}

// Voids the turn and returns 0 unless the game declares such a field.
static tf_id need_field(turn_t *turn, const char *name, const char *request)
{
    tf_id id = world_find_field(turn->world, name);
    if (id)
        return id;
    const rules_t *rules = turn->world->rules;
    int layout = rules_find_layout(rules, name);
    if (layout < 0)
        return turn_fail(turn, "there is no field '%s'", name);
    if (rules->layouts[layout].is_template)
        return turn_fail(turn, "field '%s' is a template; %s to the id of a copy", name, request);
    return turn_fail(turn, "field '%s' is new, and word of it has not reached this region", name);
}

static bool ask_teleport(tf_act *act, const tf_destination *destination, bool may_swap)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    request_t request = {.type = REQUEST_TELEPORT,
                         .index = may_swap,
                         .target = destination->field,
                         .x = destination->x,
                         .y = destination->y,
                         .number = destination->within};
    const char *name = destination->field_name;
    if (name && !(request.target = need_field(turn, name, "teleport")))
        return false;
    if (may_swap && destination->within)
        return turn_fail(turn, "a teleport cannot both swap and settle for a cell 'within' reach");
    if (destination->within < 0)
        return turn_fail(turn, "'within' cannot be negative");
    const layout_t *layout = almanac_layout(turn->world, request.target);
    if (!layout && turn->world->almanac) { // it may be a copy in another region
        request.no_cell = destination->no_cell;
        request.text = keep_text(turn, destination->marker);
    }
    if (layout && layout->width && destination->no_cell)
        return turn_fail(turn, "field '%s' has a grid; give a cell or a marker", layout->name);
    if (layout && destination->marker) {
        const marker_t *marker = layout_find_marker(layout, destination->marker);
        if (!marker)
            return turn_fail(turn, "field '%s' has no marker '%s'", layout->name,
                             destination->marker);
        request.x = marker->x;
        request.y = marker->y;
    }
    return ask_relocation(turn, request);
}

bool tf_teleport(tf_act *act, const tf_destination *destination)
{
    return ask_teleport(act, destination, false);
}

bool tf_teleport_or_swap(tf_act *act, const tf_destination *destination)
{
    return ask_teleport(act, destination, true);
}

bool tf_enter(tf_act *act, tf_id holder)
{
    return ask_relocation(writing(act), (request_t){.type = REQUEST_ENTER, .target = holder});
}

bool tf_give(tf_act *act, tf_id item, tf_id holder)
{
    return ask(writing(act), (request_t){.type = REQUEST_GIVE, .item = item, .target = holder});
}

bool tf_drop(tf_act *act, tf_id item, int32_t x, int32_t y)
{
    return ask(writing(act), (request_t){.type = REQUEST_DROP, .item = item, .x = x, .y = y});
}

bool tf_remove(tf_act *act)
{
    turn_t *turn = writing(act);
    if (turn)
        turn->removes = turn->needs_closing = true;
    return turn;
}

bool tf_remove_held(tf_act *act, tf_id item)
{
    return ask(writing(act), (request_t){.type = REQUEST_REMOVE, .item = item});
}

bool tf_set_solid(tf_act *act, bool solid)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    turn->solidity = (request_t){.type = REQUEST_SET_SOLID, .number = solid};
    turn->needs_closing = true;
    return true;
}

static bool ask_spawn(turn_t *turn, request_t request, const char *kind, tf_value state)
{
    if (!turn)
        return false;
    problem_t problem;
    int index = rules_need_kind(turn->world->rules, kind, state, &problem);
    if (index < 0 || !display_accepts_state(turn->world->rules, &turn->world->rules->kinds[index],
                                            state, &problem))
        return refuse(turn, &problem);
    request.index = (uint32_t)index;
    request.state = value_copy(&turn->world->requests->arena, state);
    return ask(turn, request);
}

bool tf_spawn(tf_act *act, const char *kind, int32_t x, int32_t y, tf_value state)
{
    return ask_spawn(writing(act), (request_t){.type = REQUEST_SPAWN, .x = x, .y = y}, kind, state);
}

bool tf_spawn_in(tf_act *act, const char *kind, tf_id holder, tf_value state)
{
    return ask_spawn(writing(act), (request_t){.type = REQUEST_SPAWN_IN, .target = holder}, kind,
                     state);
}

bool tf_spawn_field(tf_act *act, const char *name, tf_value state)
{
    return tf_spawn_field_in(act, name, NULL, state);
}

bool tf_spawn_field_in(tf_act *act, const char *name, const char *region, tf_value state)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    world_t *world = turn->world;
    int layout = rules_find_layout(world->rules, name);
    if (layout < 0)
        return turn_fail(turn, "there is no field '%s'", name);
    const layout_t *source = &world->rules->layouts[layout];
    int wanted = region                                  ? rules_find_region(world->rules, region)
                 : source->is_template && source->region ? (int)source->region
                                                         : -1;
    if (region && wanted < 0)
        return turn_fail(turn, "there is no region '%.100s'", region);
    problem_t problem;
    const population_t *population = &world->populations[layout_population(world, source)];
    if (!kind_accepts_state(population->kind, state, &problem) ||
        !display_accepts_state(world->rules, population->kind, state, &problem))
        return refuse(turn, &problem);
    return ask(turn, (request_t){.type = REQUEST_SPAWN_FIELD,
                                 .index = (uint32_t)layout,
                                 .number = wanted + 1,
                                 .state = value_copy(&world->requests->arena, state)});
}

bool tf_set_tile(tf_act *act, const char *layer, int32_t x, int32_t y, uint32_t gid)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    problem_t problem;
    int index = layout_need_layer(turn->field->layout, layer, &problem);
    if (index < 0)
        return refuse(turn, &problem);
    return ask(
        turn,
        (request_t){
            .type = REQUEST_SET_TILE, .index = (uint32_t)index, .x = x, .y = y, .number = gid});
}

bool tf_set_wall(tf_act *act, int32_t x, int32_t y, bool wall)
{
    return ask(writing(act), (request_t){.type = REQUEST_SET_WALL, .x = x, .y = y, .number = wall});
}

const tf_message *tf_message_new(tf_act *act, const char *type, tf_value body,
                                 const tf_payload *payload)
{
    turn_t *turn = writing(act);
    if (!turn)
        return NULL;
    problem_t problem;
    if (!message_is_sound(type, body, payload, &problem))
        refuse(turn, &problem);
    else if (message_type_is_reserved(type))
        turn_fail(turn, "only the engine sends '%s'; give the message another type", type);
    else
        return message_new(RANK_OBJECT, turn->self.id, type, body, payload);
    return NULL;
}

// A reference to the message, or to a copy if another object sent it; or NULL.
static const tf_message *as_own_message(tf_act *act, const tf_message *message)
{
    turn_t *turn = writing(act);
    if (!turn || !has_room(turn))
        return NULL;
    if (!message) {
        turn_fail(turn, "there is no message to send");
        return NULL;
    }
    if (message->sender == turn->self.id && message->rank == RANK_OBJECT)
        return tf_message_retain(message);
    tf_payload payload = message_payload(message);
    return tf_message_new(act, tf_message_type(message), tf_message_body(message),
                          *payload.type ? &payload : NULL);
}

bool tf_send(tf_act *act, tf_id receiver, const tf_message *message)
{
    message = as_own_message(act, message);
    if (message)
        mail_post_owned(writing(act)->world, receiver, message);
    return message;
}

bool tf_send_to_field(tf_act *act, const char *field, const tf_message *message)
{
    turn_t *turn = writing(act);
    tf_id receiver = turn ? need_field(turn, field, "send") : 0;
    return receiver && tf_send(act, receiver, message);
}

bool tf_after(tf_act *act, int64_t ticks, const tf_message *message)
{
    turn_t *turn = writing(act);
    if (turn && (ticks < 1 || ticks > LATEST_TIMER))
        return turn_fail(turn, "a timer runs for 1 to 2^48 ticks");
    message = as_own_message(act, message);
    return message &&
           ask(turn, (request_t){.type = REQUEST_AFTER, .number = ticks, .message = message});
}

bool tf_mute(tf_act *act, tf_id player, int64_t seconds)
{
    turn_t *turn = writing(act);
    if (turn && seconds < 0)
        return turn_fail(turn, "a mute cannot last for less than 0 seconds");
    return ask(turn, (request_t){.type = REQUEST_MUTE, .target = player, .number = seconds});
}

bool tf_kick(tf_act *act, tf_id player, const char *reason)
{
    turn_t *turn = writing(act);
    problem_t problem;
    if (turn && reason && !display_text(reason, "the reason for a kick", &problem))
        return refuse(turn, &problem);
    return turn &&
           ask(turn, (request_t){
                         .type = REQUEST_KICK, .target = player, .text = keep_text(turn, reason)});
}

bool tf_cancel(tf_act *act, const char *type)
{
    turn_t *turn = writing(act);
    return turn && ask(turn, (request_t){.type = REQUEST_CANCEL, .text = keep_text(turn, type)});
}

// For all who see the place, or one for each of `to`. `number` says which.
static bool ask_for_each(turn_t *turn, request_t request, const tf_ids *to)
{
    request.number = to != NULL;
    if (!to)
        return ask(turn, request);
    for (size_t i = 0; i < to->count; i++) {
        request.target = to->ids[i];
        if (!ask(turn, request))
            return false;
    }
    return true;
}

static bool ask_event(turn_t *turn, request_type_t type, const char *text, const tf_ids *to)
{
    return ask_for_each(turn,
                        (request_t){.type = (uint8_t)type,
                                    .x = turn->self.x,
                                    .y = turn->self.y,
                                    .text = keep_text(turn, text)},
                        to);
}

bool tf_say(tf_act *act, const char *text, const tf_ids *to)
{
    turn_t *turn = writing(act);
    problem_t problem;
    if (turn && !display_text(text, "what is said", &problem))
        return refuse(turn, &problem);
    return turn && ask_event(turn, REQUEST_SAY, text, to);
}

bool tf_play(tf_act *act, const char *sound, const tf_ids *to)
{
    turn_t *turn = writing(act);
    if (turn && rules_find_sound(turn->world->rules, sound) < 0)
        return turn_fail(turn, "there is no sound '%s'; name it in the game's sounds", sound);
    return turn && ask_event(turn, REQUEST_PLAY, sound, to);
}

bool tf_see(tf_act *act, tf_id player, tf_value look)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    problem_t problem;
    if (!rules_accept_look(turn->world->rules, turn->population->kind, look, &problem) ||
        !display_accepts_state(turn->world->rules, turn->population->kind, look, &problem))
        return turn_fail(turn, "see: %s", problem.text);
    return ask(turn, (request_t){.type = REQUEST_SEE,
                                 .target = player,
                                 .state = value_copy(&turn->world->requests->arena, look)});
}

// Checks a table against the message that it will become, and replaces it with a copy that lasts
// until Settle. `call` names it in a refusal.
static bool keep_display(turn_t *turn, const char *call, tf_value *table, ProtobufCMessage *message)
{
    arena_t *arena = &turn->world->requests->arena;
    problem_t problem;
    if (!display_read(turn->world->rules, *table, message, arena, &problem))
        return turn_fail(turn, "%s: %s", call, problem.text);
    *table = value_copy(arena, *table);
    return true;
}

bool tf_show(tf_act *act, tf_id player, const tf_panel *panel)
{
    return tf_show_with(act, player, panel, tf_nil());
}

bool tf_show_with(tf_act *act, tf_id player, const tf_panel *panel, tf_value detail)
{
    turn_t *turn = writing(act);
    Tf__PanelDetail message = TF__PANEL_DETAIL__INIT;
    if (!turn || (detail.type != TF_NIL && !keep_display(turn, "show", &detail, &message.base)))
        return false;
    problem_t problem;
    if (!panel_is_sound(panel, detail, &problem))
        return refuse(turn, &problem);
    open_panel_t *copy =
        arena_take(&turn->world->requests->arena, sizeof *copy + panel_text_size(panel));
    *copy = (open_panel_t){.panel = panel_copy(panel, copy + 1), .detail = detail};
    return ask(turn, (request_t){.type = REQUEST_SHOW, .target = player, .panel = copy});
}

bool tf_effect(tf_act *act, tf_value effect, const tf_ids *to)
{
    turn_t *turn = writing(act);
    if (!turn)
        return false;
    Tf__Effect message = TF__EFFECT__INIT;
    message.x = turn->self.x;
    message.y = turn->self.y;
    if (!keep_display(turn, "effect", &effect, &message.base))
        return false;
    if (message.target && !*message.sprite)
        return turn_fail(turn, "effect: a target needs a sprite, to fly there");
    return ask_for_each(
        turn, (request_t){.type = REQUEST_EFFECT, .x = message.x, .y = message.y, .state = effect},
        to);
}

bool tf_notice(tf_act *act, tf_value notice, const tf_ids *to)
{
    turn_t *turn = writing(act);
    Tf__Notice message = TF__NOTICE__INIT;
    return turn && keep_display(turn, "notice", &notice, &message.base) &&
           ask_for_each(
               turn,
               (request_t){
                   .type = REQUEST_NOTICE, .x = turn->self.x, .y = turn->self.y, .state = notice},
               to);
}

bool tf_scene(tf_act *act, tf_id player, tf_value scene)
{
    turn_t *turn = writing(act);
    Tf__Scene message = TF__SCENE__INIT;
    return turn && keep_display(turn, "scene", &scene, &message.base) &&
           ask(turn, (request_t){.type = REQUEST_SCENE, .target = player, .state = scene});
}
