// The sockets and files that endpoint.c prepares, and that pump.c then runs on a thread.
#pragma once

#include "base/net/actor.h"
#include "base/net/address.h"
#include "base/net/pump.h"

enum { RECONNECT_MS = 50, RECONNECT_MOST_MS = 400 };

// The pump owns all of it.
typedef struct {
    zsock_t *socket;
    zsock_t *monitor;       // a caller's connection events
    zsock_t *authenticator; // a CURVE listener's ZAP requests
    char *keys;             // the folder that decides them
    char *path;             // a local listener's socket file
    int folder, lock;       // descriptors, or -1
    size_t backlog;
    // A remote caller's listener. The pump looks it up and connects, for ZeroMQ would look on the
    // one thread that serves every socket, and hold them all up.
    address_t remote;
} pump_parts_t;

pump_t *pump_start(pump_parts_t parts);

void pump_parts_free(pump_parts_t *parts);
