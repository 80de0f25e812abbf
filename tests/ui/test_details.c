// What a PanelDetail, a Theme, a Notice and a Scene add to the screen, and how it all shares the
// room.
#include "tests/ui/fixture.h"
#include "ui/limits.h"

#define SLOTS "choices: ['Axe', 'Bow', 'Cup', 'Dye', 'Egg']"

static rect_t box_of(const screen_fixture_t *fixture, const char *text)
{
    assert_shows(fixture, text);
    return fixture_find(fixture, text)->box;
}

static rect_t hit_box(const screen_fixture_t *fixture, hit_type_t type, int index)
{
    vector_each (hit, &fixture->canvas->hit_areas)
        if (hit->type == type && hit->index % LIMIT_CHOICES == index)
            return hit->box;
    fail_msg("there is no hit area %d of type %d", index, type);
    return (rect_t){0};
}

static int count_images_in(const screen_fixture_t *fixture, rect_t box)
{
    int count = 0;
    vector_each (command, &fixture->canvas->commands)
        count += command->type == DRAW_IMAGE && rect_contains(box, command->box.x, command->box.y);
    return count;
}

FIXTURE_TEST(choices_have_icons_counts_and_columns_and_may_be_disabled)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE,
                "panels { open { id: 'shop' serial: 1 style: LIST choices: ['Sword', 'Apple']"
                " detail { choices { disabled: true cells: '120 g' }"
                "          choices { icon: 'flame' count: 3 cells: '5 g' } } } }");
    assert_shows(FIXTURE, "Apple × 3");
    rect_t dear = box_of(FIXTURE, "120 g"), cheap = box_of(FIXTURE, "5 g");
    assert_int_equal(dear.x + dear.w, cheap.x + cheap.w);
    assert_int_equal(count_images_in(FIXTURE, hit_box(FIXTURE, HIT_CHOICE, 1)), 1);
    assert_int_equal(fixture_find(FIXTURE, "Apple")->color, COLOR_ACCENT);
    fixture_tap(FIXTURE, "1");
    fixture_click(FIXTURE, box_of(FIXTURE, "Sword"));
    fixture_tap(FIXTURE, "Return");
    assert_heard(FIXTURE->gateway, "");
    fixture_tap(FIXTURE, "2");
    assert_heard(FIXTURE->gateway, "shop/1 choice 2");
}

FIXTURE_TEST(a_grid_is_walked_both_ways_and_one_that_stays_takes_many_answers)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE, "panels { open { id: 'bag' serial: 1 style: LIST " SLOTS
                         " detail { grid: 3 stays: true } } }");
    assert_int_equal(hit_box(FIXTURE, HIT_CHOICE, 3).x, hit_box(FIXTURE, HIT_CHOICE, 0).x);
    const char *keys[] = {"Left", "Right", "Down",  "Down",   "Return",
                          "Up",   "Right", "Right", "Return", "Escape"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        fixture_tap(FIXTURE, keys[i]);
    assert_heard(FIXTURE->gateway, "bag/1 choice 5, bag/1 choice 3, bag/1 dismissed");
}

FIXTURE_TEST(empty_slots_fill_the_last_row_of_a_grid)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE,
                "panels { open { id: 'bag' serial: 1 style: LIST " SLOTS " detail { grid: 4 } } }");
    rect_t first = hit_box(FIXTURE, HIT_CHOICE, 4), corner = hit_box(FIXTURE, HIT_CHOICE, 3);
    int slots = 0, last_x = 0;
    vector_each (command, &FIXTURE->canvas->commands)
        if (command->box.y == first.y && command->box.w == first.w) {
            slots++;
            last_x = most(last_x, command->box.x);
        }
    assert_int_equal(slots, 4);
    assert_int_equal(last_x, corner.x);

    fixture_say(FIXTURE, "panels { open { id: 'bag' serial: 2 style: LIST detail { grid: 4 } } }");
    slots = 0;
    vector_each (command, &FIXTURE->canvas->commands)
        slots += command->box.w == first.w && command->box.h == first.h;
    assert_int_equal(slots, 4);
    fixture_tap(FIXTURE, "Escape");
    assert_heard(FIXTURE->gateway, "bag/2 dismissed");
}

FIXTURE_TEST(a_hotbar_takes_clicks_but_no_keys)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE,
                "panels { open { id: 'a' serial: 1 text: 'Hi' } open { id: 'bar' serial: 2 " SLOTS
                " detail { grid: 5 place: BOTTOM } } }");
    rect_t middle = hit_box(FIXTURE, HIT_HOTBAR, 2);
    assert_true(rect_contains(middle, 640, 680));
    fixture_click(FIXTURE, middle);
    fixture_click(FIXTURE, middle);
    fixture_tap(FIXTURE, "Left");
    assert_heard(FIXTURE->gateway, "bar/2 choice 3, bar/2 choice 3, left down, left up");
}

