#include "facade/client/client.h"

#include <string.h>

#include "base/mix.h"
#include "base/text.h"
#include "facade/client/decode.h"
#include "facade/client/state.h"

#define PING_PERIOD (2 * SECOND)
#define LOOK_PERIOD (50 * MILLISECOND)
#define WORRYING_SILENCE (2 * SECOND)
#define FATAL_SILENCE (15 * SECOND)
#define FIRST_BACK_OFF (50 * MILLISECOND)
#define LONGEST_LOCAL_BACK_OFF (400 * MILLISECOND)
#define LONGEST_BACK_OFF (3 * SECOND)

static void wake(const tf_client_t *client, int64_t when)
{
    client->transport.wake(client->transport.context, when);
}

static void replace_text(char **text, const char *with)
{
    char *copy = text_copy(with);
    free(*text);
    *text = copy;
}

static void set_state(tf_client_t *client, tf_state_t state, const char *reason)
{
    if (state == client->state && strcmp(reason, client->reason) == 0)
        return;
    client->state = state;
    replace_text(&client->reason, reason);
    if (client->callbacks.state)
        client->callbacks.state(client->callbacks.context, state, client->reason);
}

static tf_state_t seeking_state(const tf_client_t *client)
{
    return client->figures.welcomes ? TF_RECONNECTING : TF_CONNECTING;
}

static void hang_up(tf_client_t *client)
{
    if (client->stage != STAGE_DOWN)
        client->transport.hang_up(client->transport.context);
    client->stage = STAGE_DOWN;
    client->silent_since = 0;
    downloads_restart(&client->downloads);
}

void client_refuse_quietly(tf_client_t *client, const char *reason)
{
    client->state = TF_REFUSED;
    replace_text(&client->reason, reason);
}

static void refuse(tf_client_t *client, Tf__Refusal__Cause cause, const char *reason)
{
    hang_up(client);
    client->cause = cause;
    set_state(client, TF_REFUSED, reason);
    downloads_abandon(&client->downloads, &client->view, client->reason);
}

static void retry(tf_client_t *client, const char *reason, int64_t now)
{
    client->figures.reconnections += client->stage == STAGE_WELCOMED;
    hang_up(client);
    int64_t longest = client->transport.local ? LONGEST_LOCAL_BACK_OFF : LONGEST_BACK_OFF;
    client->back_off = client->back_off ? 2 * client->back_off : FIRST_BACK_OFF;
    if (client->back_off > longest)
        client->back_off = longest;
    // Scattered, so that a restarted server does not meet all its clients at once.
    int64_t half = client->back_off / 2;
    client->retry_at =
        now + half + (int64_t)(mix_in(client->session, (uint64_t)now) % (uint64_t)half);
    wake(client, client->retry_at);
    set_state(client, seeking_state(client), reason);
}

// Appends the Request to the scratch frame, and sends that unless it is empty.
static void transmit(tf_client_t *client, const Tf__Request *request)
{
    buffer_t *frame = &client->transport.scratch->frame;
    codec_pack(frame, &request->base);
    client->figures.bytes_sent += frame->count;
    if (frame->count && !client->transport.send(client->transport.context, buffer_bytes(frame))) {
        // A later frame must not follow a lost one. No callback may be made here, so the state
        // changes only at the next attempt.
        client->figures.reconnections += client->stage == STAGE_WELCOMED;
        hang_up(client);
        client->retry_at = clock_now() + LONGEST_LOCAL_BACK_OFF;
        wake(client, client->retry_at);
    }
    frame->count = 0;
}

static void greet(tf_client_t *client, int64_t now)
{
    Tf__Hello hello = TF__HELLO__INIT;
    hello.version = PROTOCOL_VERSION;
    hello.session = client->session;
    hello.answered = client->commands.answered;
    hello.name = client->name;
    hello.password = client->password;
    hello.spectate = client->spectate;
    if (client->has_secret)
        hello.secret = (ProtobufCBinaryData){SECRET_SIZE, client->secret};
    Tf__Request request = TF__REQUEST__INIT;
    request.hello = &hello;
    client->stage = STAGE_GREETING;
    client->pulse = TF__PULSE__STATE__RUNNING;
    client->silent_since = now;
    client->ping_at = now + PING_PERIOD;
    transmit(client, &request);
}

