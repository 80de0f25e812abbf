// tickfield run: runs a number of ticks at full speed, and prints the result.
#include <inttypes.h>

#include "base/clock.h"
#include "base/log.h"
#include "model/experiment/measures.h"
#include "model/headless/costs.h"
#include "model/headless/figures.h"
#include "model/headless/film.h"
#include "model/headless/local_game.h"
#include "model/headless/progress.h"
#include "model/headless/verbs.h"
#include "model/json/dump.h"
#include "model/observe/observer.h"

enum { ABSENT = -1 };

typedef struct {
    int64_t ticks, shuffle;
    bool json, dump, csv, profile;
    local_game_t local;
    costs_t costs;
    film_t film;
} run_job_t;

static void parse(run_job_t *run, int argc, char **argv)
{
    const option_t options[] = {
        {"ticks", "N", "How many ticks to run, unless the game's episode is over sooner",
         .number = &run->ticks, .most = INT64_MAX},
        SEED_OPTION(run->local.options),
        SET_OPTION(run->local.options),
        DELAY_OPTION(run->local.options),
        {"shuffle", "K", "Visit objects in random order number K, which must change nothing",
         .number = &run->shuffle, .most = INT64_MAX},
        {"json", NULL, "Print the tick, hash, population and measures as JSON", .flag = &run->json},
        {"dump", NULL, "Print the tick, hash, population and every object as JSON",
         .flag = &run->dump},
        {"csv", NULL, "Print the population and measures after each tick as CSV",
         .flag = &run->csv},
        {"picture", "PNG", "Draw a field after the last tick", .text = &run->film.picture_path},
        {"animation", "PNG", "Draw it after each tick, as an animated PNG",
         .text = &run->film.animation_path},
        {"every", "N", "Give the animation a frame only every N ticks", .number = &run->film.every,
         .least = 1, .most = INT64_MAX},
        {"field", "NAME", "The field to draw (default: where players start, or the first)",
         .text = &run->film.field},
        {"profile", NULL, "Also print time by phase, kind and line of Lua", .flag = &run->profile},
    };
    const usage_t usage = {.name = "tickfield run",
                           .arguments = "GAME --ticks N",
                           .help = "Runs a game with no window, players or save, at full speed."
                                   "\vThe exit status is 1 after any script error.",
                           .least = 1,
                           .most = 1,
                           .options = options,
                           .option_count = COUNT_OF(options)};
    local_options_parse(&run->local.options, &usage, argc, argv);
    if (run->csv && (run->json || run->dump))
        options_misused(&usage, "--csv cannot share the output with --json or --dump");
}

static void print_csv(const worlds_t *worlds)
{
    const world_t *world = worlds_default(worlds);
    buffer_t text = {0};
    if (!world_now(world)) {
        buffer_format(&text, "tick");
        csv_add_headings(&text, world_rules(world));
        buffer_format(&text, "\n");
    }
    buffer_format(&text, "%" PRIu64, world_now(world));
    csv_add_figures(&text, worlds);
    puts((const char *)text.items);
    vector_free(&text);
}

// Only the game tells whether --ticks may be left out.
static void decide_ticks(run_job_t *run)
{
    const rules_t *rules = game_rules(run->local.game);
    if (run->ticks == ABSENT && !episode_is_declared(rules))
        options_misused(&(usage_t){.name = "tickfield run"},
                        "say how many ticks to run, with --ticks N");
    int64_t most =
        rules->experiment->episode_ticks ? (int64_t)rules->experiment->episode_ticks : INT64_MAX;
    if (run->ticks == ABSENT || run->ticks > most)
        run->ticks = most;
}

static bool open_game(run_job_t *run, problem_t *problem)
{
    if (!local_game_load(&run->local, problem))
        return false;
    decide_ticks(run);
    return local_game_set_up(&run->local, problem);
}

