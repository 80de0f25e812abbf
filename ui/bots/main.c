// tickfield bots: load from real clients.
#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/net/descriptor.h"
#include "base/net/endpoint.h"
#include "base/options.h"
#include "facade/identity.h"
#include "schema/limits.h"
#include "ui/bots/bot.h"

enum { MOST_BOTS = 100000, ARRIVING_AT_ONCE = 48, OTHER_DESCRIPTORS = 64, PACE_MS = 4 };

#define PATIENCE (15 * SECOND) // for the next bot to join, and for the last answers

typedef struct {
    const char *address, *name, *password_file;
    int64_t count, seconds, rate;
    bool json;
} bots_options_t;

typedef struct {
    bots_options_t plan;
    char *password;
    tf_hub_t *hub;
    int signals;
    bool interrupted;
    bot_t *bots;
    size_t opened;
    bot_group_t group;
} bots_run_t;

static bots_options_t read_plan(int argc, char **argv)
{
    bots_options_t plan = {.count = 10, .seconds = 10, .rate = 10};
    const option_t options[] = {
        {"count", "N", "How many bots (default: 10)", .number = &plan.count, .least = 1,
         .most = MOST_BOTS},
        {"seconds", "S", "How long they play once all have joined (default: 10)",
         .number = &plan.seconds, .least = 1, .most = 365 * 86400},
        {"rate", "N", "Key presses a second for each (default: 10)", .number = &plan.rate,
         .most = LIMIT_COMMANDS_PER_SECOND / 2},
        {"name", "PREFIX", "Call them PREFIX1, PREFIX2... and keep their identities for next time",
         .text = &plan.name},
        {"password-file", "FILE", "Its first line is the server's password",
         .text = &plan.password_file},
        {"json", NULL, "Print the figures as JSON", .flag = &plan.json},
    };
    usage_t usage = {.name = "tickfield bots",
                     .arguments = "ADDRESS",
                     .help = "Joins wandering players to a server, and prints what they saw. The "
                             "ADDRESS is an invite or a local data folder.\vThe exit status is 1 "
                             "if a bot could not join, or was refused later.",
                     .least = 1,
                     .most = 1,
                     .options = options,
                     .option_count = COUNT_OF(options)};
    words_t arguments = options_parse(&usage, argc, argv);
    plan.address = arguments.items[0];
    vector_free(&arguments);
    return plan;
}

// Returns whether to go on.
static bool work(bots_run_t *run, int milliseconds)
{
    struct pollfd sources[] = {{run->signals, POLLIN, 0}, {tf_hub_fd(run->hub), POLLIN, 0}};
    poll(sources, COUNT_OF(sources), milliseconds);
    if (sources[1].revents)
        tf_hub_poll(run->hub, 0);
    struct signalfd_siginfo signal;
    run->interrupted = sources[0].revents && read(run->signals, &signal, sizeof signal) > 0;
    return !run->interrupted && run->group.tally.refused < run->opened;
}

// Unless they are named, the bots of each run are new players, so that runs can overlap.
static void open_bot(bots_run_t *run, uint32_t tag, const uint8_t *secret)
{
    char name[2 * LIMIT_NAME_SIZE];
    size_t number = run->opened + 1;
    if (run->plan.name)
        snprintf(name, sizeof name, "%s%zu", run->plan.name, number);
    else
        snprintf(name, sizeof name, "bot%zu-%05x", number, tag);
    bot_open(&run->bots[run->opened++], &run->group, run->hub,
             (tf_login_t){.address = run->plan.address,
                          .name = name,
                          .password = run->password,
                          .secret = run->plan.name ? NULL : secret});
}

static void gather(bots_run_t *run)
{
    bot_group_t *group = &run->group;
    uint32_t tag = randombytes_uniform(1 << 20);
    uint8_t secret[SECRET_SIZE];
    randombytes_buf(secret, sizeof secret);
    size_t joined = 0;
    int64_t give_up_at = clock_now() + PATIENCE;
    do {
        while (run->opened < group->tally.count && group->arriving < ARRIVING_AT_ONCE)
            open_bot(run, tag, secret);
        if (group->tally.joined > joined)
            give_up_at = clock_now() + PATIENCE;
        joined = group->tally.joined;
    } while (group->arriving && clock_now() < give_up_at && work(run, 100));
}

