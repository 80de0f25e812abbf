#include "model/history/recorder.h"

#include <time.h>

#include "base/clock.h"
#include "base/log.h"
#include "model/command/journal.h"
#include "model/command/limits.h"
#include "model/history/archive.h"

// The longest time between commits when no client waits for one, while the world changes and while
// it does not. A crash makes the world run those ticks again.
#define BUSY_PERIOD SECOND
#define QUIET_PERIOD (60 * SECOND)

#define AFTER_FAILED_SNAPSHOT (60 * SECOND) // before another is tried

#define SHORT_REPLAY (500 * MILLISECOND) // a shorter recovery is not worth a snapshot
#define COMMIT_REPLAY_TIME 10000         // nanoseconds that recovery takes to read a commit

enum {
    WORK_PER_SNAPSHOT = 25, // so snapshots take at most 4% of the model's thread
    REST_PER_WRITE = 4,     // and a fifth of the writer's
    ROW_SIZE = 32,          // what SQLite and zstd add to a commit

    // Old snapshots only speed up a seek. As many are kept as fit this many bytes, uncompressed.
    SNAPSHOTS_SIZE = 512 << 20,
    FEWEST_SNAPSHOTS = 4,
    MOST_SNAPSHOTS = 512,
};

recorder_t *recorder_new(save_t *save, realm_t *realm, save_end_t save_end, int64_t keep)
{
    recorder_t *recorder = memory_new(1, sizeof *recorder);
    *recorder = (recorder_t){.progress.durable = save_end.last,
                             .realm = realm,
                             .save = save,
                             .writer = writer_new(save, save_end.last),
                             .keep = keep,
                             .last = save_end.last,
                             .hash = world_hash(realm->world),
                             .edition = save_end.edition,
                             .committed_at = clock_now(),
                             .snapshot = save_end.snapshot,
                             .replay_time = save_end.replay_time};
    summary_take(&recorder->summary, realm);
    recorder_copy_world(recorder); // so that no tick waits for the sketch's fresh pages
    commit_data_free(&recorder->next);
    return recorder;
}

bool recorder_finish(recorder_t **recorder, bool is_sound, problem_t *problem)
{
    recorder_t *self = *recorder;
    if (is_sound) {
        recorder_commit(self, COMMIT_SNAPSHOT);
        writer_flush(self->writer, problem);
        recorder_poll(self);
        if (self->progress.needs_whole_world)
            recorder_commit(self, COMMIT_SNAPSHOT);
        if (*self->failure.text)
            log_line("%s; the next start replays the journal instead", self->failure.text);
    }
    bool done = writer_finish(&self->writer, problem);
    save_close(&self->save);
    snapshot_sketch_free(&self->sketch);
    vector_free(&self->journal);
    vector_free(&self->summary.population);
    free(self);
    *recorder = NULL;
    return done;
}

bool recorder_tick(recorder_t *recorder, problem_t *problem)
{
    world_t *world = recorder->realm->world;
    int64_t calendar = time(NULL), start = clock_now();
    world_set_time(world, calendar);
    if (!world_tick(world, problem))
        return false;
    recorder->replay_time += clock_now() - start;
    if (world_time_was_read(world) && calendar != recorder->calendar) {
        size_t before = recorder->journal.count;
        journal_add_time(&recorder->journal, world_now(world) - 1, calendar);
        recorder->calendar_size += recorder->journal.count - before;
        recorder->calendar = calendar;
    }
    return true;
}

static bool has_moved_on(const recorder_t *recorder)
{
    return recorder->journal.count || world_now(recorder->realm->world) != recorder->last.tick;
}

uint64_t recorder_present(const recorder_t *recorder)
{
    return recorder->last.number + has_moved_on(recorder);
}

static uint64_t ticks_in(const recorder_t *recorder, int64_t seconds)
{
    return (uint64_t)seconds * world_rules(recorder->realm->world)->tick_rate;
}

static retention_t retention_of(const recorder_t *recorder)
{
    size_t count = SNAPSHOTS_SIZE / (recorder->snapshot_size + 1);
    count = count < FEWEST_SNAPSHOTS ? FEWEST_SNAPSHOTS : count;
    count = count > MOST_SNAPSHOTS ? MOST_SNAPSHOTS : count;
    if (recorder->keep == KEEP_ALL)
        return (retention_t){UINT64_MAX, ticks_in(recorder, SECONDS_PER_DAY) / count};
    uint64_t span = ticks_in(recorder, recorder->keep);
    return (retention_t){span, span / count};
}

// The journal is trimmed only up to a snapshot, so a long journal needs a new one before it can go.
static bool would_free_room(const recorder_t *recorder)
{
    uint64_t age = world_now(recorder->realm->world) - recorder->snapshot.tick;
    return age > retention_of(recorder).span / FEWEST_SNAPSHOTS && age > ticks_in(recorder, 1) &&
           recorder->journal_size > recorder->snapshot_size / FEWEST_SNAPSHOTS;
}

static bool is_snapshot_due(const recorder_t *recorder, int64_t now)
{
    bool would_save_time = recorder->replay_time > SHORT_REPLAY &&
                           recorder->replay_time > WORK_PER_SNAPSHOT * recorder->snapshot_time;
    return now >= recorder->rests_until && (would_save_time || would_free_room(recorder));
}

