// How objects look on the field beyond their bare sprite, and effects and darkness.
#include "schema/gid.h"
#include "tests/ui/fixture.h"

#define ADA "objects { id: 2 x: 30 y: 30 "
#define SHEET_AT(fps) "image: " ANY_HASH " width: 16 height: 16 fps: " #fps " "
#define SHEET SHEET_AT(10)

static void join(screen_fixture_t *fixture)
{
    fixture_join(fixture, AS_PLAYER);
    fixture_say(
        fixture,
        "game { tick_rate: 20 view: 16 kinds { name: 'player' public_names: 'facing' }"
        "  kinds { name: 'coin' color: 0xc01400 } kinds { name: 'marker' z: 1 click_through: true }"
        "  layouts { name: 'meadow' width: 64 height: 64 }"
        "  sprites { name: 'hero' " SHEET "down: [0, 1] up: [2, 3] }"
        "  sprites { name: 'hat' " SHEET "tint: 0xff808080 }"
        "  sprites { name: 'swing' " SHEET "once: true down: [4, 5, 6] up: [8, 9] }"
        "  sprites { name: 'hover' " SHEET "loop: true down: [1, 2] }"
        "  sprites { name: 'blink' " SHEET_AT(
            200) "once: true frames: [0, 1, 2, 3] }"
                 "  sprites { name: 'spaced' " SHEET
                 "margin: 2 spacing: 4 frames: 4 anchor { x: 4 y: 12 } } }"
                 "focus { columns: 4 rows: 4 reset { field: 1 player: 2 } }" ADA
                 "sprite: 'hero' }");
    fixture_pass(fixture, SECOND);
}

// The nth image of the frame, or NULL.
static const draw_command_t *image(const screen_fixture_t *fixture, int n)
{
    vector_each (command, &fixture->canvas->commands)
        if (command->type == DRAW_IMAGE && n-- == 0)
            return command;
    return NULL;
}

static int frame_shown(const screen_fixture_t *fixture, int n)
{
    rect_t part = image(fixture, n)->part;
    return part.y / 16 * (IMAGE_SIDE / 16) + part.x / 16;
}

FIXTURE_TEST(a_sprite_that_plays_once_starts_when_it_is_set)
{
    join(FIXTURE);
    for (int swing = 0; swing < 3; swing++) {
        fixture_say(FIXTURE, ADA "sprite: 'hero' }");
        fixture_pass(FIXTURE, 130 * MILLISECOND);
        fixture_say(FIXTURE, ADA "sprite: 'swing' }");
        assert_int_equal(frame_shown(FIXTURE, 0), 4);
        fixture_pass(FIXTURE, 110 * MILLISECOND);
        fixture_say(FIXTURE, ADA "sprite: 'swing' label: 'Ha' }");
        assert_int_equal(frame_shown(FIXTURE, 0), 5);
        fixture_pass(FIXTURE, SECOND);
        assert_int_equal(frame_shown(FIXTURE, 0), 6);
        assert_int_equal(FIXTURE->canvas->wake, NEVER);
    }
    fixture_say(FIXTURE, "objects { id: 3 x: 32 y: 32 sprite: 'swing' values { text: 'up' } }");
    assert_int_equal(frame_shown(FIXTURE, 1), 9);
}

FIXTURE_TEST(a_looping_sprite_plays_while_it_stands)
{
    join(FIXTURE);
    fixture_say(FIXTURE, ADA "sprite: 'hover' }");
    int first = frame_shown(FIXTURE, 0);
    fixture_pass(FIXTURE, 100 * MILLISECOND);
    assert_int_equal(first + frame_shown(FIXTURE, 0), 1 + 2);
}

FIXTURE_TEST(a_frame_is_cut_by_margin_and_spacing_and_stands_on_its_anchor)
{
    join(FIXTURE);
    rect_t cell = image(FIXTURE, 0)->box;
    int zoom = cell.w / 16;
    fixture_say(FIXTURE, ADA "sprite: 'spaced' }");
    assert_memory_equal(&image(FIXTURE, 0)->part, (&(rect_t){22, 22, 16, 16}), sizeof(rect_t));
    assert_int_equal(image(FIXTURE, 0)->box.x + 4 * zoom, cell.x + cell.w / 2);
    assert_int_equal(image(FIXTURE, 0)->box.y + 12 * zoom, cell.y + cell.h);
    fixture_say(FIXTURE, ADA "sprite: 'spaced' appearance { flip: true } }");
    assert_int_equal(image(FIXTURE, 0)->box.x + 12 * zoom, cell.x + cell.w / 2);
}

