// A screen with no display: its gateway is played, its clock is the test's, and each character of
// its text is LETTER points wide. Every call returns once the screen and the gateway have dealt
// with it, and a frame is drawn.
#pragma once

#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/ui/scripted_gateway.h"
#include "ui/screen/screen.h"

enum { LETTER = 8, IMAGE_SIDE = 64, CELL = 48 }; // every image is that size; pixels to a cell

#define ANY_HASH "'0123456789abcdef0123456789abcdef'"

#define FIXTURE_TEST(name) static void name(void **state)
#define FIXTURE ((screen_fixture_t *)*state)
#define fixture_test(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

typedef struct {
    char *folder;
    tf_hub_t *hub;
    scripted_gateway_t *gateway, *admin;
    screen_t *screen;
    frame_t frame;
    int64_t now;
    const canvas_t *canvas;
    char sound[100]; // the last, as "NAME VOLUME PAN"
} screen_fixture_t;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

typedef enum { AS_PLAYER, AS_SPECTATOR, AS_AUTHOR, AS_REPLAY_VIEWER } viewer_role_t;

// Until the gateway has its Hello.
void fixture_connect(screen_fixture_t *fixture, viewer_role_t role);

// The field is 64 x 64 cells. Ada, who is #2, stands at 30, 30. The kinds are 0 player, 1 coin,
// 2 rug (flat) and 3 bird (floating), the sprites "hero", "flame" and "fitted", and the actions
// "use" (E) and "jump" (space).
void fixture_join(screen_fixture_t *fixture, viewer_role_t role);

void fixture_settle(screen_fixture_t *fixture);
__attribute__((format(printf, 2, 3))) void fixture_say(screen_fixture_t *fixture,
                                                       const char *format, ...);
void fixture_pass(screen_fixture_t *fixture, int64_t time);

void fixture_do(screen_fixture_t *fixture, input_event_t event);
void fixture_press(screen_fixture_t *fixture, const char *key);
void fixture_release(screen_fixture_t *fixture, const char *key);
void fixture_tap(screen_fixture_t *fixture, const char *key);
void fixture_type(screen_fixture_t *fixture, const char *text);
void fixture_click(screen_fixture_t *fixture, rect_t box);

// The first line of text that holds `part`, or NULL.
const draw_command_t *fixture_find(const screen_fixture_t *fixture, const char *part);

// The first draw command of that colour, or of that type; it must be there.
const draw_command_t *fixture_colored(const screen_fixture_t *fixture, rgba_t color);
const draw_command_t *fixture_typed(const screen_fixture_t *fixture, draw_type_t type);

#define assert_shows(fixture, part) assert_non_null(fixture_find(fixture, part))
#define assert_hides(fixture, part) assert_null(fixture_find(fixture, part))

// For a canvas that needs no screen.
measurer_t fixture_measurer(void);
