#include "model/server/live/region_list.h"

#include "base/file.h"
#include "base/log.h"
#include "base/text.h"

static void add_names(buffer_t *lines, const edition_t *edition)
{
    const rules_t *rules = game_rules(edition->game);
    for (size_t i = 1; i < rules->region_count; i++)
        buffer_format(lines, "%s\n", rules->regions[i]);
}

bool region_list_publish(region_list_t *list, const char *data, const edition_t *running,
                         const edition_t *latest)
{
    if (!latest->game)
        latest = running;
    if (list->running == running->id && list->latest == latest->id)
        return false;
    *list = (region_list_t){running->id, latest->id};

    buffer_t lines = {0};
    add_names(&lines, running);
    if (latest->id != running->id)
        add_names(&lines, latest);
    if (!lines.count)
        return false;
    char *path = text_format("%s/run/regions", data);
    problem_t problem;
    bool done = file_replace_unflushed(path, buffer_bytes(&lines), 0600, &problem);
    if (!done)
        log_line("error: a new region gets no model until the next start: %s", problem.text);
    free(path);
    vector_free(&lines);
    return done;
}
