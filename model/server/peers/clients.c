#include "model/server/peers/clients.h"

#include "base/text.h"
#include "model/command/limits.h"
#include "model/server/peers/route.h"
#include "schema/codec.h"
#include "schema/regions.h"

enum { HELD_BEATS = 3 * BEATS_PER_SECOND }; // that a Join waits for its player

typedef struct client {
    clients_t *group;
    uint64_t connection;
    char *address;
    viewer_t *viewer;
    account_t *account; // NULL for a spectator
    uint64_t session;   // the account's, which a later login may have ended
    session_t unsaved;  // the session of a spectator, who has no account
    uint64_t told;      // the last Command whose answer has been composed
    bool is_owed, is_new, has_new_name;

    bool continues;  // as in Reply
    buffer_t missed; // the same
    uint64_t journey;
} client_t;

static session_t *session_of(client_t *client)
{
    return client->account ? sessions_find(&client->account->sessions, client->session)
                           : &client->unsaved;
}

static void client_free(client_t *client)
{
    if (client->account)
        client->account->client = NULL;
    else
        client->group->pool->spectators--;
    free(client->address);
    vector_free(&client->missed);
    viewer_destroy(&client->viewer);
    session_free(&client->unsaved);
    free(client);
}

static void forget(client_t *client)
{
    map_remove(&client->group->by_connection, client->connection);
    client_free(client);
}

// ---- Replies

static void pack_reply(buffer_t *frame, Tf__Reply *reply)
{
    Tf__Downlink part = TF__DOWNLINK__INIT;
    part.n_replies = 1;
    part.replies = &reply;
    codec_pack(frame, &part.base);
}

static void reply_to(client_t *client, Tf__Refusal *refusal, buffer_t *frame)
{
    arena_t *arena = &client->group->pool->arena;
    const session_t *session = session_of(client);
    Tf__Welcome welcome = TF__WELCOME__INIT;
    welcome.version = PROTOCOL_VERSION;
    welcome.name = client->account ? client->account->name : "";
    welcome.spectator = !client->account;
    Tf__Reply reply = TF__REPLY__INIT;
    reply.connection = client->connection;
    reply.answered = session->executed;
    reply.n_outcomes = session_outcomes(session, client->told, arena, &reply.outcomes);
    reply.welcome = client->is_new ? &welcome : NULL;
    reply.new_name = client->is_new && client->has_new_name;
    reply.journey = client->is_new ? client->journey : 0;
    reply.continues = client->is_new && client->continues;
    reply.missed = codec_binary(buffer_bytes(&client->missed));
    reply.refusal = refusal;
    pack_reply(frame, &reply);
    vector_free(&client->missed);
    if (reply.n_outcomes)
        arena_reset(arena);
    client->told = session->executed;
    client->is_owed = client->is_new = false;
}

static void owe_reply(client_t *client)
{
    if (!client->is_owed)
        vector_push(&client->group->owed, client->connection);
    client->is_owed = true;
}

void clients_reply(clients_t *clients, buffer_t *frame)
{
    buffer_append(frame, clients->composed.items, clients->composed.count);
    vector_free(&clients->composed);
    vector_each (connection, &clients->owed) {
        client_t *client = map_get_pointer(&clients->by_connection, *connection);
        if (client && client->is_owed)
            reply_to(client, NULL, frame);
    }
    clients->owed.count = 0;
}

// ---- Leaving

static void send_away(client_t *client, Tf__Refusal__Cause cause, const char *reason, bool retry)
{
    Tf__Refusal refusal = TF__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.reason = (char *)reason;
    refusal.retry = retry;
    reply_to(client, &refusal, &client->group->composed);
    forget(client);
}

void clients_review_account(account_t *account)
{
    const session_t *session = account->client ? session_of(account->client) : NULL;
    if (session && session->end_reason)
        send_away(account->client, session->end_cause, session->end_reason, false);
}

static void leave(client_t *client, bool bye)
{
    if (client->account && bye)
        client_pool_leave(client->group->pool, client->account, true);
    else if (client->account)
        client_pool_await(client->group->pool, client->account, LIMIT_GRACE_SECONDS);
}

