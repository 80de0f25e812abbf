#include "model/server/live/start.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "model/command/parcels.h"
#include "model/history/recovery.h"
#include "model/world/border.h"
#include "schema/codec.h"

static bool is_missing(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

static void add_own_settings(live_t *live)
{
    vector_each (setting, &live->options->settings)
        vector_push(&live->reloader.settings, *setting);
}

static uint64_t choose_seed(const serve_options_t *options)
{
    uint64_t random;
    randombytes_buf(&random, sizeof random);
    return options->seed >= 0 ? (uint64_t)options->seed : random >> 11; // exact in any JSON reader
}

void start_say_ready(live_t *live)
{
    if (!live->has_said_ready && !live->options->is_restart)
        puts("ready");
    fflush(stdout);
    live->has_said_ready = true;
}

static bool make_world(live_t *live, problem_t *problem)
{
    realm_t *realm = &live->server.realm;
    add_own_settings(live);
    reloader_read(&live->reloader);
    if (!live->reloader.latest->game) {
        *problem = live->reloader.load_error;
        return false;
    }
    world_t *world = world_new(game_rules(live->reloader.latest->game), choose_seed(live->options),
                               &realm->host, problem);
    if (!world)
        return false;
    realm_install(realm, world, live->reloader.latest);
    parcels_dispatch(&(command_env_t){.realm = realm});
    return true;
}

// A named region loads the game as the default region has it, whatever its own settings are.
static bool load_founders_game(live_t *live, const Tf__Parcel *parcel, problem_t *problem)
{
    arena_t arena = {0};
    const Tf__Consignment *consignment = parcel_open(parcel, &arena, problem);
    bool done = consignment;
    if (done) {
        live->reloader.settings.count = 0;
        for (size_t i = 0; i < consignment->n_settings; i++)
            vector_push(&live->reloader.settings,
                        arena_text(&live->arena, consignment->settings[i]));
        reloader_read(&live->reloader);
        add_own_settings(live);
        if (!live->reloader.latest->game)
            done = problem_set(problem, "%s", live->reloader.load_error.text);
        else if (live->reloader.latest->id != consignment->edition)
            done = problem_set(problem,
                               "%s is not the game that the default region runs; give it the same "
                               "files, and start again",
                               live->options->game);
    }
    arena_free(&arena);
    return done;
}

static bool found_region(live_t *live, problem_t *problem)
{
    start_say_ready(live);
    if (!meeting_await_founding(&live->meeting, problem))
        return false;
    Tf__Parcel parcel = TF__PARCEL__INIT;
    parcel.from = DEFAULT_REGION;
    parcel.number = 1;
    parcel.contents = codec_binary(buffer_bytes(&live->meeting.founding));
    if (!load_founders_game(live, &parcel, problem) ||
        !parcel_found(&live->server.realm, live->reloader.latest, &parcel, problem))
        return problem_at(problem, "region %s cannot be founded", live->options->region);
    log_line("region %s is founded, at tick %" PRIu64, live->options->region,
             world_now(live->server.realm.world));
    return true;
}

// The default region's listeners open late, so that a broken game leaves nothing behind.
static save_t *create(live_t *live, const char *path, listeners_t *listeners, save_end_t *save_end,
                      problem_t *problem)
{
    realm_t *realm = &live->server.realm;
    if (live->options->world) {
        problem_set(problem,
                    "%s is gone, so no empty world is made in its place; if the data folder has "
                    "been moved, serve it from where it is",
                    path);
        return NULL;
    }
    bool is_default = strcmp(live->options->region, DEFAULT_REGION) == 0;
    if (is_default ? !make_world(live, problem) || !listeners_open(listeners, problem)
                   : !listeners_open(listeners, problem) || !found_region(live, problem))
        return NULL;
    position_t first = {1, world_now(realm->world)}; // a region begins at its founder's tick
    *save_end = (save_end_t){.last = first, .snapshot = first, .edition = realm->edition->id};
    bool done =
        (is_missing(path) || problem_set(problem, "%s: another server has made it", path)) &&
        archive_create(path, is_default ? NULL : &live->meeting.world, realm, problem);
    return done ? save_open(path, true, problem) : NULL;
}

static bool restore(live_t *live, save_t *save, save_end_t *save_end, problem_t *problem)
{
    uint64_t edition;
    if (!save_last_edition(save, &edition, problem) ||
        !archive_read_settings(save, edition, &live->arena, &live->reloader.settings, problem))
        return false;
    add_own_settings(live);
    reloader_read(&live->reloader);
    archive_t archive = {save, live->reloader.latest, live->options->allow_native};
    if (!recover(archive, &live->server.realm, save_end, problem))
        return false;
    uint64_t seed = world_seed(live->server.realm.world);
    if (live->options->seed >= 0 && (uint64_t)live->options->seed != seed)
        log_line("--seed is for a new world; this one keeps its seed of %" PRIu64, seed);
    return true;
}

static bool is_expected(const live_t *live, const save_t *save, problem_t *problem)
{
    const char *expected = live->options->world;
    return !expected || strcmp(save_world_id(save).text, expected) == 0 ||
           problem_set(problem,
                       "%s is not the world that was being served (%s); put that one back, or "
                       "start the server anew to serve this one",
                       save_path(save), expected);
}

// For a supervisor, which gives it as --world when it restarts the model.
static bool publish_world_id(const char *data, world_id_t id, problem_t *problem)
{
    char *path = text_format("%s/run/world.id", data), *line = text_format("%s\n", id.text);
    bool done = file_replace(path, (bytes_t){(uint8_t *)line, strlen(line)}, 0600, problem);
    free(path);
    free(line);
    return done;
}

static bool is_own_region(const live_t *live, const save_t *save, problem_t *problem)
{
    const char *saved = world_region(live->server.realm.world);
    return strcmp(saved, live->options->region) == 0 ||
           problem_set(problem, "%s is the save of region %s, and not of %s", save_path(save),
                       saved, live->options->region);
}

// Nothing is written to a save that the other regions refuse at once.
static bool meet_regions(live_t *live, const save_t *save, problem_t *problem)
{
    server_t *server = &live->server;
    if (!server->realm.ledger.partners.count)
        return true;
    live->world = save_world_id(save);
    if (!publish_world_id(server->listeners->data, live->world, problem))
        return false;
    if (*live->meeting.world.text) { // it has only just been founded
        server_greet_regions(server);
        return true;
    }
    region_list_publish(&live->region_list, server->env.data, server->realm.edition,
                        live->reloader.latest);
    start_say_ready(live);
    return meeting_compare_saves(&live->meeting, save_is_backup(save), problem);
}

static save_t *reopen(live_t *live, const char *path, listeners_t *listeners, save_end_t *save_end,
                      problem_t *problem)
{
    save_t *save = listeners_open(listeners, problem) ? save_open(path, true, problem) : NULL;
    if (save && !(is_expected(live, save, problem) && restore(live, save, save_end, problem)))
        save_close(&save);
    return save;
}

save_t *start_realm(live_t *live, listeners_t *listeners, save_end_t *save_end, problem_t *problem)
{
    char *path = text_format("%s/%s", listeners->data, SAVE_FILE_NAME);
    save_t *save = (is_missing(path) ? create : reopen)(live, path, listeners, save_end, problem);
    free(path);
    char *data = realpath(listeners->data, NULL);
    live->server.env.data = arena_text(&live->arena, data ? data : listeners->data);
    free(data);
    if (!save || !is_own_region(live, save, problem) || !meet_regions(live, save, problem) ||
        !save_begin_writing(save, problem) ||
        !publish_world_id(listeners->data, save_world_id(save), problem)) {
        save_close(&save);
        return NULL;
    }
    live->world = save_world_id(save);
    return save;
}
