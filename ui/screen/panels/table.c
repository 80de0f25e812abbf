#include "ui/screen/panels/table.h"

#include <ctype.h>

#include "ui/screen/draw/paragraph.h"

enum { GAP = 16, LONGEST_JOINED = 200 }; // points; bytes of each cell

void table_measure(panel_table_t *table, canvas_t *canvas, char *const *cells, size_t count)
{
    for (int i = 0; i < LIMIT_SHOWN_COLUMNS && (size_t)i < count; i++) {
        int width = paragraph_wrap(canvas, table->font, cells[i], canvas->width, 1).width;
        table->widths[i] = most(table->widths[i], width);
        table->count = most(table->count, i + 1);
    }
}

static int width_under(const panel_table_t *table, const canvas_t *canvas, int cap)
{
    int width = most(0, table->count - 1) * canvas_pixels(canvas, GAP);
    for (int i = 0; i < table->count; i++)
        width += least(table->widths[i], cap);
    return width;
}

int table_fit(panel_table_t *table, const canvas_t *canvas, int limit)
{
    int cap = limit;
    while (cap > 0 && width_under(table, canvas, cap) > limit)
        cap -= 1 + cap / 32;
    for (int i = 0; i < table->count; i++)
        table->widths[i] = least(table->widths[i], cap);
    return width_under(table, canvas, cap);
}

static bool is_number(const char *text)
{
    return isdigit((unsigned char)text[*text == '-' || *text == '+']);
}

void table_draw_row(const panel_table_t *table, canvas_t *canvas, char *const *cells, size_t count,
                    int x, int y, rgba_t color)
{
    for (int i = 0; i < table->count && (size_t)i < count; i++) {
        // Wrapping adds words up one by one, so it may refuse a line that fits as a whole.
        paragraph_t cell = paragraph_wrap(canvas, table->font, cells[i], canvas->width, 1);
        if (cell.width > table->widths[i])
            cell = paragraph_wrap(canvas, table->font, cells[i], table->widths[i], 1);
        int indent = is_number(cells[i]) ? table->widths[i] - cell.width : 0;
        paragraph_draw(canvas, &cell, x + indent, y, color);
        x += table->widths[i] + canvas_pixels(canvas, GAP);
    }
}

const char *table_join(canvas_t *canvas, const char *first, char *const *cells, size_t count)
{
    for (size_t i = 0; i < count && i < LIMIT_SHOWN_COLUMNS; i++)
        first =
            canvas_format(canvas, "%s%s%.*s", first, *first ? ", " : "", LONGEST_JOINED, cells[i]);
    return first;
}
