#include "netgw/connections/connection.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/log.h"
#include "netgw/config/limits.h"
#include "netgw/connections/rates.h"
#include "netgw/connections/regions.h"
#include "schema/codec.h"

// After this a client is sent a pulse, which shows it the tick in a still world. Sending is also
// the only way to learn that a ZeroMQ peer has gone.
#define QUIET_TIME SECOND
#define SLOW_CROSSING SECOND

connection_t *connection_open(gateway_t *gateway, door_t *door, uint64_t peer)
{
    int64_t now = gateway->now;
    connection_t *connection = memory_new(1, sizeof *connection);
    *connection = (connection_t){
        .id = ++gateway->last_id,
        .door = door,
        .peer = peer,
        .look = TF__LOOK__INIT,
        .heard_at = now,
        .sent_at = now,
        .frames = bucket_full(LIMIT_FRAMES_PER_SECOND, LIMIT_FRAME_BURST, now),
        .download = bucket_full((double)(gateway->settings->download_kib << 10),
                                LIMIT_FETCHES_IN_FLIGHT * LIMIT_PART_SIZE, now),
    };
    gateway->counters.connections++;
    vector_push(&gateway->connections, connection);
    map_put_pointer(&gateway->connections_by_id, connection->id, connection);
    map_put_pointer(&door->connections, peer, connection);
    return connection;
}

connection_t *connection_find(const gateway_t *gateway, uint64_t id)
{
    return map_get_pointer(&gateway->connections_by_id, id);
}

static ip_text_t address_text(const connection_t *connection)
{
    return door_is_local(connection->door) ? (ip_text_t){"local"} : ip_format(&connection->address);
}

bool connection_may_spectate(const gateway_t *gateway, const connection_t *connection)
{
    bool nearby = gateway->settings->lan || ip_is_loopback(&connection->address);
    return door_is_local(connection->door) || gateway->settings->spectators ||
           (gateway->no_player && nearby);
}

bool connection_watches(const gateway_t *gateway, const connection_t *connection)
{
    return connection->wants_to_spectate || connection->spectator || gateway->no_player;
}

void connection_join(gateway_t *gateway, connection_t *connection)
{
    Tf__Join join = TF__JOIN__INIT;
    join.session = connection->session;
    join.answered = connection->answered;
    join.journey = connection->journey;
    join.name = connection->name;
    if (connection->has_secret)
        join.secret_hash =
            (ProtobufCBinaryData){sizeof connection->secret_hash, connection->secret_hash};
    join.spectate = connection->wants_to_spectate;
    join.may_spectate = connection_may_spectate(gateway, connection);
    ip_text_t address = address_text(connection);
    join.address = address.text;
    join.known_name_only = !rates_reserve_name(gateway, connection);
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_JOIN;
    command.join = &join;
    link_command(connection->region->link, connection->stamp, &command);
    connection->stage = CONNECTION_JOINING;
    connection->in_step = false;
}

void connection_leave(const connection_t *connection, bool bye)
{
    Tf__Leave leave = TF__LEAVE__INIT;
    leave.bye = bye;
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_LEAVE;
    command.leave = &leave;
    link_command(connection->region->link, connection->stamp, &command);
}

void connection_resync(const connection_t *connection)
{
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_RESYNC;
    command.resync = &(Tf__Empty)TF__EMPTY__INIT;
    link_command(connection->region->link, connection->stamp, &command);
}

static void hang_up(gateway_t *gateway, connection_t *connection)
{
    connection->stage = CONNECTION_ENDED;
    region_remove(connection);
    door_close(connection->door, connection->peer);
    map_remove(&connection->door->connections, connection->peer);
    map_remove(&gateway->connections_by_id, connection->id);
}

void connection_close(gateway_t *gateway, connection_t *connection, bool bye)
{
    if (connection->stage == CONNECTION_ENDED)
        return;
    if (connection->stage != CONNECTION_NEW)
        connection_leave(connection, bye);
    hang_up(gateway, connection);
}

void connection_dismiss(gateway_t *gateway, connection_t *connection, Tf__Refusal__Cause cause)
{
    gateway->counters.refusals[(unsigned)cause < REFUSAL_CAUSES ? cause : 0]++;
    if (connection->stage != CONNECTION_ENDED)
        hang_up(gateway, connection);
}

static bytes_t pack(gateway_t *gateway, const Tf__Report *report)
{
    gateway->frame.count = 0;
    codec_pack(&gateway->frame, &report->base);
    return buffer_bytes(&gateway->frame);
}

