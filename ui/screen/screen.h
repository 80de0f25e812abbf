// All that a player sees and does, for the window and the page alike: Reports, input events and the
// time go in; Commands and a canvas of draw commands come out. It runs on the hub's thread.
//
// Each folder here uses only those before it: draw, input, widgets, and then field, panels,
// overlays and admin, which do not use each other.
#pragma once

#include "tickfield-client.h"
#include "ui/screen/draw/canvas.h"
#include "ui/screen/input/event.h"

typedef struct screen screen_t;

// Everything that it points to must outlive the screen.
typedef struct {
    tf_login_t login;  // without callbacks
    const char *admin; // a data folder, for the inspector; or NULL
    bool timeline;     // needs `admin`
    measurer_t measurer;

    void *context;
    void (*play)(void *context, const char *sound, double volume, double pan); // pan: -1 is left
    void (*asset)(void *context, const uint8_t *hash, const uint8_t *data, size_t size,
                  const char *failure); // as in tf_callbacks_t
    // Set by a page, which shows the chat log and takes typed text with elements of its own: see
    // draw/element.h. The texts are clean, and `speaker` may be empty.
    void (*log_chat)(const char *speaker, rgba_t color, const char *text);
} screen_setup_t;

// What a frame is drawn for: the display, and the art of the field that the client is on.
typedef struct {
    int width, height;
    double density;  // pixels to a point
    bool touch;      // the user has fingers and no keys
    rect_t cell;     // the size of the map's cells; empty with no map
    bool loading;    // the field cannot be drawn yet
    double progress; // of that, from 0 to 1
} frame_t;

screen_t *screen_new(tf_hub_t *hub, const screen_setup_t *setup);
void screen_destroy(screen_t **screen);

// Borrowed. The second is NULL without `admin`.
tf_client_t *screen_client(const screen_t *screen);
tf_client_t *screen_admin_client(const screen_t *screen);

// Sets the time for the calls that follow, and for the callbacks that tf_hub_poll makes.
void screen_set_time(screen_t *screen, int64_t now);

void screen_handle(screen_t *screen, const input_event_t *event);

// Releases the direction that a stick held, and presses the new one, if any. `code` is the stick's.
void screen_handle_stick(screen_t *screen, int code, heading_t heading);

// Whether a line is being typed, so that an input method should be on.
bool screen_takes_text(const screen_t *screen);

// Whether the game or a spectator uses a key, so that a browser should not.
bool screen_uses_key(const screen_t *screen, const input_event_t *press);

// Tell the user briefly: of something that failed, or of anything else.
void screen_warn(screen_t *screen, const char *text);
void screen_inform(screen_t *screen, const char *text);

// Borrowed until the next call of any function here, or of tf_hub_poll.
const canvas_t *screen_draw(screen_t *screen, const frame_t *frame);

// "GAME - NAME - STATE", the caller's to free.
char *screen_title(const screen_t *screen);

// Whether the client was refused, and the user has pressed Esc to leave.
bool screen_is_finished(const screen_t *screen);
