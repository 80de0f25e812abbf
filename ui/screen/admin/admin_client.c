#include "ui/screen/admin/admin_client.h"

#include <math.h>

#include "base/clock.h"

#define SLOWEST (1.0 / 16)
#define FASTEST 64.0

const char *admin_client_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long admin_client_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static uint64_t send(admin_client_t *admin, Tf__Command command)
{
    command.base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(&tf__command__descriptor);
    return tf_client_send(admin->client, &command);
}

static uint64_t send_empty(admin_client_t *admin, Tf__Command__VerbCase verb)
{
    Tf__Empty empty = TF__EMPTY__INIT;
    return send(admin, (Tf__Command){.verb_case = verb, .status = &empty});
}

static void replace(json_t **old, const char *json)
{
    json_decref(*old);
    *old = json_loads(json, JSON_ALLOW_NUL, NULL);
}

static void take_answer(void *context, uint64_t number, const char *refusal, const char *json)
{
    admin_client_t *admin = context;
    if (number == admin->status_number) {
        if (!refusal)
            replace(&admin->status, json);
        if (!admin->seek_number)
            admin->sought = -1;
        admin->status_number = 0;
        return;
    }
    if (number == admin->inspect_number) {
        if (admin->inspected == admin->selected) {
            replace(&admin->object, json);
            problem_set(&admin->absence, "%s", refusal ? refusal : "");
        }
        admin->inspect_number = 0;
        return;
    }
    if (refusal)
        problem_set(&admin->refusal, "%s", refusal);
    admin->due = 0;
    if (number == admin->seek_number) {
        admin->seek_number = 0;
        if (admin->seek_again)
            admin_client_seek(admin, admin->sought);
    }
}

void admin_client_open(admin_client_t *admin, tf_hub_t *hub, const char *folder)
{
    *admin = (admin_client_t){.sought = -1};
    tf_login_t login = {
        .address = folder, .admin = true, .callbacks = {.context = admin, .answer = take_answer}};
    admin->client = tf_client_open(hub, &login);
}

void admin_client_close(admin_client_t *admin)
{
    if (admin->client)
        tf_client_close(&admin->client);
    json_decref(admin->status);
    json_decref(admin->object);
}

int64_t admin_client_poll(admin_client_t *admin, int64_t now, bool watched)
{
    if (admin->status_number || admin->inspect_number)
        return INT64_MAX;
    if (now < admin->due)
        return admin->due;
    admin->status_number = send_empty(admin, TF__COMMAND__VERB_STATUS);
    if (watched && admin->selected) {
        Tf__Inspect inspect = TF__INSPECT__INIT;
        inspect.object = admin->inspected = admin->selected;
        admin->inspect_number =
            send(admin, (Tf__Command){.verb_case = TF__COMMAND__VERB_INSPECT, .inspect = &inspect});
    }
    return admin->due = now + (watched ? SECOND / 5 : SECOND);
}

void admin_client_select(admin_client_t *admin, uint64_t object)
{
    replace(&admin->object, "");
    admin->absence = (problem_t){0};
    admin->selected = object;
    admin->due = 0;
}

static const json_t *replay_of(const admin_client_t *admin)
{
    return json_object_get(admin->status, "replay");
}

void admin_client_toggle_pause(admin_client_t *admin)
{
    bool paused = admin_client_is_paused(admin);
    // A replay that has reached its end plays again.
    if (paused && replay_of(admin) && admin_client_tick(admin) >= admin_client_last(admin))
        admin_client_seek(admin, admin_client_first(admin));
    send_empty(admin, paused ? TF__COMMAND__VERB_RESUME : TF__COMMAND__VERB_PAUSE);
}

void admin_client_step(admin_client_t *admin, int direction)
{
    Tf__Step step = TF__STEP__INIT;
    step.ticks = 1;
    if (direction > 0) {
        send(admin, (Tf__Command){.verb_case = TF__COMMAND__VERB_STEP, .step = &step});
        return;
    }
    if (!admin_client_is_paused(admin))
        send_empty(admin, TF__COMMAND__VERB_PAUSE);
    admin_client_seek(admin, admin_client_tick(admin) - 1);
}

void admin_client_seek(admin_client_t *admin, int64_t tick)
{
    int64_t first = admin_client_first(admin), last = admin_client_last(admin);
    admin->sought = tick < first ? first : tick > last ? last : tick;
    admin->seek_again = admin->seek_number;
    if (admin->seek_again)
        return;
    Tf__Seek seek = TF__SEEK__INIT;
    seek.tick = (uint64_t)admin->sought;
    admin->seek_number =
        send(admin, (Tf__Command){.verb_case = TF__COMMAND__VERB_SEEK, .seek = &seek});
}

void admin_client_change_speed(admin_client_t *admin, int direction)
{
    Tf__Speed speed = TF__SPEED__INIT;
    speed.factor = fmax(SLOWEST, fmin(FASTEST, ldexp(admin_client_speed(admin), direction)));
    // So that a second press builds on this one, before the model has answered.
    json_object_set_new(json_object_get(admin->status, "replay"), "speed", json_real(speed.factor));
    send(admin, (Tf__Command){.verb_case = TF__COMMAND__VERB_SPEED, .speed = &speed});
}

bool admin_client_is_paused(const admin_client_t *admin)
{
    return json_is_true(json_object_get(admin->status, "paused"));
}

static int64_t tick_at(const json_t *object, const char *key)
{
    long long tick = admin_client_integer(object, key);
    return tick < 0 ? 0 : tick;
}

int64_t admin_client_tick(const admin_client_t *admin)
{
    return admin->sought >= 0 ? admin->sought : tick_at(admin->status, "tick");
}

int64_t admin_client_first(const admin_client_t *admin)
{
    return tick_at(replay_of(admin), "first");
}

int64_t admin_client_last(const admin_client_t *admin)
{
    return tick_at(replay_of(admin), "last");
}

double admin_client_speed(const admin_client_t *admin)
{
    double speed = json_number_value(json_object_get(replay_of(admin), "speed"));
    return speed > 0 ? fmax(SLOWEST, fmin(FASTEST, speed)) : 1;
}
