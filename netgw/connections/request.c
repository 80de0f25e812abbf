#include "netgw/connections/request.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "facade/identity.h"
#include "netgw/config/limits.h"
#include "netgw/connections/assets.h"
#include "netgw/connections/connection.h"
#include "netgw/connections/rates.h"
#include "netgw/connections/regions.h"
#include "netgw/connections/spectators.h"
#include "schema/codec.h"

typedef struct {
    Tf__Command__VerbCase verb;
    struct {
        size_t offset, limit;
    } texts[2]; // each string of its body, and the most bytes that the model takes there
} player_verb_t;

// The Commands that a player may send. Their bodies hold only numbers, booleans and strings.
static const player_verb_t player_verbs[] = {
    {TF__COMMAND__VERB_INPUT, {{offsetof(Tf__Input, action), LIMIT_DECLARED_NAME}}},
    {TF__COMMAND__VERB_CHAT, {{offsetof(Tf__Chat, text), LIMIT_CHAT_SIZE}}},
    {TF__COMMAND__VERB_ANSWER,
     {{offsetof(Tf__Answer, panel), LIMIT_TYPE_SIZE},
      {offsetof(Tf__Answer, text), LIMIT_CHAT_SIZE}}},
};

// As `connection_refuse`, and false.
#define REFUSE(cause, ...)                                                                         \
    (connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__##cause, __VA_ARGS__), false)

// By their hashes, so that the time taken tells nothing.
static bool is_password(const char *given, const char *password)
{
    uint8_t hashes[2][crypto_generichash_BYTES];
    crypto_generichash(hashes[0], sizeof *hashes, (const uint8_t *)given, strlen(given), NULL, 0);
    crypto_generichash(hashes[1], sizeof *hashes, (const uint8_t *)password, strlen(password), NULL,
                       0);
    return sodium_memcmp(hashes[0], hashes[1], sizeof *hashes) == 0;
}

static bool check_password(gateway_t *gateway, connection_t *connection, const char *given)
{
    if (!*given)
        return REFUSE(PASSWORD, "this server needs a password");
    if (!rates_allow_password(gateway, connection))
        return REFUSE(
            LIMIT, "over the limit of %" PRId64 " wrong passwords from one address in %d minutes",
            gateway->settings->wrong_passwords, LIMIT_PASSWORD_SECONDS / 60);
    if (is_password(given, gateway->password))
        return true;
    rates_count_wrong_password(gateway, connection);
    return REFUSE(PASSWORD, "the password is wrong");
}

static bool check_hello(gateway_t *gateway, connection_t *connection, const Tf__Hello *hello)
{
    bool stranger = !door_is_local(connection->door);
    size_t name_size = strlen(hello->name);
    if (hello->version != PROTOCOL_VERSION)
        return REFUSE(VERSION, "the server speaks protocol version %d, and this client %" PRIu32,
                      PROTOCOL_VERSION, hello->version);
    if (!hello->session || hello->answered > INT64_MAX)
        return REFUSE(PROTOCOL, "Hello has no valid session");
    if (hello->secret.len != SECRET_SIZE && !(hello->spectate && !hello->secret.len))
        return REFUSE(PROTOCOL, "Hello needs a secret of %d bytes", SECRET_SIZE);
    if (stranger && gateway->password && !check_password(gateway, connection, hello->password))
        return false;
    if (hello->spectate && !connection_may_spectate(gateway, connection))
        return REFUSE(SPECTATORS, "this server does not allow spectators");
    if (name_size > LIMIT_NAME_SIZE)
        return REFUSE(NAME, "the name is over the limit of %d bytes", LIMIT_NAME_SIZE);
    return text_is_line(hello->name, name_size) ||
           REFUSE(NAME, "a name must be UTF-8, without control characters");
}

static bool take_hello(gateway_t *gateway, connection_t *connection, const Tf__Hello *hello)
{
    if (!hello)
        return REFUSE(PROTOCOL, "the first frame must be Hello");
    crypto_generichash(connection->secret_hash, sizeof connection->secret_hash, hello->secret.data,
                       hello->secret.len, NULL, 0);
    if (!check_hello(gateway, connection, hello))
        return false;
    connection->session = hello->session;
    connection->answered = hello->answered;
    connection->wants_to_spectate = hello->spectate;
    snprintf(connection->name, sizeof connection->name, "%s", hello->name);
    connection->has_secret = hello->secret.len;
    region_add(connection_watches(gateway, connection) ? spectators_first_region(gateway)
                                                       : regions_default(gateway),
               connection);
    connection_join(gateway, connection);
    if (connection->region->trouble)
        connection_send_pulse(gateway, connection, 0);
    return true;
}

// Leaves a long text just long enough for the model to refuse, which only the model can do in turn.
static void shorten(char *text, size_t limit)
{
    size_t size = strlen(text), end = limit + 1;
    while (end < size && end < limit + 4 && (text[end] & 0xc0) == 0x80)
        end++;
    if (end < size)
        text[end] = '\0';
}

// False if it is not a player's to send.
static bool trim_command(Tf__Command *command)
{
    const player_verb_t *verb = player_verbs;
    while (verb->verb != command->verb_case)
        if (++verb == player_verbs + COUNT_OF(player_verbs))
            return false;
    // The members of a oneof share one pointer, and every message begins with its base.
    ProtobufCMessage *body = &command->input->base;
    body->n_unknown_fields = 0;
    Tf__Command bare = TF__COMMAND__INIT;
    bare.number = command->number;
    bare.verb_case = command->verb_case;
    bare.input = command->input;
    *command = bare;
    for (size_t i = 0; i < COUNT_OF(verb->texts) && verb->texts[i].limit; i++)
        shorten(*(char **)((char *)body + verb->texts[i].offset), verb->texts[i].limit);
    return true;
}

static void forward(connection_t *connection, Tf__Command *command, const char *refusal)
{
    Tf__Stamped stamped = TF__STAMPED__INIT;
    stamped.connection = connection->stamp;
    stamped.command = command;
    stamped.refusal = (char *)refusal;
    link_stamped(connection->region->link, &stamped);
    unanswered_add(&connection->unanswered, &stamped);
}

// The model gives the answer, so that it comes in its turn and is given again after a reconnection.
static void refuse_chat(gateway_t *gateway, connection_t *connection, uint64_t number)
{
    problem_t reason;
    problem_set(&reason, "over the limit of %" PRId64 " lines of chat in %d seconds",
                gateway->settings->chat_lines, LIMIT_CHAT_SECONDS);
    Tf__Command command = TF__COMMAND__INIT;
    command.number = number;
    forward(connection, &command, reason.text);
    gateway->counters.chat_refused++;
}

static bool take_command(gateway_t *gateway, connection_t *connection, Tf__Command *command)
{
    if (!trim_command(command))
        return REFUSE(PROTOCOL, "a player may send only input, chat and answer");
    if (!command->number)
        return REFUSE(PROTOCOL, "Commands are numbered from 1");
    if (!connection_is_playing(connection) || command->number <= connection->forwarded)
        return true;
    // After a second Welcome this may be one that crossed it, and that will come again.
    if (command->number != connection->forwarded + 1)
        return connection->welcomes > 1 ||
               REFUSE(PROTOCOL, "Command %" PRIu64 " came before %" PRIu64, command->number,
                      connection->forwarded + 1);
    if (command->number - connection->answered > LIMIT_COMMANDS_IN_FLIGHT)
        return REFUSE(LIMIT, "over the limit of %d unanswered Commands", LIMIT_COMMANDS_IN_FLIGHT);
    if (!bucket_take(&connection->commands, 1, gateway->now))
        return REFUSE(LIMIT, "over the limit of %d Commands a second", LIMIT_COMMANDS_PER_SECOND);
    connection->forwarded++;
    gateway->counters.commands++;
    if (command->verb_case == TF__COMMAND__VERB_CHAT && !rates_take_chat(gateway, connection))
        refuse_chat(gateway, connection, command->number);
    else
        forward(connection, command, "");
    return true;
}

static bool take_fetch(gateway_t *gateway, connection_t *connection, const Tf__Fetch *fetch)
{
    if (!connection->welcomes)
        return REFUSE(PROTOCOL, "a Fetch came before Welcome");
    if (fetch->hash.len != ASSET_HASH_SIZE || fetch->offset % LIMIT_PART_SIZE)
        return REFUSE(PROTOCOL, "a Fetch needs a hash of %d bytes and a multiple of %d as offset",
                      ASSET_HASH_SIZE, LIMIT_PART_SIZE);
    if (connection->fetches.count == LIMIT_FETCHES_IN_FLIGHT)
        return REFUSE(LIMIT, "over the limit of %d unanswered Fetches", LIMIT_FETCHES_IN_FLIGHT);
    assets_request(gateway, connection, fetch);
    return true;
}

static bool take_request(gateway_t *gateway, connection_t *connection, const Tf__Request *request)
{
    if (connection->stage != CONNECTION_NEW && request->hello)
        return REFUSE(PROTOCOL, "Hello came twice");
    if (connection->stage == CONNECTION_NEW && !take_hello(gateway, connection, request->hello))
        return false;
    for (size_t i = 0; i < request->n_commands; i++)
        if (!take_command(gateway, connection, request->commands[i]))
            return false;
    for (size_t i = 0; i < request->n_fetches; i++)
        if (!take_fetch(gateway, connection, request->fetches[i]))
            return false;
    if (request->look && connection_is_playing(connection) && connection->spectator)
        spectators_look(gateway, connection, request->look);
    if (request->ping)
        connection_send_pulse(gateway, connection, request->ping);
    if (request->bye)
        connection_close(gateway, connection, true);
    return true;
}

static bool take_frame(gateway_t *gateway, connection_t *connection, bytes_t frame)
{
    connection->heard_at = gateway->now;
    gateway->counters.frames_in++;
    gateway->counters.bytes_in += frame.size;
    if (frame.size > LIMIT_FRAME_SIZE)
        return REFUSE(LIMIT, "a frame is over the limit of %d bytes", LIMIT_FRAME_SIZE);
    arena_reset(&gateway->arena);
    const Tf__Request *request =
        codec_unpack(&tf__request__descriptor, frame, &gateway->arena, LIMIT_UNPACKED_SIZE);
    if (!request)
        return REFUSE(PROTOCOL, "a frame is not a Request, or unpacks to over %d bytes",
                      LIMIT_UNPACKED_SIZE);
    // Fetches are paced by their answers.
    size_t cost = !request->n_fetches + frame.size / LIMIT_FRAME_UNIT;
    if (!bucket_take(&connection->frames, (double)cost, gateway->now))
        return REFUSE(LIMIT, "over the limit of %d frames or %d bytes a second",
                      LIMIT_FRAMES_PER_SECOND, LIMIT_FRAMES_PER_SECOND * LIMIT_FRAME_UNIT);
    return take_request(gateway, connection, request);
}

static bool take_arrival(gateway_t *gateway, connection_t *connection, bytes_t bytes)
{
    arrival_t arrival;
    memcpy(&arrival, bytes.data, sizeof arrival);
    connection->address = arrival.address;
    connection->heard_at = arrival.connected_at;
    return !arrival.crowded ||
           REFUSE(LIMIT, "over the limit of %" PRId64 " connections from one address",
                  gateway->settings->clients_per_address);
}

static bool has_room(gateway_t *gateway, connection_t *connection)
{
    return gateway->connections_by_id.count <= (size_t)gateway->settings->clients ||
           REFUSE(FULL, "the server is full, at its limit of %" PRId64 " clients",
                  gateway->settings->clients);
}

void request_take(gateway_t *gateway, door_t *door, packet_t packet)
{
    connection_t *connection = map_get_pointer(&door->connections, packet.peer);
    // The local door does not announce its peers.
    if (!connection && packet.kind == (door_is_local(door) ? PACKET_DATA : PACKET_OPENED)) {
        connection = connection_open(gateway, door, packet.peer);
        if (!has_room(gateway, connection))
            return;
    }
    if (!connection)
        return;
    switch (packet.kind) {
    case PACKET_OPENED:
        take_arrival(gateway, connection, packet.bytes);
        break;
    case PACKET_DATA:
    case PACKET_BULK:
        take_frame(gateway, connection, packet.bytes);
        break;
    case PACKET_DENIED:
        connection_refuse(gateway, connection, TF__REFUSAL__CAUSE__LIMIT, "%.*s",
                          (int)packet.bytes.size, (const char *)packet.bytes.data);
        break;
    case PACKET_CLOSED:
        connection_close(gateway, connection, false);
        break;
    case PACKET_BEHIND:
        connection_fall_behind(gateway, connection);
        break;
    case PACKET_CAUGHT_UP:
        connection_catch_up(gateway, connection);
        break;
    }
}
