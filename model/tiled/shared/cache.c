#include "model/tiled/shared/cache.h"

#include <string.h>
#include <xxhash.h>

#include "base/problem_format.h"
#include "model/files/path.h"
#include "model/tiled/document/document.h"

// ---- Keys

static uint64_t cache_key(uint64_t key, const void *data, size_t size)
{
    return XXH3_64bits_withSeed(data, size, key);
}

uint64_t cache_key_text(uint64_t key, const char *text)
{
    return cache_key(key, text, strlen(text) + 1);
}

uint64_t cache_key_file(const char *what, const file_t *file)
{
    return cache_key(cache_key_text(cache_key_text(0, what), file->path), file->hash,
                     sizeof file->hash);
}

uint64_t cache_key_folder(const file_t *file)
{
    return cache_key(0, file->path, (size_t)(path_name(file->path) - file->path));
}

// ---- Entries

static void release(cache_entry_t *entry)
{
    if (--entry->references)
        return;
    if (entry->free_value)
        entry->free_value(entry->value);
    for (map_entry_t *part = NULL; (part = map_next(&entry->parts, part));)
        release(part->pointer);
    map_free(&entry->parts);
    map_free(&entry->input_keys);
    vector_free(&entry->inputs);
    vector_free(&entry->images);
    vector_free(&entry->warnings);
    arena_free(&entry->arena);
    free(entry);
}

void cache_free(cache_t *cache)
{
    vector_each (entry, &cache->entries)
        release(*entry);
    vector_free(&cache->entries);
    vector_free(&cache->building);
    map_free(&cache->by_key);
    map_free(&cache->stale);
    map_free(&cache->current_files);
    map_free(&cache->image_headers);
    arena_free(&cache->arena);
}

cache_entry_t *cache_current(const cache_t *cache)
{
    return cache->building.count ? cache->building.items[cache->building.count - 1] : NULL;
}

void cache_use_entry(cache_t *cache, cache_entry_t *part)
{
    cache_entry_t *user = cache_current(cache);
    if (!user || map_get(&user->parts, part->key))
        return;
    map_put_pointer(&user->parts, part->key, part);
    part->references++;
}

static void keep(cache_t *cache, cache_entry_t *entry)
{
    map_put_pointer(&cache->by_key, entry->key, entry);
    vector_push(&cache->entries, entry);
}

cache_entry_t *cache_begin(cache_t *cache, uint64_t key, size_t size, void (*free_value)(void *))
{
    cache_entry_t *entry = memory_new(1, sizeof *entry);
    *entry = (cache_entry_t){.key = key, .references = 1, .free_value = free_value};
    entry->value = arena_new(&entry->arena, 1, size);
    cache_resume(cache, entry);
    return entry;
}

bool cache_end(cache_t *cache)
{
    cache_entry_t *entry = vector_pop(&cache->building);
    if (cache->status.failed) {
        release(entry);
        return false;
    }
    keep(cache, entry);
    cache_use_entry(cache, entry);
    return true;
}

void cache_resume(cache_t *cache, cache_entry_t *entry)
{
    vector_push(&cache->building, entry);
}

void cache_suspend(cache_t *cache)
{
    cache->building.count--;
}

// ---- Taking over from the previous load

static bool is_current_file(const cache_t *cache, const file_t *file)
{
    return file && map_get(&cache->current_files, (uintptr_t)file);
}

// Whether all that the entry was made from is unchanged. It uses files_peek, since a changed map
// may not need these files, and a save holds only what is needed.
static bool is_fresh(cache_t *cache, const cache_entry_t *entry)
{
    const cache_entry_t *held = map_get_pointer(&cache->by_key, entry->key);
    if (held || map_get(&cache->stale, entry->key))
        return held == entry;
    bool fresh = true;
    vector_each (input, &entry->inputs)
        fresh = fresh && (is_current_file(cache, input->file) ||
                          files_peek(cache->files, input->path) == input->file);
    for (map_entry_t *part = NULL; fresh && (part = map_next(&entry->parts, part));)
        fresh = is_fresh(cache, part->pointer);
    if (!fresh)
        map_put(&cache->stale, entry->key, 1);
    return fresh;
}