FIXTURE_TEST(gauges_rows_a_portrait_and_fixed_width_text)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(
        FIXTURE,
        "panels { open { id: 'me' serial: 1 text: '  a   b' detail { monospace: true"
        " portrait: 'hero' place: TOP_RIGHT"
        " gauges { value: 1 max: 4 color: 0xff112233 } gauges { value: 9 max: 4 color: 0xff445566 }"
        " rows { cells: ['Al', 'first'] } rows { cells: ['Bartholomew', 'second'] } } } }");
    assert_int_equal(fixture_find(FIXTURE, "  a   b")->font, FONT_MONO);
    assert_int_equal(fixture_colored(FIXTURE, 0x112233ff)->box.w,
                     fixture_colored(FIXTURE, 0x445566ff)->box.w / 4);
    assert_shows(FIXTURE, "1 / 4");
    assert_int_equal(box_of(FIXTURE, "first").x, box_of(FIXTURE, "second").x);
    assert_int_equal(
        count_images_in(FIXTURE, (rect_t){900, 0, box_of(FIXTURE, "Barth").x - 900, 100}), 1);
}

FIXTURE_TEST(a_panel_that_is_shown_again_keeps_the_typed_text_and_the_cursor)
{
#define AGAIN "panels { open { id: 'q' serial: %d style: DIALOGUE text: '%s' %s } }"
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE, AGAIN, 1, "9 s left", "entry: true");
    fixture_type(FIXTURE, "abc");
    fixture_say(FIXTURE, AGAIN, 1, "8 s left", "entry: true");
    fixture_type(FIXTURE, "def");
    fixture_tap(FIXTURE, "Return");
    fixture_say(FIXTURE, AGAIN, 2, "Pick, 7 s", SLOTS);
    fixture_tap(FIXTURE, "Down");
    fixture_say(FIXTURE, AGAIN, 2, "Pick, 6 s", SLOTS);
    fixture_tap(FIXTURE, "Return");
    fixture_say(FIXTURE, AGAIN, 2, "The next page", SLOTS);
    fixture_tap(FIXTURE, "Return");
    assert_heard(FIXTURE->gateway, "q/1 abcdef, q/2 choice 2, q/2 choice 1");
}

FIXTURE_TEST(the_chat_keeps_clear_of_a_card_and_huds_of_each_other)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE,
                "events { said: 'A line that is long enough to reach the card' speaker: 'Bob' }"
                "panels { open { serial: 1 style: DIALOGUE text: 'Well?' }"
                " open { id: 'a' text: 'Lower' detail { place: BOTTOM_RIGHT } }"
                " open { id: 'b' text: 'Upper' detail { place: BOTTOM_RIGHT } } }");
    rect_t line = box_of(FIXTURE, "A line"), upper = box_of(FIXTURE, "Upper"),
           lower = box_of(FIXTURE, "Lower");
    assert_true(line.y + line.h <= hit_box(FIXTURE, HIT_DISMISS, 0).y);
    assert_true(upper.y + upper.h < lower.y && lower.y + lower.h < box_of(FIXTURE, "F1").y);
}

FIXTURE_TEST(notices_stack_and_fade)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE, "events { notice { text: 'Brief' seconds: 1 color: 0xff00ff00 } }"
                         "events { notice { text: 'Usual' icon: 'flame' } }");
    assert_int_equal(fixture_find(FIXTURE, "Brief")->color, 0x00ff00ff);
    assert_true(box_of(FIXTURE, "Usual").y > box_of(FIXTURE, "Brief").y + 20);
    assert_int_equal(count_images_in(FIXTURE, (rect_t){0, 0, 1280, 150}), 1);
    fixture_pass(FIXTURE, 2 * SECOND);
    assert_hides(FIXTURE, "Brief");
    assert_shows(FIXTURE, "Usual");
    fixture_pass(FIXTURE, 3 * SECOND);
    assert_int_equal(FIXTURE->canvas->wake, NEVER);
}

FIXTURE_TEST(a_theme_sets_colours_a_frame_and_the_size_of_text)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(
        FIXTURE,
        "game { kinds {} layouts { width: 64 height: 64 } sprites { name: 'wood' image: " ANY_HASH
        " }"
        " theme { text: 0xff201000 accent: 0xff800000 frame: 'wood' frame_corner: 8 font_size: 30 "
        "} }"
        "panels { open { serial: 1 style: DIALOGUE title: 'Inn' text: 'Welcome' } }");
    assert_int_equal(fixture_find(FIXTURE, "Welcome")->color, 0x201000ff);
    assert_int_equal(fixture_find(FIXTURE, "Inn")->color, 0x800000ff);
    assert_int_equal(box_of(FIXTURE, "Welcome").h, 42);
    assert_int_equal(count_images_in(FIXTURE, hit_box(FIXTURE, HIT_DISMISS, 0)), 9);
    assert_true(FIXTURE->canvas->theme.light);
}

