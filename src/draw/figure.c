#include "gradfall/draw/figure.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/sketch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Figure *figure_on(Area area, double left, double right, double bottom, double top) {
    Figure *figure = NEW(Figure, 1);
    *figure = (Figure){area, left, right, bottom, top, .next = area.canvas->figures};
    area.canvas->figures = figure;
    draw_fill(area, ' ', SKETCH);
    return figure;
}

Figure *figure_in_cells(Area area) {
    return figure_on(area, 0, area.width, area.height, 0);
}

static void figures_free(Figure *first) {
    for (Figure *next = NULL; first; first = next) {
        next = first->next;
        FOR_EACH (Mark, mark, first->marks, first->count) {
            free(mark->places);
            free(mark->shades);
        }
        free(first->marks);
        free(first);
    }
}

Area canvas_reset(Canvas *canvas, int width, int height) {
    figures_free(canvas->figures);
    canvas->figures = NULL;
    canvas->width = width;
    canvas->height = height;
    RESIZE(canvas->cells, Cell, width * height);
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (Cell){' ', 0, INK_PLAIN};
    return (Area){canvas, 0, 0, width, height};
}

void canvas_free(Canvas *canvas) {
    figures_free(canvas->figures);
    free(canvas->cells);
}

int samples_across(Area area) {
    return area.width * (area.canvas->in_pixels ? 4 : 2);
}

int samples_down(Area area) {
    return area.height * (area.canvas->in_pixels ? 8 : 2);
}

static void add(Figure *figure, Mark mark) {
    bool full = (figure->count & (figure->count - 1)) == 0; // it doubles
    if (full)
        RESIZE(figure->marks, Mark, MAX(2 * figure->count, 1));
    figure->marks[figure->count++] = mark;
    if (figure->area.width > 0 && figure->area.height > 0)
        sketch_mark(figure, &mark);
}

static bool is_share(double share) {
    return share >= 0 && share <= 1;
}

void figure_curve(Figure *figure, const Place *places, int count, LineKind line, Brush brush) {
    if (count == 0)
        return;
    Place *copy = memcpy(NEW(Place, count), places, (size_t)count * sizeof *places);
    add(figure, (Mark){MARK_CURVE, brush, .line = line, .places = copy, .count = count});
}

void figure_stroke(Figure *figure, const Place *places, int count, double thickness, Brush brush) {
    figure_curve(figure, places, count, LINE_FINE, brush);
    if (count > 0)
        figure->marks[figure->count - 1].size = thickness;
}

void figure_line(Figure *figure, Place from, Place to, LineKind line, Brush brush) {
    figure_curve(figure, (Place[]){from, to}, 2, line, brush);
}

void figure_level(Figure *figure, double y, LineKind line, Brush brush) {
    if (is_share(figure_down(figure, y)))
        figure_line(figure, (Place){figure->left, y}, (Place){figure->right, y}, line, brush);
}

void figure_upright(Figure *figure, double x, LineKind line, Brush brush) {
    if (is_share(figure_across(figure, x)))
        figure_line(figure, (Place){x, figure->bottom}, (Place){x, figure->top}, line, brush);
}

void figure_band(Figure *figure, const Place *upper, const Place *lower, int count, Brush brush) {
    Place *outline = NEW(Place, 2 * count + 1);
    for (int i = 0; i < count; i++) {
        outline[i] = upper[i];
        outline[2 * count - 1 - i] = lower[i];
    }
    add(figure, (Mark){MARK_BAND, brush, .places = outline, .count = 2 * count});
}

void figure_bar(Figure *figure, Place base, Place end, Brush brush) {
    add(figure, (Mark){MARK_BAR, brush, .from = base, .to = end});
}

void figure_column_bar(Figure *figure, Place base, Place end, Brush brush) {
    add(figure, (Mark){MARK_COLUMN, brush, .from = base, .to = end});
}

void figure_dot(Figure *figure, Place place, DotKind dot, double size, Brush brush) {
    if (is_share(figure_across(figure, place.x)) && is_share(figure_down(figure, place.y)))
        add(figure, (Mark){MARK_DOT, brush, .dot = dot, .size = size, .from = place});
}

void figure_raster(Figure *figure, Place top_left, Place bottom_right, Raster raster) {
    size_t count = (size_t)raster.columns * (size_t)raster.rows;
    if (count > 0)
        add(figure,
            (Mark){MARK_RASTER, .from = top_left, .to = bottom_right,
                   .shades = memcpy(NEW(Shade, count), raster.shades, count * sizeof(Shade)),
                   .columns = raster.columns, .rows = raster.rows, .smooth = raster.smooth});
}