static bool run_ticks(run_job_t *run, problem_t *problem)
{
    const worlds_t *worlds = &run->local.worlds;
    if (!film_open(&run->film, run->local.game, problem) || !film_take(&run->film, worlds, problem))
        return false;
    if (run->csv)
        print_csv(worlds);
    progress_t progress = progress_begin(run->ticks);
    run->costs.setup_cpu = clock_cpu();
    line_sampler_t *sampler =
        run->profile ? line_sampler_start(game_script(run->local.game)) : NULL;
    int64_t done = 0;
    while (done < run->ticks && local_game_step(&run->local, problem) &&
           film_take(&run->film, worlds, problem)) {
        run->costs.turns += worlds_awake(worlds);
        if (run->csv) {
            progress_erase(&progress);
            print_csv(worlds);
        }
        progress_show(&progress, ++done);
        if (episode_status(worlds) != EPISODE_RUNNING)
            run->ticks = done;
    }
    run->costs.ticks_cpu = clock_cpu() - run->costs.setup_cpu;
    if (sampler)
        run->costs.lines = line_sampler_stop(&sampler);
    run->costs.calls = game_script_calls(run->local.game);
    progress_erase(&progress);
    return done == run->ticks || problem_at(problem, "tick %" PRId64, done + 1);
}

static void print_summary(const worlds_t *worlds)
{
    const world_t *world = worlds_default(worlds);
    const rules_t *rules = world_rules(world);
    printf("tick %" PRIu64 ", hash %016" PRIx64 "\n", world_now(world), worlds_hash(worlds));
    for (uint32_t i = 0; i < rules->kind_count; i++)
        printf("%10zu %s\n", worlds_population(worlds, i), rules->kinds[i].name);
    size_t count;
    const measure_t *measures = measures_of(world, &count);
    for (size_t i = 0; i < count; i++)
        printf("%10.6g %s\n", measure_take_all(&measures[i], worlds), measures[i].name);
}

static void print_json(const run_job_t *run)
{
    buffer_t text = {0};
    if (run->dump) {
        dump_worlds(&run->local.worlds, &text);
    } else {
        json_t *json = summary_to_json(&run->local.worlds);
        if (game_rules(run->local.game)->experiment->measure_count)
            json_object_set_new(json, "measures", measures_to_json(&run->local.worlds));
        if (run->profile)
            json_object_set_new(json, "profile",
                                costs_to_json(&run->costs, worlds_default(&run->local.worlds)));
        buffer_append_json(&text, json);
    }
    puts((const char *)text.items);
    vector_free(&text);
}

static bool print_result(const run_job_t *run, problem_t *problem)
{
    if (run->json || run->dump)
        print_json(run);
    else if (!run->csv)
        print_summary(&run->local.worlds);
    if (run->profile && (run->dump || !run->json))
        costs_print(&run->costs, worlds_default(&run->local.worlds),
                    run->dump || run->csv ? stderr : stdout);
    return log_flush_result(problem);
}

int run_main(int argc, char **argv)
{
    run_job_t run = {
        .ticks = ABSENT, .shuffle = ABSENT, .film.every = 1, .local.logs_warnings = true};
    parse(&run, argc, argv);
    observer_t observer = {faults_new(), run.profile ? &run.costs.profile : NULL};
    run.local.worlds.host = observer_host(&observer);
    run.local.worlds.host.shuffle = run.shuffle == ABSENT ? 0 : (uint64_t)run.shuffle + 1;

    problem_t problem;
    bool ran = open_game(&run, &problem) && run_ticks(&run, &problem) &&
               worlds_land_all(&run.local.worlds, &problem) &&
               film_finish(&run.film, &run.local.worlds, &problem);
    faults_flush(observer.faults);
    int status = faults_total(observer.faults) ? EXIT_FAILURE : EXIT_SUCCESS;
    if (!ran || !print_result(&run, &problem))
        status = log_failure(&problem);

    film_close(&run.film);
    local_game_close(&run.local);
    vector_free(&run.local.options.settings);
    vector_free(&run.costs.lines);
    profile_free(&run.costs.profile);
    faults_destroy(&observer.faults);
    return status;
}
