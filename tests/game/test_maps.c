// A map's objects as the world's, and where players start.
#include "model/json/value.h"
#include "tests/game/sample.h"
#include "tests/support/test.h"

// 7 x 3 cells, with a wall down column 1. The objects are on line 2.
#define MAP(objects)                                                                               \
    "<map orientation='orthogonal' width='7' height='3' tilewidth='16' tileheight='16'>"           \
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='2' columns='2'>"     \
    "<image source='tiles.png' width='32' height='16'/><tile id='1'><properties>"                  \
    "<property name='terrain' value='rock'/></properties></tile></tileset>"                        \
    "<layer name='Ground' width='7' height='3'><data encoding='csv'>"                              \
    "1,1,1,1,1,1,1, 1,1,1,1,1,1,1, 1,1,1,1,1,1,1</data></layer>"                                   \
    "<layer name='Walls' width='7' height='3'><data encoding='csv'>"                               \
    "0,2,0,0,0,0,0, 0,2,0,0,0,0,0, 0,2,0,0,0,0,0</data></layer>"                                   \
    "<objectgroup name='Things'>\n" objects "</objectgroup></map>"

#define CHEST(properties)                                                                          \
    MAP("<object id='5' type='chest' x='32' y='16'><properties>" properties                        \
        "</properties></object>")

#define GAME(player)                                                                               \
    "tf.game { player = {" player "}, fields = { town = { map = 'town.tmx' } } }"                  \
    "tf.kind('player', {}) tf.kind('sign', { solid = true, state = { marker = '' } })"             \
    "tf.kind('chest', { state = { gold = 1, weight = 0.5, code = '', open = false, loot = {} } })"

static const layout_t *town(const sample_game_t *sample)
{
    return game_rules(sample->game)->layouts;
}

static void assert_state(const char *map, const char *expected)
{
    sample_game_t sample = sample_need(GAME(""), map);
    assert_int_equal(town(&sample)->placement_count, 1);
    buffer_t text = {0};
    buffer_append_json(&text, value_to_json(town(&sample)->placements[0].state));
    assert_string_equal((const char *)text.items, expected);
    vector_free(&text);
    sample_free(&sample);
}

TEST(a_class_that_names_a_kind_makes_an_object)
{
    sample_game_t sample = sample_need(
        GAME(""), MAP("<object id='1' class='Chest' x='32' y='16' width='32' height='32'/>"
                      "<object id='2' type='tree' x='0' y='0'/>"
                      "<object id='3' type='player' x='0' y='0'/>"));
    assert_int_equal(town(&sample)->placement_count, 1);
    const placement_t *chest = town(&sample)->placements;
    assert_string_equal(game_rules(sample.game)->kinds[chest->kind].name, "chest");
    assert_true(chest->x == 2 && chest->y == 1 && chest->width == 2 && chest->height == 2);
    sample_free(&sample);
}

TEST(properties_take_the_types_of_the_state)
{
    assert_state(CHEST("<property name='Gold' value='12'/>"
                       "<property name='weight' type='int' value='2'/>"
                       "<property name='code' type='int' value='1234'/>"
                       "<property name='open' value='true'/>"
                       "<property name='loot' value='[\"key\", 2]'/>"),
                 "{\"code\": \"1234\", \"gold\": 12, \"loot\": [\"key\", 2], \"open\": true, "
                 "\"weight\": 2.0}");
    assert_state(CHEST("<property name='gold' type='float' value='3'/>"), "{\"gold\": 3}");
}

TEST(text_is_read_as_people_type_it)
{
    assert_state(CHEST("<property name='gold' value=' 007 '/><property name='open' value='True'/>"
                       "<property name='weight' value='.5'/>"),
                 "{\"gold\": 7, \"open\": true, \"weight\": 0.5}");
    assert_state(CHEST("<property name='gold' value=''/><property name='code' value=''/>"),
                 "{\"code\": \"\"}");
}

TEST(a_name_and_a_tile_come_along)
{
    assert_state(MAP("<object id='1' name='Inn' type='sign' gid='2' x='32' y='32'/>"),
                 "{\"marker\": \"Inn\", \"sprite\": \"@2\"}");
}

TEST(a_bad_object_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {CHEST("<property name='glod' value='1'/>"),
         "town.tmx:2: chest 5: property 'glod': unknown state 'glod'; did you mean 'gold'?"},
        {CHEST("<property name='gold' value='many'/>"), "expected an integer, not \"many\""},
        {CHEST("<property name='gold' value='1,5'/>"), "expected an integer, not \"1,5\""},
        {CHEST("<property name='gold' type='float' value='1.5'/>"), "expected an integer, not 1.5"},
        {CHEST("<property name='gold' value='1'/><property name='Gold' value='2'/>"), "twice"},
        {CHEST("<property name='sprite' value='box'/>"), "unknown sprite 'box'"},
        {MAP("<object id='5' type='sign' x='0' y='0' width='32' height='16'/>"), "covers 2 x 1"},
        {MAP("<object id='5' type='chest' x='999' y='0'/>"), "it lies outside the map"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        sample_refused(GAME(""), cases[i][0], cases[i][1]);
}

static void assert_start(const char *script, const char *map, int32_t x, int32_t y)
{
    sample_game_t sample = sample_need(script, map);
    assert_int_equal(game_rules(sample.game)->start.x, x);
    assert_int_equal(game_rules(sample.game)->start.y, y);
    sample_free(&sample);
}

TEST(players_start_where_the_game_or_the_map_says)
{
    const char *marked = MAP("<object id='1' name='gate' x='0' y='32'/>"
                             "<object id='2' name='Player_Start' x='96' y='0'/>");
    assert_start(GAME("at = 'gate'"), marked, 0, 2);
    assert_start(GAME("at = { 3, 2 }"), marked, 3, 2);
    assert_start(GAME("at = { y = 2, x = 3 }"), marked, 3, 2);
    assert_start(GAME(""), marked, 6, 0);
    assert_start(GAME(""), MAP("<object id='1' type='Player' x='80' y='32'/>"), 5, 2);
    assert_start(GAME(""), MAP(""), 4, 1);
    assert_start(GAME(""), MAP("<object id='1' type='wall' x='48' y='0' width='16' height='16'/>"),
                 5, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_that_names_a_kind_makes_an_object),
        cmocka_unit_test(properties_take_the_types_of_the_state),
        cmocka_unit_test(text_is_read_as_people_type_it),
        cmocka_unit_test(a_name_and_a_tile_come_along),
        cmocka_unit_test(a_bad_object_is_named_with_its_line),
        cmocka_unit_test(players_start_where_the_game_or_the_map_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
