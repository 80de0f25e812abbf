#include "base/net/pump.h"

#include <stdatomic.h>

#include "base/log.h"
#include "base/map.h"
#include "base/net/keys.h"
#include "base/net/lookup.h"
#include "base/net/pump_parts.h"

enum {
    INBOX_SIZE = 4 << 20,
    RECEIVED_AT_ONCE = 256,
    LINGER_MS = 1000,
    FULL_INBOX_MS = 5,
    ROUTING_ID_SIZE = 5, // as ZeroMQ makes them: a zero and a 32-bit count
    CHANNEL_SIZE = 4,
};

// ZeroMQ's high-water mark counts messages and refuses them late, on the pump's thread. So it is
// off, and each connection has a counter instead: the bytes of its messages, plus one while the
// owner knows it. Whoever brings it to 0 frees it.
typedef atomic_size_t backlog_counter_t;

typedef struct {
    size_t size; // of this struct with its bytes
    uint8_t bytes[];
} pump_message_t;

typedef struct {
    backlog_counter_t *counter;
    pump_message_t *held;
} pump_order_t;

struct pump {
    pump_parts_t parts;
    queue_t *inbox, *outbox;
    actor_t *actor;
    bool connected; // of a caller
    map_t counters; // by connection
    size_t sweep_at;

    // Of a remote caller.
    int lookup; // or -1
    int pause_ms;
    address_t found;
};

static void subtract(backlog_counter_t *counter, size_t size)
{
    if (atomic_fetch_sub(counter, size) == size)
        free(counter);
}

// Called on ZeroMQ's thread, perhaps after the pump has gone.
static void release(void *bytes, void *counter)
{
    atomic_load((backlog_counter_t *)counter); // pairs with the sender's addition
    pump_message_t *held = (pump_message_t *)((uint8_t *)bytes - offsetof(pump_message_t, bytes));
    size_t size = held->size;
    free(held);
    subtract(counter, size);
}

static bool is_listener(const pump_t *pump)
{
    return !pump->parts.monitor;
}

static void notify(pump_t *pump, packet_kind_t kind, uint64_t peer)
{
    queue_put(pump->inbox, (packet_t){.kind = kind, .peer = peer});
}

static bool send_envelope(pump_t *pump, void *socket, uint64_t peer)
{
    uint32_t connection = (uint32_t)(peer >> 32), channel = (uint32_t)peer;
    uint8_t id[ROUTING_ID_SIZE] = {0};
    memcpy(id + 1, &connection, sizeof connection);
    int flags = ZMQ_DONTWAIT | ZMQ_SNDMORE;
    return (!is_listener(pump) || zmq_send(socket, id, sizeof id, flags) >= 0) &&
           (!channel || zmq_send(socket, &channel, sizeof channel, flags) >= 0);
}

static void send_waiting(pump_t *pump, void *socket)
{
    for (packet_t packet; queue_take(pump->outbox, &packet);) {
        pump_order_t order;
        memcpy(&order, packet.bytes.data, sizeof order);
        size_t size = order.held->size - sizeof(pump_message_t);
        atomic_fetch_add(order.counter, 0); // orders that read before `release`
        zmq_msg_t message;
        zmq_msg_init_data(&message, order.held->bytes, size, release, order.counter);
        if (!send_envelope(pump, socket, packet.peer) ||
            zmq_msg_send(&message, socket, ZMQ_DONTWAIT) < 0) {
            zmq_msg_close(&message);
            if (is_listener(pump))
                notify(pump, PACKET_CLOSED, packet.peer);
        }
    }
}

// A message is [routing id, at a listener] [channel, if not 0] [bytes]. Any other is dropped.
static bool receive_one(pump_t *pump, void *socket)
{
    zmq_msg_t part;
    zmq_msg_init(&part);
    uint32_t connection = 0, channel = 0;
    bool valid = true, any = false;
    for (int place = is_listener(pump) ? 0 : 1; zmq_msg_recv(&part, socket, ZMQ_DONTWAIT) >= 0;
         place++) {
        bytes_t bytes = {zmq_msg_data(&part), zmq_msg_size(&part)};
        any = true;
        if (!zmq_msg_more(&part)) {
            uint64_t peer = (uint64_t)connection << 32 | channel;
            if (valid)
                queue_put(pump->inbox, (packet_t){PACKET_DATA, peer, bytes});
            break;
        }
        if (place == 0 && bytes.size == ROUTING_ID_SIZE && !bytes.data[0])
            memcpy(&connection, bytes.data + 1, sizeof connection);
        else if (place == 1 && bytes.size == CHANNEL_SIZE)
            memcpy(&channel, bytes.data, sizeof channel);
        else
            valid = false;
    }
    zmq_msg_close(&part);
    return any;
}

