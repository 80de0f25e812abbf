// What game.lua declares, and each way of getting that wrong.
#include "base/text.h"
#include "tests/game/sample.h"
#include "tests/support/test.h"

#define YARD "fields = { yard = { width = 8, height = 6 } }"

typedef struct {
    const char *text, *message;
} mistake_t;

// Puts each text between `before` and `after`.
static void refuse_each(const char *before, const char *after, const mistake_t *mistakes,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *script = text_format("%s%s%s", before, mistakes[i].text, after);
        sample_refused(script, NULL, mistakes[i].message);
        free(script);
    }
}

TEST(only_fields_are_required)
{
    sample_game_t sample = sample_need("tf.game { " YARD " } tf.kind('rock', {})"
                                       "tf.kind('trap', { sprite = 'none' })"
                                       "tf.kind('ember', { sprite = '#ff8000' })",
                                       NULL);
    const rules_t *rules = game_rules(sample.game);
    assert_int_equal(rules->tick_rate, 20);
    assert_int_equal(rules->contest, CONTEST_DRAW);
    assert_int_equal(rules->player_kind, NO_KIND);
    assert_int_equal(rules->action_count, 5);
    assert_int_equal(rules->layouts[0].height, 6);
    assert_false(rules->kinds[0].solid || rules->kinds[0].senses || rules->kinds[0].every);
    sample_free(&sample);
}

TEST(the_manifest_holds_what_windows_need_and_no_secret)
{
    sample_game_t sample = sample_need(
        "tf.game { title = 'Coins', tick_rate = 60 / 2, actions = { use = 'space' }, " YARD ","
        "  sprites = { a = 'tiles.png',"
        "    b = { image = 'tiles.png', width = 16, cell = 8, frames = { 1, 0 } } },"
        "  sounds = { ding = 'ding.wav' } }"
        "tf.kind('coin', { state = { value = 1, owner = '', code = 7 }, sprite = 'b',"
        "  public = { 'value' }, private = { 'owner' }, color = '#FFd700', shape = 'diamond' })",
        NULL);
    const Tf__Game *manifest = game_manifest(sample.game);
    assert_string_equal(manifest->title, "Coins");
    assert_int_equal(manifest->tick_rate, 30);
    assert_string_equal(manifest->actions[0]->key, "space");
    assert_int_equal(manifest->sprites[0]->width, 32);
    assert_int_equal(manifest->sprites[1]->frames[0], 1);
    assert_int_equal(manifest->sprites[1]->cell, 8);

    const Tf__Kind *coin = manifest->kinds[0];
    assert_int_equal(coin->color, 0xffd700);
    assert_int_equal(coin->shape, TF__KIND__SHAPE__DIAMOND);
    assert_int_equal(coin->n_public_names + coin->n_private_names, 2);
    assert_string_equal(coin->public_names[0], "value");
    assert_string_equal(coin->private_names[0], "owner");

    assert_int_equal(manifest->n_assets, 2);
    assert_memory_equal(game_asset(sample.game, manifest->sounds[0]->file.data).data, "RIFF", 4);
    const file_t *script = files_read(sample.files, NULL, "game.lua", &sample.problem);
    assert_null(game_asset(sample.game, script->hash).data);
    sample_free(&sample);
}

TEST(a_broken_script_is_refused_with_its_line)
{
    static const mistake_t mistakes[] = {
        {"", "tf.game"},
        {"\n\ntf.game {", "game.lua:3:"},
        {"\nerror('no')", "game.lua:2: no"},
        {"\nrequire 'absent'", "game.lua:2:"},
        {"\ntf.game {}", "game.lua:2: tf.game: a game needs fields"},
    };
    refuse_each("", "", mistakes, COUNT_OF(mistakes));
}

