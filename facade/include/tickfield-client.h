// The facade: how anything outside the model queues Commands and receives Reports.
//
// A hub does the input and output of any number of clients on threads of its own, so no call here
// waits for a server. One thread owns a hub and its clients, and calls tf_hub_poll often; every
// change to a client, and every callback, happens inside that call.
//
//     tf_hub_t *hub = tf_hub_new();
//     tf_client_t *me = tf_client_open(hub, &(tf_login_t){.address = invite, .name = "Ada"});
//     tf_client_chat(me, "hello");
//     while (tf_client_state(me) != TF_REFUSED)
//         tf_hub_poll(hub, -1);
#pragma once

#include <stdbool.h>

#include "schema/command.pb-c.h"
#include "schema/report.pb-c.h"

typedef struct tf_hub tf_hub_t;
typedef struct tf_client tf_client_t;

// ---- The view ----
// The client's copy of what it sees. All of it is borrowed until the next tf_hub_poll. Whatever the
// server sends, every `char *` is valid UTF-8 (Value.text is bytes), every object's kind is in
// game->kinds, and objects and tiles lie in the focus. Nothing else is vouched for.

typedef struct {
    uint64_t id;
    uint32_t kind;
    int32_t x, y;
    int32_t from_x, from_y;            // where it was before it last moved; x and y until then
    uint64_t moved;                    // the tick of that move, or 0
    const char *name, *sprite, *label; // as in Object; "" if unset
    size_t value_count;                // see tf_view_value
    Tf__Value *const *values;
    void *user;                       // the caller's, NULL at first
    const Tf__Appearance *appearance; // NULL if it has none
    uint32_t step_ticks;              // that its last move takes on screen; 0 for its kind's pace
} tf_object_t;

typedef struct {
    int32_t x, y;
    uint32_t layer, gid; // as in Tile
} tf_tile_t;

typedef struct {
    uint64_t tick;
    const Tf__Game *game;     // NULL before the first Welcome
    const Tf__Layout *layout; // of the field; NULL while there is none
    const Tf__Reset *place;   // the field, the player's id, a spectator's other fields; never NULL
    int32_t left, top, width, height; // the focus, in cells
    bool spectator;
    const char *name; // as the server has it

    tf_object_t *const *objects; // in no order; each keeps its address until it is removed
    size_t object_count;
    const tf_tile_t *tiles; // in no order
    size_t tile_count;
    const Tf__Own *own;       // never NULL
    const Tf__Panels *panels; // never NULL

    // Each grows when its part changes. A reconnection repeats the game, which is no change.
    struct {
        uint64_t game, place, tiles, own, panels, scene;
    } revision;

    const Tf__Scene *scene;               // never NULL
    const Tf__Surroundings *surroundings; // NULL unless the player's steps may be predicted
} tf_view_t;

// NULL if it is not in view.
tf_object_t *tf_view_object(const tf_view_t *view, uint64_t id);

// NULL if the cell is as in the scenery.
const tf_tile_t *tf_view_tile(const tf_view_t *view, int32_t x, int32_t y, uint32_t layer);

// An object's public state by name, or NULL.
const Tf__Value *tf_view_value(const tf_view_t *view, const tf_object_t *object, const char *name);

// ---- Callbacks ----

typedef enum {
    TF_CONNECTING,
    TF_PLAYING,
    TF_WAITING, // connected, but the model or the gateway is silent
    TF_PAUSED,
    TF_RECONNECTING,
    TF_REFUSED, // final
} tf_state_t;

typedef enum { TF_ADDED, TF_MOVED, TF_CHANGED, TF_REMOVED } tf_change_t;