static bool is_commit_due(const recorder_t *recorder, int64_t now)
{
    int64_t waited = now - recorder->committed_at;
    if (waited < BUSY_PERIOD)
        return false;
    return waited >= QUIET_PERIOD || recorder->journal.count > recorder->calendar_size ||
           world_hash(recorder->realm->world) != recorder->hash;
}

static bool is_prepared(const recorder_t *recorder)
{
    return commit_data_world_size(&recorder->next);
}

// The world is only sketched, unless the writer still has the last sketch.
static bool prepare(recorder_t *recorder, const world_t *world, const edition_t *edition,
                    problem_t *problem)
{
    int64_t start = clock_now();
    recorder->next.sketch = recorder->sketch.is_in_use ? NULL : &recorder->sketch;
    bool done = commit_data_add_world(&recorder->next, world, edition, problem);
    recorder->next_time = clock_now() - start;
    return done;
}

bool recorder_prepare_snapshot(recorder_t *recorder, const world_t *world, const edition_t *edition,
                               problem_t *problem)
{
    return prepare(recorder, world, edition->id == recorder->edition ? NULL : edition, problem);
}

bool recorder_wants_snapshot(const recorder_t *recorder)
{
    return !recorder->progress.failing && is_snapshot_due(recorder, clock_now());
}

void recorder_copy_world(recorder_t *recorder)
{
    problem_t ignored; // the commit tries again, and reports it
    prepare(recorder, recorder->realm->world, NULL, &ignored);
}

// Returns whether recorder->next holds the world.
static bool begin_snapshot(recorder_t *recorder, int64_t now)
{
    const realm_t *realm = recorder->realm;
    if (recorder->edition != realm->edition->id && !recorder->next.edition_record.count)
        commit_data_free(&recorder->next); // the save was overwritten while the world was copied
    if (is_prepared(recorder) ||
        recorder_prepare_snapshot(recorder, realm->world, realm->edition, &recorder->failure))
        return true;
    if (recorder->edition != realm->edition->id)
        memory_exhausted(); // no commit can be made without it
    recorder->rests_until = now + AFTER_FAILED_SNAPSHOT;
    return false;
}

static void finish_snapshot(recorder_t *recorder, commit_data_t *data, int64_t now)
{
    const realm_t *realm = recorder->realm;
    int64_t start = clock_now();
    commit_data_add_checkpoint(data, realm);
    recorder->snapshot_time = recorder->next_time + clock_now() - start;
    recorder->edition = realm->edition->id;
    recorder->snapshot = data->position;
    recorder->snapshot_size = data->checkpoint.count + commit_data_world_size(data);
    recorder->snapshot_at = now;
    recorder->snapshots++;
    recorder->rests_until = INT64_MAX;
    recorder->replay_time = recorder->calendar = 0;
    recorder->journal_size = 0;
    data->retention = retention_of(recorder);
}

void recorder_commit(recorder_t *recorder, commit_urgency_t urgency)
{
    bool must_snapshot = recorder->edition != recorder->realm->edition->id || is_prepared(recorder);
    if (urgency == COMMIT_IF_DUE && recorder->progress.failing && !must_snapshot)
        return;
    int64_t now = clock_now();
    bool moved = has_moved_on(recorder);
    bool is_stale = moved || recorder->snapshot.number != recorder->last.number;
    bool snapshot = must_snapshot ||
                    (is_stale && (urgency == COMMIT_SNAPSHOT || is_snapshot_due(recorder, now)));
    if (!snapshot && !(moved && (urgency == COMMIT_NOW || is_commit_due(recorder, now))))
        return;

    snapshot = snapshot && begin_snapshot(recorder, now);
    commit_data_t data = recorder->next;
    recorder->next = (commit_data_t){0};
    data.commit = recorder->journal;
    recorder->journal = (buffer_t){0};
    recorder->calendar_size = 0;
    recorder->hash = commit_data_seal(&data, recorder->last.number + 1, recorder->realm);
    recorder->last = data.position;
    summary_take(&recorder->summary, recorder->realm);
    recorder->committed_at = now;
    recorder->journal_size += data.commit.count + ROW_SIZE;
    recorder->replay_time += COMMIT_REPLAY_TIME;
    if (snapshot)
        finish_snapshot(recorder, &data, now);
    if (!recorder->progress.waiting++)
        recorder->progress.waiting_since = clock_now();
    writer_add(recorder->writer, &data);
}

void recorder_poll(recorder_t *recorder)
{
    bool was_failing = recorder->progress.failing;
    bool needed_whole_world = recorder->progress.needs_whole_world;
    writer_progress(recorder->writer, &recorder->progress);
    if (recorder->progress.needs_whole_world && !needed_whole_world)
        recorder->edition = 0; // so the next commit has a snapshot and the game's files
    if (recorder->rests_until != INT64_MAX ||
        recorder->progress.durable.number < recorder->snapshot.number)
        return;
    int64_t now = clock_now();
    recorder->rests_until =
        now + (was_failing ? 0 : REST_PER_WRITE * (now - recorder->snapshot_at));
}
