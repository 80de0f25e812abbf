// What a map means in play: its walls, the depths of its layers, and what players are not sent.
#include "schema/codec.h"
#include "schema/scenery.pb-c.h"
#include "tests/tiled/expect.h"

// ---- Walls

static void expect_walls(const char *text, const char *plan)
{
    expect_plan(must_load(text, NULL), plan);
}

TEST(the_usual_layers_are_walls_in_any_case)
{
    expect_walls(MAP(5, 1,
                     SHEET("") LAYER("name='COLLISION' visible='0'", "1,0,0,0,0")
                         LAYER("name='Rocks' class='Walls'", "0,1,0,0,0")
                             LAYER("name='Wallpaper'", "0,0,1,0,0")),
                 "##...");
    expect_walls(MAP(2, 1, SHEET("") "<group name='obstacles'>" LAYER("", "0,1") "</group>"), ".#");
    expect_walls(MAP(2, 1,
                     SHEET("") "<layer name='Walls'>" PROPERTY("collides", "false") //
                     "<data encoding='csv'>1,1</data></layer>"),
                 "..");
}

TEST(the_usual_tiles_are_walls)
{
    expect_walls(MAP(4, 1,
                     SHEET(TILE(0, PROPERTY("Collides", "true"))
                               TILE(1, PROPERTY("solid", "false")) "<tile id='2' type='WALL'/>")
                         LAYER("", "2147483649,2,3,4")),
                 "#.#.");
}

TEST(a_tile_is_a_wall_if_a_shape_reaches_its_middle)
{
    expect_walls(MAP(4, 1,
                     SHEET(TILE(0, OBJECTS("<object y='3' width='8' height='5'/>"))
                               TILE(1, OBJECTS("<object width='8' height='2'/>"))
                                   TILE(2, OBJECTS("<object type='lava' width='8' height='8'/>"))
                                       TILE(3, OBJECTS("<object template='1' x='1' y='1'/>")))
                         LAYER("", "1,2,3,4")) NEXT_FILE
                 "<template><object width='6' height='6'/></template>",
                 "#..#");
}

TEST(fences_that_list_their_open_sides_are_walls)
{
    expect_walls(MAP(3, 1,
                     SHEET(TILE(0, PROPERTY("enter_from", ""))
                               TILE(1, PROPERTY("enter_from", "up,left,right"))
                                   TILE(2, PROPERTY("enter_from", "up,down"))) LAYER("", "1,2,3")),
                 "##.");
}

TEST(objects_are_walls_in_their_shapes)
{
#define WALLS(objects) MAP(4, 4, "<objectgroup name='Collisions'>" objects "</objectgroup>")
    expect_walls(WALLS("<object x='8' y='-8' width='99' height='24'/>"), ".### .### .... ....");
    expect_walls(WALLS("<object width='32' height='32'><ellipse/></object>"),
                 ".##. #### #### .##.");
    expect_walls(WALLS("<object><polygon points='0,0 33,0 0,33'/></object>"),
                 "#### ###. ##.. #...");
    expect_walls(WALLS("<object><polyline points='0,12 20,12 20,32'/></object>"),
                 ".... ###. ..#. ..#.");
    expect_walls(WALLS("<object x='9' width='1' height='24'/>"), ".#.. .#.. .#.. ....");
}

TEST(a_tile_object_blocks_only_under_its_shapes)
{
    expect_walls(MAP(3, 2,
                     SHEET(TILE(0, OBJECTS("<object y='4' width='4' height='4'/>")))
                         OBJECTS("<object gid='2147483649' y='16' width='16' height='16'/>")),
                 "... .#.");
}

TEST(a_rule_replaces_the_usual_names)
{
    const char *layer = "r\xc3\xa9"
                        "cifs",
               *property = "deep", *class_name = "fence";
    wall_rule_t rule = {
        .layers = {&layer, 1}, .properties = {&property, 1}, .classes = {&class_name, 1}};
    expect_plan(must_load(MAP(5, 1,
                              SHEET(TILE(1, PROPERTY("Deep", "1"))) LAYER("name='R\xc3\x89"
                                                                          "CIFS'",
                                                                          "1,0,0,0,0")
                                  LAYER("name='Collision'", "0,2,0,1,0")
                                      OBJECTS("<object class='Fence' x='17'/>"
                                              "<object class='wall' x='33'/>")),
                          &rule),
                "###..");
}

TEST(an_object_that_the_world_takes_is_no_wall)
{
    map_sample_t sample =
        must_load(MAP(2, 1, OBJECTS("<object type='wall'/><object type='wall' x='9'/>")), NULL);
    tiled_take(sample.map, 0);
    expect_plan(sample, ".#");
}

// ---- Scenery

// `depths` has b, s or a for each layer that is sent.
static void expect_depths(const char *text, const char *depths)
{
    map_sample_t sample = must_load(text, NULL);
    arena_t arena = {0};
    const Tf__Scenery *scenery =
        codec_unpack(&tf__scenery__descriptor, tiled_scenery(sample.map), &arena, SIZE_MAX);
    char got[16] = "";
    for (size_t i = 0; i < scenery->n_layers; i++)
        got[i] = "bsa"[scenery->layers[i]->depth];
    assert_string_equal(got, depths);
    arena_free(&arena);
    sample_free(&sample);
}

