#include "gradfall/stats/distributions.h"
#include "gradfall/draw/axis.h"
#include "gradfall/draw/figure.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { SHARE_COLUMNS = 5, WIDE_SHARE_COLUMNS = 10, RATIO_COLUMNS = 8, GAUGE_COLUMNS = 13 };
enum { LABEL_COLUMNS = 9, GAP_COLUMNS = 2, MOST_THICKNESS = 14, WIDE = 110 };

// A healthy update is about a thousandth of the weights. The gauge is full six decades from that.
static const double healthy_ratio = -3;
static const double gauge_decades = 6;

static const char *const names[QUANTITIES][2] = {
    {"sums z", "sums z, before the activation"},
    {"activations", "activations"},
    {"errors", "size of each unit’s error"},
    {"gradients", "size of each weight’s gradient"},
};

static int table_width(Area inside) {
    if (inside.width < 60)
        return 0;
    return 2 * SHARE_COLUMNS + RATIO_COLUMNS + 1 +
           (inside.width >= WIDE ? WIDE_SHARE_COLUMNS + GAUGE_COLUMNS : SHARE_COLUMNS);
}

// One histogram's room.
static int histogram_columns(Area inside, const Scene *scene) {
    int labels = scene_stats(scene)->count > inside.height - 1 ? LABEL_COLUMNS : LABEL_COLUMNS - 4;
    int each =
        (inside.width - labels - table_width(inside)) / (scene_variant(scene) ? 1 : QUANTITIES);
    return MAX(1, MIN(each - GAP_COLUMNS, MOST_BINS));
}

// Its width is the number of bins. An odd number puts 0 in the middle of one.
static Area picture(Area body, const Scene *scene) {
    Area inside = view_frame_inside(body);
    inside.width = (histogram_columns(inside, scene) - 1) | 1;
    if (body.canvas->in_pixels)
        inside.width = MIN(2 * inside.width + 1, CLAMP(inside.width, 61, MOST_BINS - 1));
    return inside;
}

// In bins. Where sizes are counted, the first bin holds the zeros.
static double place_of(const Distributions *all, Quantity quantity, double value) {
    int first = quantity_is_logarithmic(quantity);
    return first + (all->bins - first) * (value - all->low[quantity]) /
                       (all->high[quantity] - all->low[quantity]);
}

// Sizes take the colour of their layer's gradient, and other values that of their sign.
static Shade bin_shade(const Distributions *all, Quantity quantity, int bin, Shade of_layer) {
    if (quantity_is_logarithmic(quantity))
        return bin == 0 ? (Shade)INK_FAINT : of_layer;
    double zero = place_of(all, quantity, 0);
    return bin + 1 <= zero ? sign_shade(-0.75) : bin >= zero ? sign_shade(0.75) : (Shade)INK_FAINT;
}

// Cells can show a column for each bin. Pixels can show the outline, for each stretch of one
// colour.
static void draw_bins(Figure *figure, const double *heights, int first, int end, double base,
                      Shade shade) {
    if (!figure->area.canvas->in_pixels) {
        for (int bin = first; bin < end; bin++)
            if (heights[bin] > 0)
                figure_column_bar(figure, (Place){bin, base}, (Place){bin + 1, base - heights[bin]},
                                  INKED(shade));
        return;
    }
    Place outline[2 * MOST_BINS];
    Place ground[2 * MOST_BINS];
    int count = 0;
    for (int bin = first; bin < end; bin++) {
        for (int side = 0; side < 2; side++, count++) {
            outline[count] = (Place){bin + side, base - heights[bin]};
            ground[count] = (Place){bin + side, base};
        }
    }
    figure_band(figure, outline, ground, count, INKED(shade));
}

// Returns whether it has any values.
static bool draw_histogram(Figure *figure, const Distributions *all, Quantity quantity,
                           LayerRange range, double base, int thickness, Shade of_layer) {
    double heights[MOST_BINS] = {0};
    int zero_bins = quantity_is_logarithmic(quantity);
    double tallest = 1;
    double total = 0;
    for (int bin = 0; bin < all->bins; bin++) {
        for (int layer = range.first; layer <= range.last; layer++)
            heights[bin] += all->layers[layer].counts[quantity][bin];
        tallest = bin < zero_bins ? tallest : fmax(tallest, heights[bin]);
        total += heights[bin];
    }
    if (total == 0)
        return false;
    // The tallest stops short of the row above. The zeros would dwarf it, so they show their share.
    for (int bin = 0; bin < all->bins; bin++)
        heights[bin] *=
            (thickness - (thickness > 1 ? 0.25 : 0.13)) / (bin < zero_bins ? total : tallest);
    for (int first = 0, end = 0; first < all->bins; first = end) {
        Shade shade = bin_shade(all, quantity, first, of_layer);
        while (end < all->bins && bin_shade(all, quantity, end, of_layer) == shade)
            end++;
        draw_bins(figure, heights, first, end, base, shade);
    }
    return true;
}