void clients_expel_banned(clients_t *clients, int64_t now)
{
    const address_bans_t *bans = &clients->pool->env->realm->address_bans;
    VECTOR(client_t *) banned = {0};
    for (map_entry_t *entry = NULL; (entry = map_next(&clients->by_connection, entry));) {
        client_t *client = entry->pointer;
        if (address_bans_match(bans, client->address, now))
            vector_push(&banned, client);
    }
    vector_each (client, &banned) {
        leave(*client, true);
        send_away(*client, TF__REFUSAL__CAUSE__BANNED,
                  address_bans_match(bans, (*client)->address, now)->notice, false);
    }
    vector_free(&banned);
}

void clients_drop(clients_t *clients)
{
    for (map_entry_t *entry = NULL; (entry = map_next(&clients->by_connection, entry));)
        leave(entry->pointer, false);
}

void clients_free(clients_t *clients)
{
    for (map_entry_t *entry = NULL; (entry = map_next(&clients->by_connection, entry));)
        client_free(entry->pointer);
    map_free(&clients->by_connection);
    held_joins_free(&clients->held);
    audience_destroy(&clients->audience);
    vector_free(&clients->owed);
    vector_free(&clients->composed);
}

// ---- Crossing

// It is answered first, since its session is leaving.
static void see_off(client_t *client)
{
    clients_t *clients = client->group;
    if (client->is_owed)
        reply_to(client, NULL, &clients->composed);
    Tf__Redirect onward = route_whereabouts(clients->pool->env->realm, client->account->name);
    Tf__Reply reply = TF__REPLY__INIT;
    reply.connection = client->connection;
    reply.redirect = &onward;
    pack_reply(&clients->composed, &reply);
    forget(client);
}

void clients_follow_account(client_pool_t *pool, account_t *account)
{
    if (account->is_far && account->client)
        see_off(account->client);
    else if (!account->is_far && account->online && account->sessions.count && !account->client)
        client_pool_expect(pool, account);
    pool->has_crossings = true;
}

static void pass_on(clients_t *clients, const Tf__Stamped *stamped, Tf__Redirect onward,
                    bool has_new_name)
{
    buffer_t missed = {0};
    client_pool_meet(clients->pool, stamped->command->join, &missed);
    Tf__Reply reply = TF__REPLY__INIT;
    reply.connection = stamped->connection;
    reply.new_name = has_new_name;
    reply.missed = codec_binary(buffer_bytes(&missed));
    reply.redirect = &onward;
    pack_reply(&clients->composed, &reply);
    vector_free(&missed);
}

// The player may have been deleted, so the search begins anew where all names are known.
static void start_over(clients_t *clients, const Tf__Stamped *join)
{
    Tf__Redirect onward = TF__REDIRECT__INIT;
    onward.region = DEFAULT_REGION;
    pass_on(clients, join, onward, false);
}

bool clients_resume(clients_t *clients)
{
    const client_pool_t *pool = clients->pool;
    VECTOR(uint64_t) connections = {0};
    for (map_entry_t *entry = NULL; (entry = map_next(&clients->held.by_connection, entry));)
        vector_push(&connections, entry->key);
    bool any = false;
    vector_each (connection, &connections) {
        held_join_t *held = map_get_pointer(&clients->held.by_connection, *connection);
        const Tf__Stamped *join = held->commands.items[0];
        bool is_ready = route_join(pool->env, join->command->join) != ROUTE_LATER;
        if (!is_ready && held->until > pool->beat)
            continue;
        held_joins_take(&clients->held, *connection);
        if (is_ready)
            vector_each (stamped, &held->commands)
                clients_take(clients, *stamped);
        else
            start_over(clients, join);
        held_join_free(held);
        any = true;
    }
    vector_free(&connections);
    return any;
}

bool clients_inquire(clients_t *clients, const Tf__Inquiry *inquiry)
{
    Tf__Redirect found = route_whereabouts(clients->pool->env->realm, inquiry->name);
    if (found.journey <= inquiry->journey)
        return false;
    Tf__Lead lead = TF__LEAD__INIT;
    lead.asker = inquiry->asker;
    lead.redirect = &found;
    Tf__Downlink part = TF__DOWNLINK__INIT;
    part.n_leads = 1;
    part.leads = &(Tf__Lead *){&lead};
    codec_pack(&clients->composed, &part.base);
    return true;
}

// ---- Joining and playing

static void turn_away(clients_t *clients, uint64_t connection, const call_t *call)
{
    Tf__Refusal refusal = TF__REFUSAL__INIT;
    refusal.cause = call->cause;
    refusal.reason = call->refusal->text;
    refusal.retry = call->cause == TF__REFUSAL__CAUSE__LIMIT;
    Tf__Reply reply = TF__REPLY__INIT;
    reply.connection = connection;
    reply.refusal = &refusal;
    pack_reply(&clients->composed, &reply);
}

