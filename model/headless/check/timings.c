#include "model/headless/check/timings.h"

#include <sys/param.h>

#include "base/log.h"
#include "base/mix.h"
#include "model/headless/check/facts.h"
#include "model/observe/faults.h"

enum {
    DELAY = 8,            // ticks, on a slow border
    PATIENCE = DELAY + 2, // a fact gets this many times the run's ticks to come true
    LAP = 50,             // ticks, after which the regions wait for each other and all cargo lands
    OTHER_SEEDS = 6,      // which tell what is due to chance
    UNDELAYED = 0,        // timings by number; the rest are drawn
    ALL_DELAYED = 1,
};

// ---- One run

typedef struct {
    const timings_t *timings;
    unsigned timing;
    worlds_t worlds;
    char *fault; // the first
} timed_run_t;

static void keep_fault(void *context, const fault_t *fault)
{
    timed_run_t *run = context;
    if (!run->fault)
        run->fault = fault_describe(fault);
}

static bool begin(timed_run_t *run, unsigned later_seed, problem_t *problem)
{
    const local_game_t *local = run->timings->local;
    run->worlds.host = (host_t){.context = run, .on_fault = keep_fault};
    run->worlds.delay = (border_delay_t){run->timing == UNDELAYED ? 0 : DELAY,
                                         run->timing == ALL_DELAYED ? 0 : run->timing};
    return worlds_set_up(&run->worlds, game_rules(local->game),
                         (uint64_t)local->options.seed + later_seed, problem);
}

static void end(timed_run_t *run)
{
    worlds_clear(&run->worlds);
    free(run->fault);
}

static bool has_slow_regions(unsigned timing)
{
    return timing != UNDELAYED && timing % 2 == 0;
}

static bool rests(const timed_run_t *run, size_t region)
{
    return has_slow_regions(run->timing) && mix_in(run->timing, region) & run->worlds.round & 1;
}

// Brings every region to that tick, with nothing in flight.
static bool run_lap(timed_run_t *run, uint64_t last, problem_t *problem)
{
    worlds_t *worlds = &run->worlds;
    for (bool is_over = false; !is_over;) {
        if (!random_players_act(worlds, run->timings->players, problem))
            return false;
        is_over = true;
        for (size_t i = 0; i < worlds->list.count; i++) {
            world_t *world = worlds->list.items[i];
            if (world_now(world) < last && !rests(run, i)) {
                world_set_time(world, local_game_time(run->timings->local, world_now(world) + 1));
                if (!world_tick(world, problem))
                    return false;
            }
            is_over &= world_now(world) == last;
        }
        if (!worlds_end_round(worlds, problem))
            return false;
    }
    return worlds_land_all(worlds, problem);
}

static uint64_t now(const timed_run_t *run)
{
    return world_now(worlds_default(&run->worlds));
}

static bool run_until(timed_run_t *run, uint64_t last, problem_t *problem)
{
    while (now(run) < last)
        if (!run_lap(run, MIN(now(run) + LAP, last), problem))
            return false;
    return true;
}

static bool play(timed_run_t *run, unsigned later_seed, problem_t *problem)
{
    return begin(run, later_seed, problem) && run_until(run, run->timings->ticks, problem);
}

// Runs on, and keeps the facts that never come true.
static bool wait_for(timed_run_t *run, facts_t *facts, problem_t *problem)
{
    for (facts_keep_false(facts, &run->worlds);
         facts->count && now(run) / PATIENCE < run->timings->ticks;
         facts_keep_false(facts, &run->worlds))
        if (!run_lap(run, now(run) + MIN(LAP, run->timings->ticks / 2 + 1), problem))
            return false;
    return true;
}

// ---- Comparing

typedef struct {
    timed_run_t undelayed;
    facts_t steady; // true all through the second half of that run
    bool has_tried_other_seeds;
    buffer_t *failure;
} comparison_t;

static bool find_steady_facts(comparison_t *comparison, problem_t *problem)
{
    timed_run_t *run = &comparison->undelayed;
    if (!begin(run, 0, problem) || !run_until(run, run->timings->ticks / 2, problem))
        return false;
    facts_gather(&comparison->steady, &run->worlds);
    while (now(run) < run->timings->ticks) {
        if (!run_lap(run, now(run) + 1, problem))
            return false;
        facts_keep_true(&comparison->steady, &run->worlds);
    }
    return true;
}

