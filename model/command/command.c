#include "model/command/command.h"

#include <time.h>

#include "base/text.h"
#include "model/command/journal.h"
#include "model/command/parcels.h"
#include "model/command/verbs/verb.h"

enum { ADMIN_SESSIONS = 256 }; // how many are remembered, to answer a Command that is sent again

// NULL for a Command that this build does not know.
static const command_verb_t *verb_of(const Tf__Command *command)
{
    static const command_verb_t *const tables[] = {
        player_verbs, connection_verbs, admin_verbs, moderation_verbs, reload_verbs, region_verbs};
    size_t number = command->verb_case;
    for (size_t i = 0; i < COUNT_OF(tables) && number < VERB_NUMBERS; i++)
        if (tables[i][number].execute)
            return &tables[i][number];
    return NULL;
}

const char *command_name(const Tf__Command *command)
{
    return protobuf_c_message_descriptor_get_field(&tf__command__descriptor, command->verb_case)
        ->name;
}

void command_clean_refusal(problem_t *refusal)
{
    char *clean = text_clean(refusal->text, strlen(refusal->text), true);
    problem_set(refusal, "%s", clean);
    free(clean);
}

static bool is_journalled(const Tf__Command *command)
{
    const command_verb_t *verb = verb_of(command);
    return verb && verb->traits & JOURNALLED;
}

static bool is_permitted(const call_t *call, const command_verb_t *verb)
{
    static const char *const senders[] = {"a player", "a gateway", "an admin", "a region"};
    bool is_replay = call->env->is_replay;
    if (call->gateway_refusal)
        return problem_set(call->refusal, "%s", call->gateway_refusal);
    if (!verb)
        return problem_set(call->refusal, "this server does not know that Command");
    if (verb->role != call->role)
        return problem_set(call->refusal, "only %s may %s", senders[verb->role],
                           command_name(call->command));
    if (verb->role == ROLE_PLAYER && !call->account)
        return problem_set(call->refusal, "a spectator cannot play");
    if (!(verb->traits & (is_replay ? REPLAY : LIVE)))
        return problem_set(call->refusal, "%s is for a %s", command_name(call->command),
                           is_replay ? "running world, and this is a replay" : "replay");
    if (call->env->disk_problem && verb->role == ROLE_ADMIN && !(verb->traits & WITHOUT_DISK))
        return problem_set(call->refusal, "%s", call->env->disk_problem);
    return true;
}

static bool execute(call_t *call, uint64_t number)
{
    const command_verb_t *verb = verb_of(call->command);
    bool done = is_permitted(call, verb) && verb->execute(call);
    if (!done)
        command_clean_refusal(call->refusal);
    if (call->session)
        session_note(call->session, number, done ? "" : call->refusal->text,
                     call->json.count ? (const char *)call->json.items : "");
    return done;
}

static bool answer_again(call_t *call)
{
    vector_each (outcome, &call->session->outcomes)
        if (outcome->number == call->command->number) {
            buffer_format(&call->json, "%s", outcome->json);
            return !*outcome->refusal || problem_set(call->refusal, "%s", outcome->refusal);
        }
    return true;
}

// Some may have been turned back already.
static void announce_arrivals(call_t *call)
{
    vector_each (account, &call->unloaded.accounts)
        if (call->env->arrived && (*account)->name && !(*account)->is_far)
            call->env->arrived(call->env->context, *account);
    vector_free(&call->unloaded.accounts);
}

bool command_submit(call_t *call)
{
    const command_env_t *env = call->env;
    bool journalled = is_journalled(call->command);
    if (call->admin_session && journalled) {
        call->session = sessions_use(&env->controls->sessions, call->admin_session, ADMIN_SESSIONS);
        if (call->command->number <= call->session->executed)
            return answer_again(call);
    }
    const account_t *sender = call->account;
    call->calendar = time(NULL);
    bool done = execute(call, call->command->number);
    bool used_number = call->session && (sender || call->admin_session);
    bool changed = done && journalled &&
                   (call->account || call->role == ROLE_ADMIN || call->role == ROLE_REGION);
    if (env->journal && (used_number || changed))
        journal_add_command(env->journal, call, sender, done);
    if (changed)
        parcels_dispatch(env);
    env->executed(env->context, call, done);
    announce_arrivals(call);
    return done;
}

// Sets the call's account and session, and returns the sequence number that the Command had.
static uint64_t find_sender(call_t *call, const Tf__JournalEntry *entry)
{
    call->account = roster_at(&call->env->realm->roster, entry->account);
    if (entry->session) {
        call->session =
            sessions_use(&call->env->controls->sessions, entry->session, ADMIN_SESSIONS);
        return entry->number;
    }
    if (!call->account || call->role != ROLE_PLAYER)
        return 0;
    call->session = account_session(call->account);
    return call->session->executed + 1;
}

bool command_redo(const command_env_t *env, const Tf__JournalEntry *entry, problem_t *problem)
{
    call_t call = {.env = env,
                   .edition = entry->edition,
                   .is_redo = true,
                   .calendar = entry->calendar,
                   .subject = entry->subject,
                   .refusal = problem};
    if (entry->what_case == TF__JOURNAL_ENTRY__WHAT_TIME) {
        world_set_time(env->realm->world, entry->time);
        return true;
    }
    if (entry->what_case == TF__JOURNAL_ENTRY__WHAT_REFUSAL) {
        uint64_t number = find_sender(&call, entry);
        if (call.session)
            session_note(call.session, number, entry->refusal, "");
        return call.session || problem_set(problem, "the journal has a refusal to nobody");
    }
    if (entry->what_case != TF__JOURNAL_ENTRY__WHAT_COMMAND || !is_journalled(entry->command))
        return problem_set(problem, "the journal has a Command that this build does not know");
    call.command = entry->command;
    call.role = verb_of(entry->command)->role;
    bool done = execute(&call, find_sender(&call, entry));
    if (done)
        parcels_dispatch(env);
    vector_free(&call.unloaded.accounts);
    vector_free(&call.json);
    return done ||
           problem_at(problem, "%s was done, and is now refused", command_name(entry->command));
}