TEST(mistakes_in_tf_game)
{
    static const mistake_t mistakes[] = {
        {"titel = 'x'", "game.lua:2: tf.game: unknown key 'titel'; did you mean 'title'?"},
        {"Title = 'x'", "did you mean 'title'?"},
        {"tickRate = 1", "did you mean 'tick_rate'?"},
        {"gravity = 1", "the choices are fields, title,"},
        {"'Coins'", "item 1 has no name"},
        {"title = 1", "title: expected a string, not an integer"},
        {"title = '\xe9'", "title: this is not UTF-8"},
        {"tick_rate = 0", "tick_rate: expected a whole number from 1 to 1000, not 0"},
        {"tick_rate = 2.5", "not 2.5"},
        {"tick_rate = '20'", "tick_rate: expected an integer, not a string"},
        {"contest = 'Bounce'", "did you mean 'bounce'?"},
        {"actions = { up = 'w' }", "action 'up': it is built in"},
        {"actions = { a = 'E', b = 'e' }", "'e' is already the key of 'a'"},
        {"actions = { a = 'spacebar' }", "unknown key 'spacebar'; did you mean 'space'?"},
        {"actions = { a = 'shift' }", "left shift"},
        {"actions = { a = ' ' }", "one character, or a key's name"},
        {"walls = { layers = 'Rocks' }", "walls: layers: expected a list of names"},
        {"sprites = { a = 'absent.png' }", "sprite 'a': absent.png"},
        {"sprites = { a = 'ding.wav' }", "sprite 'a': ding.wav"},
        {"sprites = { none = 'tiles.png' }", "choose another name"},
        {"sprites = { a = {} }", "sprite 'a': it needs an image"},
        {"sprites = { a = { image = 'tiles.png', width = 64 } }", "does not fit in tiles.png"},
        {"sprites = { a = { image = 'tiles.png', width = 16, frames = { 2 } } }", "0 to 1, not 2"},
        {"sprites = { a = { image = 'tiles.png', up = { 0 } } }", "all of down, up, left and"},
        {"sounds = { a = 'tiles.png' }", "tiles.png: not a WAV"},
        {"native = 'kinds.so'", "--allow-native"},
        {"player = { kind = 'hero' }", "player: unknown kind 'hero'"},
        {"player = { field = 'yrad' }", "did you mean 'yard'?"},
        {"player = { at = 'start' }", "at: unknown marker 'start'; there is none"},
        {"player = { at = { 8, 0 } }", "from 0 to 7, not 8"},
        {"player = { at = 3 }", "a cell such as { 3, 4 }"},
    };
    refuse_each("tf.kind('player', {})\ntf.game { " YARD ", ", " }", mistakes, COUNT_OF(mistakes));
}

TEST(mistakes_in_a_field)
{
    static const mistake_t mistakes[] = {
        {"widht = 3", "field 'yard': unknown key 'widht'; did you mean 'width'?"},
        {"width = 3", "give both width and height"},
        {"width = 4097, height = 1", "from 1 to 4096"},
        {"map = 'town.tmx', width = 3", "a map has its own size"},
        {"map = 'town.tmx'", "field 'yard': town.tmx"},
        {"kind = 'keeper'", "unknown kind 'keeper'"},
        {"wrap = 1", "wrap: expected a boolean"},
        {"setup = {}", "setup"},
        {"Setup = function() end", "Setup"},
    };
    refuse_each("tf.game { fields = { yard = { ", " } } }", mistakes, COUNT_OF(mistakes));
}

TEST(mistakes_in_a_kind)
{
    static const mistake_t mistakes[] = {
        {"soild = true", "game.lua:3: kind 'coin': unknown key 'soild'; did you mean 'solid'?"},
        {"udpate = function() end", "udpate"},
        {"every = -1", "every: expected a whole number from 0"},
        {"every = true", "every: expected an integer, not a boolean"},
        {"state = { x = 0 }", "state 'x': every object has that already"},
        {"state = { 'value' }", "state: item 1 has no name"},
        {"state = { f = print }", "function"},
        {"state = { value = 1 }, public = { 'valeu' }", "public: unknown state 'valeu'; did you"},
        {"state = { a = 1 }, public = { 'a' }, private = { 'a' }", "both public and private"},
        {"public = { value = true }", "expected a list of names"},
        {"sprite = 'coin'", "unknown sprite 'coin'"},
        {"color = 'gold'", "#RRGGBB"},
        {"shape = 'star'", "the choices are circle, square, diamond, triangle"},
    };
    refuse_each("tf.game { " YARD " }\n\ntf.kind('coin', { ", " })", mistakes, COUNT_OF(mistakes));
    sample_refused("tf.game { " YARD " } tf.kind('field', {})", NULL, "choose another name");
    sample_refused("tf.game { " YARD " } local state = {}"
                   "for i = 1, 61 do state['s' .. i] = 0 end tf.kind('a', { state = state })",
                   NULL, "at most 60");
}

TEST(players_need_one_field_to_start_in)
{
    static const mistake_t mistakes[] = {
        {"player = {}, fields = { a = {} }", "players need a field with a grid"},
        {"player = { field = 'a' }, fields = { a = {} }", "which has no grid"},
        {"player = {}, fields = { a = grid, b = grid }", "say in which field players start"},
    };
    refuse_each("local grid = { width = 2, height = 2 } tf.kind('player', {}) tf.game { ", " }",
                mistakes, COUNT_OF(mistakes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_fields_are_required),
        cmocka_unit_test(the_manifest_holds_what_windows_need_and_no_secret),
        cmocka_unit_test(a_broken_script_is_refused_with_its_line),
        cmocka_unit_test(mistakes_in_tf_game),
        cmocka_unit_test(mistakes_in_a_field),
        cmocka_unit_test(mistakes_in_a_kind),
        cmocka_unit_test(players_need_one_field_to_start_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
