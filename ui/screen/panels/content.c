#include "ui/screen/panels/content.h"

#include <math.h>

#include "ui/limits.h"
#include "ui/screen/widgets/icon.h"
#include "ui/screen/widgets/widget.h"

enum { SHORTEST_GAUGE = 130, LABEL_GAP = 8 }; // points

static int gauge_step(const canvas_t *canvas)
{
    return canvas_line_height(canvas, FONT_SMALL) + canvas_pixels(canvas, 5);
}

static void measure_gauges(panel_content_t *content, canvas_t *canvas, int limit)
{
    content->gauge_count = (int)fmin(LIMIT_SHOWN_GAUGES, (double)content->detail->n_gauges);
    for (int i = 0; i < content->gauge_count; i++) {
        int width =
            paragraph_wrap(canvas, FONT_SMALL, content->detail->gauges[i]->label, limit / 3, 1)
                .width;
        content->label_width =
            most(content->label_width, width ? width + canvas_pixels(canvas, LABEL_GAP) : 0);
    }
    if (content->gauge_count)
        content->width =
            most(content->width,
                 least(limit, content->label_width + canvas_pixels(canvas, SHORTEST_GAUGE)));
    content->height += content->gauge_count * gauge_step(canvas);
}

panel_content_t content_measure(canvas_t *canvas, const Tf__Panel *panel, const char *text,
                                content_limits_t limits)
{
    panel_content_t content = {.detail = panel_detail(panel), .table.font = limits.font};
    content.text = content.detail->monospace
                       ? paragraph_verbatim(canvas, limits.font, text, limits.width, limits.lines)
                       : paragraph_wrap(canvas, limits.font, text, limits.width, limits.lines);
    content.width = content.text.width;
    content.height = content.text.height;
    measure_gauges(&content, canvas, limits.width);

    content.row_count =
        (int)fmin(least(LIMIT_SHOWN_ROWS, limits.lines), (double)content.detail->n_rows);
    for (int i = 0; i < content.row_count; i++)
        table_measure(&content.table, canvas, content.detail->rows[i]->cells,
                      content.detail->rows[i]->n_cells);
    content.width = most(content.width, table_fit(&content.table, canvas, limits.width));
    content.height += content.row_count * canvas_line_height(canvas, limits.font);
    return content;
}

static void draw_gauge(const panel_content_t *content, canvas_t *canvas,
                       const Tf__PanelDetail__Gauge *gauge, rect_t row)
{
    int thin = canvas_pixels(canvas, 1);
    rect_t bar = {row.x + content->label_width, row.y, row.w - content->label_width, row.h};
    rect_t filled = rect_inset(bar, thin);
    filled.w = (int)(filled.w * (gauge->max > 0 ? fmin(1, fmax(0, gauge->value / gauge->max)) : 0));
    const char *figures = canvas_format(canvas, "%g / %g", gauge->value, gauge->max);
    canvas_text(canvas, row.x, row.y, FONT_SMALL, canvas->theme.text,
                paragraph_fit(canvas, FONT_SMALL, gauge->label, content->label_width));
    canvas_fill(canvas, bar, 5 * thin, COLOR_VOID);
    canvas_fill(canvas, filled, 4 * thin, rgba_from_argb(gauge->color, canvas->theme.accent));
    // With a shadow, since they lie over the full part and the empty part alike.
    canvas_centered(canvas, (rect_t){bar.x + thin, bar.y + thin, bar.w, bar.h}, FONT_SMALL,
                    COLOR_VOID, figures);
    canvas_centered(canvas, bar, FONT_SMALL, COLOR_TEXT, figures);
    widget_describe(canvas, ELEMENT_TEXT, gauge->label, figures);
}

void content_draw(const panel_content_t *content, canvas_t *canvas, rect_t box, rect_t visible)
{
    paragraph_draw(canvas, &content->text, box.x, box.y, canvas->theme.text);
    int y = box.y + content->text.height, height = canvas_line_height(canvas, FONT_SMALL);
    for (int i = 0; i < content->gauge_count; i++, y += gauge_step(canvas))
        draw_gauge(content, canvas, content->detail->gauges[i],
                   (rect_t){box.x, y + (gauge_step(canvas) - height) / 2, box.w, height});
    height = canvas_line_height(canvas, content->table.font);
    for (int i = 0; i < content->row_count; i++, y += height) {
        const Tf__PanelDetail__Row *row = content->detail->rows[i];
        if (y + height <= visible.y || y >= visible.y + visible.h)
            continue;
        table_draw_row(&content->table, canvas, row->cells, row->n_cells, box.x, y,
                       canvas->theme.text);
        if (canvas->in_page)
            widget_describe(canvas, ELEMENT_TEXT, "",
                            table_join(canvas, "", row->cells, row->n_cells));
    }
}

void content_draw_portrait(canvas_t *canvas, const Tf__Panel *panel, rect_t box)
{
    canvas_fill(canvas, box, canvas_pixels(canvas, 8), canvas->theme.raised);
    icon_draw(canvas, panel_detail(panel)->portrait, box, 1);
}