static void receive_waiting(pump_t *pump, void *socket)
{
    for (int i = 0; i < RECEIVED_AT_ONCE && !queue_is_full(pump->inbox); i++)
        if (!receive_one(pump, socket))
            break;
}

static void look_up(pump_t *pump)
{
    pump->lookup = lookup_start(&pump->parts.remote, pump->pause_ms);
    int longer = 2 * pump->pause_ms + RECONNECT_MS;
    pump->pause_ms = longer < RECONNECT_MOST_MS ? longer : RECONNECT_MOST_MS;
}

static void connect_to_found(pump_t *pump)
{
    if (lookup_finish(&pump->lookup, &pump->found)) {
        zsock_set_ipv6(pump->parts.socket, strchr(pump->found.host, ':') != NULL);
        if (zsock_connect(pump->parts.socket, "tcp://%s", address_format(&pump->found).text) == 0)
            return;
    }
    look_up(pump);
}

static void read_monitor(pump_t *pump)
{
    zmsg_t *message = zmsg_recv(pump->parts.monitor);
    uint16_t event;
    memcpy(&event, zframe_data(zmsg_first(message)), sizeof event);
    zmsg_destroy(&message);
    if (event == ZMQ_EVENT_CONNECT_RETRIED) {
        if (pump->lookup >= 0)
            return;
        zsock_disconnect(pump->parts.socket, "tcp://%s", address_format(&pump->found).text);
        look_up(pump);
        return;
    }
    bool was_connected = pump->connected;
    pump->connected = event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED;
    pump->pause_ms = pump->connected ? RECONNECT_MS : pump->pause_ms;
    if (pump->connected)
        notify(pump, PACKET_OPENED, 0);
    else if (event != ZMQ_EVENT_DISCONNECTED)
        notify(pump, PACKET_DENIED, 0);
    else if (was_connected)
        notify(pump, PACKET_CLOSED, 0);
}

// ZAP, as in ZeroMQ's RFC 27.
static void authenticate(pump_t *pump)
{
    char *request, *address;
    zframe_t *version, *domain, *identity, *mechanism, *key;
    if (zsock_recv(pump->parts.authenticator, "fsfsfff", &version, &request, &domain, &address,
                   &identity, &mechanism, &key) != 0)
        return;
    problem_t problem = {"it showed no key"};
    bool allowed =
        key && zframe_size(key) == 32 && keys_allow(pump->parts.keys, zframe_data(key), &problem);
    if (!allowed)
        log_line("refused a gateway at %s: %s", address, problem.text);
    zstr_sendx(pump->parts.authenticator, "1.0", request, allowed ? "200" : "400", "", "", "",
               NULL);
    zstr_free(&request);
    zstr_free(&address);
    zframe_t *frames[] = {version, domain, identity, mechanism, key};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        zframe_destroy(&frames[i]);
}

static void run(zsock_t *pipe, void *argument)
{
    enum { STOP, OUTBOX, LOOKUP, SOCKET, SIDE };
    pump_t *pump = argument;
    void *socket = zsock_resolve(pump->parts.socket);
    zsock_t *side = is_listener(pump) ? pump->parts.authenticator : pump->parts.monitor;
    zmq_pollitem_t items[] = {
        [STOP] = {.socket = zsock_resolve(pipe), .events = ZMQ_POLLIN},
        [OUTBOX] = {.fd = queue_fd(pump->outbox), .events = ZMQ_POLLIN},
        [SOCKET] = {.socket = socket},
        [SIDE] = {.socket = side ? zsock_resolve(side) : NULL},
    };
    bool is_remote = *pump->parts.remote.host;
    if (is_remote)
        look_up(pump);
    while (!items[STOP].revents) {
        // What ZeroMQ holds for one address is lost when the pump turns to the next.
        items[OUTBOX].events = is_remote && !pump->connected ? 0 : ZMQ_POLLIN;
        items[LOOKUP] = (zmq_pollitem_t){.fd = pump->lookup, .events = ZMQ_POLLIN};
        bool full = queue_is_full(pump->inbox);
        items[SOCKET].events = items[SIDE].events = full ? 0 : ZMQ_POLLIN;
        zmq_poll(items, side ? SIDE + 1 : SIDE, full ? FULL_INBOX_MS : -1);
        if (items[OUTBOX].revents)
            send_waiting(pump, socket);
        if (items[LOOKUP].revents)
            connect_to_found(pump);
        if (items[SOCKET].revents)
            receive_waiting(pump, socket);
        if (items[SIDE].revents && is_listener(pump))
            authenticate(pump);
        // A connection's last messages must be passed on before its PACKET_CLOSED.
        else if (items[SIDE].revents && !(zsock_events(socket) & ZMQ_POLLIN))
            read_monitor(pump);
    }
    if (pump->lookup >= 0)
        close(pump->lookup);
    send_waiting(pump, socket);
    zsock_set_linger(socket, is_listener(pump) || pump->connected ? LINGER_MS : 0);
}

