#include "model/world/settle/effects.h"

#include "model/world/almanac/almanac.h"
#include "model/world/mail/timer.h"
#include "model/world/place/place.h"
#include "model/world/players/panel.h"
#include "model/world/players/scene.h"
#include "model/world/settle/creation.h"
#include "model/world/store/field.h"
#include "model/world/store/looks.h"
#include "model/world/store/object.h"
#include "model/world/store/secrecy.h"
#include "model/world/table.h"

reason_t effect_edit_cell(world_t *world, const requester_t *requester, request_t *request)
{
    field_t *field = world_object(world, requester->field)->field;
    tf_point point;
    if (!field_locate(field, request->x, request->y, &point))
        return field->width ? REASON_EDGE : REASON_NO_GRID;
    uint32_t cell = field_cell(field, point.x, point.y);
    if (request->type == REQUEST_SET_TILE)
        field_set_tile(world, field, request->index, cell, (uint32_t)request->number);
    else
        field_set_wall(world, field, cell, request->number);
    return REASON_NONE;
}

reason_t effect_show(world_t *world, const requester_t *requester, request_t *request)
{
    slot_t slot = object_find(world, request->target);
    player_t *player = record_at(world, slot);
    if (!player)
        return slot ? REASON_NOT_PLAYER : REASON_MISSING;
    object_at(world, requester->slot)->flags |= HAS_SHOWN;
    const tf_panel *panel = &request->panel->panel;
    open_panel_t shown = {*panel, panel_next_serial(world, player, panel->id, world->tick),
                          requester->id, request->panel->detail};
    return panel_show(world, player, &shown) ? REASON_NONE : REASON_FULL;
}

reason_t effect_see(world_t *world, const requester_t *requester, request_t *request)
{
    const tf_object *player = world_object(world, request->target);
    bool is_far = !player && almanac_toward(world, request->target) != NO_REGION;
    if (request->state.type && !is_far && !(player && player->flags & IS_PLAYER))
        return player ? REASON_NOT_PLAYER : REASON_MISSING;
    return looks_set(world, object_at(world, requester->slot), request->target, request->state)
               ? REASON_NONE
               : REASON_FULL;
}

reason_t effect_change_scene(world_t *world, __attribute__((unused)) const requester_t *requester,
                             request_t *request)
{
    slot_t slot = object_find(world, request->target);
    player_t *player = record_at(world, slot);
    if (player)
        scene_change(world, player, request->state);
    return player ? REASON_NONE : slot ? REASON_NOT_PLAYER : REASON_MISSING;
}

// A line for all has a `listener` of 0, and secrets_pass_event gives it each onlooker's label.
static const char *speaker_for(const world_t *world, const tf_object *source, tf_id listener)
{
    tf_value label = tf_table_get(looks_find(looks_of(world, source), listener), "label");
    if (label.type == TF_STRING)
        return label.string;
    return source->flags & IS_PLAYER ? object_name(world, source)
                                     : world_value(world, source, TF_LABEL).string;
}

event_t request_event(const world_t *world, const requester_t *requester, const request_t *request)
{
    event_t event = {.source = requester->id,
                     .location = {requester->field, request->x, request->y},
                     .to = request->target,
                     .is_sound = request->type == REQUEST_PLAY,
                     .text = "",
                     .speaker = "",
                     .display = request_display(request->type)};
    if (!event.display) {
        event.text = request->text;
        event.speaker = speaker_for(world, object_at(world, requester->slot), event.to);
        return event;
    }
    const field_t *field = world_object(world, requester->field)->field;
    tf_point cell = {0};
    bool is_seen = !field->width || field_locate(field, request->x, request->y, &cell);
    event.location = (location_t){is_seen ? requester->field : 0, cell.x, cell.y};
    event.table = request->state;
    return event;
}

// Nobody sees a cell that is off the grid, but named players still get the flash or the shake.
reason_t effect_add_event(world_t *world, const requester_t *requester, request_t *request)
{
    if (!world->host.watched || (request->number && !request->target))
        return REASON_NONE;
    event_t event = request_event(world, requester, request);
    if (event.location.field || event.to)
        secrecy_add_event(world, object_at(world, requester->slot), event);
    return REASON_NONE;
}

reason_t effect_spawn_in(world_t *world, const requester_t *requester, request_t *request)
{
    slot_t holder = object_find(world, request->target);
    if (!holder)
        return REASON_MISSING;
    const tf_object *object = object_at(world, holder);
    if (object->flags & IS_FIELD && object->field->width)
        return REASON_NEEDS_CELL;
    slot_t child = create_placeless(world, request->index, request->state);
    if (!child)
        return REASON_FULL;
    place_move(world, child, (place_t){.holder = holder}, HOW_SPAWN);
    notice_spawned(world, child, requester->id);
    return REASON_NONE;
}

reason_t field_spawn(world_t *world, const layout_t *layout, tf_id asker, tf_value state)
{
    if (world->copy_count >= LIMIT_SPAWNED_FIELDS && world->rules->version != RULES_0_1)
        return REASON_FULL;
    problem_t problem;
    slot_t slot = create_field(world, layout, true, asker, state, &problem);
    if (!slot) {
        world_report_fault(world, asker, layout->name, problem.text);
        return REASON_ERROR;
    }
    const tf_object *field = object_at(world, slot);
    mail_post_owned(
        world, asker,
        notice_about(world, RANK_ADDED, "FieldSpawned", field->id, field->kind, HOW_UNTOLD));
    return REASON_NONE;
}

reason_t effect_spawn_field(world_t *world, const requester_t *requester, request_t *request)
{
    if (!requester_announce(world, requester))
        return REASON_ERROR;
    return field_spawn(world, &world->rules->layouts[request->index], requester->id,
                       request->state);
}

reason_t effect_start_timer(world_t *world, const requester_t *requester, request_t *request)
{
    bool fits = world->timers->heap.count < LIMIT_TIMERS || world->rules->version == RULES_0_1;
    if (fits)
        timer_start(world, requester->slot, world->tick + (uint64_t)request->number,
                    request->message);
    tf_message_release(request->message);
    request->message = NULL;
    return fits ? REASON_NONE : REASON_FULL;
}

reason_t effect_cancel_timers(world_t *world, const requester_t *requester, request_t *request)
{
    if (request->text)
        timers_cancel(world, requester->slot, request->text);
    else
        timers_cancel_all(world, requester->slot);
    return REASON_NONE;
}
