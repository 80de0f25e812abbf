#include "model/server/peers/admins.h"

#include "base/text.h"
#include "model/command/command.h"
#include "model/server/peers/client_pool.h"
#include "model/server/peers/outbox.h"
#include "schema/codec.h"

enum { SILENT_BEATS = 60 * BEATS_PER_SECOND };

struct admin {
    uint64_t peer, session;
    uint64_t executed, composed; // sequence numbers: the last executed, and the last answered
    buffer_t deferred;           // a packed Request, of the Commands that wait to be executed
    uint64_t deferred_count;
    bool has_delegated;       // the Command after `executed`
    const char *interruption; // the name of a pause or a reload that is deferred or delegated
    unsigned silence;         // beats
    bool is_gone;

    buffer_t outcomes;     // a packed Report, for the Commands after `composed`
    bool needs_commit;     // they show state that may not be on disk yet
    uint64_t step, backup; // numbers of Commands still under way, or 0; later answers wait for them
    outbox_t outbox;
    uint64_t sent;       // the last that had been answered when no answer was waiting
    uint64_t last_other; // the last to come that was not a status
};

static void admin_free(admin_t *admin)
{
    vector_free(&admin->deferred);
    vector_free(&admin->outcomes);
    outbox_free(&admin->outbox);
    free(admin);
}

static bool transmit(const admins_t *admins, uint64_t peer, Tf__Report report)
{
    buffer_t frame = {0};
    report.pulse = (Tf__Pulse *)admins->pulse;
    codec_pack(&frame, &report.base);
    bool done = pump_send(admins->pump, peer, buffer_bytes(&frame));
    vector_free(&frame);
    return done;
}

static void refuse(const admins_t *admins, uint64_t peer, Tf__Refusal__Cause cause,
                   const char *reason)
{
    Tf__Refusal refusal = TF__REFUSAL__INIT;
    refusal.cause = cause;
    refusal.reason = (char *)reason;
    refusal.retry = cause == TF__REFUSAL__CAUSE__OTHER;
    Tf__Report report = TF__REPORT__INIT;
    report.refusal = &refusal;
    transmit(admins, peer, report);
}

// ---- Receiving

static void add_outcome(admin_t *admin, uint64_t number, const char *refusal, const char *json)
{
    Tf__Outcome outcome = TF__OUTCOME__INIT;
    outcome.number = number;
    outcome.refusal = (char *)refusal;
    outcome.json = (char *)json;
    Tf__Report part = TF__REPORT__INIT;
    part.n_outcomes = 1;
    part.outcomes = &(Tf__Outcome *){&outcome};
    if (*refusal || *json)
        codec_pack(&admin->outcomes, &part.base);
}

static void execute(const admins_t *admins, admin_t *admin, const Tf__Command *command)
{
    problem_t refusal;
    call_t call = {.env = admins->env,
                   .command = command,
                   .role = ROLE_ADMIN,
                   .admin_session = admin->session,
                   .refusal = &refusal};
    bool is_disk_working = !admins->env->disk_problem; // it may fail during a long Command
    bool done = command_submit(&call);
    add_outcome(admin, command->number, done ? "" : refusal.text,
                call.json.count ? (const char *)call.json.items : "");
    vector_free(&call.json);
    admin->executed = command->number;
    // While nothing can be saved, answers show no unsaved state, so they need no commit. The
    // exception is the answer to a journalled Command that has been sent again.
    if (command->verb_case == TF__COMMAND__VERB_STATUS) {
        admin->needs_commit |= !admins->is_disk_stuck;
        return;
    }
    admin->needs_commit |= is_disk_working || (done && call.session);
    if (done && command->verb_case == TF__COMMAND__VERB_STEP)
        admin->step = command->number;
    if (done && command->verb_case == TF__COMMAND__VERB_BACKUP)
        admin->backup = command->number;
}

static void greet(admins_t *admins, uint64_t peer, const Tf__Hello *hello)
{
    if (hello->version != PROTOCOL_VERSION) {
        refuse(admins, peer, TF__REFUSAL__CAUSE__VERSION, "the model speaks another version");
        return;
    }
    if (!hello->session) {
        refuse(admins, peer, TF__REFUSAL__CAUSE__PROTOCOL, "an admin needs a session");
        return;
    }
    admin_t *admin = memory_new(1, sizeof *admin);
    *admin = (admin_t){.peer = peer,
                       .session = hello->session,
                       .executed = hello->answered,
                       .composed = hello->answered,
                       .sent = hello->answered};
    vector_push(&admins->connected, admin);
    Tf__Welcome welcome = TF__WELCOME__INIT;
    welcome.version = PROTOCOL_VERSION;
    Tf__Report report = TF__REPORT__INIT;
    report.welcome = &welcome;
    report.answered = hello->answered;
    admin->is_gone = !transmit(admins, peer, report);
}

static bool is_status(const Tf__Command *command)
{
    return command->verb_case == TF__COMMAND__VERB_STATUS;
}