static bool find_secret(tf_client_t *client, problem_t *problem)
{
    if (client->has_secret || client->admin || client->spectate)
        return true;
    client->has_secret =
        client->transport.find_secret(client->transport.context, client->secret, problem);
    return client->has_secret;
}

static void begin_greeting(tf_client_t *client, int64_t now)
{
    problem_t problem;
    if (find_secret(client, &problem))
        greet(client, now);
    else
        refuse(client, TF__REFUSAL__CAUSE__OTHER, problem.text);
}

static void connect_again(tf_client_t *client, int64_t now)
{
    problem_t problem;
    connect_result_t result = client->transport.connect(client->transport.context, &problem);
    if (result == CONNECT_FAILED) {
        retry(client, problem.text, now);
        return;
    }
    client->stage = STAGE_DIALING;
    if (result == CONNECT_DONE)
        begin_greeting(client, now);
}

// Returns whether it sent any Command.
static bool send_frame(tf_client_t *client, int64_t now)
{
    Tf__Request request = TF__REQUEST__INIT;
    size_t sent = client->commands.sent;
    if (now >= client->ping_at) {
        request.ping = (uint64_t)now;
        client->ping_at = now + PING_PERIOD;
        if (!client->silent_since)
            client->silent_since = now;
    }
    if (client->stage == STAGE_WELCOMED) {
        commands_fill(&client->commands, &client->transport.scratch->frame, now);
        downloads_fill(&client->downloads, &client->transport.scratch->frame);
        if (client->look_due && now >= client->look_at) {
            request.look = &client->look;
            client->look_due = false;
            client->look_at = now + LOOK_PERIOD;
        }
    }
    if (request.ping || request.look || client->transport.scratch->frame.count)
        transmit(client, &request);
    return client->commands.sent != sent;
}

void client_send_due(tf_client_t *client, int64_t now)
{
    while (client->stage >= STAGE_GREETING && send_frame(client, now))
        continue;
    if (client->stage >= STAGE_GREETING)
        wake(client, client->ping_at);
    if (client->stage == STAGE_WELCOMED) {
        wake(client, commands_due(&client->commands));
        if (client->look_due)
            wake(client, client->look_at);
    }
}

static void check_silence(tf_client_t *client, int64_t now)
{
    int64_t silence = client->silent_since ? now - client->silent_since : 0;
    // The admin socket is answered by the model's own thread, which a long Command may occupy.
    if (silence >= FATAL_SILENCE && !client->admin)
        retry(client, "the server stopped answering", now);
    else if (silence >= WORRYING_SILENCE)
        set_state(client, TF_WAITING, "the server is not answering");
}

void client_advance(tf_client_t *client, int64_t now)
{
    if (client->state == TF_REFUSED)
        return;
    if (client->stage != STAGE_DOWN)
        check_silence(client, now);
    else if (now >= client->retry_at)
        connect_again(client, now);
    else
        wake(client, client->retry_at);
    client_send_due(client, now);
}

static void take_welcome(tf_client_t *client, const Tf__Welcome *welcome, int64_t now)
{
    client->stage = STAGE_WELCOMED;
    client->back_off = 0;
    client->figures.welcomes++;
    client->look_due = client->has_look;
    commands_restart(&client->commands, welcome->command_rate, now);
}

static void take_refusal(tf_client_t *client, const Tf__Refusal *refusal, int64_t now)
{
    if (!refusal->retry) {
        refuse(client, refusal->cause, refusal->reason);
        return;
    }
    if (refusal->cause == TF__REFUSAL__CAUSE__LIMIT || refusal->cause == TF__REFUSAL__CAUSE__FULL)
        client->back_off = LONGEST_BACK_OFF;
    retry(client, refusal->reason, now);
}

