// tickfield sweep: a run for each seed and each combination of settings, and a row of CSV for each.
//
// Rows are written in one fixed order, however many threads run. So the file of an interrupted
// sweep is the beginning of the whole one, and is all that is needed to carry on.
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "model/experiment/measures.h"
#include "model/headless/figures.h"
#include "model/headless/local_game.h"
#include "model/headless/progress.h"
#include "model/headless/verbs.h"
#include "model/observe/faults.h"
#include "schema/limits.h"

typedef struct {
    const char *name;
    words_t values;
} sweep_axis_t;

typedef struct {
    local_options_t options; // with the first seed
    int64_t seeds, jobs, ticks;
    const char *path;
    VECTOR(sweep_axis_t) axes;
    size_t combinations, runs;
    arena_t arena;

    pthread_mutex_t lock; // for all that follows
    FILE *file;
    size_t started, written;
    char **rows; // by run: those that wait for an earlier one
    progress_t progress;
    bool failed;
    problem_t failure;
} sweep_job_t;

// ---- The plan

static void add_axis(sweep_job_t *sweep, const usage_t *usage, const char *setting)
{
    if (!text_is_line(setting, strlen(setting)))
        options_misused(usage, "--set takes one line of UTF-8");
    char *rest = arena_text(&sweep->arena, setting);
    sweep_axis_t axis = {.name = strsep(&rest, "=")};
    vector_each (other, &sweep->axes)
        if (strcmp(other->name, axis.name) == 0)
            options_misused(usage, "'%s' is set twice; part its values with commas", axis.name);
    while (rest)
        vector_push(&axis.values, strsep(&rest, ","));
    vector_push(&sweep->axes, axis);
    sweep->combinations *= axis.values.count;
    sweep->runs *= axis.values.count;
    if (sweep->runs > LIMIT_SWEEP_RUNS)
        options_misused(usage, "a sweep has at most %d runs", LIMIT_SWEEP_RUNS);
}

static void parse(sweep_job_t *sweep, int argc, char **argv)
{
    const option_t options[] = {
        {"set", "KEY=A,B,...", "The values that a setting takes; may be repeated",
         .list = &sweep->options.settings},
        {"seeds", "N", "How many seeds to run for each combination (default 1)",
         .number = &sweep->seeds, .least = 1, .most = LIMIT_SWEEP_RUNS},
        {"seed", "S", "The first of them (default 1)", .number = &sweep->options.seed,
         .most = INT64_MAX - LIMIT_SWEEP_RUNS},
        {"ticks", "N", "The most ticks of a run (default: until the game's episode is over)",
         .number = &sweep->ticks, .least = 1, .most = INT64_MAX},
        {"jobs", "N", "How many to run at once (default: one for each core)",
         .number = &sweep->jobs, .least = 1, .most = LIMIT_SWEEP_JOBS},
        {"output", "CSV", "The file to write (default sweep.csv)", 'o', .text = &sweep->path},
    };
    const usage_t usage = {.name = "tickfield sweep",
                           .arguments = "GAME",
                           .help = "Runs a game for each seed and each combination of settings, "
                                   "and writes a row of CSV for each run.\vThe same command "
                                   "carries on after an interruption, or with more seeds.",
                           .least = 1,
                           .most = 1,
                           .options = options,
                           .option_count = COUNT_OF(options)};
    local_options_parse(&sweep->options, &usage, argc, argv);
    sweep->combinations = 1;
    sweep->runs = (size_t)sweep->seeds;
    vector_each (setting, &sweep->options.settings)
        add_axis(sweep, &usage, *setting);
}

// The last setting changes fastest, and the seed slowest, so that more seeds only add rows.
static const char *value_in(const sweep_job_t *sweep, size_t run, const sweep_axis_t *axis)
{
    for (const sweep_axis_t *later = axis + 1; later < sweep->axes.items + sweep->axes.count;
         later++)
        run /= later->values.count;
    return axis->values.items[run % axis->values.count];
}

// The cells with which a run's row begins, each followed by a comma.
static void add_values(const sweep_job_t *sweep, size_t run, buffer_t *row)
{
    vector_each (axis, &sweep->axes) {
        csv_add_text(row, value_in(sweep, run, axis));
        buffer_format(row, ",");
    }
}

// ---- One run

typedef struct {
    local_game_t local;
    char *fault; // the first
} sweep_run_t;

static void keep_fault(void *context, const fault_t *fault)
{
    sweep_run_t *run = context;
    if (!run->fault)
        run->fault = fault_describe(fault);
}