void connection_refuse(gateway_t *gateway, connection_t *connection, Tf__Refusal__Cause cause,
                       const char *format, ...)
{
    if (connection->stage == CONNECTION_ENDED)
        return;
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    Tf__Refusal refusal = TF__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.reason = reason;
    refusal.retry = cause == TF__REFUSAL__CAUSE__LIMIT || cause == TF__REFUSAL__CAUSE__FULL;
    Tf__Report report = TF__REPORT__INIT;
    report.refusal = &refusal;
    door_send(connection->door, connection->peer, pack(gateway, &report), false);
    gateway->counters.refusals[cause]++;
    if (bucket_take(&gateway->log_lines, 1, gateway->now))
        log_line("refused %s at %s: %s", *connection->name ? connection->name : "a client",
                 address_text(connection).text, reason);
    connection_close(gateway, connection, false);
}

void connection_send(gateway_t *gateway, connection_t *connection, bytes_t frame, bool bulk)
{
    if (connection->stage == CONNECTION_ENDED)
        return;
    if (!door_send(connection->door, connection->peer, frame, bulk)) {
        connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__LIMIT,
                          "too much waits to be sent");
        return;
    }
    connection->sent_at = gateway->now;
    gateway->counters.frames_out++;
    gateway->counters.bytes_out += frame.size;
    if (door_is_clogged(connection->door, connection->peer))
        connection_fall_behind(gateway, connection);
}

Tf__Pulse connection_pulse(gateway_t *gateway, const connection_t *connection)
{
    const region_t *region = connection->region;
    Tf__Pulse pulse = TF__PULSE__INIT;
    if (region->trouble) {
        gateway->reason = region_describe(region);
        pulse.state = TF__PULSE__STATE__WAITING;
        pulse.reason = gateway->reason.text;
    } else if (region->pause) {
        pulse.state = TF__PULSE__STATE__PAUSED;
        pulse.reason = region->pause;
    } else if (connection->set_out_at && gateway->now - connection->set_out_at >= SLOW_CROSSING) {
        snprintf(gateway->reason.text, sizeof gateway->reason.text,
                 "you are on your way to the region %s", region->name);
        pulse.state = TF__PULSE__STATE__WAITING;
        pulse.reason = gateway->reason.text;
    }
    return pulse;
}

uint64_t connection_tick(const connection_t *connection)
{
    return connection->in_step ? connection->region->tick + connection->tick_shift : 0;
}

void connection_send_pulse(gateway_t *gateway, connection_t *connection, uint64_t pong)
{
    Tf__Pulse pulse = connection_pulse(gateway, connection);
    Tf__Report report = TF__REPORT__INIT;
    report.tick = connection_tick(connection);
    report.pulse = &pulse;
    report.pong = pong;
    connection_send(gateway, connection, pack(gateway, &report), false);
}

void connection_fall_behind(gateway_t *gateway, connection_t *connection)
{
    if (!connection->behind_since)
        connection->behind_since = gateway->now;
    connection->in_step = false;
}

void connection_catch_up(gateway_t *gateway, connection_t *connection)
{
    connection->behind_since = 0;
    if (connection->stage != CONNECTION_WELCOMED)
        return;
    connection_resync(connection);
    gateway->counters.resyncs++;
}

static void review(gateway_t *gateway, connection_t *connection)
{
    int64_t handshake = gateway->settings->handshake_seconds;
    int64_t idle = gateway->settings->idle_seconds, silence = gateway->now - connection->heard_at;
    if (connection->stage == CONNECTION_NEW) {
        if (silence > handshake * SECOND)
            connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__LIMIT,
                              "no Hello within the limit of %" PRId64 " seconds", handshake);
    } else if (silence > idle * SECOND) {
        connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__LIMIT,
                          "silent for over the limit of %" PRId64 " seconds", idle);
    } else if (!connection->behind_since) {
        if (gateway->now - connection->sent_at >= QUIET_TIME)
            connection_send_pulse(gateway, connection, 0);
    } else if (door_has_drained(connection->door, connection->peer)) {
        connection_catch_up(gateway, connection);
    } else if (gateway->now - connection->behind_since > idle * SECOND) {
        connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__LIMIT,
                          "behind for over the limit of %" PRId64 " seconds", idle);
    }
}

void connections_excuse(gateway_t *gateway, int64_t time)
{
    double seconds = (double)time / SECOND;
    vector_each (each, &gateway->connections) {
        connection_t *connection = *each;
        connection->heard_at += time;
        if (connection->behind_since)
            connection->behind_since += time;
        bucket_give(&connection->frames, connection->frames.rate * seconds);
        bucket_give(&connection->commands, connection->commands.rate * seconds);
    }
}

void connections_review(gateway_t *gateway)
{
    for (size_t i = gateway->connections.count; i--;) {
        connection_t *connection = gateway->connections.items[i];
        if (connection->stage != CONNECTION_ENDED)
            review(gateway, connection);
        if (connection->stage == CONNECTION_ENDED) {
            vector_swap_remove(&gateway->connections, i);
            state_free_connection(connection);
        }
    }
}