FIXTURE_TEST(what_is_worn_follows_the_frame_the_flip_and_the_tint)
{
    join(FIXTURE);
    fixture_say(FIXTURE,
                ADA "sprite: 'hero' values { text: 'up' } appearance { wears: ['hat', 'unknown']"
                    " flip: true tint: 0xffff8000 transparency: 0.5 } }");
    assert_null(image(FIXTURE, 2));
    assert_int_equal(frame_shown(FIXTURE, 1), 2);
    assert_true(image(FIXTURE, 0)->flipped && image(FIXTURE, 1)->flipped);
    assert_int_equal(image(FIXTURE, 0)->color, 0xff80007f);
    assert_int_equal(image(FIXTURE, 1)->color, 0x8040007f);
}

FIXTURE_TEST(a_tile_is_flipped_and_tinted_like_a_sprite)
{
    FIXTURE->frame.cell = (rect_t){.w = 16, .h = 16};
    join(FIXTURE);
    fixture_say(FIXTURE, ADA "sprite: '@7' appearance { flip: true tint: 0x80ff8000 } }");
    assert_int_equal(fixture_typed(FIXTURE, DRAW_TILE)->gid, 7 | GID_FLIP_X);
    assert_int_equal(fixture_typed(FIXTURE, DRAW_TILE)->tile_tint, 0xff800080);
}

FIXTURE_TEST(a_bar_lies_between_the_head_and_the_name)
{
    join(FIXTURE);
    fixture_say(FIXTURE, ADA
                "name: 'Ada' sprite: 'hero' appearance { bar { fill: 1 color: 0xff123456 } } }");
    rect_t full = fixture_colored(FIXTURE, 0x123456ff)->box,
           tag = fixture_find(FIXTURE, "Ada")->box;
    assert_true(tag.y + tag.h <= full.y && full.y + full.h <= image(FIXTURE, 0)->box.y);
    fixture_say(FIXTURE,
                ADA "sprite: 'hero' appearance { bar { fill: 0.25 color: 0xff123456 } } }");
    assert_in_range(fixture_colored(FIXTURE, 0x123456ff)->box.w, full.w / 4, full.w / 4 + 1);
}

FIXTURE_TEST(a_click_goes_through_a_decoration)
{
    join(FIXTURE);
    fixture_say(FIXTURE,
                "objects { id: 3 kind: 1 x: 33 y: 30 } objects { id: 4 kind: 2 x: 33 y: 30 }");
    fixture_click(FIXTURE, fixture_colored(FIXTURE, 0xc01400ff)->box);
    assert_heard(FIXTURE->gateway, "click 33 30 #3");
}

FIXTURE_TEST(an_effect_plays_flies_rises_and_ends)
{
    join(FIXTURE);
    uint64_t calm = canvas_fingerprint(FIXTURE->canvas);
    rect_t ada = image(FIXTURE, 0)->box;
    fixture_say(FIXTURE,
                "events { effect { field: 1 x: 31 y: 30 sprite: 'swing' facing: UP text: '-7' } }"
                "events { effect { field: 1 x: 30 y: 30 sprite: 'hover' target { x: 34 y: 30 } "
                "seconds: 0.6 } }"
                "events { effect { field: 8 x: 30 y: 30 sprite: 'hero' text: 'elsewhere' } }");
    assert_int_equal(frame_shown(FIXTURE, 1), 8);
    assert_null(image(FIXTURE, 3));
    assert_hides(FIXTURE, "elsewhere");
    int low = fixture_find(FIXTURE, "-7")->box.y;
    fixture_pass(FIXTURE, 150 * MILLISECOND);
    assert_int_equal(frame_shown(FIXTURE, 1), 9);
    assert_int_equal(image(FIXTURE, 2)->box.x, ada.x + ada.w);
    assert_true(fixture_find(FIXTURE, "-7")->box.y < low);
    fixture_pass(FIXTURE, SECOND);
    assert_int_equal(canvas_fingerprint(FIXTURE->canvas), calm);
    assert_int_equal(FIXTURE->canvas->wake, NEVER);
}

FIXTURE_TEST(a_flash_fades_and_a_shake_dies_down)
{
    join(FIXTURE);
    rect_t ada = image(FIXTURE, 0)->box;
    fixture_say(FIXTURE, "events { effect { field: 8 flash: 0x80ff0000 shake: 0.5 seconds: 1 } }");
    assert_int_equal(fixture_colored(FIXTURE, 0xff000080)->box.w, FIXTURE->canvas->width);
    assert_int_equal(image(FIXTURE, 0)->box.x - ada.x, ada.w / 2);
    fixture_pass(FIXTURE, SECOND / 2);
    fixture_colored(FIXTURE, 0xff000040);
    fixture_pass(FIXTURE, SECOND / 2);
    assert_int_equal(image(FIXTURE, 0)->box.x, ada.x);
}

