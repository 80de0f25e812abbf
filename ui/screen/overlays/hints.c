#include "ui/screen/overlays/hints.h"

#include <inttypes.h>

#include "schema/limits.h"
#include "ui/screen/draw/paragraph.h"
#include "ui/screen/widgets/placement.h"
#include "ui/screen/widgets/widget.h"

// In points, as ui/web/page.css has them.
enum { PAD_SIDE = 144, ACTIONS_WIDTH = 220, TOOLBAR_BUTTON = 34, TOUCH_TOOLBAR_BUTTON = 42 };

// Draws one to the left of those before it.
static void draw_hint(canvas_t *canvas, hint_row_t *row, const char *text, hit_type_t type)
{
    int pad = canvas_pixels(canvas, canvas->touch ? 12 : 8);
    int height = most(3 * pad, canvas_line_height(canvas, FONT_SMALL) + pad);
    text = paragraph_fit(canvas, FONT_SMALL, text, canvas->width / (canvas->touch ? 2 : 3));
    int width = canvas_text_width(canvas, FONT_SMALL, text) + 2 * pad;
    rect_t box = {row->right - width, row->bottom - height, width, height};
    placement_reserve(canvas, box);
    widget_glass(canvas, box, 1);
    canvas_centered(canvas, box, FONT_SMALL, canvas->theme.muted, text);
    if (type == HIT_NOTHING)
        canvas_hit_area(canvas, box, type, 0);
    else
        canvas_button(canvas, box, type, 0, text);
    row->right = box.x - pad / 2;
}

void hints_draw(canvas_t *canvas, const tf_view_t *view, hint_row_t row)
{
    if (!canvas->touch)
        draw_hint(canvas, &row, "F1  Help", HIT_HELP);
    if (!view->spectator)
        return;
    if (row.next_field)
        draw_hint(canvas, &row, canvas->touch ? "Next field" : "Tab  Next field", HIT_NEXT_FIELD);
    if (!view->layout)
        return;
    const char *tick = row.tick ? canvas_format(canvas, ", tick %" PRIu64, view->tick) : "";
    draw_hint(canvas, &row, canvas_format(canvas, "Watching %s%s", view->layout->name, tick),
              HIT_NOTHING);
}

void hints_reserve_page_controls(canvas_t *canvas, const tf_view_t *view)
{
    int button = canvas_pixels(canvas, canvas->touch ? TOUCH_TOOLBAR_BUTTON : TOOLBAR_BUTTON);
    int pad = canvas_pixels(canvas, PAD_SIDE);
    placement_take(canvas, (alignment_t){1, -1}, 3 * button + canvas_pixels(canvas, 12), button);
    if (!canvas->touch || view->spectator)
        return;
    placement_reserve(canvas, placement_align(canvas, (alignment_t){-1, 1}, pad, pad));
    if (view->game && view->game->n_actions)
        placement_reserve(canvas, placement_align(canvas, (alignment_t){1, 1},
                                                  canvas_pixels(canvas, ACTIONS_WIDTH), pad));
}

void hints_list_touch_controls(canvas_t *canvas, const Tf__Game *game)
{
    canvas_element(canvas, ELEMENT_PAD, (rect_t){0}, "", "");
    for (size_t i = 0; i < game->n_actions && i < LIMIT_ACTIONS; i++)
        canvas_element(
            canvas, ELEMENT_ACTION, (rect_t){0},
            paragraph_from_name(canvas, FONT_BODY, game->actions[i]->name, canvas->width),
            game->actions[i]->key);
}
