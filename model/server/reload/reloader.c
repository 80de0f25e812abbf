#include "model/server/reload/reloader.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "model/command/command.h"
#include "model/command/dropped_report.h"
#include "model/json/member.h"
#include "model/json/value.h"
#include "model/world/border.h"
#include "schema/codec.h"

#define WARNING_TIME (120 * SECOND) // for which a window shows it

void reloader_read(reloader_t *reloader)
{
    edition_release(&reloader->latest);
    env_set_busy(&reloader->server->env, "a reload");
    reloader->latest = edition_load_folder(reloader->folder, reloader->last_loaded,
                                           &reloader->settings, &reloader->load_error);
    env_set_busy(&reloader->server->env, NULL);
    if (reloader->latest->game) {
        edition_release(&reloader->last_loaded);
        reloader->last_loaded = edition_retain(reloader->latest);
    }
    reloader->is_untried = true;
}

// ---- Following the default region

static bool is_latest(const reloader_t *reloader, bytes_t record)
{
    const edition_t *latest = reloader->latest;
    return latest && latest->game && latest->record.count == record.size &&
           memcmp(latest->record.items, record.data, record.size) == 0;
}

// Returns whether they differ from those that it had.
static bool adopt_settings(reloader_t *reloader, const Tf__Edition *record)
{
    words_t *settings = &reloader->settings;
    bool is_same = settings->count == record->n_settings;
    for (size_t i = 0; is_same && i < settings->count; i++)
        is_same = strcmp(settings->items[i], record->settings[i]) == 0;
    if (is_same)
        return false;
    settings->count = 0;
    arena_reset(&reloader->arena);
    for (size_t i = 0; i < record->n_settings; i++)
        vector_push(settings, arena_text(&reloader->arena, record->settings[i]));
    return true;
}

// Both lists are in the order of their paths. NULL if they are equal.
static const char *first_difference(const Tf__Edition *a, const Tf__Edition *b)
{
    for (size_t i = 0; i < a->n_files || i < b->n_files; i++) {
        if (i == a->n_files || i == b->n_files)
            return (i < a->n_files ? a : b)->files[i]->path;
        const Tf__Edition__File *one = a->files[i], *other = b->files[i];
        int order = strcmp(one->path, other->path);
        if (order || one->hash.len != other->hash.len ||
            memcmp(one->hash.data, other->hash.data, one->hash.len) != 0)
            return (order < 0 ? one : other)->path;
    }
    return NULL;
}

static bool explain_mismatch(const reloader_t *reloader, const Tf__Edition *wanted, arena_t *arena,
                             problem_t *problem)
{
    if (!reloader->latest->game)
        return problem_set(problem, "%s", reloader->load_error.text);
    const char *path = first_difference(
        wanted, codec_unpack(&tf__edition__descriptor, buffer_bytes(&reloader->latest->record),
                             arena, SIZE_MAX));
    if (!path)
        return problem_set(problem, "it runs another release of Tickfield than the default region");
    return problem_set(problem,
                       "%s/%s is not as in the default region; give every region the same files",
                       reloader->folder, path);
}

bool reloader_match(reloader_t *reloader, bytes_t record, problem_t *problem)
{
    if (is_latest(reloader, record))
        return true;
    arena_t arena = {0};
    const Tf__Edition *wanted = codec_unpack(&tf__edition__descriptor, record, &arena, SIZE_MAX);
    if (wanted && (adopt_settings(reloader, wanted) || !reloader->latest ||
                   files_changed(reloader->latest->files)))
        reloader_read(reloader);
    bool done =
        wanted ? is_latest(reloader, record) || explain_mismatch(reloader, wanted, &arena, problem)
               : problem_set(problem, "the list of the game's files is damaged");
    arena_free(&arena);
    return done;
}

// ---- Reloading