static bool must_wait(const admins_t *admins, const admin_t *admin, const Tf__Command *command)
{
    if (admin->has_delegated)
        return true;
    if (is_status(command))
        return admins->is_in_tick && admins->has_regions && !*command->region;
    return (admins->is_in_tick || admins->is_held) && !admins->refusal;
}

// Other Commands are received while one of these runs, so it cannot run in admins_receive.
static bool may_take_long(const Tf__Command *command)
{
    return command->verb_case == TF__COMMAND__VERB_DUMP ||
           command->verb_case == TF__COMMAND__VERB_RELOAD;
}

static void note_interruption(admin_t *admin, const Tf__Command *command)
{
    Tf__Command__VerbCase verb = command->verb_case;
    if (verb == TF__COMMAND__VERB_PAUSE || verb == TF__COMMAND__VERB_RELOAD)
        admin->interruption = command_name(command);
}

static void defer(admin_t *admin, Tf__Command *command)
{
    Tf__Request part = TF__REQUEST__INIT;
    part.n_commands = 1;
    part.commands = &command;
    codec_pack(&admin->deferred, &part.base);
    admin->deferred_count++;
    note_interruption(admin, command);
}

static void take_command(const admins_t *admins, admin_t *admin, const Tf__Command *command)
{
    if (admins->refusal && !is_status(command)) {
        add_outcome(admin, admin->executed = command->number, admins->refusal, "");
    } else if (!admins->is_in_tick && admins->delegate &&
               admins->delegate(admins->env->context, admin->session, command)) {
        admin->has_delegated = true;
        note_interruption(admin, command);
    } else {
        execute(admins, admin, command);
    }
}

static const Tf__Request *read_deferred(const admin_t *admin, arena_t *arena)
{
    return codec_unpack(&tf__request__descriptor, buffer_bytes(&admin->deferred), arena, SIZE_MAX);
}

// A Command counts as deferred until it is done, so any that comes meanwhile goes behind it.
static bool take_deferred(const admins_t *admins, admin_t *admin)
{
    arena_t arena = {0};
    const Tf__Request *request = read_deferred(admin, &arena);
    size_t taken = 0;
    admin->interruption = NULL;
    while (taken < request->n_commands && !must_wait(admins, admin, request->commands[taken])) {
        take_command(admins, admin, request->commands[taken++]);
        admin->deferred_count--;
    }
    request = read_deferred(admin, &arena);
    vector_free(&admin->deferred);
    admin->deferred_count = 0;
    for (size_t i = taken; i < request->n_commands; i++)
        defer(admin, request->commands[i]);
    arena_free(&arena);
    return taken;
}

bool admins_execute_deferred(admins_t *admins)
{
    bool any = false;
    for (size_t i = 0; i < admins->connected.count; i++) { // admins come and go meanwhile
        admin_t *admin = admins->connected.items[i];
        if (admin->deferred_count && !admin->has_delegated)
            any |= take_deferred(admins, admin);
    }
    return any;
}

const char *admins_interruption(const admins_t *admins)
{
    vector_each (admin, &admins->connected)
        if ((*admin)->interruption)
            return (*admin)->interruption;
    return NULL;
}

static uint64_t last_received(const admin_t *admin)
{
    return admin->executed + admin->has_delegated + admin->deferred_count;
}

static void serve(admins_t *admins, admin_t *admin, const Tf__Request *request)
{
    admin->silence = 0;
    for (size_t i = 0; i < request->n_commands; i++) {
        Tf__Command *command = request->commands[i];
        if (command->number != last_received(admin) + 1)
            continue;
        if (!is_status(command))
            admin->last_other = command->number;
        if (admin->deferred_count || must_wait(admins, admin, command) || may_take_long(command))
            defer(admin, command);
        else
            take_command(admins, admin, command);
    }
    Tf__Report report = TF__REPORT__INIT;
    report.pong = request->ping;
    if (request->ping)
        transmit(admins, admin->peer, report);
    admin->is_gone = request->bye;
}

static admin_t *find_admin(const admins_t *admins, uint64_t peer)
{
    vector_each (admin, &admins->connected)
        if ((*admin)->peer == peer && !(*admin)->is_gone)
            return *admin;
    return NULL;
}

static void take_packet(admins_t *admins, packet_t packet)
{
    admin_t *admin = find_admin(admins, packet.peer);
    const Tf__Request *request =
        packet.kind == PACKET_DATA
            ? codec_unpack(&tf__request__descriptor, packet.bytes, &admins->arena, SIZE_MAX)
            : NULL;
    if (admin && request && !request->hello) {
        serve(admins, admin, request);
        return;
    }
    if (admin)
        admin->is_gone = true;
    if (request && request->hello)
        greet(admins, packet.peer, request->hello);
    else if (request)
        refuse(admins, packet.peer, TF__REFUSAL__CAUSE__OTHER, "the model expects a Hello");
    else if (packet.kind == PACKET_DATA)
        refuse(admins, packet.peer, TF__REFUSAL__CAUSE__PROTOCOL, "the frame is no Request");
}

