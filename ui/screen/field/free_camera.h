// A spectator's free camera: keys, dragging and the next field. It tells the server where it looks.
#pragma once

#include "tickfield-client.h"
#include "ui/screen/field/camera.h"

// The square of cells that the server is asked for.
typedef struct {
    int x, y, radius;
} camera_look_t;

// A zeroed one is not moving.
typedef struct {
    int held[HEADING_NONE]; // the code of the key that pans each way, or 0
    int64_t panned;         // when the keys last moved it
    bool dragging, dragged;
    int x, y;           // where the pointer was
    uint64_t field;     // that it is on
    camera_look_t look; // as last sent
} free_camera_t;

// Returns whether the event ended a click that did not drag.
bool free_camera_handle(free_camera_t *free_camera, camera_t *camera, const input_event_t *event,
                        int64_t now);

bool free_camera_has_other_fields(const tf_view_t *view);
void free_camera_next_field(free_camera_t *free_camera, tf_client_t *client);

// Once a frame, when the camera is set up.
void free_camera_advance(free_camera_t *free_camera, camera_t *camera, canvas_t *canvas,
                         tf_client_t *client);
