#include "model/tiled/world_file.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>
#include <xxhash.h>

#include "base/map.h"
#include "base/vector.h"
#include "model/files/path.h"
#include "model/tiled/document/document.h"

enum { FARTHEST = 1 << 30 }; // pixels, so that a position and a size add up within 32 bits

typedef struct {
    files_t *files;
    const file_t *file;
    arena_t *arena;
    load_status_t status;
    VECTOR(world_file_map_t) maps;
    map_t seen; // by the hash of a path
    int64_t steps;
} world_file_reader_t;

static int32_t read_position(const node_t *node, const char *name, int32_t absent)
{
    return (int32_t)node_integer(node, name, absent, -FARTHEST, FARTHEST);
}

static void add_map(world_file_reader_t *reader, world_file_map_t map)
{
    uint64_t key = XXH3_64bits(map.path, strlen(map.path));
    if (map_get(&reader->seen, key))
        return;
    map_put(&reader->seen, key, 1);
    map.path = arena_text(reader->arena, map.path);
    vector_push(&reader->maps, map);
}

static void read_listed(world_file_reader_t *reader, const node_t *node)
{
    const char *name = node_text(node, "fileName", NULL);
    if (!name) {
        node_fail(node, "the map has no fileName");
        return;
    }
    char *path = path_resolve(reader->file->path, name);
    add_map(reader,
            (world_file_map_t){path, read_position(node, "x", 0), read_position(node, "y", 0)});
    free(path);
}

// ---- Patterns

// Tiled uses Perl-style regular expressions. PCRE2 calls count_step before each item of one.
static pcre2_code *compile(const node_t *pattern)
{
    const char *text = node_text(pattern, "regexp", "");
    int error;
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT,
                                     &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(error, cause, sizeof cause);
        node_fail(pattern, "the regexp \"%.100s\" is not valid: %s", text, (const char *)cause);
        return NULL;
    }
    uint32_t groups;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    if (groups != 2)
        node_fail(pattern, "the regexp \"%.100s\" needs two groups, for x and y, and has %u", text,
                  groups);
    return code;
}

static int count_step(__attribute__((unused)) pcre2_callout_block *block, void *context)
{
    world_file_reader_t *reader = context;
    return ++reader->steps > LIMIT_WORLD_FILE_STEPS ? PCRE2_ERROR_CALLOUT : 0;
}

// The position that one group of a match gives.
static int32_t place_along(const node_t *pattern, const char *name, pcre2_match_data *match,
                           uint32_t group)
{
    char digits[16] = "", *end;
    size_t size = sizeof digits;
    pcre2_substring_copy_bynumber(match, group, (PCRE2_UCHAR *)digits, &size);
    double position = (double)strtoll(digits, &end, 10) *
                          read_position(pattern, group == 1 ? "multiplierX" : "multiplierY", 1) +
                      read_position(pattern, group == 1 ? "offsetX" : "offsetY", 0);
    if (end == digits || *end)
        return node_fail(pattern, "in the name \"%s\", group %u of the regexp is not a number",
                         name, group);
    if (position < -FARTHEST || position > FARTHEST)
        return node_fail(pattern, "\"%s\" would lie over the limit of %d pixels from 0, 0", name,
                         FARTHEST);
    return (int32_t)position;
}

static void read_pattern(world_file_reader_t *reader, const node_t *pattern, file_list_t folder)
{
    if (!read_position(pattern, "multiplierX", 1) || !read_position(pattern, "multiplierY", 1))
        node_fail(pattern, "a multiplier is 0, which puts maps on top of each other");
    pcre2_code *code = reader->status.failed ? NULL : compile(pattern);
    pcre2_match_data *match = pcre2_match_data_create(3, NULL);
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    if (!match || !context)
        memory_exhausted();
    pcre2_set_callout(context, count_step, reader);
    for (size_t i = 0; i < folder.count && !reader->status.failed; i++) {
        world_file_map_t map = {.path = folder.paths[i]};
        const char *name = path_name(map.path);
        int result =
            pcre2_match(code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match, context);
        bool gave_up = result < PCRE2_ERROR_UTF8_ERR21; // the others mean that it does not match
        if (gave_up || count_step(NULL, reader))
            node_fail(pattern, "matching is over the limit of %d steps; use simpler patterns",
                      LIMIT_WORLD_FILE_STEPS);
        if (result <= 0)
            continue;
        map.x = place_along(pattern, name, match, 1);
        map.y = place_along(pattern, name, match, 2);
        add_map(reader, map);
    }
    pcre2_match_context_free(context);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
}

// Only maps are listed, so that a backup or a picture of a map is no match, and no change to the
// game.
static void read_patterns(world_file_reader_t *reader, const node_t *root)
{
    static const char *const map_names[] = {"*.tmx", "*.tmj", "*.json", "*.xml"};
    node_each (pattern, root, "pattern") {
        for (size_t i = 0; i < COUNT_OF(map_names) && !reader->status.failed; i++) {
            file_list_t folder;
            problem_t cause;
            if (files_list(reader->files, reader->file, map_names[i], &folder, &cause))
                read_pattern(reader, pattern, folder);
            else
                node_fail(pattern, "%s", cause.text);
        }
    }
}

bool world_file_read(files_t *files, const char *path, arena_t *arena, world_file_t *world,
                     problem_t *problem)
{
    world_file_reader_t reader = {
        .files = files, .file = files_read(files, NULL, path, problem), .arena = arena};
    if (!reader.file)
        return false;
    arena_t tree = {0};
    const node_t *root = document_parse(reader.file, "world", &tree, &reader.status);
    node_each (node, root, "map")
        read_listed(&reader, node);
    read_patterns(&reader, root);
    if (root && !reader.maps.count)
        node_fail(root, "the world lists no map, and no pattern matches a map beside it");
    world->count = reader.maps.count;
    world->maps = arena_copy(arena, reader.maps.items, world->count * sizeof *world->maps);
    vector_free(&reader.maps);
    map_free(&reader.seen);
    arena_free(&tree);
    if (reader.status.failed)
        *problem = reader.status.problem;
    return !reader.status.failed;
}
