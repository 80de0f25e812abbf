#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool fail(const char *path, problem_t *problem)
{
    return problem_set(problem, "%s: %s", path, strerror(errno));
}

static bool read_open_file(int file, const char *path, size_t limit, buffer_t *contents,
                           problem_t *problem)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail(path, problem);
    if (!S_ISREG(status.st_mode))
        return problem_set(problem, "%s: not a regular file", path);
    size_t left = (size_t)status.st_size;
    if (left > limit)
        return problem_set(problem, "%s: %zu bytes is over the limit of %zu", path, left, limit);
    vector_reserve(contents, left + 1);
    for (ssize_t size; left && (size = read(file, contents->items + contents->count, left));) {
        if (size < 0)
            return fail(path, problem);
        contents->count += (size_t)size;
        left -= (size_t)size;
    }
    contents->items[contents->count] = '\0';
    return true;
}

bool file_read(const char *path, size_t limit, buffer_t *contents, problem_t *problem)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // opening a FIFO must not hang
    if (file < 0)
        return fail(path, problem);
    bool done = read_open_file(file, path, limit, contents, problem);
    close(file);
    return done;
}

static bool write_all(int file, bytes_t contents)
{
    for (size_t at = 0; at < contents.size;) {
        ssize_t size = write(file, contents.data + at, contents.size - at);
        if (size < 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

static bool replace(const char *path, bytes_t contents, mode_t mode, bool flush, problem_t *problem)
{
    char *draft = text_format("%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    bool done = file >= 0 && write_all(file, contents) && fchmod(file, mode) == 0 &&
                (!flush || fsync(file) == 0) && rename(draft, path) == 0;
    if (!done)
        fail(path, problem);
    if (file >= 0) {
        close(file);
        if (!done)
            unlink(draft);
    }
    free(draft);
    return done;
}

bool file_replace(const char *path, bytes_t contents, mode_t mode, problem_t *problem)
{
    return replace(path, contents, mode, true, problem);
}

bool file_replace_unflushed(const char *path, bytes_t contents, mode_t mode, problem_t *problem)
{
    return replace(path, contents, mode, false, problem);
}

bool file_make_folders(const char *path, mode_t mode, problem_t *problem)
{
    char *part = text_format("%s/", path);
    bool done = true;
    for (char *slash = part; done && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        done = mkdir(part, mode) == 0 || errno == EEXIST || fail(part, problem);
        *slash = '/';
    }
    free(part);
    return done;
}

char *file_shared_path(const char *name)
{
    char *program = realpath("/proc/self/exe", NULL);
    char *path = text_format("%s/share/tickfield/%s", dirname(dirname(program)), name);
    free(program);
    return path;
}

char *file_user_path(const char *variable, const char *usual, const char *name)
{
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/')
        return text_format("%s/tickfield/%s", folder, name);
    return home && *home ? text_format("%s/%s/tickfield/%s", home, usual, name) : NULL;
}
