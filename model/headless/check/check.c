// tickfield check: runs a game in several ways at once, and compares them after every tick.
#include <inttypes.h>
#include <sys/param.h>

#include "base/log.h"
#include "base/text.h"
#include "model/headless/check/difference.h"
#include "model/headless/check/timings.h"
#include "model/headless/check/trial.h"
#include "model/headless/progress.h"
#include "model/headless/verbs.h"
#include "schema/limits.h"

enum { NOT_A_TRIAL = -1, MOST_TRIALS = TRIAL_SHUFFLED + LIMIT_CHECK_ORDERS };

typedef struct {
    int64_t ticks, orders, timings, trial;
    random_players_t players;
    local_game_t local; // no world: its rules read the trials' snapshots
    trial_t trials[MOST_TRIALS];
    trial_outcome_t outcomes[MOST_TRIALS];
    unsigned count;
    int64_t tick;
    buffer_t failure; // empty while the trials agree
    size_t facts;     // that other timings left alone
} check_t;

static void parse(check_t *check, int argc, char **argv)
{
    const option_t options[] = {
        {"ticks", "N", "How many ticks to run (default 500)", .number = &check->ticks,
         .most = INT64_MAX},
        SEED_OPTION(check->local.options),
        SET_OPTION(check->local.options),
        {"players", "N", "How many random players, if the game has players (default 6)",
         .number = &check->players.count, .most = LIMIT_CHECK_PLAYERS},
        {"role", "ROLE",
         "A role that they gain and lose, beside moderator and teacher; may be repeated",
         .list = &check->players.roles},
        {"orders", "N", "How many random visiting orders to try (default 3)",
         .number = &check->orders, .least = 1, .most = LIMIT_CHECK_ORDERS},
        {"timings", "N", "How many timings to try, if the game has regions (default 12)",
         .number = &check->timings, .most = LIMIT_CHECK_TIMINGS},
        {"trial", "K", .number = &check->trial, .most = MOST_TRIALS - 1}, // see start_trial
    };
    const usage_t usage = {
        .name = "tickfield check",
        .arguments = "GAME",
        .help = "Tests a game for precedence and hidden state."
                "\vIt runs the game in separate processes: twice alike, once saved and restored "
                "now and then, and under several visiting orders. It names the first tick, object "
                "and property that differ. A game with regions is also run with slow borders and "
                "slow regions. "
                "The exit status is 1 after any difference or script error.",
        .least = 1,
        .most = 1,
        .options = options,
        .option_count = COUNT_OF(options)};
    local_options_parse(&check->local.options, &usage, argc, argv);
}

static bool start_trial(check_t *check, unsigned number, problem_t *problem)
{
    const local_options_t *options = &check->local.options;
    VECTOR(char *) words = {0};
    vector_push(&words, text_copy("tickfield-model"));
    vector_push(&words, text_copy("check"));
    vector_push(&words, text_format("--trial=%u", number));
    vector_push(&words, text_format("--seed=%" PRId64, options->seed));
    vector_push(&words, text_format("--players=%" PRId64, check->players.count));
    vector_each (role, &check->players.roles)
        vector_push(&words, text_format("--role=%s", *role));
    vector_each (setting, &options->settings)
        vector_push(&words, text_format("--set=%s", *setting));
    vector_push(&words, text_copy("--"));
    vector_push(&words, text_copy(options->folder));
    vector_push(&words, NULL);
    bool started = trial_start(&check->trials[number], words.items, number != TRIAL_FIRST, problem);
    vector_each (word, &words)
        free(*word);
    vector_free(&words);
    return started;
}

static bool fetch_worlds(check_t *check, unsigned number, worlds_t *worlds, problem_t *problem)
{
    buffer_t bytes = {0};
    bool fetched =
        trial_snapshot(&check->trials[number], &bytes, problem) &&
        worlds_read(worlds, game_rules(check->local.game), buffer_bytes(&bytes), problem);
    vector_free(&bytes);
    return fetched;
}

static bool describe_worlds(check_t *check, unsigned number, problem_t *problem)
{
    worlds_t first = {0}, other = {0};
    bool fetched = fetch_worlds(check, TRIAL_FIRST, &first, problem) &&
                   fetch_worlds(check, number, &other, problem);
    bool is_described = false;
    for (size_t i = 0; !is_described && i < MIN(first.list.count, other.list.count); i++)
        is_described =
            difference_describe(first.list.items[i], other.list.items[i], &check->failure);
    if (!is_described)
        buffer_format(&check->failure, "the world's hash differs");
    worlds_clear(&first);
    worlds_clear(&other);
    return fetched;
}

static tf_id source_at(const buffer_t *utterances, size_t at)
{
    return at < utterances->count ? ((const utterance_t *)(utterances->items + at))->source
                                  : UINT64_MAX;
}

static tf_id first_to_differ(const buffer_t *first, const buffer_t *other)
{
    size_t at = 0;
    while (at < MIN(first->count, other->count) &&
           memcmp(first->items + at, other->items + at, sizeof(utterance_t)) == 0)
        at += sizeof(utterance_t);
    return MIN(source_at(first, at), source_at(other, at));
}

static bool describe_utterances(check_t *check, unsigned number, problem_t *problem)
{
    buffer_t first = {0}, other = {0};
    bool fetched = trial_utterances(&check->trials[TRIAL_FIRST], &first, problem) &&
                   trial_utterances(&check->trials[number], &other, problem);
    if (fetched)
        buffer_format(&check->failure, "object %" PRIu64 " says, shows, mutes or kicks differently",
                      first_to_differ(&first, &other));
    vector_free(&first);
    vector_free(&other);
    return fetched;
}