static void take_over(cache_t *cache, cache_entry_t *entry)
{
    if (map_get(&cache->by_key, entry->key))
        return;
    vector_each (input, &entry->inputs) {
        if (!input->file || is_current_file(cache, input->file))
            continue;
        problem_t ignored;
        files_read(cache->files, NULL, input->path, &ignored);
        map_put(&cache->current_files, (uintptr_t)input->file, 1);
    }
    for (map_entry_t *part = NULL; (part = map_next(&entry->parts, part));)
        take_over(cache, part->pointer);
    if (entry->document) // the previous cache has finished reading nodes
        entry->document->status = &cache->status;
    entry->references++;
    keep(cache, entry);
}

cache_entry_t *cache_find(cache_t *cache, uint64_t key)
{
    cache_entry_t *entry = map_get_pointer(&cache->by_key, key);
    if (!entry) {
        entry = cache->previous ? map_get_pointer(&cache->previous->by_key, key) : NULL;
        if (!entry || !is_fresh(cache, entry))
            return NULL;
        take_over(cache, entry);
    }
    cache_use_entry(cache, entry);
    return entry;
}

// ---- Making an entry

static void add_input(cache_t *cache, const char *path, const file_t *file)
{
    cache_entry_t *entry = cache_current(cache);
    uint64_t key = cache_key_text(0, path);
    if (map_get(&entry->input_keys, key))
        return;
    map_put(&entry->input_keys, key, 1);
    cache_input_t input = {file ? path : arena_text(&entry->arena, path), file};
    vector_push(&entry->inputs, input);
}

const file_t *cache_read_file(cache_t *cache, const node_t *node, const char *attribute)
{
    if (cache->status.failed)
        return NULL;
    problem_t problem;
    const file_t *beside = node->document->file;
    const char *name = node_text(node, attribute, "");
    const file_t *file = files_read(cache->files, beside, name, &problem);
    if (file) {
        add_input(cache, file->path, file);
        return file;
    }
    char *path = path_resolve(beside->path, name);
    add_input(cache, path, NULL);
    free(path);
    node_fail(node, "cannot read the %s: %s",
              strcmp(attribute, "source") == 0 ? node->tag : attribute, problem.text);
    return NULL;
}

const node_t *cache_parse(cache_t *cache, const file_t *file, const char *tag)
{
    cache_entry_t *entry = cache_current(cache);
    add_input(cache, file->path, file);
    const node_t *root = document_parse(file, tag, &entry->arena, &cache->status);
    entry->document = root ? root->document : NULL;
    return root;
}

const char *cache_take_failure(cache_t *cache)
{
    if (!cache->status.failed)
        return NULL;
    cache->status.failed = false;
    return arena_text(&cache_current(cache)->arena, cache->status.problem.text);
}

void cache_warn(cache_t *cache, uint64_t key, const char *format, ...)
{
    cache_entry_t *entry = cache_current(cache);
    vector_each (warning, &entry->warnings)
        if (warning->key == key)
            return;
    problem_t warning;
    PROBLEM_FROM_ARGUMENTS(&warning, format);
    vector_push(&entry->warnings, (cache_warning_t){key, arena_text(&entry->arena, warning.text)});
}

const void *cache_share(cache_t *cache, bytes_t bytes)
{
    uint64_t key = cache_key(cache_key_text(0, "bytes"), bytes.data, bytes.size);
    cache_entry_t *entry = cache_find(cache, key);
    if (entry)
        return entry->value;
    entry = cache_begin(cache, key, bytes.size, NULL);
    memcpy(entry->value, bytes.data, bytes.size);
    return cache_end(cache) ? entry->value : NULL;
}
