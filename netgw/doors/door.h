// A door is a way for clients into a gateway. There are two, behind this one interface: the game's
// TCP port, and a ZeroMQ socket in the data folder.
#pragma once

#include "base/map.h"
#include "base/net/pump.h"
#include "base/websocket/pool.h"

// It borrows either a pump or a pool.
typedef struct {
    pump_t *pump;      // ZeroMQ
    ws_pool_t *pool;   // WebSocket
    map_t connections; // by peer
} door_t;

// Only the host can reach the local door, so it asks for no password and lets spectators in.
static inline bool door_is_local(const door_t *door)
{
    return door->pump;
}

// As queue_take.
bool door_receive(door_t *door, packet_t *packet);

// `bulk` is as for ws_pool_send_bulk. After false, nothing more may be sent but a Refusal.
bool door_send(door_t *door, uint64_t peer, bytes_t frame, bool bulk);

// As ws_pool_cork. A pump takes no notice.
void door_cork(door_t *door, bool on);

void door_close(door_t *door, uint64_t peer);

// A pool says by itself when a peer falls behind and catches up. A pump has to be asked.
bool door_is_clogged(const door_t *door, uint64_t peer);
bool door_has_drained(const door_t *door, uint64_t peer);
