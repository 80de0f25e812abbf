// One execution of a Command: who sent it, what it acts on, and its answer.
#pragma once

#include <jansson.h>

#include "model/command/realm.h"
#include "model/publish/publisher.h"

typedef enum { ROLE_PLAYER, ROLE_GATEWAY, ROLE_ADMIN, ROLE_REGION } role_t;

typedef struct call call_t;

// What a Parcel has brought that concerns the server.
typedef struct {
    accounts_t accounts;
    bool has_bans; // of addresses
} unloaded_t;

// What Commands are executed against. The callbacks do for them whatever needs a clock or a disk.
// All of it is borrowed. Replaying a journal needs only `realm`, `controls` and `load`.
typedef struct {
    realm_t *realm;
    admin_controls_t *controls; // the realm's own, or in a replay the viewer's
    buffer_t *journal;          // a packed Commit to append to; NULL journals nothing
    bool is_replay;
    const char *data;         // the data folder, as answers name it
    const char *disk_problem; // why nothing can be saved now, or NULL

    void *context;
    // The game to reload, as a new reference, or NULL. `id` is 0 unless the journal names it.
    edition_t *(*load)(void *context, uint64_t id, problem_t *problem);
    // Asked last before a reload replaces the world, which it may still refuse. May be NULL.
    bool (*prepare_save)(void *context, const world_t *world, const edition_t *edition,
                         problem_t *problem);
    json_t *(*status)(void *context);
    bool (*back_up)(void *context, const char *path, problem_t *problem); // only begins it
    bool (*seek)(void *context, uint64_t tick, problem_t *problem);
    // See env_set_busy. May be NULL.
    void (*set_busy)(void *context, const char *work);
    // Called when a Command has been executed and journaled.
    void (*executed)(void *context, const call_t *call, bool done);
    // The account's player has left for another region. Its sessions go when this returns, and it
    // must execute no Command. May be NULL.
    void (*departed)(void *context, account_t *account);
    // The account has come from another region, with a Parcel that has been executed. May be NULL.
    void (*arrived)(void *context, account_t *account);
} command_env_t;

// Names work that may take long, such as "a dump", and then NULL at its end. In between, another
// thread answers for the server, so the work may only read the world and make things of its own.
static inline void env_set_busy(const command_env_t *env, const char *work)
{
    if (env->set_busy)
        env->set_busy(env->context, work);
}

struct call {
    const command_env_t *env;
    const Tf__Command *command;
    role_t role;

    // The sender; each may be NULL or 0. A player's Join and a sanction set `account` to the one
    // that they concern.
    account_t *account;
    viewer_t *viewer;
    session_t *session; // a player's or a spectator's, whose next Command this is
    uint64_t admin_session;
    const char *asker; // for the log: the player or kind whose turn asked for it, or NULL

    const char *gateway_refusal; // why the gateway has refused it already, or NULL

    uint64_t edition; // for a reload: the id to load, or 0; afterwards the id that it loaded

    // What replay takes from the journal, since it could come out differently another time.
    bool is_redo;     // it is being executed again, from the journal
    int64_t calendar; // seconds since 1970; 0 in a redo, unless an admin sent it under format 2
    uint32_t subject; // in a redo: the number of the account that it named, if the journal has it

    unloaded_t unloaded; // valid in env->executed

    // The answer.
    bool is_login;     // of a Join: it is no mere reconnection
    bool has_new_name; // of a Join: it made an account
    problem_t *refusal;
    Tf__Refusal__Cause cause; // of a refused Join
    buffer_t json;            // followed by a NUL unless empty; the caller frees it
};
