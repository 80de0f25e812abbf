#include "model/server/loop/server.h"

#include <libgen.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "model/command/command.h"
#include "model/command/limits.h"
#include "model/save/backup.h"
#include "model/server/loop/player_log.h"
#include "model/world/border.h"

// What a tick tells its host.
typedef struct {
    host_t host;
    const fault_t *fault; // or NULL for a change of phase
    phase_t phase;
    uint32_t kind;
} observation_t;

static void pass_to_observer(void *context)
{
    const observation_t *seen = context;
    if (seen->fault)
        seen->host.on_fault(seen->host.context, seen->fault);
    else
        seen->host.on_phase(seen->host.context, seen->phase, seen->kind);
}

// The watchdog reads what the observer records, so that is written under the lock.
static void observe(observer_t *observer, observation_t seen)
{
    server_t *server = (server_t *)((char *)observer - offsetof(server_t, observer));
    if (server->is_quiet)
        return;
    seen.host = observer_host(observer);
    pthread_mutex_lock(&server->lock);
    bool done = memory_try(pass_to_observer, &seen);
    pthread_mutex_unlock(&server->lock);
    if (!done)
        memory_exhausted();
}

static void on_fault(void *context, const fault_t *fault)
{
    observe(context, (observation_t){.fault = fault});
}

static void on_phase(void *context, phase_t phase, uint32_t kind)
{
    observe(context, (observation_t){.phase = phase, .kind = kind});
}

void server_init(server_t *server, const listeners_t *listeners)
{
    *server = (server_t){.listeners = listeners, .pulse = TF__PULSE__INIT, .is_quiet = true};
    pthread_mutex_init(&server->lock, NULL);
    server->pulse.reason = server->pulse_reason.text;
    server->realm.host = observer_host(&server->observer);
    server->realm.host.on_fault = on_fault;
    server->realm.host.on_phase = on_phase;
    server->realm.host.abandon = &server->abandon;
    server->realm.host.watched = true;
    server->env = (command_env_t){.realm = &server->realm,
                                  .controls = &server->realm.controls,
                                  .data = listeners->data,
                                  .context = server,
                                  .executed = server_note_command};
}

void server_begin(server_t *server)
{
    server->observer = (observer_t){.faults = faults_new(), .profile = &server->profile};
    server->is_quiet = false;
    gateways_init(&server->gateways, &server->env, &server->pulse);
    server->admins =
        (admins_t){.env = &server->env, .pump = server->listeners->admin, .pulse = &server->pulse};
}

void server_greet_regions(server_t *server)
{
    exchange_t *exchange = &server->regions.exchange;
    exchange->edition = server->realm.edition->id;
    exchange_mark(exchange, 0); // all that the ledger has at the start is on disk
    const char *region;
    for (size_t i = 0; (region = world_region_at(server->realm.world, i)); i++)
        if (strcmp(region, exchange->region) != 0)
            exchange_greet(exchange, region);
}

static bool execute_for_region(void *context, const Tf__Command *command, problem_t *refusal)
{
    const server_t *server = context;
    return command_submit(&(call_t){
        .env = &server->env, .command = command, .role = ROLE_REGION, .refusal = refusal});
}

static void follow_player(void *context, account_t *account)
{
    clients_follow_account(&((server_t *)context)->gateways.pool, account);
}

void server_open_borders(server_t *server)
{
    server->env.departed = server->env.arrived = follow_player;
    server->gateways.regions = &server->regions;
    server->regions.executor = (region_executor_t){server, execute_for_region};
    server->regions.exchange.edition = server->realm.edition->id;
    server->regions.exchange.is_open = true;
}

void server_halt(server_t *server, const char *reason)
{
    problem_set(&server->halt, "%s", reason);
    if (server->recorder)
        problem_set(&server->halt, "%s; the world is paused until a reload or a resume", reason);
    log_line("error: %s", server->halt.text);
    server->env.controls->halted = true;
    server->env.controls->run_until = 0;
}