static void prepare(sweep_run_t *run, const sweep_job_t *sweep, size_t index)
{
    *run = (sweep_run_t){.local.worlds.host = {.context = run, .on_fault = keep_fault}};
    local_options_t *options = &run->local.options;
    options->folder = sweep->options.folder;
    options->seed = sweep->options.seed + (int64_t)(index / sweep->combinations);
    vector_each (axis, &sweep->axes)
        vector_push(&options->settings,
                    text_format("%s=%s", axis->name, value_in(sweep, index, axis)));
}

static void dispose(sweep_run_t *run)
{
    local_game_close(&run->local);
    vector_each (setting, &run->local.options.settings)
        free((char *)*setting);
    vector_free(&run->local.options.settings);
    free(run->fault);
}

static bool play(sweep_run_t *run, uint64_t ticks, problem_t *problem)
{
    bool ran = local_game_open(&run->local, problem);
    while (ran && !run->fault && local_game_now(&run->local) < ticks &&
           episode_status(&run->local.worlds) == EPISODE_RUNNING)
        ran = local_game_step(&run->local, problem);
    return ran && (!run->fault || problem_set(problem, "script error: %s", run->fault));
}

// The caller frees it.
static char *row_of(const sweep_job_t *sweep, size_t index, problem_t *problem)
{
    sweep_run_t run;
    buffer_t row = {0};
    prepare(&run, sweep, index);
    if (play(&run, (uint64_t)sweep->ticks, problem)) {
        add_values(sweep, index, &row);
        buffer_format(&row, "%" PRId64 ",%" PRIu64 ",%016" PRIx64, run.local.options.seed,
                      local_game_now(&run.local), worlds_hash(&run.local.worlds));
        csv_add_figures(&row, &run.local.worlds);
        buffer_format(&row, "\n");
    } else {
        problem_at(problem, "seed %" PRId64, run.local.options.seed);
        vector_each (setting, &run.local.options.settings)
            problem_at(problem, "%s", *setting);
    }
    dispose(&run);
    return (char *)row.items;
}

// ---- The file

static bool add_header(const sweep_job_t *sweep, const rules_t *rules, buffer_t *header,
                       problem_t *problem)
{
    vector_each (axis, &sweep->axes) {
        csv_add_text(header, axis->name);
        buffer_format(header, ",");
    }
    buffer_format(header, "seed,tick,hash");
    csv_add_headings(header, rules);
    buffer_format(header, "\n");
    return sweep->ticks < INT64_MAX || episode_is_declared(rules) ||
           problem_set(problem, "the game has no episode, so say how long to run, with --ticks N");
}

// Loads the game in each combination, so that a wrong setting is refused before anything runs.
static bool find_header(const sweep_job_t *sweep, buffer_t *header, problem_t *problem)
{
    bool fits = true;
    for (size_t i = 0; fits && i < sweep->combinations; i++) {
        sweep_run_t run;
        buffer_t own = {0};
        prepare(&run, sweep, i);
        run.local.logs_warnings = i == 0;
        fits = local_game_load(&run.local, problem) &&
               add_header(sweep, game_rules(run.local.game), i ? &own : header, problem) &&
               (!i || strcmp((char *)own.items, (char *)header->items) == 0 ||
                problem_set(problem, "these settings give the game different kinds or measures, "
                                     "which one table cannot hold"));
        vector_free(&own);
        dispose(&run);
    }
    return fits;
}

// Whether a row is this sweep's. It repeats the run, which also detects a changed game or --ticks.
static bool is_own_row(const sweep_job_t *sweep, size_t index, const char *row)
{
    char *expected = row_of(sweep, index, &(problem_t){0});
    bool same = expected && strcmp(row, expected) == 0;
    free(expected);
    return same;
}

static bool begins_with_values(const sweep_job_t *sweep, size_t index, const char *row)
{
    buffer_t values = {0};
    add_values(sweep, index, &values);
    bool same = !values.count || strncmp(row, (char *)values.items, values.count) == 0;
    vector_free(&values);
    return same;
}

// Counts the whole rows that the file has. Returns their end, or -1 if they are another sweep's.
static long read_earlier_rows(sweep_job_t *sweep, const char *header)
{
    assert(header);
    char *line = NULL, *last = NULL;
    size_t capacity = 0;
    long end = 0;
    bool fits = true;
    for (ssize_t size; fits && (size = getline(&line, &capacity, sweep->file)) > 0; end += size) {
        if (end && line[size - 1] != '\n')
            break;
        fits =
            end ? sweep->written < sweep->runs && begins_with_values(sweep, sweep->written++, line)
                : strcmp(line, header) == 0;
        free(last);
        last = text_copy(line);
    }
    fits = fits && (!last || !sweep->written || is_own_row(sweep, sweep->written - 1, last));
    free(last);
    free(line);
    return fits ? end : -1;
}