static void draw_tick(Figure *figure, Area axis, double place, Label text, bool with_line) {
    int columns = text_columns(axis.canvas, text.text);
    int x = CLAMP(figure_column(figure, place) - (columns - 1) / 2, 0, axis.width - columns);
    if (draw_text_if_free(axis, x, 0, INK_FAINT, text.text) && with_line)
        figure_upright(figure, place, LINE_GRID, INKED(INK_GRID));
}

static void draw_axis(Figure *figure, Area axis, const Distributions *all, Quantity quantity) {
    double low = all->low[quantity];
    double high = all->high[quantity];
    if (!quantity_is_logarithmic(quantity)) {
        Label end = high < 1e3 ? format_exact(high) : format_number(high);
        draw_tick(figure, axis, all->bins, end, false);
        draw_tick(figure, axis, place_of(all, quantity, 0), label("0"), low < 0);
        if (low < 0)
            draw_tick(figure, axis, 0, label("-%s", end.text), false);
        return;
    }
    Decades range = {(int)low, (int)high};
    if (axis.width > 20)
        draw_tick(figure, axis, 0, label("0"), false);
    else
        draw_tick(figure, axis, 0, decade_label(range.low), false);
    draw_tick(figure, axis, all->bins, decade_label(range.high), false);
    int step = decades_step(range, MAX(axis.width / 8, 1));
    for (int decade = range.high - step; decade > range.low && axis.width > 12; decade -= step)
        draw_tick(figure, axis, place_of(all, quantity, decade), decade_label(decade), true);
}

static int middle_of(LayerRange range) {
    return (range.first + range.last) / 2;
}

static void draw_quantity(Area column, Area axis, RowPlan plan, const Distributions *all,
                          Quantity quantity, const Stats *stats) {
    column.height = MIN(column.height, plan.count * plan.thickness);
    Figure *figure = figure_on(column, 0, all->bins, column.height, 0);
    draw_axis(figure, axis, all, quantity);
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        Area own = rows_area(plan, column, row);
        int base = (row + 1) * plan.thickness;
        if (column.canvas->in_pixels)
            figure_level(figure, base - 0.01, LINE_GRID, INKED(INK_GRID));
        if (quantity == OF_ACTIVATIONS && range.first == all->count - 1)
            draw_text_centred(own, plan.thickness / 2, INK_FAINT, "none");
        else if (!draw_histogram(figure, all, quantity, range, base, plan.thickness,
                                 size_shade(stats->layers[middle_of(range)].exact.gradient)))
            draw_text_centred(own, plan.thickness / 2, INK_EXPLODING | BOLD, "overflow");
    }
}

static void draw_share(Area column, int y, double share) {
    Style style = share > 0 ? (Style)INK_PLAIN : (Style)INK_FAINT;
    if (share > 0.5)
        style = INK_WARNING | BOLD;
    draw_text_right(column, column.width, y, style,
                    share > 0.99 && share < 1 ? "99%" : format_percent(share).text);
}

static Label update_label(const LayerStats *layer) {
    if (layer->update_ratio == HUGE_VAL)
        return label("from 0");
    return layer->update_ratio == -HUGE_VAL && layer->lost > 0 ? label("<1e-38")
                                                               : format_log10(layer->update_ratio);
}

// Sound from a tenth of the guide to ten times it.
static Shade update_shade(double ratio) {
    double off = ratio - healthy_ratio;
    return flow_shade(off < 0 ? fmin(off + 1, 0) / 2 : fmax(off - 1, 0));
}

static Area over(Area line, Area column) {
    return area_part(line, column.x - line.x, 0, column.width, 1);
}

static Area cut_column(Area *table, int columns, Area heading, const char *name) {
    Area column = area_cut_left(table, columns);
    draw_text_right(over(heading, column), column.width, 0, BOLD, name);
    return column;
}

