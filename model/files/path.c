#include "model/files/path.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/vector.h"

static void append_name(buffer_t *path, const char *name)
{
    bool separate = path->count && path->items[path->count - 1] != '/';
    buffer_format(path, "%s%s", separate ? "/" : "", name);
}

char *path_join(const char *folder, const char *name)
{
    bool separate = *folder && folder[strlen(folder) - 1] != '/';
    return text_format("%s%s%s", folder, separate ? "/" : "", name);
}

bool path_is_ascii(const char *path)
{
    while (*path && (unsigned char)*path < 0x80)
        path++;
    return !*path;
}

bool path_is_alike(const char *a, const char *b)
{
    if (path_is_ascii(a) && path_is_ascii(b))
        return strcasecmp(a, b) == 0;
    char *folded_a = text_fold(a), *folded_b = text_fold(b);
    bool is_alike = strcmp(folded_a ? folded_a : a, folded_b ? folded_b : b) == 0;
    free(folded_a);
    free(folded_b);
    return is_alike;
}

size_t path_shared_folder(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

char *path_resolve(const char *beside, const char *path)
{
    const char *slash = beside && path[0] != '/' && path[0] != '\\' ? strrchr(beside, '/') : NULL;
    char *joined =
        slash ? text_format("%.*s/%s", (int)(slash - beside), beside, path) : text_copy(path);
    for (char *at = joined; (at = strchr(at, '\\'));)
        *at = '/';

    buffer_t result = {0};
    buffer_format(&result, "%s", joined[0] == '/' ? "/" : "");
    VECTOR(char *) names = {0};
    for (char *rest = joined, *name; (name = strsep(&rest, "/"));) {
        bool can_climb = names.count && strcmp(names.items[names.count - 1], "..") != 0;
        if (can_climb && strcmp(name, "..") == 0)
            names.count--;
        else if (*name && strcmp(name, ".") != 0)
            vector_push(&names, name);
    }
    vector_each (name, &names)
        append_name(&result, *name);
    vector_free(&names);
    free(joined);
    return (char *)result.items;
}

// Sets *match to the entry of the folder that is alike to `name`, if there is one.
static bool find_alike(const char *folder, const char *name, char **match, problem_t *problem)
{
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return true;
    bool unique = true;
    for (struct dirent *entry; unique && (entry = readdir(listing));) {
        if (!path_is_alike(entry->d_name, name))
            continue;
        if (*match)
            unique = problem_set(problem, "\"%s\" could be \"%s\" or \"%s\"; spell it exactly",
                                 name, *match, entry->d_name);
        else
            *match = text_copy(entry->d_name);
    }
    closedir(listing);
    return unique;
}

static bool descend(buffer_t *location, const char *name, problem_t *problem)
{
    size_t parent = location->count;
    append_name(location, name);
    if (access((char *)location->items, F_OK) == 0)
        return true;
    location->items[location->count = parent] = '\0';
    char *match = NULL;
    bool unique = find_alike((char *)location->items, name, &match, problem);
    append_name(location, match ? match : name);
    free(match);
    return unique;
}

char *path_locate(const char *folder, const char *path, problem_t *problem)
{
    const char *start = path[0] == '/' || strcmp(folder, ".") == 0 ? "" : folder;
    char *as_written = path_join(start, path);
    if (access(as_written, F_OK) == 0)
        return as_written;
    free(as_written);

    buffer_t location = {0};
    buffer_format(&location, "%s", path[0] == '/' ? "/" : start);
    char *names = text_copy(path);
    bool found = true;
    for (char *rest = names, *name; found && (name = strsep(&rest, "/"));)
        found = descend(&location, name, problem) || problem_at(problem, "%s", path);
    free(names);
    if (!found)
        vector_free(&location);
    return (char *)location.items;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path)
{
    char *stem = text_copy(path_name(path)), *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return stem;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}