static void show_pulse(tf_client_t *client)
{
    if (client->pulse == TF__PULSE__STATE__WAITING)
        set_state(client, TF_WAITING, client->pulse_reason);
    else if (client->stage == STAGE_GREETING)
        set_state(client, seeking_state(client), "");
    else if (client->stage == STAGE_WELCOMED && client->pulse == TF__PULSE__STATE__PAUSED)
        set_state(client, TF_PAUSED, client->pulse_reason);
    else if (client->stage == STAGE_WELCOMED)
        set_state(client, TF_PLAYING, "");
}

static bool take_report(tf_client_t *client, const Tf__Report *report, int64_t now)
{
    if (report->welcome)
        take_welcome(client, report->welcome, now);
    if (report->pulse) {
        client->pulse = report->pulse->state;
        replace_text(&client->pulse_reason, report->pulse->reason);
    }
    if (report->pong && report->pong <= (uint64_t)now)
        client->figures.round_trip = (double)((uint64_t)now - report->pong) / SECOND;
    if (!view_apply(&client->view, report) ||
        !commands_settle(&client->commands, report, &client->callbacks))
        return false;
    for (size_t i = 0; i < report->n_parts; i++)
        downloads_take(&client->downloads, &client->view, report->parts[i]);
    if (client->callbacks.report)
        client->callbacks.report(client->callbacks.context, report);
    if (report->refusal)
        take_refusal(client, report->refusal, now);
    else
        show_pulse(client);
    return true;
}

void client_opened(tf_client_t *client)
{
    int64_t now = clock_now();
    begin_greeting(client, now);
    client_send_due(client, now);
}

void client_receive(tf_client_t *client, bytes_t frame)
{
    int64_t now = clock_now();
    arena_t *arena = &client->transport.scratch->arena;
    client->silent_since = 0;
    client->figures.bytes_received += frame.size;
    const Tf__Report *report = decode_report(frame, arena);
    if (!report || !take_report(client, report, now))
        retry(client, "the server sent a Report that makes no sense", now);
    arena_reset(arena);
    client_send_due(client, now);
}

void client_closed(tf_client_t *client, const char *reason, bool untrusted)
{
    // Once a server has been trusted, an impostor may be a passing one, such as a captive portal.
    if (untrusted && !client->figures.welcomes)
        refuse(client, TF__REFUSAL__CAUSE__OTHER, reason);
    else
        retry(client, reason, clock_now());
}

tf_client_t *client_new(const tf_login_t *login, const transport_t *transport,
                        const uint64_t random[2])
{
    tf_client_t *client = memory_new(1, sizeof *client);
    *client = (tf_client_t){.transport = *transport,
                            .callbacks = login->callbacks,
                            .name = text_copy(login->name ? login->name : ""),
                            .password = text_copy(login->password ? login->password : ""),
                            .spectate = login->spectate,
                            .admin = login->admin,
                            .has_secret = login->secret,
                            .session = random[0] | 1,
                            .reason = text_copy(""),
                            .pulse_reason = text_copy(""),
                            .look = TF__LOOK__INIT};
    if (login->secret)
        memcpy(client->secret, login->secret, SECRET_SIZE);
    view_init(&client->view, &client->callbacks, random[1]);
    wake(client, 0);
    return client;
}

void client_destroy(tf_client_t **client_address)
{
    tf_client_t *client = *client_address;
    if (!client)
        return;
    Tf__Request request = TF__REQUEST__INIT;
    request.bye = true;
    if (client->stage >= STAGE_GREETING)
        transmit(client, &request);
    hang_up(client);
    view_free(&client->view);
    commands_free(&client->commands);
    downloads_free(&client->downloads);
    free(client->name);
    free(client->password);
    free(client->reason);
    free(client->pulse_reason);
    free(client);
    *client_address = NULL;
}

void *client_context(const tf_client_t *client)
{
    return client->transport.context;
}