edition_t *reloader_load(reloader_t *reloader, problem_t *problem)
{
    edition_t *edition = reloader->chosen ? reloader->chosen : reloader->latest;
    if (edition == reloader->latest)
        reloader->is_untried = false;
    if (edition->game)
        return edition_retain(edition);
    *problem = reloader->load_error;
    return NULL;
}

bool reloader_apply(reloader_t *reloader, edition_t *edition, uint64_t session, uint64_t number,
                    buffer_t *result, problem_t *problem)
{
    Tf__Command command = TF__COMMAND__INIT;
    command.number = number;
    command.verb_case = TF__COMMAND__VERB_RELOAD;
    command.reload = &(Tf__Empty)TF__EMPTY__INIT;
    call_t call = {.env = &reloader->server->env,
                   .command = &command,
                   .role = ROLE_ADMIN,
                   .admin_session = session,
                   .refusal = problem};
    reloader->chosen = edition;
    bool done = command_submit(&call);
    reloader->chosen = NULL;
    if (result)
        *result = call.json;
    else
        vector_free(&call.json);
    return done;
}

void reloader_warn(reloader_t *reloader, const char *warning)
{
    free(reloader->warning);
    reloader->warning = text_copy(warning);
    reloader->warned_at = clock_now();
    while (*warning) {
        size_t size = strcspn(warning, "\n");
        log_line("warning: %.*s", (int)size, warning);
        warning += size + (warning[size] == '\n');
    }
}

static void note_reload(reloader_t *reloader, const call_t *call)
{
    server_t *server = reloader->server;
    bool changed = server->recorder->edition != server->realm.edition->id;
    if (changed || *reloader->error.text)
        log_line("reloaded the game at tick %" PRIu64, world_now(server->realm.world));
    reloader->error = (problem_t){""};
    if (changed && realm_is_default(&server->realm))
        game_log_warnings(server->realm.edition->game);
    // Of a world with regions, the mission tells what all have dropped.
    if (changed && !world_has_regions(server->realm.world)) {
        json_t *result = json_loads((const char *)call->json.items, 0, NULL);
        reloader_warn(reloader, member_text(result, "warning"));
        json_decref(result);
    }
    // Committed at once, since a commit can hold only one new edition.
    recorder_commit(server->recorder, COMMIT_NOW);
}

void reloader_note_command(reloader_t *reloader, const call_t *call, bool done)
{
    Tf__Command__VerbCase verb = call->command->verb_case;
    if (call->role != ROLE_ADMIN)
        return;
    if (verb == TF__COMMAND__VERB_RESTORE && done) {
        free(reloader->warning);
        reloader->warning = NULL;
    } else if (verb == TF__COMMAND__VERB_RELOAD && done) {
        note_reload(reloader, call);
    } else if (verb == TF__COMMAND__VERB_RELOAD) {
        reloader->error = (problem_t){""};
        reloader_note_failure(reloader, call->refusal->text);
    }
}

void reloader_note_failure(reloader_t *reloader, const char *cause)
{
    if (strcmp(cause, reloader->error.text) != 0)
        log_line("error: the game was not reloaded, and the old one goes on: %s", cause);
    problem_set(&reloader->error, "%s", cause);
}

// The files must stay unchanged for a beat before they are used: a file that an editor has half
// written may well load, and lose state.
bool reloader_watch(reloader_t *reloader)
{
    bool has_changed = files_changed(reloader->latest->files);
    if (has_changed)
        reloader_read(reloader);
    return !has_changed;
}

void reloader_describe(const reloader_t *reloader, json_t *status)
{
    bool warns = reloader->warning && clock_now() - reloader->warned_at < WARNING_TIME;
    json_object_set_new(status, "reload_error", text_to_json(reloader->error.text));
    json_object_set_new(status, "reload_warning", text_to_json(warns ? reloader->warning : ""));
}

void reloader_free(reloader_t *reloader)
{
    edition_release(&reloader->latest);
    edition_release(&reloader->last_loaded);
    vector_free(&reloader->settings);
    free(reloader->warning);
    arena_free(&reloader->arena);
}
