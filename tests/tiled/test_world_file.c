// Tiled's .world files, in a real folder.
#include "model/tiled/world_file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/tiled/sample.h"

// Each map as "PATH X,Y; ", or the refusal. Single quotes in the text become double.
static problem_t read_world(const char *text)
{
    static const char *const neighbours[] = {
        "land/n-p00-n01.tmx",
        "land/n-p01-n01.tmx",
        "land/n-p01-n01.tmx~",
        "land/n-p01-n01.png",
        "land/m_-1_2.tmj",
        "land/in/n-p05-n05.tmx",
        "land/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-b.tmx"};
    char *folder = scratch_new(), *quoted = sample_quote(text);
    scratch_write(folder, "land/all.world", quoted);
    for (size_t i = 0; i < COUNT_OF(neighbours); i++)
        scratch_write(folder, neighbours[i], "");

    problem_t result = {""};
    arena_t arena = {0};
    world_file_t world;
    files_t *files = files_from_folder(folder);
    bool read = world_file_read(files, "land/all.world", &arena, &world, &result);
    for (size_t i = 0; read && i < world.count; i++) {
        const world_file_map_t *map = &world.maps[i];
        problem_set(&result, "%s%s %d,%d; ", result.text, map->path, map->x, map->y);
    }
    files_destroy(&files);
    arena_free(&arena);
    free(quoted);
    scratch_remove(&folder);
    return result;
}

static void expect_maps(const char *text, const char *maps)
{
    problem_t result = read_world(text);
    assert_string_equal(result.text, maps);
}

TEST(listed_maps_keep_their_order_and_their_first_place)
{
    expect_maps("\xef\xbb\xbf{'type': 'world', 'maps': [\r\n"
                "{'fileName': 'b.tmx', 'x': -320, 'y': 16, 'width': 320, 'height': 160},"
                "{'fileName': '..\\\\a.tmx'}, {'fileName': './b.tmx', 'x': 9}]}",
                "land/b.tmx -320,16; a.tmx 0,0; ");
}

TEST(patterns_place_the_maps_beside_the_file)
{
    expect_maps("{'maps': [{'fileName': 'n-p00-n01.tmx', 'x': 7}], 'patterns': ["
                "{'regexp': 'n-p0*(\\\\d+)-n0*(\\\\d+)', 'multiplierX': 640,"
                " 'multiplierY': -480, 'offsetX': -40},"
                "{'regexp': '^m_(-?\\\\d+)_(-?\\\\d+)\\\\.tmj$', 'multiplierX': 10,"
                " 'multiplierY': 10, 'mapWidth': 8, 'mapHeight': 6}]}",
                "land/n-p00-n01.tmx 7,0; land/n-p01-n01.tmx 600,-480; "
                "land/m_-1_2.tmj -10,20; ");
}

TEST(a_bad_world_is_refused_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"", "land/all.world: the file is empty"},
        {"{'maps': [", "land/all.world:1: not valid JSON"},
        {"{'type': 'map'}", "this is a map, where a Tiled world is needed"},
        {"{'maps': []}", "lists no map"},
        {"{'maps': {}}", "\"maps\" must be an array"},
        {"{'maps': [{'x': 1}]}", "all.world:maps[0]: the map has no fileName"},
        {"{'maps': [{'fileName': 'a', 'x': 'left'}]}", "maps[0]: the map's x is \"left\""},
        {"{'patterns': [{'regexp': '(a'}]}", "patterns[0]: the regexp \"(a\" is not valid"},
        {"{'patterns': [{'regexp': '(a)'}]}", "needs two groups"},
        {"{'patterns': [{'regexp': '(n)-(p)'}]}", "group 1 of the regexp is not a number"},
        {"{'patterns': [{'regexp': '(1)(1)', 'multiplierX': 0}]}", "a multiplier is 0"},
        {"{'patterns': [{'regexp': '(1)_(2)', 'multiplierY': 1e9}]}", "over the limit"},
        {"{'patterns': [{'regexp': '^(a|aa|a?)+(b)'}]}", "use simpler patterns"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem_t result = read_world(cases[i][0]);
        assert_contains(result.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listed_maps_keep_their_order_and_their_first_place),
        cmocka_unit_test(patterns_place_the_maps_beside_the_file),
        cmocka_unit_test(a_bad_world_is_refused_with_its_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
