#include "tests/ui/fixture.h"

#include <stdio.h>
#include <xxhash.h>

#include "base/net/endpoint.h"
#include "tests/support/scratch.h"

static const char GAME[] =
    "game { title: 'Meadow' tick_rate: 20 view: 16 help: 'Find the coins.'"
    "  kinds { name: 'player' public_names: 'facing' }"
    "  kinds { name: 'coin' color: 0xc01400 shape: DIAMOND }"
    "  kinds { name: 'rug' color: 0x00aa00 shape: SQUARE z: -1 }"
    "  kinds { name: 'bird' color: 0x0000bb shape: TRIANGLE z: 1 }"
    "  layouts { name: 'meadow' width: 64 height: 64 }"
    "  layouts { name: 'scores' }"
    "  layouts { name: 'cave' width: 8 height: 6 }"
    "  actions { name: 'use' key: 'e' } actions { name: 'jump' key: 'space' }"
    "  sprites { name: 'hero' image: " ANY_HASH " width: 16 height: 20 fps: 10"
    "            down: [0, 1] up: [2, 3] left: [4, 5] right: [6, 7] }"
    "  sprites { name: 'flame' image: " ANY_HASH " width: 16 height: 16 fps: 5 frames: [0, 1] }"
    "  sprites { name: 'fitted' image: " ANY_HASH " width: 16 height: 16 cell: 16 } }";

static int measure_text(void *context, font_t font, const char *text, size_t size)
{
    const screen_fixture_t *fixture = context;
    (void)font;
    int letters = 0;
    for (size_t i = 0; i < size; i++)
        letters += (text[i] & 0xc0) != 0x80;
    return (int)(letters * LETTER * (fixture ? fixture->frame.density : 1));
}

static rect_t measure_image(void *context, const uint8_t *hash)
{
    (void)context, (void)hash;
    return (rect_t){.w = IMAGE_SIDE, .h = IMAGE_SIDE};
}

measurer_t fixture_measurer(void)
{
    return (measurer_t){NULL, measure_text, measure_image};
}

static void play(void *context, const char *sound, double volume, double pan)
{
    screen_fixture_t *fixture = context;
    snprintf(fixture->sound, sizeof fixture->sound, "%s %.2f %.2f", sound, volume, pan);
}

int fixture_set_up(void **state)
{
    screen_fixture_t fixture = {.folder = scratch_new(),
                                .hub = tf_hub_new(),
                                .frame = {.width = 1280, .height = 720, .density = 1},
                                .now = 1000 * SECOND};
    *state = memory_copy(&fixture, sizeof fixture);
    return 0;
}

int fixture_tear_down(void **state)
{
    screen_fixture_t *fixture = *state;
    screen_destroy(&fixture->screen);
    tf_hub_destroy(&fixture->hub);
    gateway_close(&fixture->gateway);
    gateway_close(&fixture->admin);
    scratch_remove(&fixture->folder);
    free(fixture);
    return 0;
}

static void turn(screen_fixture_t *fixture)
{
    screen_set_time(fixture->screen, fixture->now);
    tf_hub_poll(fixture->hub, 0);
    gateway_serve(fixture->gateway);
    if (fixture->admin)
        gateway_serve(fixture->admin);
    fixture->canvas = screen_draw(fixture->screen, &fixture->frame);
}

void fixture_settle(screen_fixture_t *fixture)
{
    wait_until(turn(fixture), gateway_is_settled(fixture->gateway) &&
                                  (!fixture->admin || gateway_is_settled(fixture->admin)));
}

