#include "gradfall/draw/bar.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/write.h"

#include <math.h>

static int eighths_of(int cells, double share) {
    return (int)lround(fmax(1, fmin(share, 1) * cells * 8));
}

// A thick bar's top row is a half block, which leaves a gap. Half blocks have no eighths.
void draw_bar(Area area, double share, Style style) {
    int eighths = eighths_of(area.width, share);
    int whole = area.height > 1 ? MAX(1, (eighths + 4) / 8) : eighths / 8;
    draw_fill(area_part(area, 0, 0, whole, area.height), U'█', style);
    if (area.height > 1)
        draw_fill(area_part(area, 0, 0, whole, 1), area.canvas->tier == GLYPHS_ASCII ? ' ' : U'▄',
                  style);
    else if (eighths % 8)
        draw_cell(area, whole, 0, U'█' + (uint32_t)(8 - eighths % 8), style);
}

void draw_bar_range(Area area, double from, double share, Style style) {
    int start = from > 0 ? MAX(1, (eighths_of(area.width, from) + 4) / 8) : 0;
    int end = (eighths_of(area.width, share) + 4) / 8;
    if (end <= start) {
        draw_bar(area, share, style);
        return;
    }
    draw_fill(area_part(area, 0, 0, start, area.height), U'█', style);
    draw_fill(area_part(area, start, 0, end - start, area.height), U'▒', style);
}

void draw_bar_tick(Area area, double share, uint32_t mark, Style style) {
    int x = (int)fmax(0, fmin(share * area.width, area.width - 1));
    for (int y = area.height > 1; y < area.height; y++) {
        const Cell *cell = area_cell(area, x, y);
        draw_cell(area, x, y, mark,
                  cell && cell->character == U'█' ? cell->style | REVERSE : style);
    }
}

void draw_columns(Area area, const double *heights, const Style *styles) {
    for (int x = 0; x < area.width; x++) {
        int eighths = heights[x] > 0 ? eighths_of(area.height, heights[x]) : 0;
        for (int y = area.height - 1; eighths > 0; y--, eighths -= 8)
            draw_cell(area, x, y, U'▁' + (uint32_t)(MIN(eighths, 8) - 1), styles[x]);
    }
}

static int heat_step(double value) {
    return (int)lround((fmax(-1, fmin(value, 1)) + 1) / 2 * (HEAT_STEPS - 1));
}

static Ink heat_ink(double value) {
    return (Ink)(INK_HEAT + heat_step(value));
}

// One cell of a heat map, from -1 (blue) to 1 (orange). Without colours, shades stand for them.
static void draw_heat(Area area, int x, int y, double value) {
    static const char shades[HEAT_STEPS + 1] = " ..,:;-=+*#%@";
    if (area.canvas->colours == COLOURS_256)
        draw_cell(area, x, y, ' ', ON(heat_ink(value)));
    else
        draw_cell(area, x, y, (uint32_t)shades[heat_step(value)],
                  value < -0.2  ? INK_VANISHING
                  : value > 0.2 ? INK_EXPLODING
                                : INK_PLAIN);
}

void draw_heat_pair(Area area, int x, int y, double upper, double lower) {
    if (area.canvas->colours == COLOURS_256 && area.canvas->tier != GLYPHS_ASCII)
        draw_cell(area, x, y, U'▀', heat_ink(upper) | ON(heat_ink(lower)));
    else
        draw_heat(area, x, y, fabs(upper) > fabs(lower) ? upper : lower);
}

void draw_signed_bar(Area area, double value, Style below, Style above) {
    int middle = area.width / 2;
    int length = (int)lround(fmin(fabs(value), 1) * middle * 2); // in half cells
    int whole = length / 2;
    draw_fill(area_part(area, value < 0 ? middle - whole : middle + 1, 0, whole, area.height), U'█',
              value < 0 ? below : above);
    if (length % 2)
        draw_fill(
            area_part(area, value < 0 ? middle - whole - 1 : middle + 1 + whole, 0, 1, area.height),
            value < 0 ? U'▐' : U'▌', value < 0 ? below : above);
    draw_fill(area_part(area, middle, 0, 1, area.height), U'│', INK_FAINT);
}

int draw_heat_legend(Area area, int x, const char *low, const char *high) {
    x = draw_text(area, x, 0, INK_PLAIN, label("%s ", low).text);
    for (int step = 0; step < HEAT_STEPS; step++)
        draw_heat(area, x++, 0, 2.0 * step / (HEAT_STEPS - 1) - 1);
    return draw_text(area, x, 0, INK_PLAIN, label(" %s", high).text);
}
