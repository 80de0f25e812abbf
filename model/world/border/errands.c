#include "model/world/border/errands.h"

#include "model/world/almanac/almanac.h"
#include "model/world/border/owners.h"
#include "model/world/display/table.h"
#include "model/world/players/panel.h"
#include "model/world/settle/request_table.h"
#include "model/world/snapshot/reader.h"
#include "model/world/store/population.h"
#include "model/world/store/secrecy.h"
#include "schema/codec.h"
#include "schema/report.pb-c.h"

const Tf__Cargo__Cargo *cargo_unpack(bytes_t bytes, arena_t *arena)
{
    return codec_unpack(&tf__cargo__cargo__descriptor, bytes, arena, unpacking_budget(bytes));
}

static bool is_scene(const rules_t *rules, tf_value table, problem_t *problem)
{
    arena_t arena = {0};
    Tf__Scene scene = TF__SCENE__INIT;
    bool is_sound = display_read(rules, table, &scene.base, &arena, problem);
    arena_free(&arena);
    return is_sound;
}

bool errand_is_sound(const world_t *world, const Tf__Cargo__Errand *errand)
{
    const rules_t *rules = world->rules;
    request_type_t type = request_named(errand->request);
    tf_value table = table_of(errand->table);
    problem_t unused;
    if (!request_table[type].errand || !errand->asker || !table_is_sound(table) ||
        !display_text(errand->text, "", &unused) || !display_text(errand->speaker, "", &unused))
        return false;
    switch (type) {
    case REQUEST_SPAWN_IN:
        return rules_need_kind(rules, errand->text, table, &unused) >= 0;
    case REQUEST_SPAWN_FIELD: {
        int layout = rules_find_layout(rules, errand->text);
        return layout >= 0 &&
               kind_accepts_state(
                   world->populations[layout_population(world, &rules->layouts[layout])].kind,
                   table, &unused);
    }
    case REQUEST_SHOW:
        return errand->panel && panel_read(errand->panel, &(open_panel_t){0});
    case REQUEST_SCENE:
        return is_scene(rules, table, &unused);
    case REQUEST_PLAY:
        return rules_find_sound(rules, errand->text) >= 0;
    default:
        return errand->seconds >= 0;
    }
}

static reason_t show_panel(world_t *world, const Tf__Cargo__Errand *errand)
{
    player_t *player = record_find(world, errand->target);
    if (!player)
        return REASON_NOT_PLAYER;
    open_panel_t shown;
    panel_read(errand->panel, &shown);
    // The last tick may have shown another of this id.
    shown.serial = panel_next_serial(world, player, shown.panel.id, world->tick + 1);
    shown.owner = errand->asker;
    if (!panel_show(world, player, &shown))
        return REASON_FULL;
    if (panel_find(player, shown.panel.id))
        owner_watch(world, shown.owner);
    return REASON_NONE;
}

static void add_event(world_t *world, request_type_t type, const Tf__Cargo__Errand *errand)
{
    event_t event = {.source = errand->asker,
                     .location = {errand->field, errand->x, errand->y},
                     .to = errand->target,
                     .is_sound = type == REQUEST_PLAY,
                     .text = errand->text,
                     .speaker = errand->speaker,
                     .display = request_display(type),
                     .table = table_of(errand->table)};
    if (world->host.watched)
        secrecy_add_event(world, object_at(world, 0), event);
}

// Its target is here, if it has one.
static reason_t carry_out(world_t *world, request_type_t type, const Tf__Cargo__Errand *errand)
{
    const rules_t *rules = world->rules;
    requester_t requester = {.id = errand->asker};
    request_t request = {.type = (uint8_t)type,
                         .target = errand->target,
                         .number = errand->seconds,
                         .state = table_of(errand->table)};
    switch (type) {
    case REQUEST_SPAWN_IN:
        request.index = (uint32_t)rules_find_kind(rules, errand->text);
        return effect_spawn_in(world, &requester, &request);
    case REQUEST_SPAWN_FIELD:
        return field_spawn(world, &rules->layouts[rules_find_layout(rules, errand->text)],
                           errand->asker, request.state);
    case REQUEST_SHOW:
        return show_panel(world, errand);
    case REQUEST_SCENE:
        return effect_change_scene(world, &requester, &request);
    case REQUEST_MUTE:
    case REQUEST_KICK:
        request.text = *errand->text ? errand->text : NULL;
        return request_table[type].before_placing(world, &requester, &request);
    default:
        add_event(world, type, errand);
        return REASON_NONE;
    }
}

static void handle(world_t *world, Tf__Cargo__Errand errand, bool is_end_of_tick)
{
    request_type_t type = request_named(errand.request);
    Tf__Cargo__Cargo cargo = TF__CARGO__CARGO__INIT;
    cargo.errands = &(Tf__Cargo__Errand *){&errand};
    cargo.n_errands = 1;
    reason_t reason = REASON_NONE;
    if (type != REQUEST_SPAWN_FIELD && !object_find(world, errand.target)) {
        bool is_trailing = errand.is_trailing;
        int region = almanac_route(world, errand.target, &is_trailing);
        errand.is_trailing = is_trailing;
        if (region != NO_REGION)
            cargo_queue_add(world, region, &cargo);
        else if (!request_is_event(type))
            reason = REASON_MISSING;
    } else if (request_table[type].errand == ERRAND_FOR_HOST && !is_end_of_tick) {
        codec_pack(&world->almanac->waiting, &cargo.base);
    } else {
        reason = carry_out(world, type, &errand);
    }
    if (reason)
        request_refuse(world, errand.asker, type, reason, 0);
}

static bool spawns_fields(const Tf__Cargo__Cargo *cargo)
{
    for (size_t i = 0; i < cargo->n_errands; i++)
        if (request_named(cargo->errands[i]->request) == REQUEST_SPAWN_FIELD)
            return true;
    return false;
}

// One cargo's set-ups were asked for in one tick, so they get a tick's budgets. What earlier ones
// have spent is in no snapshot, and must not count.
void errands_take(world_t *world, const Tf__Cargo__Cargo *cargo)
{
    if (world->rules->begin_tick && spawns_fields(cargo))
        world->rules->begin_tick(world->rules->context);
    for (size_t i = 0; i < cargo->n_errands; i++)
        handle(world, *cargo->errands[i], false);
}

// Moves the events from `late` on in front of those from `first` on.
static void bring_events_forward(world_t *world, size_t first, size_t late)
{
    event_t *events = world->news.events.items;
    size_t size = (world->news.events.count - late) * sizeof *events;
    if (!size || first >= late)
        return;
    const event_t *copy = arena_copy(&world->almanac->arena, &events[late], size);
    memmove((char *)&events[first] + size, &events[first], (late - first) * sizeof *events);
    memcpy(&events[first], copy, size);
}

// A reload may have taken away the sound that one of them plays.
void errands_do_waiting(world_t *world, size_t first_event)
{
    almanac_t *almanac = world->almanac;
    if (!almanac->waiting.count)
        return;
    const Tf__Cargo__Cargo *waiting =
        cargo_unpack(buffer_bytes(&almanac->waiting), &almanac->arena);
    size_t late = world->news.events.count;
    for (size_t i = 0; waiting && i < waiting->n_errands; i++)
        if (errand_is_sound(world, waiting->errands[i]))
            handle(world, *waiting->errands[i], true);
    bring_events_forward(world, first_event, late);
    almanac->waiting.count = 0;
    arena_reset(&almanac->arena);
}