void fixture_connect(screen_fixture_t *fixture, viewer_role_t role)
{
    static const uint8_t SECRET[32];
    bool admin = role == AS_AUTHOR || role == AS_REPLAY_VIEWER;
    fixture->gateway = gateway_open(fixture->folder, "netgw-1.sock");
    fixture->admin = admin ? gateway_open(fixture->folder, ENDPOINT_ADMIN) : NULL;
    screen_setup_t setup = {.login = {.address = fixture->folder, .name = "Ada", .secret = SECRET},
                            .admin = admin ? fixture->folder : NULL,
                            .timeline = role == AS_REPLAY_VIEWER,
                            .measurer = {fixture, measure_text, measure_image},
                            .context = fixture,
                            .play = play};
    fixture->screen = screen_new(fixture->hub, &setup);
    fixture->gateway->client = screen_client(fixture->screen);
    if (admin)
        fixture->admin->client = screen_admin_client(fixture->screen);
    wait_until(turn(fixture), fixture->gateway->hellos && (!admin || fixture->admin->hellos));
    if (admin)
        gateway_say(fixture->admin, "welcome { version: 1 }");
}

void fixture_join(screen_fixture_t *fixture, viewer_role_t role)
{
    bool watching = role == AS_SPECTATOR || role == AS_REPLAY_VIEWER;
    fixture_connect(fixture, role);
    fixture_say(fixture,
                "tick: 1 welcome { version: 1 name: 'Ada' spectator: %d } %s"
                "focus { columns: 4 rows: 4 reset { field: 1 player: %d fields { id: 1 }"
                "        fields { id: 8 layout: 1 } fields { id: 9 layout: 2 } } }"
                "objects { id: 2 x: 30 y: 30 name: 'Ada' sprite: 'hero' }",
                watching, GAME, watching ? 0 : 2);
    fixture_pass(fixture, SECOND);
}

void fixture_say(screen_fixture_t *fixture, const char *format, ...)
{
    char *report;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&report, format, arguments) >= 0);
    va_end(arguments);
    gateway_say(fixture->gateway, report);
    free(report);
    fixture_settle(fixture);
}

void fixture_pass(screen_fixture_t *fixture, int64_t time)
{
    fixture->now += time;
    fixture_settle(fixture);
}

void fixture_do(screen_fixture_t *fixture, input_event_t event)
{
    screen_handle(fixture->screen, &event);
    fixture_settle(fixture);
}

static int code_of(const char *key)
{
    return (int)(XXH32(key, strlen(key), 0) >> 1 | 1);
}

void fixture_press(screen_fixture_t *fixture, const char *key)
{
    fixture_do(fixture,
               (input_event_t){EVENT_PRESS, .key = key, .place = key, .code = code_of(key)});
}

void fixture_release(screen_fixture_t *fixture, const char *key)
{
    fixture_do(fixture, (input_event_t){EVENT_RELEASE, .code = code_of(key)});
}

void fixture_tap(screen_fixture_t *fixture, const char *key)
{
    fixture_press(fixture, key);
    fixture_release(fixture, key);
}

void fixture_type(screen_fixture_t *fixture, const char *text)
{
    fixture_do(fixture, (input_event_t){EVENT_TEXT, .text = text});
}

void fixture_click(screen_fixture_t *fixture, rect_t box)
{
    fixture_do(fixture,
               (input_event_t){EVENT_CLICK, .x = box.x + box.w / 2, .y = box.y + box.h / 2});
    fixture_do(fixture,
               (input_event_t){EVENT_UNCLICK, .x = box.x + box.w / 2, .y = box.y + box.h / 2});
}

const draw_command_t *fixture_find(const screen_fixture_t *fixture, const char *part)
{
    vector_each (command, &fixture->canvas->commands)
        if (command->type == DRAW_TEXT && strstr(command->text, part))
            return command;
    return NULL;
}

const draw_command_t *fixture_colored(const screen_fixture_t *fixture, rgba_t color)
{
    vector_each (command, &fixture->canvas->commands)
        if (command->color == color)
            return command;
    fail_msg("nothing has the colour %08x", color);
    return NULL;
}

const draw_command_t *fixture_typed(const screen_fixture_t *fixture, draw_type_t type)
{
    vector_each (command, &fixture->canvas->commands)
        if (command->type == type)
            return command;
    fail_msg("there is no command of type %d", type);
    return NULL;
}