static void admit(clients_t *clients, const Tf__Stamped *stamped)
{
    const Tf__Command *command = stamped->command;
    const realm_t *realm = clients->pool->env->realm;
    uint64_t connection = stamped->connection;
    problem_t refusal;
    call_t call = {.command = command, .role = ROLE_GATEWAY};
    if (!client_pool_submit(clients->pool, &call, &refusal)) {
        turn_away(clients, connection, &call);
        return;
    }
    account_t *account = call.account;
    if (account && account->is_far) { // it starts in another region
        pass_on(clients, stamped, route_whereabouts(realm, account->name), call.has_new_name);
        return;
    }
    // One session has two connections. Either may be the dead one, so the older is told to retry.
    if (account && account->client)
        send_away(account->client, TF__REFUSAL__CAUSE__REPLACED, "the connection was replaced",
                  true);

    client_t *client = memory_new(1, sizeof *client);
    *client = (client_t){
        .group = clients,
        .connection = connection,
        .address = text_copy(command->join->address),
        .viewer = viewer_new(clients->audience, connection, account ? account->name : NULL),
        .account = account,
        .session = command->join->session,
        .unsaved.executed = command->join->answered,
        .told = command->join->answered,
        .is_new = true,
        .has_new_name = call.has_new_name};
    if (account && route_has_regions(clients->pool->env)) {
        client->journey = route_whereabouts(realm, account->name).journey;
        client->continues =
            client_pool_meet(clients->pool, command->join, &client->missed) && !call.is_login;
    }
    if (!account && strcmp(command->join->address, "local") == 0)
        viewer_reveal_all(client->viewer);
    if (account)
        account->client = client;
    else
        clients->pool->spectators++;
    map_put_pointer(&clients->by_connection, connection, client);
    owe_reply(client);
}

static void join(clients_t *clients, const Tf__Stamped *stamped)
{
    const client_pool_t *pool = clients->pool;
    const Tf__Join *asked = stamped->command->join;
    switch (route_join(pool->env, asked)) {
    case ROUTE_HERE:
        admit(clients, stamped);
        break;
    case ROUTE_ELSEWHERE:
        pass_on(clients, stamped, route_whereabouts(pool->env->realm, asked->name), false);
        break;
    case ROUTE_LATER:
        held_joins_begin(&clients->held, stamped, pool->beat + HELD_BEATS + 1);
        break;
    }
}

// Any other number is a repeat or follows a loss. Either way a Welcome is on its way, which makes
// the client send what is missing.
static void play(client_t *client, const Tf__Stamped *stamped)
{
    const Tf__Command *command = stamped->command;
    session_t *session = session_of(client);
    if (command->number != session->executed + 1)
        return;
    // The session is about to forget an outcome, so that must be composed first.
    if (session->executed - client->told >= LIMIT_COMMANDS_IN_FLIGHT)
        reply_to(client, NULL, &client->group->composed);
    owe_reply(client);
    problem_t refusal;
    call_t call = {.command = command,
                   .role = ROLE_PLAYER,
                   .account = client->account,
                   .session = session,
                   .gateway_refusal = *stamped->refusal ? stamped->refusal : NULL};
    client_pool_submit(client->group->pool, &call, &refusal);
}

void clients_take(clients_t *clients, const Tf__Stamped *stamped)
{
    const Tf__Command *command = stamped->command;
    uint64_t connection = stamped->connection;
    client_t *client = map_get_pointer(&clients->by_connection, connection);
    bool joins = !command->number && command->verb_case == TF__COMMAND__VERB_JOIN;
    bool leaves = !command->number && command->verb_case == TF__COMMAND__VERB_LEAVE;
    if (joins || leaves)
        held_join_free(held_joins_take(&clients->held, connection));
    else if (!client)
        held_joins_extend(&clients->held, stamped);
    if (client && (joins || leaves)) {
        leave(client, leaves && command->leave->bye);
        forget(client);
    } else if (client && command->number) {
        play(client, stamped);
    } else if (client) {
        call_t call = {.command = command, .role = ROLE_GATEWAY, .viewer = client->viewer};
        client_pool_submit(clients->pool, &call, &(problem_t){0});
    }
    if (joins)
        join(clients, stamped);
}
