// The connection to the model's admin socket, behind the inspector and the timeline.
#pragma once

#include <jansson.h>

#include "base/problem.h"
#include "tickfield-client.h"

// Each kind of Command has at most one on its way, so that a stopped model finds no backlog.
typedef struct {
    tf_client_t *client;
    json_t *status; // NULL before the first; both are as docs/command.md shows them
    json_t *object;
    uint64_t selected;
    uint64_t inspected; // what was selected when it last asked
    problem_t absence;  // why there is no `object`
    problem_t refusal;  // of the user's last Command, until someone takes and clears it

    uint64_t status_number, inspect_number, seek_number;
    int64_t due;    // when to ask again
    int64_t sought; // the tick that a seek is heading for, or -1
    bool seek_again;
} admin_client_t;

// It must stay where it is until it is closed. Closing a zeroed one does nothing.
void admin_client_open(admin_client_t *admin, tf_hub_t *hub, const char *folder);
void admin_client_close(admin_client_t *admin);

// Asks for the status and the selected object if it is time, more often if `watched`. Returns when
// to call again.
int64_t admin_client_poll(admin_client_t *admin, int64_t now, bool watched);

void admin_client_select(admin_client_t *admin, uint64_t object);
void admin_client_toggle_pause(admin_client_t *admin);

// By one tick; only a replay goes back.
void admin_client_step(admin_client_t *admin, int direction);

void admin_client_seek(admin_client_t *admin, int64_t tick);

// Doubles or halves a replay's speed.
void admin_client_change_speed(admin_client_t *admin, int direction);

bool admin_client_is_paused(const admin_client_t *admin);
int64_t admin_client_tick(const admin_client_t *admin);

// Of a replay; otherwise 0, 0 and 1.
int64_t admin_client_first(const admin_client_t *admin);
int64_t admin_client_last(const admin_client_t *admin);
double admin_client_speed(const admin_client_t *admin);

// A member of a JSON object, which may be NULL; "" or 0 if it has none of that type.
const char *admin_client_text(const json_t *object, const char *key);
long long admin_client_integer(const json_t *object, const char *key);
