// What an object looks like: a frame of a sprite with what it wears, a tile of the map, or a
// coloured shape.
#pragma once

#include "base/map.h"
#include "tickfield-client.h"
#include "ui/screen/field/camera.h"

// A game's sprites by name. A zeroed one is empty.
typedef struct {
    map_t by_name;
    int cell; // the side of a cell that suits them, in pixels, for a field with no map
} sprite_index_t;

// Stands for a sprite's name.
uint64_t sprite_key(const char *name);

void sprite_index_build(sprite_index_t *sprites, const Tf__Game *game);
void sprite_index_free(sprite_index_t *sprites);

// An object, and where it is in this frame.
typedef struct {
    const tf_view_t *view;
    const tf_object_t *object;
    const motion_t *motion;
    const camera_t *camera;
    bool on_map;
    rect_t cell;
    int64_t sprite_age; // since it took its sprite; NEVER if it came into view with it
} pose_t;

// Returns the box that it covers, which is empty for an object that is not to be seen.
rect_t appearance_draw(const sprite_index_t *sprites, canvas_t *canvas, const pose_t *pose);

// Draws a gauge over a box, and returns the box that the two cover.
rect_t appearance_draw_bar(canvas_t *canvas, const Tf__Bar *bar, rect_t cell, rect_t over);

// The sprite of an effect.
typedef struct {
    const char *name;
    heading_t heading;
    int64_t age;
    bool loops; // or else it stops at its last frame
    rgba_t tint;
} effect_look_t;

// How long its frames take.
double appearance_seconds(const sprite_index_t *sprites, const Tf__Game *game,
                          const effect_look_t *look);

// The pose needs no object and no motion.
void appearance_draw_effect(const sprite_index_t *sprites, canvas_t *canvas, const pose_t *pose,
                            const effect_look_t *look);
