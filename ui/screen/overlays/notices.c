#include "ui/screen/overlays/notices.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "schema/limits.h"
#include "ui/screen/draw/paragraph.h"
#include "ui/screen/widgets/icon.h"
#include "ui/screen/widgets/placement.h"
#include "ui/screen/widgets/widget.h"

enum { USUAL_SECONDS = 4, NOTICE_LINES = 3 };

static void drop(notices_t *notices, int index)
{
    shown_notice_t *notice = &notices->items[index];
    free(notice->text);
    free(notice->icon);
    memmove(notice, notice + 1, (size_t)(--notices->count - index) * sizeof *notice);
}

void notices_free(notices_t *notices)
{
    while (notices->count)
        drop(notices, 0);
}

static char *copy_text(const char *text)
{
    return memory_copy(text, strnlen(text, LIMIT_TEXT_SIZE));
}

void notices_add(notices_t *notices, const Tf__Notice *notice, int64_t now)
{
    for (int i = notices->count; i-- > 0;)
        if (notices->items[i].end <= now)
            drop(notices, i);
    if (notices->count == LIMIT_NOTICES)
        drop(notices, 0);
    double seconds =
        notice->seconds > 0 ? fmin(notice->seconds, LIMIT_DISPLAY_SECONDS) : USUAL_SECONDS;
    notices->items[notices->count++] =
        (shown_notice_t){copy_text(notice->text), copy_text(notice->icon),
                         rgba_from_argb(notice->color, 0), now + (int64_t)(seconds * SECOND)};
}

static void draw_notice(const shown_notice_t *notice, canvas_t *canvas, double opacity)
{
    int pad = widget_margin(canvas), icon = *notice->icon ? canvas_pixels(canvas, 32) : 0;
    int limit = least(canvas_pixels(canvas, 520), canvas->room.w - 2 * pad) - icon;
    paragraph_t text = paragraph_wrap(canvas, FONT_BODY, notice->text, limit, NOTICE_LINES);
    rect_t box = placement_take(canvas, (alignment_t){0, -1}, icon + text.width + 2 * pad,
                                most(text.height + pad, icon * 9 / 8));
    canvas_fill(canvas, box, pad / 2, rgba_fade(canvas->theme.panel, opacity));
    icon_draw(canvas, notice->icon,
              (rect_t){box.x + pad / 2, box.y + (box.h - icon) / 2, icon, icon}, opacity);
    paragraph_center(canvas, &text, box.x + pad + icon, box.y + (box.h - text.height) / 2,
                     text.width,
                     rgba_fade(notice->color ? notice->color : canvas->theme.text, opacity));
    widget_describe(canvas, ELEMENT_ANNOUNCEMENT, "", notice->text);
}

void notices_draw(const notices_t *notices, canvas_t *canvas)
{
    for (int i = 0; i < notices->count; i++) {
        double opacity = canvas_fade(canvas, notices->items[i].end);
        if (opacity > 0)
            draw_notice(&notices->items[i], canvas, opacity);
    }
}
