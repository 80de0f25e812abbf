#include "ui/window/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "ui/presenter/asset.h"

enum { NAME_SIZE = 2 * ASSET_HASH_SIZE, DISK_BLOCK = 4096 };

typedef struct {
    char name[NAME_SIZE + 1];
    int64_t used;
    size_t size;
} cache_file_t;

disk_cache_t cache_open(size_t limit)
{
    disk_cache_t cache = {.limit = limit, .size = SIZE_MAX};
    cache.folder = file_user_path("XDG_CACHE_HOME", ".cache", "art");
    problem_t problem;
    if (cache.folder && !file_make_folders(cache.folder, 0700, &problem)) {
        log_line("%s; art will be downloaded each time", problem.text);
        cache_close(&cache);
    }
    return cache;
}

void cache_close(disk_cache_t *cache)
{
    free(cache->folder);
    cache->folder = NULL;
}

static char *path_of(const disk_cache_t *cache, const uint8_t *hash)
{
    char name[NAME_SIZE + 1];
    return text_format("%s/%s", cache->folder,
                       sodium_bin2hex(name, sizeof name, hash, ASSET_HASH_SIZE));
}

bool cache_get(const disk_cache_t *cache, const uint8_t hash[ASSET_HASH_SIZE], buffer_t *contents)
{
    if (!cache->folder)
        return false;
    char *path = path_of(cache, hash);
    contents->count = 0;
    bool found = file_read(path, LIMIT_ASSET_SIZE, contents, &(problem_t){0}) &&
                 asset_matches(hash, buffer_bytes(contents));
    if (found)
        utimensat(AT_FDCWD, path, NULL, 0);
    free(path);
    return found;
}

// Whole blocks, so that the limit holds for a flood of tiny assets too.
static size_t size_on_disk(size_t size)
{
    return (size / DISK_BLOCK + 1) * DISK_BLOCK;
}

static bool read_entry(DIR *folder, const char *name, cache_file_t *entry)
{
    struct stat status;
    if (strlen(name) != NAME_SIZE || strspn(name, "0123456789abcdef") != NAME_SIZE ||
        fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    memcpy(entry->name, name, sizeof entry->name);
    entry->used = status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec;
    entry->size = size_on_disk((size_t)status.st_size);
    return true;
}

static int compare_entries(const void *first, const void *second)
{
    return COMPARE(((const cache_file_t *)first)->used, ((const cache_file_t *)second)->used);
}

// Clears a quarter more than it must, so that the folder is seldom listed.
static void make_room(disk_cache_t *cache, size_t needed)
{
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return;
    VECTOR(cache_file_t) entries = {0};
    cache_file_t entry;
    cache->size = 0;
    for (const struct dirent *file; (file = readdir(folder));)
        if (read_entry(folder, file->d_name, &entry)) {
            vector_push(&entries, entry);
            cache->size += entry.size;
        }
    if (cache->size + needed > cache->limit) {
        vector_sort(&entries, compare_entries);
        vector_each (oldest, &entries)
            if (cache->size + needed > cache->limit / 4 * 3 &&
                unlinkat(dirfd(folder), oldest->name, 0) == 0)
                cache->size -= oldest->size;
    }
    vector_free(&entries);
    closedir(folder);
}

// A file that is read half written, or left so, fails its hash. So this need not wait for the disk.
void cache_put(disk_cache_t *cache, const uint8_t hash[ASSET_HASH_SIZE], bytes_t contents)
{
    size_t needed = size_on_disk(contents.size);
    if (!cache->folder || needed > cache->limit)
        return;
    if (cache->size > cache->limit - needed)
        make_room(cache, needed);
    if (cache->size > cache->limit - needed)
        return;
    char *path = path_of(cache, hash);
    FILE *file = fopen(path, "we");
    if (file) {
        fwrite(contents.data, 1, contents.size, file);
        fclose(file);
        cache->size += needed;
    }
    free(path);
}
