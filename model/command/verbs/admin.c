// The Commands with which an admin looks at the world, changes it and controls its time.
#include <inttypes.h>

#include "base/text.h"
#include "model/command/dumping.h"
#include "model/command/elsewhere.h"
#include "model/command/limits.h"
#include "model/command/verbs/verb.h"
#include "model/json/dump.h"
#include "model/world/border.h"

enum { SHOWN_TIMERS = 256 };

static world_t *world_of(const call_t *call)
{
    return call->env->realm->world;
}

// Refuses an object that another region has, or may have.
static bool is_own(const call_t *call, tf_id id)
{
    const char *region = world_region_toward(world_of(call), id);
    if (!region)
        return true;
    problem_t subject;
    problem_set(&subject, "object %" PRIu64, id);
    return elsewhere_refuse(call->refusal, subject.text, region);
}

// ---- Looking

static bool execute_status(call_t *call)
{
    return call_answer(call, call->env->status(call->env->context));
}

static void write_dump(const void *world, buffer_t *text)
{
    dump_world(world, text);
}

static bool execute_dump(call_t *call)
{
    return dump_answer(call->env, write_dump, world_of(call), &call->json, call->refusal);
}

static json_t *list_timers(const world_t *world, tf_id id)
{
    json_t *timers = json_array();
    const tf_message *message;
    uint64_t due;
    for (size_t i = 0; i < SHOWN_TIMERS && (message = world_timer(world, id, i, &due)); i++) {
        json_t *timer = message_to_json(message);
        json_object_set_new(timer, "tick", json_integer((json_int_t)due));
        json_array_append_new(timers, timer);
    }
    return timers;
}

static bool execute_inspect(call_t *call)
{
    tf_id id = call->command->inspect->object;
    const tf_object *object = world_object(world_of(call), id);
    if (!object)
        return is_own(call, id) && problem_set(call->refusal, "there is no object %" PRIu64, id);
    json_t *json = object_to_json(world_of(call), object);
    json_t *mail = json_array();
    tf_inbox inbox = world_inbox(world_of(call), id);
    for (size_t i = 0; i < inbox.count; i++)
        json_array_append_new(mail, message_to_json(inbox.messages[i]));
    json_object_set_new(json, "inbox", mail);
    json_object_set_new(json, "timers", list_timers(world_of(call), id));
    return call_answer(call, json);
}

// ---- Changing the world

static bool parse_table(const char *json, arena_t *arena, tf_value *table, problem_t *problem)
{
    *table = tf_nil();
    if (!*json)
        return true;
    return value_from_json(json, arena, table, problem) &&
           (table->type == TF_TABLE ||
            problem_set(problem, "expected a JSON object, such as {\"amount\": 5}"));
}

static bool execute_send(call_t *call)
{
    const Tf__Send *send = call->command->send;
    arena_t arena = {0};
    tf_value body;
    bool done = is_own(call, send->object) &&
                parse_table(send->body_json, &arena, &body, call->refusal) &&
                world_send(world_of(call), send->object, send->type, body, call->refusal);
    arena_free(&arena);
    return done;
}

static tf_id find_holder(const world_t *world, const char *name_or_id, problem_t *problem)
{
    tf_id holder = world_find_field(world, name_or_id);
    if (!holder && !name_or_id[strspn(name_or_id, "0123456789")])
        holder = strtoull(name_or_id, NULL, 10);
    if (!holder)
        problem_set(problem, "there is no field '%s'", name_or_id);
    return holder;
}

static bool execute_spawn(call_t *call)
{
    const Tf__Spawn *spawn = call->command->spawn;
    world_t *world = world_of(call);
    arena_t arena = {0};
    tf_value state;
    tf_id holder = find_holder(world, spawn->field, call->refusal), id = 0;
    if (holder && is_own(call, holder) &&
        parse_table(spawn->state_json, &arena, &state, call->refusal))
        id = world_spawn(world, spawn->kind, holder, spawn->x, spawn->y, state, call->refusal);
    arena_free(&arena);
    return id && call_answer(call, json_pack("{sI}", "id", (json_int_t)id));
}

// ---- Time

static bool execute_pause(call_t *call)
{
    call->env->controls->paused = true;
    call->env->controls->run_until = 0;
    return true;
}

static bool execute_step(call_t *call)
{
    admin_controls_t *controls = call->env->controls;
    uint64_t now = world_now(world_of(call));
    uint32_t ticks = call->command->step->ticks;
    controls->run_until =
        (controls->run_until > now ? controls->run_until : now) + (ticks ? ticks : 1);
    controls->paused = true;
    controls->halted = false;
    return true;
}

static bool execute_resume(call_t *call)
{
    admin_controls_t *controls = call->env->controls;
    controls->paused = controls->halted = false;
    controls->run_until = 0;
    return true;
}

static bool execute_seek(call_t *call)
{
    call->env->controls->run_until = 0;
    call->env->controls->halted = false;
    return call->env->seek(call->env->context, call->command->seek->tick, call->refusal);
}

static bool execute_speed(call_t *call)
{
    double factor = call->command->speed->factor;
    if (!(factor >= 1.0 / LIMIT_REPLAY_SPEED && factor <= LIMIT_REPLAY_SPEED))
        return problem_set(call->refusal, "the speed must be from 1/%d to %d", LIMIT_REPLAY_SPEED,
                           LIMIT_REPLAY_SPEED);
    call->env->controls->speed = factor;
    return true;
}

static bool execute_backup(call_t *call)
{
    const char *path = call->command->backup->path;
    if (path[0] != '/')
        return problem_set(call->refusal, "the path of a backup must be absolute");
    return call->env->back_up(call->env->context, path, call->refusal);
}

const command_verb_t admin_verbs[VERB_NUMBERS] = {
    [TF__COMMAND__VERB_STATUS] = {execute_status, ROLE_ADMIN, ALWAYS | WITHOUT_DISK},
    [TF__COMMAND__VERB_DUMP] = {execute_dump, ROLE_ADMIN, ALWAYS},
    [TF__COMMAND__VERB_INSPECT] = {execute_inspect, ROLE_ADMIN, ALWAYS},
    [TF__COMMAND__VERB_SEND] = {execute_send, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_SPAWN] = {execute_spawn, ROLE_ADMIN, LIVE | JOURNALLED},
    [TF__COMMAND__VERB_PAUSE] = {execute_pause, ROLE_ADMIN, ALWAYS | JOURNALLED},
    [TF__COMMAND__VERB_STEP] = {execute_step, ROLE_ADMIN, ALWAYS | JOURNALLED},
    [TF__COMMAND__VERB_RESUME] = {execute_resume, ROLE_ADMIN, ALWAYS | JOURNALLED},
    [TF__COMMAND__VERB_BACKUP] = {execute_backup, ROLE_ADMIN, LIVE | WITHOUT_DISK},
    [TF__COMMAND__VERB_SEEK] = {execute_seek, ROLE_ADMIN, REPLAY},
    [TF__COMMAND__VERB_SPEED] = {execute_speed, ROLE_ADMIN, REPLAY},
};
