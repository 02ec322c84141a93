#include "gradfall/draw/axis.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/write.h"

#include <math.h>

static const double seconds_before_narrowing = 4;

double axis_follow(SteadyAxis *axis, Decades needed, double now) {
    Decades *shown = &axis->shown;
    bool unset = shown->low == shown->high;
    if (unset || now - axis->needed_at >= seconds_before_narrowing)
        *shown = needed;
    *shown = (Decades){MIN(shown->low, needed.low), MAX(shown->high, needed.high)};
    // A spare decade or two is not worth a jump.
    if ((needed.low - shown->low) + (shown->high - needed.high) > 2)
        return axis->needed_at + seconds_before_narrowing - now;
    axis->needed_at = now;
    return HUGE_VAL;
}

Decades decades_with(Decades range, double log10_value) {
    if (!isfinite(log10_value))
        return range;
    return (Decades){MIN(range.low, (int)floor(log10_value - 0.3)),
                     MAX(range.high, (int)ceil(log10_value))};
}

double decades_share(Decades range, double log10_value) {
    return (log10_value - range.low) / (range.high - range.low);
}

double round_step(double span, int most) {
    double least = span / MAX(most, 1);
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

int decades_step(Decades range, int most) {
    static const int steps[] = {1, 2, 3, 6, 9, 15};
    for (int i = 0; i < COUNT(steps); i++)
        if (range.high - range.low <= steps[i] * most)
            return steps[i];
    return (int)round_step(range.high - range.low, most);
}

Label decade_label(int decade) {
    if (decade >= -2 && decade <= 2)
        return label("%g", pow(10, decade));
    return label("1e%d", decade);
}

// With a blank on each side, since the frame's line between two labels would read as a range.
static bool draw_tick_label(Area row, int x, int decade) {
    Label text = label(" %s ", decade_label(decade).text);
    int columns = text_columns(row.canvas, text.text);
    x = CLAMP(x - 1, 0, row.width - columns);
    if (!draw_text_if_free(area_part(row, x, 0, columns, 1), 1, 0, INK_FAINT,
                           decade_label(decade).text) ||
        columns > row.width)
        return false;
    draw_text(row, x, 0, INK_FAINT, text.text);
    return true;
}

// The low end comes first, and the rest as they find room.
void draw_decade_axis(Figure *figure, Area row) {
    Decades range = {(int)figure->left, (int)figure->right};
    bool roomy = figure->area.width >= 18;
    int step = decades_step(range, MAX(figure->area.width / 6, 1));
    int offset = figure->area.x - row.x;
    draw_tick_label(row, offset, range.low);
    for (int decade = range.high; decade > range.low; decade--) {
        if (decade % step != 0 && (decade < range.high || roomy))
            continue;
        int x = offset + figure_column(figure, decade) -
                (text_columns(row.canvas, decade_label(decade).text) - 1) / 2;
        if (draw_tick_label(row, x, decade) && (row.canvas->in_pixels || roomy))
            figure_upright(figure, decade, LINE_DASHED, INKED(INK_GRID));
    }
}
