// The clients behind gateways: whose each connection is, which of its Commands comes next, and the
// replies that are due to it.
#pragma once

#include "model/server/peers/client_pool.h"
#include "model/server/peers/held_joins.h"
#include "schema/link.pb-c.h"

// Sends the account's client away, if it has one and its session has ended.
void clients_review_account(account_t *account);

// The account's player is leaving this region, or has come to it. It executes no Command.
void clients_follow_account(client_pool_t *pool, account_t *account);

// One gateway's. Set `pool` and `audience`, which it takes, and zero the rest.
typedef struct {
    client_pool_t *pool;
    audience_t *audience;
    map_t by_connection;
    VECTOR(uint64_t) owed; // connections that have a Reply coming
    buffer_t composed;     // a packed Downlink, of Replies that could not wait
    held_joins_t held;
} clients_t;

// Executes a Command that a gateway has stamped with a connection.
void clients_take(clients_t *clients, const Tf__Stamped *stamped);

// Executes the held Joins whose players have landed, and gives up those that have waited too long.
// Returns whether there were any.
bool clients_resume(clients_t *clients);

// Returns whether this region has a Lead, which then goes with the Replies.
bool clients_inquire(clients_t *clients, const Tf__Inquiry *inquiry);

// Appends the Replies that are owed to a packed Downlink.
void clients_reply(clients_t *clients, buffer_t *frame);

// Sends away those whose address is banned at that calendar time.
void clients_expel_banned(clients_t *clients, int64_t now);

// Treats every client as having lost its connection.
void clients_drop(clients_t *clients);

// Frees them without a Leave, so their players stay online.
void clients_free(clients_t *clients);