pump_t *pump_start(pump_parts_t parts)
{
    pump_t *pump = memory_new(1, sizeof *pump);
    pump->parts = parts;
    pump->lookup = -1;
    pump->inbox = queue_new(INBOX_SIZE);
    pump->outbox = queue_new(SIZE_MAX); // bounded by the counters
    pump->actor = actor_start(run, pump);
    return pump;
}

void pump_parts_free(pump_parts_t *parts)
{
    if (parts->monitor)
        zmq_socket_monitor(zsock_resolve(parts->socket), NULL, 0);
    zsock_destroy(&parts->socket);
    zsock_destroy(&parts->monitor);
    zsock_destroy(&parts->authenticator);
    if (parts->path)
        unlink(parts->path);
    free(parts->path);
    free(parts->keys);
    if (parts->lock >= 0)
        close(parts->lock);
    if (parts->folder >= 0)
        close(parts->folder);
}

void pump_destroy(pump_t **pump_address)
{
    pump_t *pump = *pump_address;
    if (!pump)
        return;
    actor_stop(&pump->actor);
    pump_parts_free(&pump->parts);
    for (map_entry_t *entry = NULL; (entry = map_next(&pump->counters, entry));)
        subtract(entry->pointer, 1);
    map_free(&pump->counters);
    queue_destroy(&pump->inbox);
    queue_destroy(&pump->outbox);
    free(pump);
    *pump_address = NULL;
}

int pump_fd(const pump_t *pump)
{
    return queue_fd(pump->inbox);
}

bool pump_receive(pump_t *pump, packet_t *packet)
{
    return queue_take(pump->inbox, packet);
}

static void drop_idle_counters(pump_t *pump)
{
    map_t kept = {0};
    for (map_entry_t *entry = NULL; (entry = map_next(&pump->counters, entry));)
        if (atomic_load((backlog_counter_t *)entry->pointer) > 1)
            map_put_pointer(&kept, entry->key, entry->pointer);
        else
            free(entry->pointer);
    map_free(&pump->counters);
    pump->counters = kept;
    pump->sweep_at = 2 * kept.count + 64;
}

static backlog_counter_t *counter_of(pump_t *pump, uint64_t peer)
{
    backlog_counter_t *counter = map_get_pointer(&pump->counters, peer >> 32);
    if (counter)
        return counter;
    if (pump->counters.count >= pump->sweep_at)
        drop_idle_counters(pump);
    counter = memory_new(1, sizeof *counter);
    atomic_init(counter, 1);
    map_put_pointer(&pump->counters, peer >> 32, counter);
    return counter;
}

size_t pump_backlog(const pump_t *pump, uint64_t peer)
{
    backlog_counter_t *counter = map_get_pointer(&pump->counters, peer >> 32);
    return counter ? atomic_load(counter) - 1 : 0;
}

bool pump_send(pump_t *pump, uint64_t peer, bytes_t bytes)
{
    if (pump_backlog(pump, peer) >= pump->parts.backlog)
        return false;
    size_t size = sizeof(pump_message_t) + bytes.size;
    pump_order_t order = {counter_of(pump, peer), memory_resize(NULL, 1, size)};
    order.held->size = size;
    if (bytes.size)
        memcpy(order.held->bytes, bytes.data, bytes.size);
    atomic_fetch_add(order.counter, size);
    queue_put(pump->outbox, (packet_t){PACKET_DATA, peer, {(uint8_t *)&order, sizeof order}});
    return true;
}

size_t pump_depth(pump_t *pump)
{
    return queue_depth(pump->inbox);
}