void admins_receive(admins_t *admins)
{
    for (packet_t packet; pump_receive(admins->pump, &packet); arena_reset(&admins->arena))
        take_packet(admins, packet);
}

// ---- Answering

void admins_answer(admins_t *admins, uint64_t session, uint64_t number, const char *refusal,
                   const char *json)
{
    vector_each (place, &admins->connected) {
        admin_t *admin = *place;
        if (admin->session != session || !admin->has_delegated || admin->executed + 1 != number)
            continue;
        add_outcome(admin, admin->executed = number, refusal, json);
        admin->has_delegated = false;
        admin->interruption = NULL;
    }
}

void admins_end_backup(admins_t *admins, const char *failure)
{
    char *clean = text_clean(failure, strlen(failure), false);
    vector_each (admin, &admins->connected) {
        if ((*admin)->backup)
            add_outcome(*admin, (*admin)->backup, clean, "");
        (*admin)->backup = 0;
    }
    free(clean);
}

bool admins_are_waiting(const admins_t *admins, bool steps_remain)
{
    vector_each (admin, &admins->connected)
        if ((*admin)->composed != (*admin)->executed && !((*admin)->step && steps_remain) &&
            !(*admin)->backup)
            return true;
    return false;
}

static void compose(admin_t *admin, uint64_t commit)
{
    Tf__Report report = TF__REPORT__INIT;
    report.answered = admin->composed = admin->executed;
    codec_pack(&admin->outcomes, &report.base);
    outbox_add(&admin->outbox, admin->needs_commit ? commit : 0, &admin->outcomes);
    admin->needs_commit = false;
}

bool admins_compose(admins_t *admins, uint64_t commit, bool steps_remain)
{
    const admin_controls_t *controls = admins->env->controls;
    bool needed = false;
    vector_each (place, &admins->connected) {
        admin_t *admin = *place;
        if (admin->step && controls->halted)
            add_outcome(admin, admin->step, STEP_FAILURE, "");
        if (!steps_remain)
            admin->step = 0;
        if (admin->composed == admin->executed || admin->step || admin->backup)
            continue;
        needed |= admin->needs_commit;
        compose(admin, commit);
    }
    return needed;
}

static void send_durable(const admins_t *admins, admin_t *admin, uint64_t durable)
{
    for (buffer_t frame; !admin->is_gone && outbox_take(&admin->outbox, durable, &frame);) {
        admin->is_gone = !pump_send(admins->pump, admin->peer, buffer_bytes(&frame));
        vector_free(&frame);
    }
    if (!admin->outbox.size)
        admin->sent = admin->composed;
}

static bool waits_only_for_statuses(const admin_t *admin)
{
    return admin->last_other <= admin->sent;
}

// Answers them anew, here and now.
static void repeat_statuses(const admins_t *admins, admin_t *admin)
{
    uint64_t last = last_received(admin);
    outbox_free(&admin->outbox);
    admin->outcomes.count = admin->deferred.count = admin->deferred_count = 0;
    admin->needs_commit = admin->has_delegated = false;
    Tf__Command status = TF__COMMAND__INIT;
    status.verb_case = TF__COMMAND__VERB_STATUS;
    status.status = &(Tf__Empty)TF__EMPTY__INIT;
    for (status.number = admin->sent + 1; status.number <= last; status.number++)
        execute(admins, admin, &status);
}

void admins_hurry_statuses(admins_t *admins)
{
    vector_each (admin, &admins->connected)
        if (last_received(*admin) != (*admin)->executed && waits_only_for_statuses(*admin))
            repeat_statuses(admins, *admin);
}

void admins_release(admins_t *admins, uint64_t durable)
{
    for (size_t i = admins->connected.count; i--;) {
        admin_t *admin = admins->connected.items[i];
        send_durable(admins, admin, durable);
        if (admins->is_disk_stuck && admin->outbox.size && waits_only_for_statuses(admin)) {
            repeat_statuses(admins, admin);
            compose(admin, 0);
            send_durable(admins, admin, durable);
        }
        if (admin->is_gone && !admin->deferred_count) {
            admin_free(admin);
            vector_swap_remove(&admins->connected, i);
        }
    }
}

void admins_send_pulse(admins_t *admins)
{
    vector_each (admin, &admins->connected)
        transmit(admins, (*admin)->peer, (Tf__Report)TF__REPORT__INIT);
}

void admins_beat(admins_t *admins)
{
    vector_each (admin, &admins->connected)
        (*admin)->is_gone |= ++(*admin)->silence > SILENT_BEATS;
}

void admins_free(admins_t *admins)
{
    vector_each (admin, &admins->connected) {
        refuse(admins, (*admin)->peer, TF__REFUSAL__CAUSE__OTHER, "the model has stopped");
        admin_free(*admin);
    }
    vector_free(&admins->connected);
    arena_free(&admins->arena);
}
