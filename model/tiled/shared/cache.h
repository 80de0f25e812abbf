// What has been made from a game's files: tilesets, templates, whole maps. Each is made once for a
// load, and the next load takes it over unless something that it was made from has changed.
//
// To get a value, look for its key with cache_find. If it is not there, make it between cache_begin
// and cache_end. Every file that is read and every entry that is got meanwhile becomes one of its
// dependencies.
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "model/tiled/document/node.h"
#include "schema/rules_version.h"

typedef struct {
    const char *path;
    const file_t *file; // NULL if it could not be read
} cache_input_t;

typedef struct {
    uint64_t key; // of warnings with one key, only the first is shown
    const char *text;
} cache_warning_t;

// Reference-counted, by the caches and the other entries that hold it.
typedef struct {
    uint64_t key;
    size_t references;
    arena_t arena;
    void *value;                     // in the arena
    void (*free_value)(void *value); // frees what it holds on the heap; may be NULL
    document_t *document;            // of the nodes that it keeps; may be NULL

    VECTOR(const file_t *) images; // that clients need for it
    VECTOR(cache_warning_t) warnings;

    VECTOR(cache_input_t) inputs;
    map_t input_keys;
    map_t parts; // the entries that it uses, by key
} cache_entry_t;

// Set the first three in a zeroed one. The files and `previous` are borrowed.
typedef struct cache {
    files_t *files;
    rules_version_t version;
    const struct cache *previous; // of the load before; may be NULL

    load_status_t status; // of every node of its entries
    VECTOR(cache_entry_t *) entries, building;
    map_t by_key;
    map_t stale;         // keys of the previous cache that cannot be taken over
    map_t current_files; // those known to be among the game's

    arena_t arena;       // for what no other load shares
    map_t image_headers; // by the key of a file
} cache_t;

void cache_free(cache_t *cache);

// Extends a key by a text.
uint64_t cache_key_text(uint64_t key, const char *text);

// The key of something of the sort `what` that is made from a file.
uint64_t cache_key_file(const char *what, const file_t *file);

// The key of the folder that holds a file.
uint64_t cache_key_folder(const file_t *file);

// NULL if it has to be made.
cache_entry_t *cache_find(cache_t *cache, uint64_t key);

// A new entry, with a zeroed value of that size.
cache_entry_t *cache_begin(cache_t *cache, uint64_t key, size_t size, void (*free_value)(void *));

// Ends the entry that was begun last. If the status has failed, drops it and returns false.
bool cache_end(cache_t *cache);

// Lets a finished entry gain dependencies, until cache_suspend.
void cache_resume(cache_t *cache, cache_entry_t *entry);
void cache_suspend(cache_t *cache);

// ---- The rest act on the entry that is being made.

cache_entry_t *cache_current(const cache_t *cache);

// Makes it depend on another entry.
void cache_use_entry(cache_t *cache, cache_entry_t *part);

// The file that an attribute of the node names; NULL after a failure.
const file_t *cache_read_file(cache_t *cache, const node_t *node, const char *attribute);

// Parses a file into the entry's arena. NULL after a failure.
const node_t *cache_parse(cache_t *cache, const file_t *file, const char *tag);

// Clears the status, and returns the failure's text, which the entry owns; NULL if there was none.
const char *cache_take_failure(cache_t *cache);

__attribute__((format(printf, 3, 4))) void cache_warn(cache_t *cache, uint64_t key,
                                                      const char *format, ...);

// A copy of the bytes, shared with every other entry that has the same.
const void *cache_share(cache_t *cache, bytes_t bytes);
