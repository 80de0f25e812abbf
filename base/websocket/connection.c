#include "base/websocket/connection.h"

#include <netinet/tcp.h>

#include "base/clock.h"

enum {
    KEPT_BUFFER = 2048,
    HOPELESS_SIZE = 8 << 20, // past behind_limit: such a peer is cut off
    // When all backlogs together reach the first, any peer whose own reaches the second is cut off.
    ALL_BACKLOGS = 128 << 20,
    FAIR_BACKLOG = 16 << 10,
    CLOSING_SECONDS = 2,
};

#define STUCK_TIME (2 * SECOND) // without an empty backlog, after which a peer is behind

// In a backlog each message follows its size and the room that lws_write needs for a header.
enum { PREFIX_SIZE = sizeof(size_t) + LWS_PRE };

void ws_connection_report(ws_pool_t *pool, const ws_connection_t *connection, packet_kind_t kind,
                          bytes_t bytes)
{
    queue_put(pool->inbox, (packet_t){kind, connection->peer, bytes});
}

void ws_connection_report_text(ws_pool_t *pool, const ws_connection_t *connection,
                               packet_kind_t kind, const char *text)
{
    ws_connection_report(pool, connection, kind, (bytes_t){(const uint8_t *)text, strlen(text)});
}

ws_connection_t *ws_connection_add(ws_pool_t *pool, uint64_t peer)
{
    ws_connection_t *connection = memory_new(1, sizeof *connection);
    connection->peer = peer;
    map_put_pointer(&pool->connections, peer, connection);
    return connection;
}

void ws_connection_drop(ws_pool_t *pool, uint64_t peer)
{
    ws_connection_t *connection = map_get_pointer(&pool->connections, peer);
    if (!connection)
        return;
    ws_connection_report_text(pool, connection, PACKET_CLOSED, "");
    if (pool->hooks.forget)
        pool->hooks.forget(pool->hooks.context, connection);
    map_remove(&pool->connections, peer);
    pool->backlog -= connection->backlog.count - connection->written;
    vector_free(&connection->partial);
    vector_free(&connection->backlog);
    free(connection->detail);
    free(connection);
}

void ws_connection_adopt(ws_pool_t *pool, ws_connection_t *connection, int socket)
{
    uint64_t peer = connection->peer;
    struct lws *adopted = lws_adopt_descriptor_vhost_via_info(
        &(lws_adopt_desc_t){.vh = pool->host,
                            .type = LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP | LWS_ADOPT_ALLOW_SSL,
                            .fd.sockfd = socket,
                            .opaque = connection});
    if (adopted)
        connection->socket = adopted;
    else
        ws_connection_drop(pool, peer);
}

static void begin_closing(ws_connection_t *connection)
{
    lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, CLOSING_SECONDS);
    lws_callback_on_writable(connection->socket);
}

void ws_connection_establish(ws_connection_t *connection)
{
    connection->established = true;
    SSL *tls = lws_get_ssl(connection->socket);
    if (tls)
        SSL_set_read_ahead(tls, 1);
    if (connection->closing)
        begin_closing(connection);
    else if (connection->backlog.count)
        lws_callback_on_writable(connection->socket);
}

void ws_connection_cut(ws_connection_t *connection)
{
    connection->closing = connection->deaf = true;
    lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

void ws_connection_close(ws_connection_t *connection)
{
    if (connection->closing)
        return;
    connection->closing = connection->deaf = true;
    if (connection->established)
        begin_closing(connection);
    else if (connection->backlog.count) // such as a Refusal; the handshake may yet finish
        lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, CLOSING_SECONDS);
    else
        ws_connection_cut(connection);
}

static void empty(buffer_t *buffer)
{
    buffer->count = 0;
    if (buffer->capacity > KEPT_BUFFER)
        vector_free(buffer);
}

// Notes if the peer has fallen behind. False if it is so far behind that it has been cut off.
static bool judge_backlog(ws_pool_t *pool, ws_connection_t *connection, int64_t now)
{
    size_t waiting = connection->backlog.count - connection->written;
    if ((connection->behind && waiting >= pool->hooks.behind_limit + HOPELESS_SIZE) ||
        (pool->backlog >= ALL_BACKLOGS && waiting >= FAIR_BACKLOG)) {
        ws_connection_cut(connection);
        return false;
    }
    size_t allowed =
        pool->hooks.behind_limit + (connection->downloading ? pool->hooks.bulk_allowance : 0);
    int64_t stuck = now - connection->stuck_since; // 0 until the socket has had a chance
    if (!waiting) {
        connection->stuck_since = now;
        connection->downloading = false;
    } else if (!connection->behind && stuck && (waiting >= allowed || stuck > STUCK_TIME)) {
        connection->behind = true;
        ws_connection_report_text(pool, connection, PACKET_BEHIND, "");
    }
    return true;
}