#define ON_GROUND(layers) MAP(3, 1, SHEET("") TALL_SHEET LAYER("", "1,1,1") layers)
#define FLAT(name) LAYER("name='" name "'", "2,0,0")
#define TREES LAYER("", "11,0,0")
#define PLACES OBJECTS("<object name='start'/>")

TEST(names_and_properties_give_depths)
{
    expect_depths(ON_GROUND(FLAT("Overworld") FLAT("Fringe") FLAT("Over1") FLAT("Birds")), "bbsaa");
    expect_depths(ON_GROUND(PLACES FLAT("World") FLAT("Above Player")), "bba");
    expect_depths(ON_GROUND("<group name='Over'>" PROPERTY("depth", "sorted") FLAT("") "</group>"),
                  "bs");
    expect_depths(ON_GROUND("<group name='Over'>" FLAT("Below") "</group>"), "ba");
}

TEST(without_names_the_first_object_layer_divides)
{
    expect_depths(ON_GROUND(FLAT("") PLACES FLAT("")), "bba");
    expect_depths(ON_GROUND(FLAT("") FLAT("")), "bbb");
    expect_depths(ON_GROUND(PLACES LAYER("", "2,2,0")), "bb");
}

TEST(tall_art_beside_the_divide_is_sorted)
{
    expect_depths(ON_GROUND(TREES), "bs");
    expect_depths(ON_GROUND(TREES OBJECTS("<object gid='1'/>") FLAT("") TREES), "bssaa");
    expect_depths(ON_GROUND(TREES FLAT("Fringe") OBJECTS("<object gid='1'/>")), "bbss");
}

TEST(markings_of_walls_are_not_drawn)
{
    expect_depths(ON_GROUND(FLAT("Collision")), "b");
    expect_depths(ON_GROUND(FLAT("Walls")), "bb");
    expect_depths(ON_GROUND("<group>" PROPERTY("draw", "true") FLAT("Collision") "</group>"), "bb");
    expect_depths(ON_GROUND("<group>" PROPERTY("draw", "false") FLAT("Notes") "</group>"), "b");
}

TEST(the_world_knows_which_layers_are_not_sent)
{
    map_sample_t sample =
        must_load(ON_GROUND(LAYER("visible='0'", "1,1,1") FLAT("Collision")), NULL);
    layout_t layout = layout_of(&sample);
    assert_false(layout.layers[0].hidden);
    assert_true(layout.layers[1].hidden);
    assert_true(layout.layers[2].hidden);
    sample_free(&sample);
}

TEST(secrets_leave_no_trace_in_the_scenery)
{
    // clang-format off
    static const char *const texts[] = {
        ON_GROUND(OBJECTS("<object gid='1' y='8'/>")),
        ON_GROUND(PROPERTY("password", "swordfish")
                  "<objectgroup name='Treasure'>"
                    "<object gid='1' y='8' name='chest' type='mimic'>" PROPERTY("gold", "9") "</object>"
                    "<object gid='2' y='8' type='taken'/>"
                    "<object gid='3' y='8' visible='0'/>"
                    "<object name='trap' width='8' height='8'/>"
                    "<object><text>dig here</text></object>"
                  "</objectgroup>"
                  LAYER("visible='0'", "4,5,6")
                  "<group visible='0'>" FLAT("") OBJECTS("<object gid='7'/>") "</group>"
                  "<imagelayer visible='0'><image source='solution.png'/></imagelayer>"),
    };
    // clang-format on
    buffer_t sent[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        map_sample_t sample = must_load(texts[i], NULL);
        if (i)
            tiled_take(sample.map, 1);
        sent[i] = sample_scenery(&sample);
        sample_free(&sample);
    }
    assert_int_equal(sent[0].count, sent[1].count);
    assert_memory_equal(sent[0].items, sent[1].items, sent[0].count);
    assert_null(memmem(sent[0].items, sent[0].count, "art", 3));
    vector_free(&sent[0]);
    vector_free(&sent[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_layers_are_walls_in_any_case),
        cmocka_unit_test(the_usual_tiles_are_walls),
        cmocka_unit_test(a_tile_is_a_wall_if_a_shape_reaches_its_middle),
        cmocka_unit_test(fences_that_list_their_open_sides_are_walls),
        cmocka_unit_test(objects_are_walls_in_their_shapes),
        cmocka_unit_test(a_tile_object_blocks_only_under_its_shapes),
        cmocka_unit_test(a_rule_replaces_the_usual_names),
        cmocka_unit_test(an_object_that_the_world_takes_is_no_wall),
        cmocka_unit_test(names_and_properties_give_depths),
        cmocka_unit_test(without_names_the_first_object_layer_divides),
        cmocka_unit_test(tall_art_beside_the_divide_is_sorted),
        cmocka_unit_test(markings_of_walls_are_not_drawn),
        cmocka_unit_test(the_world_knows_which_layers_are_not_sent),
        cmocka_unit_test(secrets_leave_no_trace_in_the_scenery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