static bool drop_facts_of_chance(comparison_t *comparison, problem_t *problem)
{
    bool ran = true;
    for (unsigned i = 1; ran && i <= OTHER_SEEDS && !comparison->has_tried_other_seeds; i++) {
        timed_run_t run = {comparison->undelayed.timings, .timing = UNDELAYED};
        if ((ran = play(&run, i, problem)))
            facts_keep_true(&comparison->steady, &run.worlds);
        end(&run);
    }
    comparison->has_tried_other_seeds = true;
    return ran;
}

static void list_false_facts(const comparison_t *comparison, const timed_run_t *run, facts_t *facts)
{
    facts->count = 0;
    vector_each (fact, &comparison->steady)
        vector_push(facts, *fact);
    facts_keep_false(facts, &run->worlds);
}

// A rare accident may have spared all the undelayed runs, but will not strike half of these.
static bool fails_often(const timed_run_t *like, fact_t fact, bool *is_often, problem_t *problem)
{
    bool ran = true;
    size_t misses = 0;
    for (unsigned i = 1; ran && i <= OTHER_SEEDS && misses < OTHER_SEEDS / 2; i++) {
        timed_run_t run = {like->timings, .timing = like->timing};
        facts_t one = {&fact, 1, 1};
        ran = play(&run, i, problem) && wait_for(&run, &one, problem);
        misses += one.count;
        end(&run);
    }
    *is_often = misses == OTHER_SEEDS / 2;
    return ran;
}

static void open_failure(buffer_t *failure, unsigned timing)
{
    buffer_format(failure,
                  "failed: the game depends on the delays between regions.\n"
                  "When %s borders take %d ticks longer%s, ",
                  timing == ALL_DELAYED ? "all" : "some", DELAY,
                  has_slow_regions(timing) ? " and some regions run at half pace" : "");
}

static bool compare_facts(comparison_t *comparison, timed_run_t *run, problem_t *problem)
{
    facts_t facts = {0};
    list_false_facts(comparison, run, &facts);
    bool ran = !facts.count || drop_facts_of_chance(comparison, problem), is_often = false;
    list_false_facts(comparison, run, &facts);
    ran = ran && wait_for(run, &facts, problem);
    for (size_t i = 0; ran && !is_often && i < facts.count; i++) {
        ran = fails_often(run, facts.items[i], &is_often, problem);
        if (is_often) {
            open_failure(comparison->failure, run->timing);
            fact_describe(&facts.items[i], &comparison->undelayed.worlds, &run->worlds,
                          comparison->failure);
        }
    }
    vector_free(&facts);
    return ran;
}

static bool compare(comparison_t *comparison, unsigned timing, problem_t *problem)
{
    timed_run_t run = {comparison->undelayed.timings, .timing = timing};
    bool ran = play(&run, 0, problem);
    if (ran && run.fault) {
        open_failure(comparison->failure, timing);
        buffer_format(comparison->failure, "there is a script error: %s", run.fault);
    } else if (ran) {
        ran = compare_facts(comparison, &run, problem);
    }
    end(&run);
    return ran;
}

static void ignore_line(void *context, const char *line)
{
    (void)context;
    (void)line;
}

bool timings_try(const timings_t *timings, buffer_t *failure, size_t *compared, problem_t *problem)
{
    const log_sink_t silence = {.take = ignore_line}, *outer = log_divert(&silence);
    comparison_t comparison = {.undelayed.timings = timings, .failure = failure};
    bool ran = find_steady_facts(&comparison, problem);
    for (unsigned timing = 1; ran && !failure->count && timing <= timings->count; timing++)
        ran = compare(&comparison, timing, problem);
    if (failure->count)
        buffer_format(failure, ".\nAcross a border, wait for an answer and not for a number of "
                               "ticks, compare no ticks, and expect no order between senders.");
    *compared = comparison.steady.count;
    end(&comparison.undelayed);
    vector_free(&comparison.steady);
    log_divert(outer);
    return ran;
}
