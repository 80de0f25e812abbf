#include "ui/screen/screen.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "ui/screen/overlays/hints.h"
#include "ui/screen/overlays/status.h"
#include "ui/screen/panels/layout.h"
#include "ui/screen/screen_parts.h"
#include "ui/screen/widgets/widget.h"

#define BRIEF_LOAD (250 * MILLISECOND) // a load that is over sooner shows no progress bar

enum {
    EARSHOT = 24,     // cells, at which a sound is at its quietest
    TITLE_SIZE = 200, // bytes
};

static void add_own_notice(screen_t *screen, const char *text, rgba_t color, float seconds)
{
    Tf__Notice notice = TF__NOTICE__INIT;
    notice.text = (char *)text;
    notice.color = rgba_to_argb(color);
    notice.seconds = seconds;
    notices_add(&screen->notices, &notice, screen->now);
}

void screen_warn(screen_t *screen, const char *text)
{
    add_own_notice(screen, text, theme_of(screen->view->game).bad, 0);
}

void screen_inform(screen_t *screen, const char *text)
{
    add_own_notice(screen, text, 0, 1);
}

static predicted_player_t predicted(const screen_t *screen, tf_object_t *player)
{
    return (predicted_player_t){screen->client, player, playfield_motion(player),
                                controls_heading(&screen->controls), screen->now};
}

int64_t screen_advance_walk(screen_t *screen)
{
    // Inputs from before a step go out before it is shown, and are not held back after it.
    controls_flush(&screen->controls, screen->client,
                   prediction_is_unsure(&screen->prediction, screen->now));
    tf_object_t *player = prediction_subject(screen->view);
    if (!player)
        return NEVER;
    predicted_player_t subject = predicted(screen, player);
    return prediction_advance(&screen->prediction, &subject);
}

static void take_answer(void *context, uint64_t number, const char *refusal, const char *json)
{
    screen_t *screen = context;
    (void)json;
    if (refusal)
        screen_warn(screen, refusal);
    panels_answered(&screen->panels, number, refusal);
}

static void take_object(void *context, tf_object_t *object, tf_change_t change)
{
    screen_t *screen = context;
    if (change == TF_MOVED && object == prediction_subject(screen->view)) {
        predicted_player_t subject = predicted(screen, object);
        if (prediction_take_move(&screen->prediction, &subject))
            change = TF_CHANGED; // its motion is seen to, but its sprite may be new
    }
    playfield_track(screen->view, object, change, screen->now, admin_client_speed(&screen->admin));
}

// A sound from out of view was meant for this player, and is played in full.
static void hear_sound(screen_t *screen, const char *name, const tf_object_t *source)
{
    field_point_t middle = screen->playfield.camera.middle;
    const tf_object_t *player = tf_view_object(screen->view, screen->view->place->player);
    if (player)
        middle = (field_point_t){player->x, player->y};
    double x = source ? (source->x - middle.x) / EARSHOT : 0;
    double y = source ? (source->y - middle.y) / EARSHOT : 0;
    screen->setup.play(screen->setup.context, name, fmax(0.15, 1 - hypot(x, y)),
                       fmax(-0.7, fmin(0.7, 2 * x)));
}

static void hear_chat(screen_t *screen, const char *speaker, const char *said)
{
    if (!screen->setup.log_chat) {
        chat_hear(&screen->chat, speaker, said, screen->now);
        return;
    }
    char *name = text_clean(speaker, strnlen(speaker, LIMIT_NAME_SIZE), false);
    char *text = text_clean(said, strnlen(said, LIMIT_TEXT_SIZE), true);
    theme_t theme = theme_of(screen->view->game);
    screen->setup.log_chat(name, theme_readable(&theme, rgba_of_name(name)), text);
    free(name);
    free(text);
}