static uint64_t bytes_received(const bots_run_t *run)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < run->opened; i++)
        bytes += tf_client_figures(run->bots[i].client).bytes_received;
    return bytes;
}

// The bots take their steps in turn, spread evenly over time.
static void play(bots_run_t *run)
{
    bot_tally_t *tally = &run->group.tally;
    uint64_t bytes_before = bytes_received(run), steps = 0;
    double steps_per_second = (double)run->opened * (double)run->plan.rate;
    int64_t start = clock_now(), step_at = start;
    log_line("%zu bots have joined", tally->joined);
    run->group.playing = true;
    while (tally->seconds < (double)run->plan.seconds && work(run, PACE_MS)) {
        int64_t now = clock_now();
        tally->seconds = (double)(now - start) / SECOND;
        if (now < step_at)
            continue;
        step_at = now + PACE_MS * MILLISECOND;
        for (; (double)steps < tally->seconds * steps_per_second; steps++)
            bot_step(&run->bots[steps % run->opened]);
    }
    run->group.playing = false;
    tally->bytes = bytes_received(run) - bytes_before;
}

static void await_answers(bots_run_t *run)
{
    const bot_tally_t *tally = &run->group.tally;
    int64_t give_up_at = clock_now() + (run->interrupted ? PATIENCE / 3 : PATIENCE);
    while (tally->unanswered && !tally->refused && clock_now() < give_up_at && work(run, 100))
        continue;
}

static bool check_bots(const bots_run_t *run, problem_t *problem)
{
    const bot_tally_t *tally = &run->group.tally;
    for (size_t i = 0; i < run->opened; i++) {
        const tf_client_t *client = run->bots[i].client;
        const char *reason = tf_client_reason(client);
        if (!run->bots[i].joined)
            return problem_set(problem, "%zu of %zu bots could not join: %s",
                               tally->count - tally->joined, tally->count,
                               *reason ? reason : "no answer yet");
        if (tf_client_state(client) == TF_REFUSED)
            return problem_set(problem, "%zu of %zu bots were sent away: %s", tally->refused,
                               tally->count, reason);
    }
    return true;
}

// Whether the address is a data folder with no gateway, for which a client would wait for ever.
static bool lacks_server(const char *address)
{
    if (access(address, F_OK) != 0)
        return false;
    char *door = endpoint_find_live(address, ENDPOINT_GATEWAYS);
    bool lacks = !door;
    free(door);
    return lacks;
}

static bool run_bots(bots_run_t *run, problem_t *problem)
{
    size_t count = run->group.tally.count = (size_t)run->plan.count;
    size_t allowed = descriptor_allow(count + OTHER_DESCRIPTORS);
    if (invite_is_meant(run->plan.address) && allowed < count + OTHER_DESCRIPTORS)
        return problem_set(problem, "only %zu files may be open; raise 'ulimit -n'", allowed);
    if (lacks_server(run->plan.address))
        return problem_set(problem, "no server is running in %s", run->plan.address);
    if (run->plan.password_file &&
        !(run->password = identity_read_password(run->plan.password_file, problem)))
        return false;
    run->signals = descriptor_for_signals();
    run->hub = tf_hub_new();
    run->bots = memory_new(count, sizeof *run->bots);
    gather(run);
    if (run->group.tally.joined && !run->interrupted)
        play(run);
    await_answers(run);
    if (run->group.tally.joined)
        (run->plan.json ? tally_print_json : tally_print)(&run->group.tally);
    bool done = log_flush_result(problem) && check_bots(run, problem);
    for (size_t i = 0; i < run->opened; i++)
        bot_close(&run->bots[i]);
    tf_hub_destroy(&run->hub);
    free(run->bots);
    free(run->password);
    return done;
}

int main(int argc, char **argv)
{
    bots_options_t plan = read_plan(argc, argv);
    bots_run_t *run = memory_new(1, sizeof *run);
    run->plan = plan;
    problem_t problem;
    bool done = run_bots(run, &problem);
    free(run);
    return done ? EXIT_SUCCESS : log_failure(&problem);
}
