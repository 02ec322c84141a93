#include "gradfall/draw/scale.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/axis.h"
#include "gradfall/draw/write.h"

#include <math.h>

static Label tick_label(double value) {
    return value == floor(value) && fabs(value) < 1e10 ? format_count((int64_t)value)
                                                       : label("%.3g", value);
}

void draw_x_labels(const Figure *figure, Area row) {
    int widest = text_columns(row.canvas, tick_label(round(figure->right)).text);
    double step = round_step(figure->right - figure->left, MAX(4, row.width / MAX(widest + 4, 8)));
    double first = ceil(figure->left / step);
    for (int i = 0; i < row.width && (first + i) * step <= figure->right; i++) {
        Label text = tick_label((first + i) * step + 0.0);
        int columns = text_columns(row.canvas, text.text);
        int x = figure_column(figure, (first + i) * step) - (columns - 1) / 2;
        draw_text_if_free(row, CLAMP(x, 0, row.width - columns), 0, INK_FAINT, text.text);
    }
}

void draw_y_labels(const Figure *figure, Area column) {
    double step = round_step(figure->top - figure->bottom, MAX(2, column.height / 2));
    double first = ceil(figure->bottom / step);
    for (int i = 0; i <= column.height && (first + i) * step <= figure->top; i++) {
        Label text = tick_label((first + i) * step + 0.0);
        draw_text_if_free(column, column.width - 1 - text_columns(column.canvas, text.text),
                          figure_row(figure, (first + i) * step), INK_FAINT, text.text);
    }
}

int draw_ramp_key(Area area, int x, Shade from, Shade to, const char *low, const char *high) {
    enum { COLUMNS = 9 };
    Shade shades[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        shades[i] = from + (to - from) * (float)i / (COLUMNS - 1);
    x = draw_text(area, x, 0, INK_PLAIN, label("%s ", low).text);
    figure_raster(figure_on(area_part(area, x, 0, COLUMNS, 1), 0, 1, 0, 1), (Place){0, 0.85},
                  (Place){1, 0.15}, (Raster){shades, COLUMNS, 1, true});
    return draw_text(area, x + COLUMNS, 0, INK_PLAIN, label(" %s", high).text);
}
