#include "ui/screen/field/free_camera.h"

#include <math.h>

#include "base/clock.h"
#include "schema/limits.h"

enum {
    PAN_SPEED = 800, // points a second
    WOBBLE = 4,      // pixels by which a click may move and be no drag
    LOOK_AHEAD = 8,  // cells beyond the window, so that they have come before they are in sight
};

static void drag(free_camera_t *free_camera, camera_t *camera, const input_event_t *event)
{
    int x = free_camera->x - event->x, y = free_camera->y - event->y;
    if (!free_camera->dragged && abs(x) + abs(y) <= WOBBLE)
        return;
    camera_pan(camera, x, y);
    free_camera->dragged = true;
    free_camera->x = event->x;
    free_camera->y = event->y;
}

bool free_camera_handle(free_camera_t *free_camera, camera_t *camera, const input_event_t *event,
                        int64_t now)
{
    heading_t pressed = event_heading(event, true);
    if (pressed != HEADING_NONE && !event->repeat) {
        free_camera->held[pressed] = event->code;
        free_camera->panned = now;
    }
    for (heading_t heading = 0; heading < HEADING_NONE; heading++)
        if (event->type == EVENT_BLUR ||
            (event->type == EVENT_RELEASE && event->code == free_camera->held[heading]))
            free_camera->held[heading] = 0;

    if (event->type == EVENT_SWIPE)
        camera_pan(camera, -event->dx, -event->dy);

    bool clicked = event->type == EVENT_UNCLICK && free_camera->dragging && !free_camera->dragged;
    if (event->type == EVENT_CLICK) {
        free_camera->dragging = true;
        free_camera->dragged = false;
        free_camera->x = event->x;
        free_camera->y = event->y;
    } else if (event->type == EVENT_POINT && free_camera->dragging) {
        drag(free_camera, camera, event);
    } else if (event->type == EVENT_UNCLICK || event->type == EVENT_BLUR) {
        free_camera->dragging = false;
    }
    return clicked;
}

// The one after the present field that has cells, or NULL.
static const Tf__FieldName *field_after(const tf_view_t *view)
{
    const Tf__Reset *place = view->place;
    size_t present = 0;
    while (present < place->n_fields && place->fields[present]->id != place->field)
        present++;
    for (size_t i = 1; i <= place->n_fields; i++) {
        const Tf__FieldName *field = place->fields[(present + i) % place->n_fields];
        if (field->id != place->field && field->layout < view->game->n_layouts &&
            view->game->layouts[field->layout]->width)
            return field;
    }
    return NULL;
}

bool free_camera_has_other_fields(const tf_view_t *view)
{
    return view->game && field_after(view);
}

void free_camera_next_field(free_camera_t *free_camera, tf_client_t *client)
{
    const tf_view_t *view = tf_client_view(client);
    if (!free_camera_has_other_fields(view))
        return;
    const Tf__FieldName *field = field_after(view);
    const Tf__Layout *layout = view->game->layouts[field->layout];
    tf_client_look(client, field->id, (int32_t)(layout->width / 2), (int32_t)(layout->height / 2),
                   (uint32_t)free_camera->look.radius);
}

static void pan(free_camera_t *free_camera, camera_t *camera, canvas_t *canvas)
{
    double seconds = fmin(0.1, (double)(canvas->now - free_camera->panned) / SECOND);
    double distance = seconds * canvas_pixels(canvas, PAN_SPEED);
    free_camera->panned = canvas->now;
    for (heading_t heading = 0; heading < HEADING_NONE; heading++)
        if (free_camera->held[heading]) {
            camera_pan(camera, heading_x(heading) * distance, heading_y(heading) * distance);
            canvas_wake(canvas, canvas->now);
        }
}

void free_camera_advance(free_camera_t *free_camera, camera_t *camera, canvas_t *canvas,
                         tf_client_t *client)
{
    pan(free_camera, camera, canvas);
    uint64_t field = tf_client_view(client)->place->field;
    rect_t cells = camera_visible(camera);
    camera_look_t look = {cells.x + cells.w / 2, cells.y + cells.h / 2,
                          least(most(cells.w, cells.h) / 2 + LOOK_AHEAD, LIMIT_VIEW_RADIUS)};
    int drift = abs(look.x - free_camera->look.x) + abs(look.y - free_camera->look.y) +
                abs(look.radius - free_camera->look.radius);
    if (field == free_camera->field && drift < LOOK_AHEAD / 2)
        return;
    free_camera->field = field;
    free_camera->look = look;
    tf_client_look(client, field, look.x, look.y, (uint32_t)look.radius);
}