void ws_connection_queue(ws_pool_t *pool, ws_connection_t *connection, packet_t packet, int64_t now)
{
    if (connection->closing || !judge_backlog(pool, connection, now))
        return;
    if (connection->established && !connection->backlog.count)
        vector_push(&pool->fresh, connection->peer);
    connection->downloading |= packet.kind == PACKET_BULK;
    bytes_t bytes = packet.bytes;
    buffer_t *backlog = &connection->backlog;
    if (connection->written > backlog->count / 2) {
        backlog->count -= connection->written;
        memmove(backlog->items, backlog->items + connection->written, backlog->count);
        connection->written = 0;
    }
    vector_reserve(backlog, PREFIX_SIZE + bytes.size);
    memcpy(backlog->items + backlog->count, &bytes.size, sizeof bytes.size);
    backlog->count += PREFIX_SIZE;
    buffer_append(backlog, bytes.data, bytes.size);
    pool->backlog += PREFIX_SIZE + bytes.size;
}

static size_t next_size(const ws_connection_t *connection)
{
    size_t size;
    memcpy(&size, connection->backlog.items + connection->written, sizeof size);
    return size;
}

static void cork(const ws_connection_t *connection, int on)
{
    setsockopt(lws_get_socket_fd(connection->socket), IPPROTO_TCP, TCP_CORK, &on, sizeof on);
}

// Several messages share their packets, so a thread that has fallen behind catches up cheaply.
static bool write_messages(ws_pool_t *pool, ws_connection_t *connection)
{
    bool several =
        connection->written + PREFIX_SIZE + next_size(connection) < connection->backlog.count;
    if (several)
        cork(connection, true);
    while (connection->written < connection->backlog.count &&
           !lws_partial_buffered(connection->socket)) {
        uint8_t *message = connection->backlog.items + connection->written + PREFIX_SIZE;
        size_t size = next_size(connection);
        connection->written += PREFIX_SIZE + size;
        pool->backlog -= PREFIX_SIZE + size;
        if (lws_write(connection->socket, message, size,
                      pool->hooks.raw ? LWS_WRITE_HTTP : LWS_WRITE_BINARY) < 0)
            return false;
    }
    if (several)
        cork(connection, false);
    return true;
}

bool ws_connection_write(ws_pool_t *pool, ws_connection_t *connection)
{
    if (connection->backlog.count && !write_messages(pool, connection))
        return false;
    if (connection->written == connection->backlog.count) {
        connection->written = 0;
        empty(&connection->backlog);
    }
    if (lws_partial_buffered(connection->socket)) {
        lws_callback_on_writable(connection->socket);
        return true;
    }
    if (connection->behind)
        ws_connection_report_text(pool, connection, PACKET_CAUGHT_UP, "");
    connection->behind = false;
    if (connection->closing && !pool->hooks.raw)
        lws_close_reason(connection->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    return !connection->closing;
}

void ws_connection_read(ws_pool_t *pool, ws_connection_t *connection, bytes_t bytes)
{
    if (connection->deaf)
        return;
    size_t coming = lws_remaining_packet_payload(connection->socket),
           limit = pool->hooks.message_limit;
    if (coming > limit || connection->partial.count + bytes.size + coming > limit) {
        char reason[64];
        snprintf(reason, sizeof reason, "a frame is over the limit of %zu bytes", limit);
        ws_connection_report_text(pool, connection, PACKET_DENIED, reason);
        connection->deaf = true;
        return;
    }
    bool last = !coming && lws_is_final_fragment(connection->socket);
    if (!last || connection->partial.count) {
        buffer_append(&connection->partial, bytes.data, bytes.size);
        bytes = buffer_bytes(&connection->partial);
    }
    if (last) {
        ws_connection_report(pool, connection, PACKET_DATA, bytes);
        empty(&connection->partial);
    }
}
