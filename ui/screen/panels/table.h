// Cells of text that line up in columns: a panel's rows, and the cells after its choices.
#pragma once

#include "ui/limits.h"
#include "ui/screen/draw/canvas.h"

// Set `font` in a zeroed one.
typedef struct {
    font_t font;
    int count;
    int widths[LIMIT_SHOWN_COLUMNS];
} panel_table_t;

// Widens the columns to hold a row.
void table_measure(panel_table_t *table, canvas_t *canvas, char *const *cells, size_t count);

// Narrows the widest columns until all fit. Returns the table's width.
int table_fit(panel_table_t *table, const canvas_t *canvas, int limit);

// A cell that begins with a number is set against the right side of its column.
void table_draw_row(const panel_table_t *table, canvas_t *canvas, char *const *cells, size_t count,
                    int x, int y, rgba_t color);

// The cells with commas between, after `first`, which may be empty. The canvas owns the result.
const char *table_join(canvas_t *canvas, const char *first, char *const *cells, size_t count);
