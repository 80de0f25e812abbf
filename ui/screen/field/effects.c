#include "ui/screen/field/effects.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "schema/limits.h"
#include "ui/limits.h"
#include "ui/screen/draw/paragraph.h"

// How long each part takes, unless the effect says.
#define TEXT_SECONDS 1.1
#define FLASH_SECONDS 0.3
#define SHAKE_SECONDS 0.35
#define CELLS_FLOWN_A_SECOND 12

struct shown_effect {
    int64_t start;
    uint64_t field;
    field_point_t from, to;
    bool flies;
    heading_t heading;
    rgba_t color, flash;
    double shake, seconds;
    int stacked;  // texts that had just begun to rise from the same cell
    bool is_over; // as far as the last frame knew
    char *sprite, *text;
};

static void destroy(shown_effect_t *effect)
{
    free(effect->sprite);
    free(effect->text);
    free(effect);
}

void effects_free(shown_effects_t *effects)
{
    vector_each (effect, effects)
        destroy(*effect);
    vector_free(effects);
}

static void forget_finished(shown_effects_t *effects)
{
    size_t kept = 0;
    vector_each (effect, effects) {
        if ((*effect)->is_over)
            destroy(*effect);
        else
            effects->items[kept++] = *effect;
    }
    effects->count = kept;
}

static field_point_t point_of(int32_t x, int32_t y)
{
    return (field_point_t){between(-LIMIT_FIELD_SIDE, x, 2 * LIMIT_FIELD_SIDE),
                           between(-LIMIT_FIELD_SIDE, y, 2 * LIMIT_FIELD_SIDE)};
}

static heading_t heading_of(Tf__Effect__Facing facing)
{
    return facing == TF__EFFECT__FACING__UP      ? HEADING_UP
           : facing == TF__EFFECT__FACING__LEFT  ? HEADING_LEFT
           : facing == TF__EFFECT__FACING__RIGHT ? HEADING_RIGHT
                                                 : HEADING_DOWN;
}

static int count_fresh_texts(const shown_effects_t *effects, field_point_t cell, int64_t now)
{
    int count = 0;
    vector_each (other, effects)
        count += *(*other)->text && now - (*other)->start < SECOND / 4 &&
                 (*other)->from.x == cell.x && (*other)->from.y == cell.y;
    return count;
}

void effects_add(shown_effects_t *effects, const Tf__Effect *effect, int64_t now)
{
    if (effects->count == LIMIT_SHOWN_EFFECTS) {
        effects->items[0]->is_over = true;
        forget_finished(effects);
    }
    field_point_t from = point_of(effect->x, effect->y);
    shown_effect_t shown = {
        .start = now,
        .field = effect->field,
        .from = from,
        .to = effect->target ? point_of(effect->target->x, effect->target->y) : from,
        .flies = effect->target,
        .heading = heading_of(effect->facing),
        .color = rgba_from_argb(effect->color, COLOR_WHITE),
        .flash = rgba_from_argb(effect->flash, 0),
        .shake = fmin(LIMIT_SHAKE, fmax(0, effect->shake)),
        .seconds = fmin(LIMIT_DISPLAY_SECONDS, fmax(0, effect->seconds)),
        .stacked = count_fresh_texts(effects, from, now),
        .sprite = memory_copy(effect->sprite, strnlen(effect->sprite, LIMIT_TEXT_SIZE)),
        .text = memory_copy(effect->text, strnlen(effect->text, LIMIT_TEXT_SIZE))};
    shown_effect_t *copy = memory_copy(&shown, sizeof shown);
    vector_push(effects, copy);
}

// How far one part of an effect has got, from 0 on. Below 1 it keeps the effect, and frames,
// coming.
static double progress(shown_effect_t *effect, canvas_t *canvas, double usual_seconds)
{
    double age = (double)(canvas->now - effect->start) / SECOND;
    double share = age / (effect->seconds > 0 ? effect->seconds : usual_seconds);
    if (share < 1) {
        effect->is_over = false;
        canvas_wake(canvas, canvas->now);
    }
    return share;
}