// Any may be NULL. Arguments are borrowed for the call. A callback may queue Commands and fetches,
// but may not poll, nor open or close a client.
typedef struct {
    void *context;
    void (*state)(void *context, tf_state_t state, const char *reason);
    // Once for each Command, in order. `refusal` is NULL if it was done; `json` is "" if it has no
    // result.
    void (*answer)(void *context, uint64_t number, const char *refusal, const char *json);
    // While a Report is applied. TF_MOVED may hide other changes. An object that is in view both
    // before and after a reset in the same field is kept. tf_client_close removes every one.
    void (*object)(void *context, tf_object_t *object, tf_change_t change);
    // After each Report is applied: the place to read its events.
    void (*report)(void *context, const Tf__Report *report);
    // Once for each tf_client_fetch: the verified contents, or NULL and why not.
    void (*asset)(void *context, const uint8_t *hash, const uint8_t *data, size_t size,
                  const char *failure);
} tf_callbacks_t;

// ---- Hubs ----

tf_hub_t *tf_hub_new(void);

// Closes its clients too, and gives their goodbyes up to a second to leave.
void tf_hub_destroy(tf_hub_t **hub);

// Readable whenever tf_hub_poll has work, its timers included.
int tf_hub_fd(const tf_hub_t *hub);

// Sends what is queued, waits up to `milliseconds` for work (0: not at all, -1: without limit),
// and does it.
void tf_hub_poll(tf_hub_t *hub, int milliseconds);

// ---- Clients ----

// The strings are copied.
typedef struct {
    const char *address; // an invite, or the data folder of a server on this machine
    const char *name;
    const char *password;
    bool spectate;
    bool admin; // speak to the model's admin socket; the address must be a data folder
    // 32 bytes that prove the name. NULL uses this user's secret for the server, which is made on
    // first use and kept under $XDG_DATA_HOME/tickfield/identities.
    const uint8_t *secret;
    tf_callbacks_t callbacks;
} tf_login_t;

// Never NULL: with an unusable address the client is TF_REFUSED from the start, without a callback.
// Otherwise it connects, and reconnects, until it is refused or closed.
tf_client_t *tf_client_open(tf_hub_t *hub, const tf_login_t *login);

// Says goodbye, so that the player quits at once. Unanswered Commands may or may not take effect.
void tf_client_close(tf_client_t **client);

tf_state_t tf_client_state(const tf_client_t *client);

// Why it is in that state, in words for a user, or "".
const char *tf_client_reason(const tf_client_t *client);

// What the server gave as the cause of TF_REFUSED; OTHER if it gave none.
Tf__Refusal__Cause tf_client_cause(const tf_client_t *client);

// The same address for the client's whole life.
const tf_view_t *tf_client_view(const tf_client_t *client);

// Queues a copy of the Command, in any state, to take effect exactly once. Returns the number that
// it was given, or 0 if the client is refused, has 4,096 unanswered, or it is too large for a
// frame.
uint64_t tf_client_send(tf_client_t *client, const Tf__Command *command);

// tf_client_send, for the commonest Commands.
uint64_t tf_client_input(tf_client_t *client, const char *action, bool down);
uint64_t tf_client_chat(tf_client_t *client, const char *text);

// Moves a spectator's camera, as Look. Call it freely: the latest is sent, and again on
// reconnecting.
void tf_client_look(tf_client_t *client, uint64_t field, int32_t x, int32_t y, uint32_t radius);

// Downloads one of game->assets by its 32-byte hash, across reconnections. Asking for one that is
// already on its way does nothing, and nor does asking once the client is refused.
void tf_client_fetch(tf_client_t *client, const uint8_t *hash);

typedef struct {
    uint64_t bytes_received, bytes_sent; // of frames, without the transport's share
    uint64_t reconnections;              // connections lost after a Welcome
    uint64_t welcomes;                   // before each the server may have released held actions
    size_t unanswered;
    uint64_t fetched, to_fetch; // bytes, of the downloads since there last were none
    double round_trip;          // seconds, of the last ping; 0 before the first
} tf_figures_t;

tf_figures_t tf_client_figures(const tf_client_t *client);

// Pings go out by themselves every two seconds; this sends one now. A client that is waiting to
// reconnect tries at the next poll.
void tf_client_ping(tf_client_t *client);
