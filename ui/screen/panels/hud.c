#include "ui/screen/panels/hud.h"

#include "ui/limits.h"
#include "ui/screen/panels/choices.h"
#include "ui/screen/panels/content.h"
#include "ui/screen/widgets/icon.h"
#include "ui/screen/widgets/widget.h"

enum { HUD_WIDTH = 300, PORTRAIT = 48 }; // points

// Unless they are a grid, a HUD's choices take no answer, and are only more lines.
static const char *text_of(canvas_t *canvas, const Tf__Panel *panel)
{
    const char *text = panel->text;
    for (int i = 0;
         !panel_grid_columns(panel) && i < least(panel_choice_count(panel), LIMIT_HUD_LINES); i++)
        text = canvas_format(canvas, "%.*s%s• %.*s", LIMIT_TEXT_SIZE, text, *text ? "\n" : "",
                             LIMIT_TEXT_SIZE, panel->choices[i]);
    return text;
}

void hud_draw(canvas_t *canvas, const Tf__Panel *panel, int index)
{
    const Tf__PanelDetail *detail = panel_detail(panel);
    int gap = canvas_pixels(canvas, 6), border = icon_frame_width(canvas) * 2 / 3;
    int grid = choices_grid_width(canvas, panel);
    int pad_x = most(grid ? gap : 2 * gap, border), pad_y = most(gap, border);
    int portrait = *detail->portrait ? canvas_pixels(canvas, PORTRAIT) : 0,
        indent = portrait ? portrait + gap : 0;
    int room = canvas->room.w - 2 * pad_x - indent;
    content_limits_t limits = {
        .font = detail->monospace || !canvas->touch ? panel_font(panel) : FONT_SMALL,
        .width = detail->monospace || detail->n_rows
                     ? room
                     : least((int)(HUD_WIDTH * canvas->text_density), canvas->width / 2 - gap),
        .lines = LIMIT_HUD_LINES};
    paragraph_t title = paragraph_wrap(canvas, FONT_BOLD, panel->title, limits.width, 1);
    panel_content_t content = content_measure(canvas, panel, text_of(canvas, panel), limits);
    int width = most(most(title.width, content.width), least(grid, room));
    int above_grid = title.height + content.height;
    above_grid += grid && above_grid ? gap : 0;
    choices_layout_t choices;
    choices.height = 0;
    if (grid)
        choices_measure(&choices, canvas, panel, width);

    rect_t box = placement_take(canvas, panel_alignment(panel, (alignment_t){-1, -1}),
                                indent + width + 2 * pad_x,
                                most(portrait, above_grid + choices.height) + 2 * pad_y);
    if (!icon_draw_frame(canvas, box))
        widget_glass(canvas, box, 1);
    int x = box.x + pad_x + indent, y = box.y + pad_y;
    if (portrait)
        content_draw_portrait(canvas, panel, (rect_t){x - indent, y, portrait, portrait});
    paragraph_draw(canvas, &title, x, y, canvas->theme.accent);
    widget_describe(canvas, ELEMENT_TEXT, panel->title, panel->text);
    content_draw(&content, canvas, (rect_t){x, y + title.height, width, content.height}, box);
    if (!grid)
        return;
    canvas_hit_area(canvas, box, HIT_NOTHING, 0);
    choices_draw(
        &choices, canvas, x, y + above_grid, canvas_bounds(canvas),
        (choices_input_t){.cursor = -1, .hit = HIT_HOTBAR, .first_hit = index * LIMIT_CHOICES});
}
