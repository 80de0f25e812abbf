#include "model/import/copy.h"

#include "base/file.h"
#include "base/text.h"
#include "model/files/path.h"
#include "model/import/relink.h"

static bool includes(const copy_plan_t *plan, const file_t *file)
{
    return map_get(&plan->included, (uintptr_t)file);
}

static void include(copy_plan_t *plan, const file_t *file)
{
    if (includes(plan, file))
        return;
    map_put(&plan->included, (uintptr_t)file, 1);
    vector_push(&plan->files, file);
    size_t shared = path_shared_folder(plan->files.items[0]->location, file->location);
    if (plan->files.count == 1 || shared < plan->root)
        plan->root = shared;
}

copy_plan_t copy_plan(sources_t *sources)
{
    copy_plan_t plan = {.sources = sources};
    vector_each (map, &sources->maps)
        include(&plan, map->file);
    if (sources->world)
        include(&plan, sources->world);
    // A tileset may have been read first for a map that is left out, so one pass is not enough.
    for (size_t count = 0; count != plan.files.count;) {
        count = plan.files.count;
        for (size_t i = 0; i < files_link_count(sources->files); i++) {
            file_link_t link = files_link_at(sources->files, i);
            if (includes(&plan, link.from))
                include(&plan, link.to);
        }
    }
    for (size_t i = 0; i < files_count(sources->files); i++) {
        const file_t *file = files_at(sources->files, i);
        if (file->location && path_has_extension(file->location, "tiled-project"))
            include(&plan, file);
    }
    return plan;
}

void copy_plan_free(copy_plan_t *plan)
{
    vector_free(&plan->files);
    map_free(&plan->included);
}

char *copy_destination(const copy_plan_t *plan, const file_t *file)
{
    return text_format("maps/%s", file->location + plan->root);
}

// Whether the path still leads to the file once both have been copied. A world's paths name the
// fields, so there letter case counts.
static bool holds(const copy_plan_t *plan, file_link_t link)
{
    char *from = copy_destination(plan, link.from), *to = copy_destination(plan, link.to);
    char *reached = path_resolve(from, link.spelling);
    bool is_same =
        link.from == plan->sources->world ? strcmp(reached, to) == 0 : path_is_alike(reached, to);
    free(reached);
    free(to);
    free(from);
    return is_same;
}

static char *relative_path(const char *from, const char *to)
{
    size_t shared = path_shared_folder(from, to);
    buffer_t path = {0};
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
        buffer_format(&path, "../");
    buffer_format(&path, "%s", to + shared);
    return (char *)path.items;
}

typedef struct {
    const copy_plan_t *plan;
    const file_t *file;
} copied_file_t;

static char *respell(void *context, const char *spelling)
{
    const copied_file_t *copied = context;
    char *path = path_resolve(copied->file->path, spelling);
    file_link_t link = {copied->file, files_peek(copied->plan->sources->files, path), spelling};
    free(path);
    if (!link.to || !includes(copied->plan, link.to) || holds(copied->plan, link))
        return NULL;
    return relative_path(link.from->location, link.to->location);
}

static bool write_file(const char *path, bytes_t contents, problem_t *problem)
{
    char *folder = text_copy(path);
    *strrchr(folder, '/') = '\0';
    bool written =
        file_make_folders(folder, 0777, problem) && file_replace(path, contents, 0644, problem);
    free(folder);
    return written;
}

static bool copy_file(copied_file_t copied, bool needs_relinking, const char *game_folder,
                      problem_t *problem)
{
    buffer_t relinked = {0};
    char *destination = copy_destination(copied.plan, copied.file);
    char *path = path_join(game_folder, destination);
    bool done =
        (!needs_relinking || relink(copied.file, respell, &copied, &relinked, problem)) &&
        write_file(path, relinked.count ? buffer_bytes(&relinked) : copied.file->contents, problem);
    free(path);
    free(destination);
    vector_free(&relinked);
    return done;
}

bool copy_files(const copy_plan_t *plan, const char *game_folder, problem_t *problem)
{
    const sources_t *sources = plan->sources;
    map_t broken = {0}; // the files that have a path that does not hold
    for (size_t i = 0; i < files_link_count(sources->files); i++) {
        file_link_t link = files_link_at(sources->files, i);
        if (includes(plan, link.from) && !holds(plan, link))
            map_put(&broken, (uintptr_t)link.from, 1);
    }
    bool done = true;
    for (size_t i = 0; done && i < plan->files.count; i++) {
        const file_t *file = plan->files.items[i];
        done = copy_file((copied_file_t){plan, file},
                         file == sources->world || map_get(&broken, (uintptr_t)file), game_folder,
                         problem);
    }
    map_free(&broken);
    return done;
}
