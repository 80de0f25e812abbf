// What the loader reads from each form of Tiled's files.
#include <endian.h>

#include "base/text.h"
#include "model/world/table.h"
#include "schema/gid.h"
#include "tests/tiled/expect.h"

static const uint32_t four_cells[] = {1, 0, GID_FLIP_X | GID_FLIP_DIAGONAL | 8, 3};
#define FOUR_CELLS "1,0,\n2684354568,3"

static void expect_four_cells(map_sample_t sample)
{
    if (!sample.map)
        fail_msg("%s", sample.problem.text);
    layout_t layout = layout_of(&sample);
    assert_int_equal(layout.layer_count, 1);
    assert_int_equal(layout.width, 2);
    assert_memory_equal(layout.layers[0].gids, four_cells, sizeof four_cells);
    sample_free(&sample);
}

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const texts[] = {
        MAP(2, 2, SHEET("") LAYER("", FOUR_CELLS)),
        MAP(2, 2, SHEET("") LAYER("", "<![CDATA[ 1, 0, 2684354568, 3,\r\n]]>")),
        MAP(2, 2,
            SHEET("") "<layer><data><tile gid='1'/><tile/>\n<tile gid='2684354568'/>"
                      "<tile gid='3'></tile></data></layer>"),
        JSON_MAP(JSON_SHEET, "{'type': 'tilelayer', 'data' : [\n" FOUR_CELLS "\n]}"),
        JSON_MAP(JSON_SHEET, "{'data':[1.0,0.0,2684354568,3]}"),
        JSON_MAP(JSON_SHEET, "{'encoding': 'base64', 'data': 'AQAAAAAAAAAIAACgAwAAAA=='}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_four_cells(sample_load(texts[i], NULL));

    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    uint32_t little[4];
    for (size_t i = 0; i < 4; i++)
        little[i] = htole32(four_cells[i]);
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        char *data = sample_data(compressions[i], little, sizeof little);
        char *text = text_format(MAP(2, 2, SHEET("") "<layer>%s</layer>"), data);
        expect_four_cells(sample_load(text, NULL));
        free(text);
        free(data);
    }
}

TEST(files_are_read_as_editors_save_them)
{
#define BODY MAP(2, 2, SHEET("") LAYER("", FOUR_CELLS))
    expect_four_cells(sample_load("\xef\xbb\xbf<?xml version='1.0'?>\r\n" BODY "\r\n", NULL));
    expect_four_cells(sample_load("<!DOCTYPE map SYSTEM 'map.dtd'><!-- old -->" BODY, NULL));
    expect_four_cells(
        sample_load("<?xml version='1.0' encoding='ISO-8859-1'?><!-- caf\xe9 -->" BODY, NULL));
    expect_four_cells(
        sample_load("\xef\xbb\xbf\r\n" JSON_MAP(JSON_SHEET, "{'data': [" FOUR_CELLS "]}"), NULL));
    static const uint16_t wide[] = u"\ufeff" BODY;
    expect_four_cells(sample_load_bytes((bytes_t){(const uint8_t *)wide, sizeof wide - 2}, NULL));
}

TEST(xml_and_json_refer_to_each_other)
{
    expect_four_cells(sample_load(
        MAP(2, 2, "<tileset firstgid='1' source='1'/>" LAYER("", FOUR_CELLS)) NEXT_FILE JSON_SHEET,
        NULL));
    expect_four_cells(sample_load(JSON_MAP("{'firstgid': 1, 'source': '1'}",
                                           "{'data': [" FOUR_CELLS "]}") NEXT_FILE SHEET(""),
                                  NULL));
}