// A pool of layers shows its middle one.
static void draw_table(Area table, bool wide, Area heading, Area axis, RowPlan plan,
                       const Stats *stats) {
    table.height = MIN(table.height, plan.count * plan.thickness);
    Area dead = cut_column(&table, SHARE_COLUMNS, heading, "dead");
    Area saturated = cut_column(&table, wide ? WIDE_SHARE_COLUMNS : SHARE_COLUMNS, heading,
                                wide ? "saturated" : "sat.");
    Area update = cut_column(&table, RATIO_COLUMNS, heading, "update");
    Area dial = area_cut_left(&table, wide ? GAUGE_COLUMNS : 0);
    Area lost = cut_column(&table, SHARE_COLUMNS, heading, "lost");
    draw_text(over(heading, dial), 1, 0, BOLD, wide ? "÷ weights" : "");
    draw_text_if_free(axis, (wide ? dial.x + 2 : update.x - 2) - axis.x, 0, INK_FAINT,
                      "good: 1e-3");
    Figure *gauge = figure_on(dial, -gauge_decades - 1.5, gauge_decades + 1.5, dial.height, 0);
    figure_upright(gauge, 0, LINE_DASHED, INKED(INK_FAINT));
    for (int row = 0; row < plan.count; row++) {
        int index = middle_of(rows_range(plan, row));
        const LayerStats *layer = &stats->layers[index];
        int y = row * plan.thickness + plan.thickness / 2;
        if (index < stats->count - 1) {
            draw_share(dead, y, layer->dead);
            draw_share(saturated, y, layer->saturated);
        }
        draw_share(lost, y, layer->lost);
        if (stats->overflow || isnan(layer->update_ratio))
            continue;
        Shade shade = update_shade(layer->update_ratio);
        double off = fmax(-gauge_decades, fmin(layer->update_ratio - healthy_ratio, gauge_decades));
        draw_text_right(update, update.width, y, shade_ink(shade), update_label(layer).text);
        figure_dot(gauge, (Place){off, y + 0.5}, DOT_DISC, 0.55, INKED(shade));
    }
}

static void draw(Area body, const Scene *scene) {
    int only = scene_variant(scene) - 1;
    const Stats *stats = scene_stats(scene);
    Area inside = draw_view_frame(
        body, "distributions",
        label("Histograms for each %s. Dead units have slope 0, saturated values lie on a flat "
              "end, and a lost update is too small to change its weight.",
              stats->nouns->row)
            .text,
        only + 1 < QUANTITIES ? label("%s alone", names[only + 1][0]).text : "all four");
    const Distributions *all = scene_detail(scene, DETAIL_DISTRIBUTIONS);
    if (!all)
        return;
    int columns = (histogram_columns(inside, scene) - 1) | 1;
    bool wide = inside.width >= WIDE;
    Area heading = area_cut_top(&inside, 1);
    RowPlan plan = rows_plan(all->count, inside.height, MOST_THICKNESS);
    // Right under the last row, which may put it in the frame.
    Area axis = area_part(body, 0, inside.y - body.y + plan.count * plan.thickness, body.width, 1);
    Area table = area_cut_right(&inside, table_width(inside));
    if (table.width > 0)
        draw_table(table, wide, heading, axis, plan, stats);
    draw_text(heading, 0, 0, INK_FAINT, stats->nouns->axis);
    draw_row_labels(&inside, plan, scene);
    int each = inside.width / (only < 0 ? QUANTITIES : 1);
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
        if (only >= 0 && quantity != (Quantity)only)
            continue;
        Area column = area_cut_left(&inside, each);
        column = area_part(column, 1, 0, columns, column.height);
        Area title = area_part(heading, column.x - 1 - heading.x, 0, column.width + 2, 1);
        draw_text_centred(title, 0, BOLD, names[quantity][columns > 30]);
        draw_quantity(column, over(axis, column), plan, all, quantity, stats);
    }
}

static const Term guide[] = {
    {"", "Each row is a layer, and each small picture a histogram of its values on this batch. "
         "Negative values are violet, and positive ones gold. Among errors and gradients, the grey "
         "column is the share that is exactly 0."},
    {"z", "The weighted sums, before the activation."},
    {"dead",
     "The share of units whose slope is 0 on every training row, so that they cannot learn."},
    {"saturated",
     "The share of values on a flat end of the activation, where its slope is under 6% of "
     "its greatest."},
    {"update", "The size of the next step beside the size of the weights. About 1e-3 learns well."},
    {"lost",
     "The share of updates so small that adding one to its weight changes nothing in float32."},
    {0},
};

const View distributions_view = {
    {"distributions", "distributions",
     "histograms of z, activations, errors and gradients, and the size of each update"},
    draw,
    DETAIL_DISTRIBUTIONS,
    .picture = picture,
    .variants = 1 + QUANTITIES,
    .guide = guide,
};
