// The functions that the script calls. An instance of the module holds one session, and the script
// drops the whole instance at its end, so nothing here is freed.
#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "ui/limits.h"
#include "ui/presenter/asset.h"
#include "ui/presenter/presenter.h"
#include "ui/screen/input/stick.h"
#include "ui/screen/overlays/status.h"
#include "ui/web/module/hub.h"
#include "ui/web/module/imports.h"
#include "ui/web/module/page_platform.h"

#define LONGEST_WAIT (60 * SECOND) // for a frame; a browser's timers overflow at 25 days

typedef struct {
    tf_hub_t hub;
    page_platform_t platform;
    presenter_t *presenter;
    bool loading; // the art loader has more to do at once
} page_session_t;

EXPORT void *allocate(size_t size)
{
    return memory_resize(NULL, size, 1);
}

EXPORT void release(void *block)
{
    free(block);
}

// The screen, with its clock set for whatever is about to happen.
static screen_t *screen_of(const page_session_t *session)
{
    screen_t *screen = presenter_screen(session->presenter);
    screen_set_time(screen, clock_now());
    return screen;
}

static tf_client_t *client_of(const page_session_t *session)
{
    return screen_client(screen_of(session));
}

// ---- The session

static void log_chat(const char *speaker, rgba_t color, const char *text)
{
    js_chat(speaker, color, text, LIMIT_CHAT_LOG);
}

EXPORT page_session_t *session_open(const char *address, const char *name, const char *password,
                                    const uint8_t secret[SECRET_SIZE], bool spectate)
{
    page_session_t *session = memory_new(1, sizeof *session);
    page_platform_init(&session->platform);
    tf_login_t login = {.address = text_copy(address), // which the screen goes on showing
                        .name = name,
                        .password = password,
                        .secret = spectate ? NULL : secret,
                        .spectate = spectate};
    session->presenter = presenter_new(&session->hub, &session->platform.calls,
                                       (screen_setup_t){.login = login, .log_chat = log_chat});
    return session;
}

// Says goodbye to the server.
EXPORT void session_close(page_session_t *session)
{
    presenter_destroy(&session->presenter);
}

// Tells the script the title, and whether the server has accepted or refused the login.
EXPORT void session_report(const page_session_t *session)
{
    const tf_client_t *client = client_of(session);
    char *title = screen_title(screen_of(session));
    js_title(title);
    free(title);
    if (tf_client_figures(client).welcomes)
        js_welcomed(tf_client_view(client)->spectator);
    if (tf_client_state(client) == TF_REFUSED)
        js_refused(status_refusal(client), tf_client_reason(client), tf_client_cause(client));
}

EXPORT void session_ping(const page_session_t *session)
{
    tf_client_ping(client_of(session));
}

// Lays a frame out, and lists its elements to the script.
EXPORT void session_lay_out(page_session_t *session, int width, int height, double density,
                            bool touch)
{
    screen_set_time(presenter_screen(session->presenter), clock_now());
    session->loading = presenter_advance(session->presenter);
    const canvas_t *canvas = presenter_lay_out(
        session->presenter,
        (frame_t){.width = width, .height = height, .density = density, .touch = touch});
    const theme_t *theme = &canvas->theme;
    js_theme(theme->text, theme->glass, theme->accent, theme->text_scale);
    vector_each (each, &canvas->elements)
        js_element(each->type, each->box.x, each->box.y, each->box.w, each->box.h, each->label,
                   each->value);
}

// After session_lay_out. Returns the milliseconds until the next frame is due.
EXPORT double session_paint(const page_session_t *session, bool repaint)
{
    if (repaint)
        presenter_invalidate(session->presenter);
    presenter_paint(session->presenter);
    double wait = (double)(presenter_due(session->presenter) - clock_now());
    return session->loading ? 0 : fmin(wait, LONGEST_WAIT) / MILLISECOND;
}

// ---- The connection

EXPORT void on_timer(const page_session_t *session)
{
    client_advance(client_of(session), clock_now());
}

EXPORT void on_socket_open(const page_session_t *session)
{
    client_opened(client_of(session));
}

EXPORT void on_socket_message(const page_session_t *session, const uint8_t *frame, size_t size)
{
    client_receive(client_of(session), (bytes_t){frame, size});
}

EXPORT void on_socket_close(const page_session_t *session, const char *reason)
{
    client_closed(client_of(session), reason, false);
}

// ---- Art

// `file` is NULL if the cache does not have it.
EXPORT void on_cached(const page_session_t *session, const uint8_t *hash, const uint8_t *file,
                      size_t size)
{
    bytes_t contents = {file, size};
    art_take_cached(presenter_art(session->presenter), hash,
                    file && asset_matches(hash, contents) ? &contents : NULL);
}

EXPORT void on_image(const page_session_t *session, const uint8_t *hash, uint32_t *rgba, int width,
                     int height)
{
    page_platform_swap_red_and_blue(rgba, rgba, (size_t)width * (size_t)height);
    art_take_image(presenter_art(session->presenter), hash, (pixels_t){rgba, width, height, width});
}

EXPORT void on_image_failure(const page_session_t *session, const uint8_t *hash, const char *cause)
{
    art_give_up(presenter_art(session->presenter), hash, cause);
}

// `failure` is NULL if the font is in use.
EXPORT void on_font(page_session_t *session, const char *failure)
{
    map_clear(&session->platform.text_widths);
    art_take_font(presenter_art(session->presenter), failure);
}

EXPORT void on_sound_failure(const page_session_t *session, const char *cause)
{
    art_note_bad_sound(presenter_art(session->presenter), cause);
}

// ---- Input

// Returns whether the game has a use for the key.
EXPORT bool on_press(const page_session_t *session, const char *key, const char *place, int code,
                     bool repeat)
{
    input_event_t press = {EVENT_PRESS, .key = key, .place = place, .code = code, .repeat = repeat};
    screen_handle(screen_of(session), &press);
    return screen_uses_key(screen_of(session), &press);
}

EXPORT void on_event(const page_session_t *session, input_event_type_t type, int code,
                     const char *text)
{
    screen_handle(screen_of(session), &(input_event_t){type, .code = code, .text = text});
}

EXPORT void on_pointer(const page_session_t *session, input_event_type_t type, int x, int y, int dx,
                       int dy, int notches)
{
    screen_handle(screen_of(session),
                  &(input_event_t){type, .x = x, .y = y, .dx = dx, .dy = dy, .notches = notches});
}

// Returns the heading that the stick now holds.
EXPORT heading_t on_stick(const page_session_t *session, int code, heading_t held, double x,
                          double y)
{
    heading_t heading = stick_heading(held, x, y);
    if (heading != held)
        screen_handle_stick(screen_of(session), code, heading);
    return heading;
}
