// The camera and the fade of the player's Scene, which ease from one Scene to the next.
#pragma once

#include "tickfield-client.h"
#include "ui/screen/field/camera.h"

// A zeroed one follows the player, with no fade.
typedef struct {
    uint64_t revision, field; // of the view, as last followed
    int64_t start, end;       // of the change
    bool aimed, returning;    // at a cell; back to the player
    field_point_t from_middle, middle;
    double from_fade, fade;
    rgba_t color;
} scene_view_t;

// How long the change to a Scene takes.
int64_t scene_view_change_time(const Tf__Scene *next);

// Moves a camera that has just been put on the player to where the Scene wants it.
void scene_view_aim(scene_view_t *scene, camera_t *camera, canvas_t *canvas, const tf_view_t *view);

// After scene_view_aim, over the field.
void scene_view_draw_fade(const scene_view_t *scene, canvas_t *canvas);
