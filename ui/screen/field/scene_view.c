#include "ui/screen/field/scene_view.h"

#include <math.h>

#include "base/clock.h"
#include "schema/limits.h"

#define USUAL_SECONDS 0.6

int64_t scene_view_change_time(const Tf__Scene *next)
{
    double seconds = next->seconds > 0 ? fmin(next->seconds, LIMIT_DISPLAY_SECONDS) : USUAL_SECONDS;
    return (int64_t)(seconds * SECOND);
}

static void begin_change(scene_view_t *scene, const Tf__Scene *next, int64_t now)
{
    scene->returning = !next->camera && (scene->aimed || (scene->returning && now < scene->end));
    scene->aimed = next->camera;
    scene->start = now;
    scene->end = now + scene_view_change_time(next);
    scene->from_middle = scene->middle;
    scene->from_fade = scene->fade;
    // A fade that is lifted keeps its colour as it goes.
    if (next->fade > 0)
        scene->color = rgba_from_argb(next->fade_color, COLOR_BLACK);
}

void scene_view_aim(scene_view_t *scene, camera_t *camera, canvas_t *canvas, const tf_view_t *view)
{
    const Tf__Scene *wanted = view->scene;
    if (scene->field != view->place->field)
        scene->from_middle = scene->middle = camera->middle;
    if (scene->revision != view->revision.scene)
        begin_change(scene, wanted, canvas->now);
    scene->revision = view->revision.scene;
    scene->field = view->place->field;

    bool changing = canvas->now < scene->end;
    double share =
        changing ? (double)(canvas->now - scene->start) / (double)(scene->end - scene->start) : 1;
    double fade = fmin(1, fmax(0, wanted->fade));
    scene->fade = scene->from_fade + (fade - scene->from_fade) * share;
    bool steered = !view->spectator && (scene->aimed || (scene->returning && changing));
    if (steered) {
        field_point_t from = scene->from_middle;
        field_point_t to =
            wanted->camera ? (field_point_t){wanted->camera->x, wanted->camera->y} : camera->middle;
        double eased = share * share * (3 - 2 * share);
        camera->middle =
            (field_point_t){from.x + (to.x - from.x) * eased, from.y + (to.y - from.y) * eased};
        camera_frame(camera, camera->window);
    }
    scene->middle = camera->middle;
    if (changing && (steered || fade != scene->from_fade))
        canvas_wake(canvas, canvas->now);
}

void scene_view_draw_fade(const scene_view_t *scene, canvas_t *canvas)
{
    canvas_fill(canvas, canvas_bounds(canvas), 0, rgba_fade(scene->color, scene->fade));
}