FIXTURE_TEST(a_move_that_gives_its_ticks_takes_that_long)
{
    join(FIXTURE);
    fixture_say(FIXTURE, "objects { id: 9 kind: 1 x: 32 y: 30 sprite: '#123456' }");
    fixture_pass(FIXTURE, SECOND);
    int start = fixture_colored(FIXTURE, 0x123456ff)->box.x;
    fixture_say(FIXTURE,
                "tick: 50 objects { id: 9 kind: 1 x: 33 y: 30 sprite: '#123456' step_ticks: 40 }");
    for (int quarter = 1; quarter <= 4; quarter++) {
        fixture_pass(FIXTURE, SECOND / 2);
        int gone = fixture_colored(FIXTURE, 0x123456ff)->box.x - start;
        assert_in_range(gone, quarter * CELL / 4 - 2, quarter * CELL / 4);
    }
    fixture_say(FIXTURE, "tick: 90 steps: 36"); // the next is an ordinary one
    fixture_pass(FIXTURE, SECOND / 4);
    assert_int_equal(fixture_colored(FIXTURE, 0x123456ff)->box.x - start, 2 * CELL);
}

// The fill that lies over the field at the middle of a cell, so many to the right of Ada.
static rgba_t shade_at(const screen_fixture_t *fixture, int cells)
{
    const draw_command_t *ada = image(fixture, 0);
    int x = ada->box.x + ada->box.w * cells + ada->box.w / 2, y = ada->box.y + ada->box.h / 2;
    rgba_t shade = 0;
    for (const draw_command_t *command = ada;
         command < fixture->canvas->commands.items + fixture->canvas->commands.count; command++) {
        if (command->type == DRAW_FILL && rect_contains(command->box, x, y)) {
            assert_int_equal(shade, 0);
            shade = command->color;
        }
    }
    return shade;
}

FIXTURE_TEST(darkness_falls_gradually_and_lights_add_up_in_it)
{
    join(FIXTURE);
    fixture_say(FIXTURE, "scene { darkness: 0.8 darkness_color: 0xff000020 seconds: 2 }");
    fixture_pass(FIXTURE, SECOND);
    assert_in_range(shade_at(FIXTURE, 0), 0x00002065, 0x00002066);
    fixture_pass(FIXTURE, SECOND);
    assert_int_equal(shade_at(FIXTURE, 0), 0x000020cc);
    assert_int_equal(FIXTURE->canvas->wake, NEVER);

    fixture_say(FIXTURE, ADA "sprite: 'hero' appearance { light: 4 } }");
    rgba_t edge = shade_at(FIXTURE, 3);
    assert_int_equal(shade_at(FIXTURE, 1), 0);
    assert_in_range(edge, 0x00002020, 0x000020b0);
    assert_int_equal(shade_at(FIXTURE, 5), 0x000020cc);
    fixture_say(FIXTURE, "objects { id: 3 x: 36 y: 30 sprite: 'none' appearance { light: 4 } }");
    assert_true(shade_at(FIXTURE, 3) < edge);

    // A lamp outside the window shines into it, in its colour.
    fixture_say(FIXTURE,
                "objects { id: 4 x: 10 y: 30 appearance { light: 30 light_color: 0xffff0000 } }");
    assert_int_equal(shade_at(FIXTURE, -10) >> 8, 0xff0000);
}

FIXTURE_TEST(an_effect_is_as_long_and_as_strong_as_a_game_may_ask)
{
    join(FIXTURE);
    rect_t ada = image(FIXTURE, 0)->box;
    fixture_say(FIXTURE, "events { effect { flash: 0x80ff0000 shake: %d seconds: %d } }",
                LIMIT_SHAKE, LIMIT_DISPLAY_SECONDS);
    assert_int_equal(image(FIXTURE, 0)->box.x - ada.x, LIMIT_SHAKE * ada.w);
    fixture_pass(FIXTURE, LIMIT_DISPLAY_SECONDS * SECOND / 2);
    fixture_colored(FIXTURE, 0xff000040);
}

FIXTURE_TEST(a_sprite_that_is_faster_than_the_display_keeps_its_speed)
{
    join(FIXTURE);
    fixture_say(FIXTURE, ADA "sprite: 'blink' }");
    fixture_pass(FIXTURE, 10 * MILLISECOND);
    assert_int_equal(frame_shown(FIXTURE, 0), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_sprite_that_plays_once_starts_when_it_is_set),
        fixture_test(a_looping_sprite_plays_while_it_stands),
        fixture_test(a_frame_is_cut_by_margin_and_spacing_and_stands_on_its_anchor),
        fixture_test(what_is_worn_follows_the_frame_the_flip_and_the_tint),
        fixture_test(a_tile_is_flipped_and_tinted_like_a_sprite),
        fixture_test(a_bar_lies_between_the_head_and_the_name),
        fixture_test(a_click_goes_through_a_decoration),
        fixture_test(an_effect_plays_flies_rises_and_ends),
        fixture_test(a_flash_fades_and_a_shake_dies_down),
        fixture_test(a_move_that_gives_its_ticks_takes_that_long),
        fixture_test(darkness_falls_gradually_and_lights_add_up_in_it),
        fixture_test(an_effect_is_as_long_and_as_strong_as_a_game_may_ask),
        fixture_test(a_sprite_that_is_faster_than_the_display_keeps_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