TEST(an_infinite_map_is_the_blocks_that_hold_tiles)
{
    map_sample_t sample = must_load(
        "{'infinite': true, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [" JSON_SHEET "],"
        "'layers': [{'chunks': [{'x': -2, 'y': -1, 'width': 1, 'height': 1, 'data': [5]},"
        "{'x': 15, 'y': 0, 'width': 2, 'height': 1, 'data': [6, 0]},"
        "{'x': 9000, 'y': 0, 'width': 1, 'height': 1, 'data': [0]}]},"
        "{'type': 'objectgroup', 'objects': [{'name': 'start', 'x': -1, 'y': 0}]}]}",
        NULL);
    layout_t layout = layout_of(&sample);
    assert_int_equal(layout.width, 32);
    assert_int_equal(layout.height, 32);
    assert_int_equal(layout.layers[0].gids[15 * 32 + 14], 5);
    assert_int_equal(layout.layers[0].gids[16 * 32 + 31], 6);
    assert_int_equal(layout.markers[0].x, 15);
    assert_int_equal(layout.markers[0].y, 16);
    sample_free(&sample);
}

TEST(objects_cover_the_cells_whose_middles_they_hold)
{
    static const struct {
        const char *object;
        int32_t x, y, width, height;
    } cases[] = {
        {"<object x='8' y='16' width='16' height='8'/>", 1, 2, 2, 1},
        {"<object x='7.2' y='15' width='17.5' height='10'/>", 1, 2, 2, 1},
        {"<object x='15.9' y='8'><point/></object>", 1, 1, 1, 1},
        {"<object x='9' y='9' width='2' height='2'/>", 1, 1, 1, 1},
        {"<object x='16' y='0' width='24' height='8' rotation='90'/>", 1, 0, 1, 3},
        {"<object x='16' y='16'><polygon points='0,0 -8,8 16,8'/></object>", 1, 2, 3, 1},
        {"<object x='-80' y='24' width='999' height='999'/>", 0, 3, 4, 1},
        {"<object x='32' y='0' width='8' height='8'/>", 0, 0, 0, 0},
        {"<object gid='1' x='8' y='16'/>", 1, 1, 1, 1},
        {"<object gid='11' x='8' y='32' width='16' height='32'/>", 1, 3, 1, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = text_format(MAP(4, 4, SHEET("") TALL_SHEET OBJECTS("%s")), cases[i].object);
        map_sample_t sample = must_load(text, NULL);
        const tiled_object_t *got = tiled_object(sample.map, 0);
        if (got->x != cases[i].x || got->y != cases[i].y || got->width != cases[i].width ||
            got->height != cases[i].height)
            fail_msg("%s covers %d x %d at %d, %d", cases[i].object, got->width, got->height,
                     got->x, got->y);
        sample_free(&sample);
        free(text);
    }
}

TEST(an_object_keeps_its_whole_area_outside_the_field)
{
    map_sample_t sample = must_load(MAP(4, 4,
                                        OBJECTS("<object x='32' y='8' width='8' height='16'/>"
                                                "<object x='-8' y='-8' width='24' height='8'/>")),
                                    NULL);
    assert_memory_equal(&tiled_object(sample.map, 0)->area, (&(tf_area){4, 1, 1, 2}),
                        sizeof(tf_area));
    assert_memory_equal(&tiled_object(sample.map, 1)->area, (&(tf_area){-1, -1, 3, 1}),
                        sizeof(tf_area));
    assert_int_equal(tiled_object(sample.map, 0)->point_count, 0);
    sample_free(&sample);
}

TEST(points_are_cells_after_rotation_and_offsets)
{
    map_sample_t sample = must_load(
        MAP(4, 4,
            "<group offsetx='8'><objectgroup offsety='8'>"
            "<object x='4' y='4' rotation='90'><polyline points='0,0 16,0 16,16'/></object>"
            "<object><polygon points='0,0 8,0 8,8'/></object></objectgroup></group>"),
        NULL);
    static const tf_point route[] = {{1, 1}, {1, 3}, {-1, 3}};
    const tiled_object_t *line = tiled_object(sample.map, 0);
    assert_int_equal(line->point_count, COUNT_OF(route));
    assert_memory_equal(line->points, route, sizeof route);
    assert_int_equal(tiled_object(sample.map, 1)->point_count, 3);
    sample_free(&sample);
}

TEST(objects_have_a_class_an_id_and_a_place)
{
    map_sample_t sample = must_load(
        MAP(4, 4,
            SHEET("<tile id='1' class='coin'/>") "<group offsetx='8' visible='0'>" OBJECTS(
                "\n<object id='7' type='door' name='a &amp; b'/>"
                "\n<object id='7' class='chest'/>"
                "\n<object gid='2' y='8'/>") "</group>"),
        NULL);
    static const char *const classes[] = {"door", "chest", "coin"};
    assert_int_equal(tiled_object_count(sample.map), 3);
    for (size_t i = 0; i < 3; i++) {
        const tiled_object_t *object = tiled_object(sample.map, i);
        assert_string_equal(object->class_name, classes[i]);
        assert_int_equal(object->id, 7 + i);
        assert_int_equal(object->x, 1);
        assert_false(object->visible);
    }
    assert_string_equal(tiled_object(sample.map, 0)->name, "a & b");
    assert_string_equal(tiled_object(sample.map, 1)->where, "map:3");
    sample_free(&sample);
}

static tf_value properties_of_first(map_sample_t *sample)
{
    tf_value table;
    if (!tiled_properties(sample->map, 0, &table, &sample->problem))
        fail_msg("%s", sample->problem.text);
    return table;
}

static void expect_property(tf_value table, const char *name, tf_value expected)
{
    if (!value_equal(tf_table_get(table, name), expected))
        fail_msg("property \"%s\" is wrong", name);
}

TEST(properties_keep_their_types)
{
    static const char *const texts[] = {
        MAP(2, 2,
            OBJECTS("<object><properties><property name='text'>two\nlines</property>"
                    "<property name='digits' value='12'/>"
                    "<property name='int' type='int' value='-9007199254740993'/>"
                    "<property name='float' type='float' value='2'/>"
                    "<property name='bool' type='bool' value='true'/>"
                    "<property name='link' type='object' value='4'/>"
                    "<property name='file' type='file' value='../gone.ogg'/>"
                    "<property name='stats' type='class'><properties>"
                    "<property name='hp' type='int' value='3'/></properties></property>"
                    "<property name='loot' type='list'><item value='gem'/></property>"
                    "</properties></object>")),
        JSON_MAP("", "{'type': 'objectgroup', 'objects': [{'properties': ["
                     "{'name': 'text', 'type': 'string', 'value': 'two\\nlines'},"
                     "{'name': 'digits', 'value': '12'},"
                     "{'name': 'int', 'type': 'int', 'value': -9007199254740993},"
                     "{'name': 'float', 'type': 'float', 'value': 2},"
                     "{'name': 'bool', 'type': 'bool', 'value': true},"
                     "{'name': 'link', 'type': 'object', 'value': 4},"
                     "{'name': 'file', 'type': 'file', 'value': '../gone.ogg'},"
                     "{'name': 'stats', 'type': 'class', 'value': {'hp': 3}},"
                     "{'name': 'loot', 'type': 'list', 'value': [{'type': 'string', 'value': "
                     "'gem'}]}]}]}"),
        JSON_MAP("", "{'type': 'objectgroup', 'objects': [{'propertytypes': {'float': 'float'},"
                     "'properties': {'text': 'two\\nlines', 'digits': '12', 'float': 2, 'link': 4,"
                     "'int': -9007199254740993, 'bool': true, 'file': '../gone.ogg',"
                     "'stats': {'hp': 3}, 'loot': ['gem']}}]}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        map_sample_t sample = must_load(texts[i], NULL);
        tf_value table = properties_of_first(&sample);
        expect_property(table, "text", tf_string("two\nlines"));
        expect_property(table, "digits", tf_string("12"));
        expect_property(table, "int", tf_integer(-9007199254740993));
        expect_property(table, "float", tf_float(2));
        expect_property(table, "bool", tf_boolean(true));
        expect_property(table, "link", tf_integer(4));
        expect_property(table, "file", tf_string("../gone.ogg"));
        expect_property(tf_table_get(table, "stats"), "hp", tf_integer(3));
        tf_entry first;
        assert_true(tf_table_next(tf_table_get(table, "loot"), &(size_t){0}, &first));
        assert_true(value_equal(first.key, tf_integer(1)));
        assert_true(value_equal(first.value, tf_string("gem")));
        sample_free(&sample);
    }
}

TEST(a_bad_property_matters_only_when_it_is_asked_for)
{
    map_sample_t sample =
        must_load(MAP(2, 2,
                      OBJECTS("<object><properties>\n<property name='hp' type='int' value='many'/>"
                              "</properties></object>")),
                  NULL);
    assert_false(tiled_properties(sample.map, 0, &(tf_value){0}, &sample.problem));
    assert_string_equal(sample.problem.text,
                        "map:2: property \"hp\" is \"many\", which is not an integer");
    sample_free(&sample);
}

TEST(an_object_overrides_its_template_and_that_its_tile)
{
    map_sample_t sample = must_load(
        MAP(4, 4, SHEET("") OBJECTS("<object template='1' y='8'>" PROPERTY("a", "own") "</object>"))
            NEXT_FILE "{'type': 'template', 'tileset': {'firstgid': 5, 'source': '2'}, 'object':"
                      "{'gid': 2147483654, 'name': 'Bob', 'properties': {'a': '', 'b': "
                      "'template'}}}" NEXT_FILE SHEET(
                          "<tile id='1' type='npc'><properties><property name='b' value=''/>"
                          "<property name='c' value='tile'/></properties></tile>"),
        NULL);
    const tiled_object_t *object = tiled_object(sample.map, 0);
    assert_string_equal(object->name, "Bob");
    assert_string_equal(object->class_name, "npc");
    assert_int_equal(object->gid, GID_FLIP_X | 10); // the second tile after the map's own eight
    tf_value table = properties_of_first(&sample);
    expect_property(table, "a", tf_string("own"));
    expect_property(table, "b", tf_string("template"));
    expect_property(table, "c", tf_string("tile"));
    assert_true(tiled_gives_property(sample.map, 0, "b"));
    assert_false(tiled_gives_property(sample.map, 0, "c"));
    sample_free(&sample);
}

TEST(a_template_uses_the_tileset_that_the_map_lists)
{
    map_sample_t sample = must_load(
        MAP(4, 4, "<tileset firstgid='21' source='2'/>" OBJECTS("<object template='1'/>")) NEXT_FILE
        "<template><tileset firstgid='1' source='./2'/><object gid='3'/></template>" NEXT_FILE
            JSON_SHEET,
        NULL);
    assert_int_equal(tiled_object(sample.map, 0)->gid, 23);
    sample_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(files_are_read_as_editors_save_them),
        cmocka_unit_test(xml_and_json_refer_to_each_other),
        cmocka_unit_test(an_infinite_map_is_the_blocks_that_hold_tiles),
        cmocka_unit_test(objects_cover_the_cells_whose_middles_they_hold),
        cmocka_unit_test(an_object_keeps_its_whole_area_outside_the_field),
        cmocka_unit_test(points_are_cells_after_rotation_and_offsets),
        cmocka_unit_test(objects_have_a_class_an_id_and_a_place),
        cmocka_unit_test(properties_keep_their_types),
        cmocka_unit_test(a_bad_property_matters_only_when_it_is_asked_for),
        cmocka_unit_test(an_object_overrides_its_template_and_that_its_tile),
        cmocka_unit_test(a_template_uses_the_tileset_that_the_map_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
