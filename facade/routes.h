// A hub's transports to its servers: one dialer for every invite, and one pump for each data
// folder, however many clients use them. Each connection is a channel with a number never reused.
#pragma once

#include "base/websocket/invite.h"
#include "base/websocket/pool.h"

typedef struct {
    char *folder; // NULL with an invite
    bool admin;
    invite_t invite;
} route_target_t;

typedef struct routes routes_t;

// Gets the packets of base/websocket/pool.h, from either kind of route. It may send and hang up.
typedef void route_listener_t(void *user, packet_t packet);

// Adds the descriptors that signal packets to the epoll set, as they come and go.
routes_t *routes_new(int epoll, route_listener_t *listener);
void routes_destroy(routes_t **routes);

// Returns the channel's number, or 0. One to a folder is open at once; any other after
// PACKET_OPENED. `user` is borrowed until routes_hang_up.
uint32_t routes_connect(routes_t *routes, const route_target_t *target, void *user,
                        problem_t *problem);

// Copies the bytes. False if too much waits to be sent.
bool routes_send(routes_t *routes, uint32_t number, bytes_t bytes);

// Nothing more is heard from it. Every channel needs this, even after PACKET_CLOSED.
void routes_hang_up(routes_t *routes, uint32_t number);

// Calls the listener for each packet that waits.
void routes_deliver(routes_t *routes);
