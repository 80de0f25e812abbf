#include "model/import/import.h"

#include <assert.h>
#include <stdio.h>
#include <sys/param.h>

#include "base/log.h"
#include "base/options.h"
#include "base/text.h"
#include "model/files/path.h"
#include "model/game/names.h"
#include "model/import/copy.h"

typedef struct {
    char *name, *path; // from the game's folder
    bool marks_start;
} imported_field_t;

typedef VECTOR(imported_field_t) imported_fields_t;

static void print_lua_string(const char *text)
{
    putchar('"');
    for (const uint8_t *at = (const uint8_t *)text; *at; at++)
        if (*at < ' ' || *at == '"' || *at == '\\')
            printf("\\%03d", *at);
        else
            putchar(*at);
    putchar('"');
}

// Two maps of one stem are told apart by their folders.
static imported_fields_t name_fields(const copy_plan_t *plan)
{
    imported_fields_t fields = {0};
    vector_each (map, &plan->sources->maps) {
        imported_field_t field = {.path = copy_destination(plan, map->file),
                                  .marks_start = map->marks_start};
        field.name = path_stem(field.path);
        if (names_find(NAMES(fields.items, fields.count), field.name) >= 0) {
            free(field.name);
            field.name = text_copy(field.path + strlen("maps/"));
        }
        vector_push(&fields, field);
    }
    return fields;
}

// tf.maps needs that, and may also meet the maps that are left out.
static bool stems_are_unique(const sources_t *sources)
{
    VECTOR(char *) stems = {0};
    vector_each (map, &sources->maps)
        vector_push(&stems, path_stem(map->file->location));
    vector_each (path, &sources->left_out)
        vector_push(&stems, path_stem(*path));
    bool are_unique = true;
    while (stems.count) {
        char *stem = vector_pop(&stems);
        are_unique &= names_find(NAMES(stems.items, stems.count), stem) < 0;
        free(stem);
    }
    vector_free(&stems);
    return are_unique;
}

// A pattern for just these maps, or NULL: other files than maps end in .json.
static char *pattern_for(const imported_fields_t *fields)
{
    const char *first = fields->items[0].path, *extension = strrchr(first, '.');
    size_t shared = SIZE_MAX, longest = 0; // bytes that name a folder
    vector_each (field, fields) {
        if (path_has_extension(field->path, "json") ||
            !path_has_extension(field->path, extension + 1))
            return NULL;
        shared = MIN(shared, path_shared_folder(first, field->path));
        longest = MAX(longest, (size_t)(path_name(field->path) - field->path));
    }
    return text_format("%.*s%s*%s", (int)shared, first, longest > shared ? "**/" : "", extension);
}

// A map that is left out is still named by its world, and may lie in the game's folder already.
static void print_tf_maps(const sources_t *sources, const char *pattern)
{
    printf(sources->world ? "tf.maps(" : "tf.maps ");
    print_lua_string(pattern);
    puts(sources->world ? ", { neighbours = true })" : "");
    vector_each (left_out, &sources->left_out) {
        char *name = path_stem(*left_out);
        printf("fields[");
        print_lua_string(name);
        printf("] = nil -- its map does not load\n");
        free(name);
    }
}

static void print_table(const imported_fields_t *fields)
{
    printf("{\n");
    vector_each (field, fields) {
        printf("  [");
        print_lua_string(field->name);
        printf("] = { map = ");
        print_lua_string(field->path);
        printf(" },\n");
    }
    printf("}\n");
}

static const imported_field_t *starting_field(const imported_fields_t *fields)
{
    vector_each (field, fields)
        if (field->marks_start)
            return field;
    return fields->items;
}

static void print_many(const copy_plan_t *plan, const imported_fields_t *fields)
{
    const sources_t *sources = plan->sources;
    char *pattern = NULL;
    if (stems_are_unique(sources))
        pattern = sources->world ? copy_destination(plan, sources->world) : pattern_for(fields);
    if (pattern)
        print_tf_maps(sources, pattern);
    else
        print_table(fields);
    free(pattern);
}

static void print_fields(const copy_plan_t *plan)
{
    imported_fields_t fields = name_fields(plan);
    assert(fields.count);
    print_lua_string(plan->sources->is_one_map ? fields.items->path
                                               : starting_field(&fields)->name);
    putchar('\n');
    if (!plan->sources->is_one_map)
        print_many(plan, &fields);
    vector_each (field, &fields) {
        free(field->name);
        free(field->path);
    }
    vector_free(&fields);
}

static void print_doors(const door_classes_t *classes)
{
    vector_each (each, classes) {
        log_line("Taken for doors: objects of the class \"%s\"", each->name);
        printf("\ntf.kind(");
        print_lua_string(each->name);
        printf(", parts.combine {\n  %s,\n  ignore = true, -- its other properties\n})\n",
               each->portal);
    }
}

static bool import(sources_t *sources, const char *game_folder, problem_t *problem)
{
    copy_plan_t plan = copy_plan(sources);
    bool copied = copy_files(&plan, game_folder, problem);
    if (copied) {
        wall_summary_log(&sources->walls);
        print_fields(&plan);
        if (!sources->is_one_map)
            print_doors(&sources->doors);
    }
    copy_plan_free(&plan);
    return copied && log_flush_result(problem);
}

int import_main(int argc, char **argv)
{
    const usage_t usage = {
        .name = "tickfield-model import",
        .arguments = "MAP|FOLDER|WORLD GAME",
        .help =
            "Copies Tiled maps and all that they need into GAME/maps, for 'tickfield new'."
            "\vIt prints Lua. For one map that is its path. For many it is the name of the field "
            "to start in and then, from the second line, the value of `fields`. A blank line comes "
            "before the kind of each class of doors.",
        .least = 2,
        .most = 2};
    words_t words = options_parse(&usage, argc, argv);
    problem_t problem;
    sources_t sources;
    bool done = sources_load(&sources, words.items[0], &problem) &&
                import(&sources, words.items[1], &problem);
    sources_free(&sources);
    vector_free(&words);
    return done ? EXIT_SUCCESS : log_failure(&problem);
}
