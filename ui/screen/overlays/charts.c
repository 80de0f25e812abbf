#include "ui/screen/overlays/charts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "schema/limits.h"
#include "ui/screen/draw/paragraph.h"
#include "ui/screen/widgets/widget.h"

enum { PLOT_HEIGHT = 36, PADDING = 8 }; // points

void charts_free(charts_t *charts)
{
    vector_each (chart, &charts->list)
        free(chart->name);
    vector_free(&charts->list);
    *charts = (charts_t){0};
}

// A reload may change the measures, and a replay may go back.
static bool carries_on(const charts_t *charts, const Tf__Report *report)
{
    bool same = charts->list.count == report->n_measures && report->tick >= charts->tick;
    for (size_t i = 0; same && i < report->n_measures; i++)
        same = strcmp(charts->list.items[i].name, report->measures[i]->name) == 0;
    return same;
}

static void drop_every_other_point(charts_t *charts)
{
    charts->point_count /= 2;
    charts->stride *= 2;
    vector_each (chart, &charts->list)
        for (size_t i = 0; i < charts->point_count; i++)
            chart->points[i] = chart->points[2 * i];
}

void charts_take(charts_t *charts, const Tf__Report *report)
{
    if (report->n_measures ? !carries_on(charts, report) : report->focus && report->focus->reset)
        charts_free(charts);
    if (!report->n_measures || report->n_measures > LIMIT_MEASURES)
        return;
    if (!charts->list.count) {
        charts->stride = 1;
        for (size_t i = 0; i < report->n_measures; i++)
            vector_push(&charts->list, (chart_t){.name = text_copy(report->measures[i]->name)});
    }
    if (charts->point_count == CHART_POINTS)
        drop_every_other_point(charts);
    for (size_t i = 0; i < report->n_measures; i++) {
        chart_t *chart = &charts->list.items[i];
        chart->latest = chart->points[charts->point_count] = report->measures[i]->value;
    }
    charts->point_count += charts->reports++ % charts->stride == 0;
    charts->tick = report->tick;
}

// The line spans the box both ways. A point with no value leaves a gap.
static void draw_plot(canvas_t *canvas, rect_t box, const double *points, size_t count)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++)
        if (isfinite(points[i])) {
            low = fmin(low, points[i]);
            high = fmax(high, points[i]);
        }
    int thickness = most(1, canvas_pixels(canvas, 2)), before = -1;
    for (int i = 0; i < (int)count; i++) {
        double depth = high > low ? (high - points[i]) / (high - low) : 0.5;
        if (!isfinite(points[i]) || !isfinite(depth)) {
            before = -1;
            continue;
        }
        int left = box.x + box.w * i / (int)count, right = box.x + box.w * (i + 1) / (int)count;
        int y = box.y + (int)(depth * (box.h - thickness)), top = before < 0 ? y : least(y, before);
        canvas_fill(canvas, (rect_t){left, y, right - left, box.y + box.h - y}, 0,
                    rgba_fade(canvas->theme.accent, 0.15));
        canvas_fill(canvas, (rect_t){left, y, right - left, thickness}, 0, canvas->theme.accent);
        canvas_fill(canvas, (rect_t){left, top, thickness, most(y, before) - top + thickness}, 0,
                    canvas->theme.accent);
        before = y;
    }
}

void charts_draw(const charts_t *charts, canvas_t *canvas, int bottom)
{
    int margin = widget_margin(canvas), pad = canvas_pixels(canvas, PADDING);
    int line = canvas_line_height(canvas, FONT_SMALL), plot = canvas_pixels(canvas, PLOT_HEIGHT);
    int width = least(canvas_pixels(canvas, CHART_POINTS), canvas->width / 3);
    rect_t card = {margin, margin, width + 2 * pad, line + plot + 2 * pad};
    vector_each (chart, &charts->list) {
        if (card.y + card.h > bottom)
            return;
        const char *value =
            isnan(chart->latest) ? "-" : canvas_format(canvas, "%.6g", chart->latest);
        int value_width = canvas_text_width(canvas, FONT_SMALL, value);
        int x = card.x + pad, y = card.y + pad / 2;
        widget_glass(canvas, card, 1);
        canvas_text(canvas, x, y, FONT_SMALL, canvas->theme.muted,
                    paragraph_fit(canvas, FONT_SMALL, chart->name, width - value_width - pad));
        canvas_text(canvas, x + width - value_width, y, FONT_SMALL, canvas->theme.text, value);
        draw_plot(canvas, (rect_t){x, card.y + pad + line, width, plot}, chart->points,
                  charts->point_count);
        card.y += card.h + pad;
    }
}