static bool describe(check_t *check, unsigned number, problem_t *problem)
{
    static const struct {
        const char *verdict, *circumstance, *advice;
    } causes[] = {
        [TRIAL_REPEATED] = {"differs from run to run", "in a second process",
                            "Look for a clock, an address, rand() or memory that was never set."},
        [TRIAL_RESTARTED] = {"has hidden state", "after being saved and restored",
                             "Keep all that lasts in objects' state, and none in variables."},
        [TRIAL_SHUFFLED] = {"depends on visiting order", "under another order",
                            "Look for a variable that one turn writes and another reads, or a "
                            "batch function that differs from the plain one."},
    };
    unsigned cause = number < TRIAL_SHUFFLED ? number : TRIAL_SHUFFLED;
    const trial_outcome_t *first = &check->outcomes[TRIAL_FIRST], *other = &check->outcomes[number];
    buffer_format(&check->failure, "failed: the game %s.\nAt tick %" PRId64 ", %s, ",
                  causes[cause].verdict, check->tick, causes[cause].circumstance);
    if (first->hash != other->hash) {
        if (!describe_worlds(check, number, problem))
            return false;
    } else if (first->events != other->events) {
        if (!describe_utterances(check, number, problem))
            return false;
    } else {
        buffer_format(&check->failure, "there are %" PRIu64 " script errors and not %" PRIu64,
                      other->faults, first->faults);
    }
    buffer_format(&check->failure, ".\n%s", causes[cause].advice);
    return true;
}

static bool agrees(const check_t *check, unsigned number)
{
    return memcmp(&check->outcomes[number], &check->outcomes[TRIAL_FIRST],
                  sizeof(trial_outcome_t)) == 0;
}

// One cause can make several trials differ: nondeterminism affects them all, and a restart also
// changes the visiting order. So the plain repeat is examined first, and the restart last.
static bool compare(check_t *check, problem_t *problem)
{
    for (unsigned i = 0; i < check->count; i++)
        if (!trial_outcome(&check->trials[i], &check->outcomes[i], problem))
            return check->tick ? problem_at(problem, "tick %" PRId64, check->tick) : false;
    if (!agrees(check, TRIAL_REPEATED))
        return describe(check, TRIAL_REPEATED, problem);
    for (unsigned i = check->count - 1; i >= TRIAL_RESTARTED; i--)
        if (!agrees(check, i))
            return describe(check, i, problem);
    return true;
}

static bool run_trials(check_t *check, problem_t *problem)
{
    check->count = TRIAL_SHUFFLED + (unsigned)check->orders;
    for (unsigned i = 0; i < check->count; i++)
        if (!start_trial(check, i, problem))
            return false;
    progress_t progress = progress_begin(check->ticks);
    bool sound = compare(check, problem);
    while (sound && !check->failure.count && check->tick < check->ticks) {
        check->tick++;
        for (unsigned i = 0; i < check->count; i++)
            trial_step(&check->trials[i]);
        sound = compare(check, problem);
        progress_show(&progress, check->tick);
    }
    progress_erase(&progress);
    return sound;
}

static bool tries_timings(const check_t *check)
{
    return check->timings && game_rules(check->local.game)->region_count;
}

static bool try_timings(check_t *check, problem_t *problem)
{
    if (!tries_timings(check) || check->failure.count || check->outcomes[TRIAL_FIRST].faults)
        return true;
    const timings_t timings = {&check->local, (uint64_t)check->ticks, &check->players,
                               (unsigned)check->timings};
    return timings_try(&timings, &check->failure, &check->facts, problem);
}

static int print_verdict(const check_t *check)
{
    const trial_outcome_t *outcome = &check->outcomes[TRIAL_FIRST];
    if (check->failure.count) {
        puts((const char *)check->failure.items);
        return EXIT_FAILURE;
    }
    if (outcome->faults) {
        printf("failed: script errors in %" PRId64 " ticks: %" PRIu64 "\n", check->ticks,
               outcome->faults);
        return EXIT_FAILURE;
    }
    printf("ok: %u runs agree for %" PRId64 " ticks", check->count, check->ticks);
    if (game_rules(check->local.game)->player_kind != NO_KIND)
        printf(" with %" PRId64 " random players", check->players.count);
    printf("; hash %016" PRIx64 "\n", outcome->hash);
    if (tries_timings(check))
        printf("ok: %" PRId64
               " other timings of the regions cause no error, and change none of the "
               "%zu facts that come to rest\n",
               check->timings, check->facts);
    return EXIT_SUCCESS;
}

static int conduct(check_t *check)
{
    problem_t problem, later;
    check->local.logs_warnings = true;
    bool ran = local_game_load(&check->local, &problem) && run_trials(check, &problem);
    for (unsigned i = 0; i < check->count; i++)
        ran = trial_stop(&check->trials[i], ran ? &problem : &later) && ran;
    ran = ran && try_timings(check, &problem);
    int status = ran ? print_verdict(check) : log_failure(&problem);
    vector_free(&check->failure);
    local_game_close(&check->local);
    return status;
}

int check_main(int argc, char **argv)
{
    check_t check = {
        .ticks = 500, .players.count = 6, .orders = 3, .timings = 12, .trial = NOT_A_TRIAL};
    parse(&check, argc, argv);
    int status = check.trial == NOT_A_TRIAL
                     ? conduct(&check)
                     : trial_serve(&check.local.options, (unsigned)check.trial, &check.players);
    vector_free(&check.local.options.settings);
    vector_free(&check.players.roles);
    return status;
}
