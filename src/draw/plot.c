#include "gradfall/draw/plot.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/axis.h"
#include "gradfall/draw/write.h"

#include <math.h>
#include <stdlib.h>

static const struct {
    int across, down;
} dots_in_cell[] = {[GLYPHS_BRAILLE] = {2, 4}, [GLYPHS_BLOCK] = {1, 2}, [GLYPHS_ASCII] = {1, 1}};

int plot_dot_columns(const Plot *plot) {
    return plot->area.width * dots_in_cell[plot->area.canvas->tier].across;
}

static int dot_rows(const Plot *plot) {
    return plot->area.height * dots_in_cell[plot->area.canvas->tier].down;
}

static int place(double share, int count) {
    return (int)fmax(0, fmin(share * count, count - 1));
}

static double across(const Plot *plot, double x) {
    return (x - plot->left) / (plot->right - plot->left);
}

static double down(const Plot *plot, double y) {
    return (plot->top - y) / (plot->top - plot->bottom);
}

int plot_column(const Plot *plot, double x) {
    return place(across(plot, x), plot->area.width);
}

int plot_row(const Plot *plot, double y) {
    return place(down(plot, y), plot->area.height);
}

static uint32_t with_braille_dot(uint32_t old, int x, int y) {
    return ((old & ~0xffU) == BRAILLE ? old : BRAILLE) | braille_bit(x, y);
}

static uint32_t with_half_block(uint32_t old, int y) {
    uint32_t half = y % 2 ? U'▄' : U'▀';
    return old == U'█' || old == (y % 2 ? U'▀' : U'▄') ? U'█' : half;
}

// A cell has one ink. Dots that are there take the new one, unless they are faint or on a picture,
// where their colour is their meaning.
static void put_dot(const Plot *plot, int x, int y, Stroke stroke) {
    GlyphTier tier = plot->area.canvas->tier;
    int column = x / dots_in_cell[tier].across;
    int row = y / dots_in_cell[tier].down;
    const Cell *cell = area_cell(plot->area, column, row);
    if (!cell)
        return;
    Ink ink = style_ink(cell->style);
    uint32_t old = ink == style_ink(stroke.style) || (ink != INK_FAINT && ink < INK_POINT)
                       ? cell->character
                       : ' ';
    uint32_t character = tier == GLYPHS_BRAILLE ? with_braille_dot(old, x, y)
                         : tier == GLYPHS_BLOCK ? with_half_block(old, y)
                                                : (uint32_t)stroke.mark;
    draw_cell(plot->area, column, row, character, stroke.style | ON(style_paper(cell->style)));
}

void plot_point(const Plot *plot, double x, double y, Stroke stroke) {
    if (x >= plot->left && x <= plot->right && y >= plot->bottom && y <= plot->top)
        put_dot(plot, place(across(plot, x), plot_dot_columns(plot)),
                place(down(plot, y), dot_rows(plot)), stroke);
}

void plot_line(const Plot *plot, double x0, double y0, double x1, double y1, Stroke stroke) {
    if (isnan(y0) || isnan(y1))
        return;
    int x = place(across(plot, x0), plot_dot_columns(plot));
    int y = place(down(plot, y0), dot_rows(plot));
    int run = place(across(plot, x1), plot_dot_columns(plot)) - x;
    int rise = place(down(plot, y1), dot_rows(plot)) - y;
    int length = MAX(MAX(abs(run), abs(rise)), 1);
    for (int i = 0; i <= length; i++)
        put_dot(plot, x + (int)lround((double)run * i / length),
                y + (int)lround((double)rise * i / length), stroke);
}

static void fill_blanks(Area area, uint32_t mark, Style style) {
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            if (area_cell(area, x, y)->character == ' ')
                draw_cell(area, x, y, mark, style | ON(style_paper(area_cell(area, x, y)->style)));
}

// In dots where there are any, since a line through the middle of a row can be a long way off.
void plot_level(const Plot *plot, double y, Style style) {
    if (!(y >= plot->bottom && y <= plot->top))
        return;
    bool braille = plot->area.canvas->tier == GLYPHS_BRAILLE;
    uint32_t mark = braille ? with_braille_dot(' ', 0, place(down(plot, y), dot_rows(plot))) : U'·';
    fill_blanks(area_part(plot->area, 0, plot_row(plot, y), plot->area.width, 1), mark, style);
}

void plot_upright(const Plot *plot, double x, uint32_t mark, Style style) {
    if (x >= plot->left && x <= plot->right)
        fill_blanks(area_part(plot->area, plot_column(plot, x), 0, 1, plot->area.height), mark,
                    style);
}

static Label tick_label(double value) {
    return value == floor(value) && fabs(value) < 1e10 ? format_count((int64_t)value)
                                                       : label("%.3g", value);
}

void plot_x_labels(const Plot *plot, Area row) {
    int widest = text_columns(row.canvas, tick_label(round(plot->right)).text);
    double step = round_step(plot->right - plot->left, row.width / MAX(widest + 4, 8));
    double first = ceil(plot->left / step);
    for (int i = 0; i < row.width && (first + i) * step <= plot->right; i++)
        draw_text_if_free(row, plot_column(plot, (first + i) * step), 0, INK_PLAIN,
                          tick_label((first + i) * step + 0.0).text);
}

void plot_y_labels(const Plot *plot, Area column) {
    double step = round_step(plot->top - plot->bottom, MAX(2, column.height / 2));
    double first = ceil(plot->bottom / step);
    for (int i = 0; i <= column.height && (first + i) * step <= plot->top; i++) {
        Label text = tick_label((first + i) * step + 0.0);
        draw_text_if_free(column, column.width - 1 - text_columns(column.canvas, text.text),
                          plot_row(plot, (first + i) * step), INK_PLAIN, text.text);
    }
}
