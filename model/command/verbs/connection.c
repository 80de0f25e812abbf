// The Commands that a gateway sends about a connection: who it is, and what it looks at.
#include "base/text.h"
#include "model/command/limits.h"
#include "model/command/new_name.h"
#include "model/command/verbs/verb.h"
#include "model/world/player.h"

enum { ACCOUNT_SESSIONS = 4 }; // how many are remembered, so that a replaced one cannot come back

static bool has_secret(const account_t *account, const Tf__Join *join)
{
    return !account->claimed ||
           (join->secret_hash.len == SECRET_HASH_SIZE &&
            memcmp(account->secret_hash, join->secret_hash.data, SECRET_HASH_SIZE) == 0);
}

static bool may_return(call_t *call, const account_t *account)
{
    const Tf__Join *join = call->command->join;
    const session_t *session = sessions_find(&account->sessions, join->session);
    if (!has_secret(account, join))
        return problem_set(call->refusal,
                           "the name %s belongs to someone else; choose another, or ask the host "
                           "to reset it",
                           account->name);
    if (sanction_holds(&account->ban, call->calendar)) {
        call->cause = TF__REFUSAL__CAUSE__BANNED;
        return problem_set(call->refusal, "%s", account->ban.notice);
    }
    if (session && session->end_reason) {
        call->cause = session->end_cause;
        return problem_set(call->refusal, "%s", session->end_reason);
    }
    return true;
}

static bool may_register(call_t *call)
{
    const Tf__Join *join = call->command->join;
    roster_t *roster = &call->env->realm->roster;
    if (!new_name_check(roster, join->name, call->refusal))
        return false;
    call->cause = TF__REFUSAL__CAUSE__LIMIT;
    if (join->known_name_only)
        return problem_set(call->refusal,
                           "too many new names have come from your address; wait a while");
    call->cause = TF__REFUSAL__CAUSE__FULL;
    return roster->accounts.count - roster->deleted.count < LIMIT_PLAYERS ||
           problem_set(call->refusal, "this world has its limit of %d players", LIMIT_PLAYERS);
}

static bool may_join(call_t *call, const account_t *account)
{
    const Tf__Join *join = call->command->join;
    call->cause = TF__REFUSAL__CAUSE__PROTOCOL;
    if (!join->session || join->secret_hash.len != SECRET_HASH_SIZE)
        return problem_set(call->refusal, "a player needs a session and a secret");
    call->cause = TF__REFUSAL__CAUSE__NAME;
    if (!line_check("a name", join->name, LIMIT_NAME_SIZE, call->refusal))
        return false;
    // A Join in the journal was admitted, under that day's bans and that build's Unicode tables.
    if (!call->is_redo && !(account ? may_return(call, account) : may_register(call)))
        return false;
    call->cause = TF__REFUSAL__CAUSE__FULL; // if the world has no room for the player
    return true;
}

// NULL if the Join makes a new one.
static account_t *find_account(const call_t *call)
{
    const Tf__Join *join = call->command->join;
    const roster_t *roster = &call->env->realm->roster;
    if (call->subject)
        return roster_at(roster, call->subject);
    // A journal of format 1 has only the name. With another's secret it cannot have been admitted
    // to that account, so the two names did not fold together then.
    account_t *account = roster_find(roster, join->name);
    return account && call->is_redo && !has_secret(account, join) ? NULL : account;
}

static void begin_session(call_t *call)
{
    const Tf__Join *join = call->command->join;
    account_t *account = call->account;
    if (account->sessions.count && account_session(account)->id != join->session) {
        session_end(account_session(account), TF__REFUSAL__CAUSE__REPLACED,
                    "you have joined from somewhere else");
        realm_release_actions(call->env->realm, call->account);
    }
    session_acknowledge(sessions_use(&account->sessions, join->session, ACCOUNT_SESSIONS),
                        join->answered);
}

static bool execute_join(call_t *call)
{
    const Tf__Join *join = call->command->join;
    realm_t *realm = call->env->realm;
    const sanction_t *ban = address_bans_match(&realm->address_bans, join->address, call->calendar);
    if (ban) {
        call->cause = TF__REFUSAL__CAUSE__BANNED;
        return problem_set(call->refusal, "%s", ban->notice);
    }
    if (join->spectate || call->env->is_replay ||
        world_rules(realm->world)->player_kind == NO_KIND) {
        call->cause = TF__REFUSAL__CAUSE__SPECTATORS;
        return join->may_spectate ||
               problem_set(call->refusal, "%sthe host does not allow spectators",
                           join->spectate ? "" : "this world can only be watched, and ");
    }
    account_t *account = find_account(call);
    if (!may_join(call, account) ||
        !player_join_exactly(realm->world, account ? account->name : join->name, call->refusal))
        return false;
    call->has_new_name = !account;
    call->is_login = !account || !account->online || account_session(account)->id != join->session;
    call->account = account =
        account ? account : roster_add(&realm->roster, join->name, call->subject);
    memcpy(account->secret_hash, join->secret_hash.data, SECRET_HASH_SIZE);
    account->claimed = true;
    free(account->address);
    account->address = text_copy(join->address);
    begin_session(call);
    roster_set_online(&realm->roster, account, true);
    return true;
}

static bool execute_leave(call_t *call)
{
    if (call->account && call->command->leave->bye)
        realm_dismiss(call->env->realm, call->account);
    else if (call->account)
        realm_release_actions(call->env->realm, call->account);
    return true;
}

static bool execute_resync(call_t *call)
{
    viewer_resync(call->viewer);
    return true;
}

static bool execute_look(call_t *call)
{
    viewer_look(call->viewer, call->command->look);
    return true;
}

const command_verb_t connection_verbs[VERB_NUMBERS] = {
    [TF__COMMAND__VERB_JOIN] = {execute_join, ROLE_GATEWAY, ALWAYS | JOURNALLED},
    [TF__COMMAND__VERB_LEAVE] = {execute_leave, ROLE_GATEWAY, ALWAYS | JOURNALLED},
    [TF__COMMAND__VERB_RESYNC] = {execute_resync, ROLE_GATEWAY, ALWAYS},
    [TF__COMMAND__VERB_LOOK] = {execute_look, ROLE_GATEWAY, ALWAYS},
};