FIXTURE_TEST(a_scene_moves_the_camera_and_fades_and_both_come_back)
{
    fixture_join(FIXTURE, AS_PLAYER);
    int home = box_of(FIXTURE, "Ada").x;
    fixture_say(FIXTURE,
                "scene { camera { x: 34 y: 30 } fade: 1 fade_color: 0xffabcdef seconds: 2 }");
    fixture_pass(FIXTURE, SECOND);
    assert_int_equal(box_of(FIXTURE, "Ada").x, home - 2 * CELL);
    assert_int_equal(fixture_colored(FIXTURE, 0xabcdef7f)->box.w, 1280);
    fixture_pass(FIXTURE, 2 * SECOND);
    assert_int_equal(box_of(FIXTURE, "Ada").x, home - 4 * CELL);
    assert_int_equal(FIXTURE->canvas->wake, NEVER);
    fixture_say(FIXTURE, "scene { seconds: 2 }");
    fixture_pass(FIXTURE, SECOND);
    assert_in_range(box_of(FIXTURE, "Ada").x, home - 2 * CELL - 1, home - 2 * CELL + 1);
    fixture_pass(FIXTURE, 2 * SECOND);
    assert_int_equal(box_of(FIXTURE, "Ada").x, home);
}

FIXTURE_TEST(text_is_as_small_or_as_large_as_a_theme_may_ask)
{
    fixture_join(FIXTURE, AS_PLAYER);
    const int sizes[] = {6, 64};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fixture_say(FIXTURE, "game { theme { font_size: %d } } panels { open { text: 'Inn' } }",
                    sizes[i]);
        assert_int_equal(box_of(FIXTURE, "Inn").h, sizes[i] * 7 / 5);
        assert_true(hit_box(FIXTURE, HIT_HELP, 0).h >= box_of(FIXTURE, "F1").h);
    }
}

FIXTURE_TEST(notices_that_have_faded_take_no_room)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE, "events { notice { text: 'Lasting' seconds: 600 } }");
    for (int i = 0; i < LIMIT_NOTICES; i++) {
        fixture_say(FIXTURE, "events { notice { text: 'Brief' seconds: 1 } }");
        fixture_pass(FIXTURE, SECOND);
    }
    assert_shows(FIXTURE, "Lasting");
    for (int i = 0; i < LIMIT_NOTICES; i++)
        fixture_say(FIXTURE, "events { notice { text: '<%d>' } }", i);
    assert_hides(FIXTURE, "Lasting");
    assert_shows(FIXTURE, "<0>");
}

FIXTURE_TEST(a_chart_takes_the_themes_colours_like_the_glass_behind_it)
{
    fixture_join(FIXTURE, AS_SPECTATOR);
    fixture_say(FIXTURE, "game { theme { text: 0xff201000 accent: 0xff800000 } }"
                         "measures { name: 'sheep' value: 417 }");
    assert_int_equal(fixture_find(FIXTURE, "417")->color, 0x201000ff);
    assert_int_equal(fixture_find(FIXTURE, "sheep")->color, FIXTURE->canvas->theme.muted);
    assert_int_equal(fixture_colored(FIXTURE, 0x800000ff)->type, DRAW_FILL);
}

FIXTURE_TEST(an_icon_is_flipped_and_tinted_as_its_sprite_says)
{
    fixture_join(FIXTURE, AS_PLAYER);
    fixture_say(FIXTURE,
                "game { sprites { name: 'red' image: " ANY_HASH " flip: true tint: 0x80ff2010 } }"
                "events { notice { text: 'A potion' icon: 'red' } }");
    assert_int_equal(fixture_typed(FIXTURE, DRAW_IMAGE)->color, 0xff201080);
    assert_true(fixture_typed(FIXTURE, DRAW_IMAGE)->flipped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(choices_have_icons_counts_and_columns_and_may_be_disabled),
        fixture_test(a_grid_is_walked_both_ways_and_one_that_stays_takes_many_answers),
        fixture_test(empty_slots_fill_the_last_row_of_a_grid),
        fixture_test(a_hotbar_takes_clicks_but_no_keys),
        fixture_test(gauges_rows_a_portrait_and_fixed_width_text),
        fixture_test(a_panel_that_is_shown_again_keeps_the_typed_text_and_the_cursor),
        fixture_test(the_chat_keeps_clear_of_a_card_and_huds_of_each_other),
        fixture_test(notices_stack_and_fade),
        fixture_test(a_theme_sets_colours_a_frame_and_the_size_of_text),
        fixture_test(a_scene_moves_the_camera_and_fades_and_both_come_back),
        fixture_test(text_is_as_small_or_as_large_as_a_theme_may_ask),
        fixture_test(notices_that_have_faded_take_no_room),
        fixture_test(a_chart_takes_the_themes_colours_like_the_glass_behind_it),
        fixture_test(an_icon_is_flipped_and_tinted_as_its_sprite_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