static void take_event(screen_t *screen, const Tf__Event *event)
{
    tf_object_t *source = tf_view_object(screen->view, event->source);
    if (event->what_case == TF__EVENT__WHAT_SOUND)
        hear_sound(screen, event->sound, source);
    if (event->what_case == TF__EVENT__WHAT_EFFECT)
        effects_add(&screen->playfield.effects, event->effect, screen->now);
    if (event->what_case == TF__EVENT__WHAT_NOTICE)
        notices_add(&screen->notices, event->notice, screen->now);
    if (event->what_case != TF__EVENT__WHAT_SAID)
        return;
    if (source)
        playfield_say(source, event->said, screen->now);
    if (!source || *source->name)
        hear_chat(screen, event->speaker, event->said);
}

static void take_report(void *context, const Tf__Report *report)
{
    screen_t *screen = context;
    for (size_t i = 0; i < report->n_events; i++)
        take_event(screen, report->events[i]);
    charts_take(&screen->charts, report);
    panels_update(&screen->panels, screen->view);
    if (panels_are_modal(&screen->panels))
        controls_release_all(&screen->controls);
    if (report->welcome && screen->welcomed)
        controls_renew(&screen->controls);
    screen->welcomed |= report->welcome != NULL;
    screen_advance_walk(screen);
}

static void take_asset(void *context, const uint8_t *hash, const uint8_t *data, size_t size,
                       const char *failure)
{
    const screen_t *screen = context;
    screen->setup.asset(screen->setup.context, hash, data, size, failure);
}

screen_t *screen_new(tf_hub_t *hub, const screen_setup_t *setup)
{
    screen_t *screen = memory_new(1, sizeof *screen);
    screen->setup = *setup;
    screen->setup.login.callbacks = (tf_callbacks_t){.context = screen,
                                                     .answer = take_answer,
                                                     .object = take_object,
                                                     .report = take_report,
                                                     .asset = take_asset};
    screen->client = tf_client_open(hub, &screen->setup.login);
    screen->view = tf_client_view(screen->client);
    screen->canvas.measurer = setup->measurer;
    screen->canvas.in_page = setup->log_chat;
    screen->help = (help_t){.inspector = setup->admin, .timeline = setup->timeline};
    if (setup->admin)
        admin_client_open(&screen->admin, hub, setup->admin);
    return screen;
}

void screen_destroy(screen_t **screen_address)
{
    screen_t *screen = *screen_address;
    if (!screen)
        return;
    tf_client_close(&screen->client);
    admin_client_close(&screen->admin);
    playfield_free(&screen->playfield);
    controls_free(&screen->controls);
    prediction_free(&screen->prediction);
    notices_free(&screen->notices);
    charts_free(&screen->charts);
    chat_free(&screen->chat);
    canvas_free(&screen->canvas);
    free(screen);
    *screen_address = NULL;
}

tf_client_t *screen_client(const screen_t *screen)
{
    return screen->client;
}

tf_client_t *screen_admin_client(const screen_t *screen)
{
    return screen->admin.client;
}

void screen_set_time(screen_t *screen, int64_t now)
{
    screen->now = now;
}

bool screen_is_finished(const screen_t *screen)
{
    return screen->finished;
}

static const char *game_title(const tf_view_t *view)
{
    return view->game && *view->game->title ? view->game->title : "Tickfield";
}

char *screen_title(const screen_t *screen)
{
    const char *name = screen->view->spectator || !screen->view->name ? "" : screen->view->name;
    char *raw = text_format("%.*s - %.*s%s%s", TITLE_SIZE, game_title(screen->view),
                            LIMIT_NAME_SIZE, name, *name ? " - " : "", status_word(screen->client));
    char *title = text_clean(raw, strlen(raw), false);
    free(raw);
    return title;
}

static void draw_click(screen_t *screen)
{
    double left = canvas_fade(&screen->canvas, screen->click_end);
    rect_t cell = camera_cell(&screen->playfield.camera, screen->clicked);
    canvas_fill(&screen->canvas, cell, cell.h / 6, rgba_fade(COLOR_TEXT, 0.35 * left));
}

// What the inspector and the timeline leave of the window.
static rect_t room_of(const screen_t *screen)
{
    const canvas_t *canvas = &screen->canvas;
    int timeline = screen->setup.timeline ? timeline_height(canvas) : 0;
    return (rect_t){.w = canvas->width - inspector_width(&screen->inspector, canvas),
                    .h = most(1, canvas->height - timeline)};
}