void server_check_disk(server_t *server, int64_t now)
{
    const writer_progress_t *progress = &server->recorder->progress;
    bool is_behind =
        progress->waiting && now - progress->waiting_since > LIMIT_DISK_LAG_SECONDS * SECOND;
    const char *cause = progress->failing ? progress->failure.text
                        : is_behind       ? "the disk has fallen behind"
                                          : NULL;
    if (!cause && !*server->disk_problem.text)
        return;
    problem_t disk_problem = {""};
    if (cause)
        problem_set(&disk_problem, "%s; the world is paused until it can be saved", cause);
    if (strcmp(disk_problem.text, server->disk_problem.text) != 0)
        log_line("%s", cause ? disk_problem.text : "the save has caught up, and the world goes on");
    server->disk_problem = disk_problem;
    server->env.disk_problem = progress->failing ? server->disk_problem.text : NULL;
    server->admins.is_disk_stuck = cause;
}

bool server_is_stepping(const server_t *server)
{
    return server->env.controls->run_until > world_now(server->realm.world);
}

bool server_back_up(server_t *server, const char *path, bool aside, problem_t *problem)
{
    recorder_t *recorder = server->recorder;
    recorder_commit(recorder, COMMIT_NOW);
    // The writer keeps the result of only one backup.
    if (recorder->progress.backing_up)
        return problem_set(problem, "another backup is under way");
    bool is_folder = *path && path[strlen(path) - 1] == '/';
    char *file =
        backup_place(path, aside || is_folder ? world_region(server->realm.world) : DEFAULT_REGION);
    char *folder = text_copy(file);
    bool done = !is_folder || file_make_folders(dirname(folder), 0700, problem);
    if (done)
        writer_back_up(recorder->writer, file, aside);
    free(folder);
    free(file);
    return recorder->progress.backing_up = done;
}

void server_note_command(void *context, const call_t *call, bool done)
{
    server_t *server = context;
    server->counters.commands++;
    server->counters.refusals += !done;
    if (call->account && call->role != ROLE_PLAYER)
        clients_review_account(call->account);
    if (done)
        player_log_command(call);
    if (call->unloaded.has_bans ||
        (done && call->command->verb_case == TF__COMMAND__VERB_BAN && !call->account))
        gateways_expel_banned(&server->gateways, call->calendar);
    server->gateways.has_commands |= call->role == ROLE_ADMIN && call->session;
    server->gateways.has_commands |= call->command->verb_case == TF__COMMAND__VERB_PARCEL;
    server->regions.exchange.edition = server->realm.edition->id;
}

const realm_summary_t *server_summary(server_t *server)
{
    if (server->is_in_tick)
        return &server->recorder->summary;
    summary_take(&server->summary, &server->realm);
    return &server->summary;
}

tick_cost_t server_tick_cost(const server_t *server)
{
    return tick_clock_cost(&server->clock, &server->profile,
                           game_rules(server->realm.edition->game));
}

void server_set_pulse(server_t *server, const char *paused_for)
{
    Tf__Pulse__State state = paused_for ? TF__PULSE__STATE__PAUSED : TF__PULSE__STATE__RUNNING;
    const char *reason = paused_for ? paused_for : "";
    if (state == server->pulse.state && strcmp(reason, server->pulse.reason) == 0)
        return;
    server->pulse.state = state;
    problem_set(&server->pulse_reason, "%s", reason);
    gateways_send_pulse(&server->gateways, NULL, 0);
    admins_send_pulse(&server->admins);
}

const char *server_pause_reason(const server_t *server)
{
    const admin_controls_t *controls = server->env.controls;
    if (*server->disk_problem.text)
        return server->disk_problem.text;
    if (controls->halted)
        return server->halt.text;
    if (controls->paused)
        return server->recorder ? "the host has paused the world" : "";
    return server->hold_reason;
}

void server_free(server_t *server)
{
    if (server->observer.faults) {
        gateways_free(&server->gateways);
        admins_free(&server->admins);
        faults_flush(server->observer.faults);
        faults_destroy(&server->observer.faults);
    }
    realm_clear(&server->realm);
    profile_free(&server->profile);
    vector_free(&server->clock.before);
    vector_free(&server->summary.population);
    pthread_mutex_destroy(&server->lock);
}
