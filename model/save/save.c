// Making, opening and closing the file.
#include "model/save/save.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "model/save/format.h"
#include "model/save/sql.h"

enum {
    SQLITE_HEADER_SIZE = 100,
    // A larger save would take too long to check at every start; its records still have checksums.
    CHECKED_SIZE = 256 << 20,
};

static void complete_world(void *context)
{
    commit_data_t *data = context;
    snapshot_complete(data->sketch, &data->world);
}

static void give_sketch_back(commit_data_t *data)
{
    if (data->sketch)
        snapshot_sketch_clear(data->sketch);
    data->sketch = NULL;
}

bool commit_data_complete(commit_data_t *data, problem_t *problem)
{
    if (data->sketch && !memory_try(complete_world, data)) {
        vector_free(&data->world);
        return problem_set(problem, "out of memory for a snapshot");
    }
    give_sketch_back(data);
    return true;
}

void commit_data_free(commit_data_t *data)
{
    give_sketch_back(data);
    vector_free(&data->commit);
    vector_free(&data->checkpoint);
    vector_free(&data->world);
    vector_free(&data->edition_record);
    vector_each (file, &data->files)
        file_release(*file);
    vector_free(&data->files);
}

bool world_id_parse(const char *text, world_id_t *id)
{
    if (strspn(text, "0123456789abcdef") != WORLD_ID_LENGTH || text[WORLD_ID_LENGTH])
        return false;
    memcpy(id->text, text, sizeof id->text);
    return true;
}

void save_fill_draft(save_t *draft, const world_id_t *id, const commit_data_t *first)
{
    draft->failed = !format_upgrade(draft, &draft->failure);
    if (id)
        sql_run(draft, "UPDATE identity SET world = CAST(? AS TEXT)",
                PARAMETERS({.blob = {(const uint8_t *)id->text, WORLD_ID_LENGTH}}));
    draft->failed = !save_write(draft, first, 1, &draft->failure);
}

bool save_create(const char *path, const world_id_t *id, const commit_data_t *first,
                 problem_t *problem)
{
    // The log of a save that was deleted would be applied to this one.
    char *log = text_format("%s-wal", path);
    unlink(log);
    free(log);

    save_t *draft = sql_draft(path);
    save_fill_draft(draft, id, first);
    return sql_install(&draft, path, problem);
}

// SQLite would take an empty file for a new database, and delete its log.
static bool has_header(const char *path, problem_t *problem)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return problem_set(problem, "%s: not a regular file", path);
    if (status.st_size < SQLITE_HEADER_SIZE)
        return problem_set(problem, "%s: the save is damaged: it is truncated to %jd bytes", path,
                           (intmax_t)status.st_size);
    return true;
}

// SQLite notices missing pages, but reads a short one as if it ended in zeros. A short page is
// harmless only if a write-ahead log may still complete it.
static bool has_whole_pages(save_t *save, problem_t *problem)
{
    struct stat file, log;
    uint64_t page_size = sql_integer(save, "PRAGMA page_size", NULL);
    if (!sql_succeeded(save, problem))
        return false;
    if (stat(save->path, &file) != 0 || (uint64_t)file.st_size % page_size == 0 ||
        (stat(sql_log_path(save), &log) == 0 && log.st_size > 0))
        return true;
    return save_report_damage(save, problem, "it is truncated to %jd bytes",
                              (intmax_t)file.st_size);
}

save_t *save_open(const char *path, bool writable, problem_t *problem)
{
    if (!has_header(path, problem))
        return NULL;
    save_t *save = sql_connect(path, writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
    if (!format_read(save, problem) || !has_whole_pages(save, problem))
        save_close(&save);
    return save;
}

void save_close(save_t **save)
{
    if (*save)
        sql_disconnect(save);
}

const char *save_path(const save_t *save)
{
    return save->path;
}

world_id_t save_world_id(const save_t *save)
{
    return save->world;
}

bool save_is_backup(const save_t *save)
{
    return save->is_backup;
}

void save_freeze_view(save_t *save)
{
    sql_run(save, "BEGIN", NULL);
}

bool save_check(save_t *save, problem_t *problem)
{
    sqlite3_stmt *check = sql_prepare(save, "PRAGMA quick_check(1)", NULL);
    if (sql_next_row(save, check)) {
        const char *verdict = (const char *)sqlite3_column_text(check, 0);
        const char *line_break = strrchr(verdict, '\n');
        if (strcmp(verdict, "ok") != 0)
            sql_damaged(save, "it is truncated or corrupted (%s)",
                        line_break ? line_break + 1 : verdict);
    }
    sqlite3_finalize(check);
    return sql_succeeded(save, problem);
}

bool save_begin_writing(save_t *save, problem_t *problem)
{
    uint64_t size =
        sql_integer(save, "PRAGMA page_count", NULL) * sql_integer(save, "PRAGMA page_size", NULL);
    if (size <= CHECKED_SIZE && !save_check(save, problem))
        return false;
    if (sqlite3_db_readonly(save->database, "main"))
        return problem_set(problem, "%s: the save is read-only", save->path);
    uint64_t format = save->format;
    if (!guard_begin(save, problem) || !format_upgrade(save, problem))
        return false;
    if (format != save->format)
        log_line("upgraded %s from format %" PRIu64 " to %d; older releases cannot open it",
                 save->path, format, SAVE_FORMAT);
    if (save->is_backup)
        sql_run(save, "UPDATE identity SET is_backup = 0", NULL);
    save->trimming = true;
    guard_inspect(save, true);
    return sql_succeeded(save, problem);
}