static void draw_field(screen_t *screen, const frame_t *frame)
{
    canvas_t *canvas = &screen->canvas;
    const tf_view_t *view = screen->view;
    bool has_cells = view->layout && view->layout->width && view->layout->height;
    bool field_shown = has_cells && !frame->loading;
    if (field_shown != screen->field_shown ||
        (field_shown && view->place->field != screen->playfield.field) || !view->game)
        screen->field_changed_at = screen->now;
    screen->field_shown = field_shown;
    if (has_cells && !field_shown) {
        if (screen->now >= screen->field_changed_at + BRIEF_LOAD)
            status_draw_loading(canvas, game_title(view), frame->progress);
        else
            canvas_wake(canvas, screen->field_changed_at + BRIEF_LOAD);
    }
    if (!field_shown)
        return;
    playfield_frame(&screen->playfield, view, frame->cell, room_of(screen), screen->now);
    scene_view_aim(&screen->scene, &screen->playfield.camera, canvas, view);
    if (view->spectator)
        free_camera_advance(&screen->free_camera, &screen->playfield.camera, canvas,
                            screen->client);
    playfield_draw(&screen->playfield, canvas, view,
                   screen->inspector.open ? screen->admin.selected : 0);
    draw_click(screen);
    scene_view_draw_fade(&screen->scene, canvas);
    double dark = canvas_fade(canvas, screen->field_changed_at + 200 * MILLISECOND);
    canvas_fill(canvas, canvas_bounds(canvas), 0, rgba_fade(COLOR_VOID, dark));
}

static void draw_admin(screen_t *screen, int bottom)
{
    admin_client_t *admin = &screen->admin;
    bool watched = screen->inspector.open || screen->setup.timeline;
    canvas_wake(&screen->canvas, admin_client_poll(admin, screen->now, watched));
    if (*admin->refusal.text)
        screen_warn(screen, admin->refusal.text);
    *admin->refusal.text = 0;
    inspector_draw(&screen->inspector, admin, &screen->canvas, bottom);
}

// In a page the touch controls and the chat log lie over the canvas, so they must give way to what
// is drawn on it.
static void draw_chat_and_controls(screen_t *screen)
{
    canvas_t *canvas = &screen->canvas;
    if (canvas->in_page && screen->help.open)
        return;
    if (canvas->touch && screen->field_shown && !screen->view->spectator && !screen->chat.open &&
        !panels_show_card(&screen->panels))
        hints_list_touch_controls(canvas, screen->view->game);
    chat_draw(&screen->chat, canvas);
}

const canvas_t *screen_draw(screen_t *screen, const frame_t *frame)
{
    canvas_t *canvas = &screen->canvas;
    const tf_view_t *view = screen->view;
    canvas_begin(canvas, frame->width, frame->height, frame->density, screen->now);
    canvas_set_game(canvas, view->game);
    canvas->touch = screen->playfield.camera.touch = frame->touch;
    panels_update(&screen->panels, view);
    canvas_wake(canvas, screen_advance_walk(screen));
    draw_field(screen, frame);

    canvas->room = rect_inset(room_of(screen), widget_margin(canvas));
    int bottom = canvas->room.y + canvas->room.h;
    if (canvas->in_page)
        hints_reserve_page_controls(canvas, view);
    if (screen->setup.timeline)
        timeline_draw(&screen->timeline, &screen->admin, canvas);
    if (view->game)
        hints_draw(canvas, view,
                   (hint_row_t){canvas->room.x + canvas->room.w, bottom,
                                .next_field = free_camera_has_other_fields(view),
                                .tick = !screen->setup.timeline});
    layout_huds(&screen->panels, canvas);
    charts_draw(&screen->charts, canvas, bottom * 2 / 3);
    layout_front(&screen->panels, canvas);
    draw_chat_and_controls(screen);
    if (screen->setup.admin)
        draw_admin(screen, bottom);
    status_draw(canvas, screen->client, screen->setup.login.address, !screen->setup.timeline);
    notices_draw(&screen->notices, canvas);
    if (screen->help.open)
        help_draw(&screen->help, canvas, view);
    return canvas;
}
