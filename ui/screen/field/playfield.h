// The field and its objects: where each one is on its way, in what order they are drawn, and what
// is written over their heads.
#pragma once

#include "ui/screen/field/appearance.h"
#include "ui/screen/field/darkness.h"
#include "ui/screen/field/effects.h"

// An object as it was last drawn.
typedef struct {
    uint64_t order, id;
    const tf_object_t *object; // good only while drawing
    rect_t cell, box;
    rect_t with_bar; // the box, or for an invisible object the cell, and any gauge over it
    bool click_through;
} drawn_object_t;

// A zeroed one is empty.
typedef struct {
    camera_t camera;
    sprite_index_t sprites;
    uint64_t game;  // the revision that `sprites` is of
    uint64_t field; // that the camera is on
    bool on_map;
    darkness_t darkness;
    shown_effects_t effects;
    VECTOR(drawn_object_t) drawn_objects;
} playfield_t;

void playfield_free(playfield_t *playfield);

// Pass on every call of tf_callbacks_t.object: the playfield owns tf_object_t.user. `speed` is that
// of a replay, and otherwise 1.
void playfield_track(const tf_view_t *view, tf_object_t *object, tf_change_t change, int64_t now,
                     double speed);

// The object's motion, for prediction.h.
motion_t *playfield_motion(const tf_object_t *object);

// Puts a speech bubble over the object.
void playfield_say(tf_object_t *object, const char *text, int64_t now);

// Sets up the camera, for a view that has a layout with cells. `cell` is the size of the map's
// cells, or empty if there is no map; `room` is the part of the window to aim for.
void playfield_frame(playfield_t *playfield, const tf_view_t *view, rect_t cell, rect_t room,
                     int64_t now);

// After playfield_frame. `selected` is an object to outline, or 0.
void playfield_draw(playfield_t *playfield, canvas_t *canvas, const tf_view_t *view,
                    uint64_t selected);

// The topmost object at a point of the last frame, or 0. An invisible one counts last. If a
// `player` clicks, neither that player nor a click-through kind counts.
uint64_t playfield_pick(const playfield_t *playfield, int x, int y, uint64_t player);