// Of several shakes the strongest counts.
void effects_shake(shown_effects_t *effects, canvas_t *canvas, camera_t *camera)
{
    forget_finished(effects);
    double reach = 0, age = 0;
    vector_each (each, effects) {
        shown_effect_t *effect = *each;
        effect->is_over = true;
        double left = effect->shake > 0 ? 1 - progress(effect, canvas, SHAKE_SECONDS) : 0;
        if (effect->shake * left > reach) {
            reach = effect->shake * left;
            age = (double)(canvas->now - effect->start) / SECOND;
        }
    }
    camera->x += (int)lround(reach * camera->cell_width * cos(2 * M_PI * 13 * age));
    camera->y += (int)lround(reach * camera->cell_height * sin(2 * M_PI * 9 * age) / 2);
}

void effects_draw_sprites(const shown_effects_t *effects, const sprite_index_t *sprites,
                          canvas_t *canvas, pose_t pose)
{
    vector_each (each, effects) {
        shown_effect_t *effect = *each;
        if (!*effect->sprite || effect->field != pose.view->place->field)
            continue;
        effect_look_t look = {effect->sprite, effect->heading, canvas->now - effect->start,
                              effect->flies, effect->color};
        double x = effect->to.x - effect->from.x, y = effect->to.y - effect->from.y;
        double share =
            progress(effect, canvas,
                     effect->flies ? fmax(1, hypot(x, y)) / CELLS_FLOWN_A_SECOND
                                   : appearance_seconds(sprites, pose.view->game, &look));
        if (share >= 1)
            continue;
        pose.cell = camera_cell(
            pose.camera, (field_point_t){effect->from.x + x * share, effect->from.y + y * share});
        appearance_draw_effect(sprites, canvas, &pose, &look);
    }
}

// It slows as it rises, and has a dark edge so that it shows on any ground.
static void draw_text(const shown_effect_t *effect, canvas_t *canvas, rect_t cell, double share)
{
    enum { FEW_BYTES = 6 }; // as of damage, which is drawn large if the cells are
    bool is_large =
        strlen(effect->text) <= FEW_BYTES && cell.h >= canvas_line_height(canvas, FONT_TITLE);
    font_t font = is_large ? FONT_TITLE : FONT_BOLD;
    const char *text = paragraph_fit(canvas, font, effect->text, canvas_pixels(canvas, 260));
    int height = canvas_line_height(canvas, font), edge = canvas_pixels(canvas, 1);
    int rise = (int)(most(cell.h, height) * share * (2 - share));
    int x = cell.x + (cell.w - canvas_text_width(canvas, font, text)) / 2;
    int y = cell.y - height / 2 - rise + effect->stacked * height;
    double opacity = fmin(1, 3 * (1 - share));
    for (heading_t side = 0; side < HEADING_NONE; side++)
        canvas_text(canvas, x + heading_x(side) * edge, y + heading_y(side) * edge, font,
                    rgba_fade(COLOR_VOID, opacity), text);
    canvas_text(canvas, x, y, font, rgba_fade(effect->color, opacity), text);
}

// Of several flashes the latest counts, since each covers the whole window.
void effects_draw_texts_and_flashes(const shown_effects_t *effects, canvas_t *canvas,
                                    const camera_t *camera, const tf_view_t *view)
{
    rgba_t flash = 0;
    vector_each (each, effects) {
        shown_effect_t *effect = *each;
        bool has_text = *effect->text && effect->field == view->place->field;
        double share = has_text ? progress(effect, canvas, TEXT_SECONDS) : 1;
        if (share < 1)
            draw_text(effect, canvas, camera_cell(camera, effect->from), share);
        share = effect->flash ? progress(effect, canvas, FLASH_SECONDS) : 1;
        if (share < 1)
            flash = rgba_fade(effect->flash, 1 - share);
    }
    canvas_fill(canvas, canvas_bounds(canvas), 0, flash);
}