static bool file_failure(const sweep_job_t *sweep, problem_t *problem)
{
    return problem_set(problem, "%s: %s", sweep->path, strerror(errno));
}

static bool append(sweep_job_t *sweep, const char *text, problem_t *problem)
{
    return (fputs(text, sweep->file) >= 0 && fflush(sweep->file) == 0) ||
           file_failure(sweep, problem);
}

static bool open_file(sweep_job_t *sweep, const char *header, problem_t *problem)
{
    sweep->file = fopen(sweep->path, "a+e");
    if (!sweep->file)
        return file_failure(sweep, problem);
    int descriptor = fileno(sweep->file);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return problem_set(problem, "%s: another sweep is writing it", sweep->path);
    if (ftruncate(descriptor, lseek(descriptor, 0, SEEK_END)) != 0)
        return problem_set(problem, "%s: a sweep needs an ordinary file", sweep->path);
    rewind(sweep->file);
    long end = read_earlier_rows(sweep, header);
    if (end < 0)
        return problem_set(problem,
                           "%s holds another sweep, or the game has changed; remove it, or name "
                           "another file with --output",
                           sweep->path);
    if (ftruncate(descriptor, end) != 0 || fseek(sweep->file, 0, SEEK_END) != 0)
        return file_failure(sweep, problem);
    if (sweep->written)
        log_line("%s has %zu of the %zu runs already", sweep->path, sweep->written, sweep->runs);
    return end || append(sweep, header, problem);
}

// ---- The threads

static void write_ready_rows(sweep_job_t *sweep)
{
    while (sweep->written < sweep->runs && sweep->rows[sweep->written]) {
        char **row = &sweep->rows[sweep->written];
        bool done = append(sweep, *row, &sweep->failure);
        free(*row);
        *row = NULL;
        sweep->failed |= !done;
        sweep->written += done;
    }
    progress_show(&sweep->progress, (int64_t)sweep->written);
}

static void *work(void *context)
{
    sweep_job_t *sweep = context;
    pthread_mutex_lock(&sweep->lock);
    while (!sweep->failed && sweep->started < sweep->runs) {
        size_t index = sweep->started++;
        pthread_mutex_unlock(&sweep->lock);
        problem_t problem;
        char *row = row_of(sweep, index, &problem);
        pthread_mutex_lock(&sweep->lock);
        sweep->rows[index] = row;
        if (!row && !sweep->failed)
            sweep->failure = problem;
        sweep->failed |= !row;
        write_ready_rows(sweep);
    }
    pthread_mutex_unlock(&sweep->lock);
    return NULL;
}

static bool run_all(sweep_job_t *sweep)
{
    sweep->rows = arena_new(&sweep->arena, sweep->runs, sizeof *sweep->rows);
    sweep->started = sweep->written;
    sweep->progress = progress_begin((int64_t)sweep->runs);
    sweep->progress.unit = "run";
    sweep->progress.first = (int64_t)sweep->written;
    pthread_t *threads = arena_new(&sweep->arena, (size_t)sweep->jobs, sizeof *threads);
    int64_t count = 0;
    while (count + 1 < sweep->jobs && pthread_create(&threads[count], NULL, work, sweep) == 0)
        count++;
    work(sweep);
    while (count--)
        pthread_join(threads[count], NULL);
    progress_erase(&sweep->progress);
    for (size_t i = sweep->written; i < sweep->started; i++)
        free(sweep->rows[i]);
    return !sweep->failed;
}

int sweep_main(int argc, char **argv)
{
    sweep_job_t sweep = {.seeds = 1,
                         .jobs = get_nprocs(),
                         .ticks = INT64_MAX,
                         .path = "sweep.csv",
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    parse(&sweep, argc, argv);
    buffer_t header = {0};
    bool done = find_header(&sweep, &header, &sweep.failure) &&
                open_file(&sweep, (char *)header.items, &sweep.failure) && run_all(&sweep);
    if (sweep.file && fclose(sweep.file) != 0 && done)
        done = file_failure(&sweep, &sweep.failure);
    if (done)
        log_line("%s: %zu runs", sweep.path, sweep.runs);
    vector_free(&header);
    vector_each (axis, &sweep.axes)
        vector_free(&axis->values);
    vector_free(&sweep.axes);
    vector_free(&sweep.options.settings);
    arena_free(&sweep.arena);
    return done ? EXIT_SUCCESS : log_failure(&sweep.failure);
}
