#include "gradfall/stats/distributions.h"
#include "gradfall/draw/bar.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { SHARE_COLUMNS = 5, RATIO_COLUMNS = 8, LABEL_COLUMNS = 9, GAUGE_COLUMNS = 14 };

// A healthy update is about a thousandth of the weights. The gauge is full six decades from that.
static const double healthy_ratio = -3;
static const double gauge_decades = 6;

static const char *const names[QUANTITIES][2] = {
    {"z", "z, before the activation"},
    {"activations", "activations"},
    {"errors", "size of each error δ"},
    {"gradients", "size of each weight’s gradient"},
};

static int figures_width(Area inside) {
    return inside.width < 60
               ? 0
               : 3 * SHARE_COLUMNS + RATIO_COLUMNS + 1 + (inside.width >= 120 ? GAUGE_COLUMNS : 0);
}

// One histogram's room. An odd number of bins puts 0 in the middle of one.
static Area picture(Area body, const Scene *scene) {
    Area inside = view_frame_inside(body);
    int labels = scene_stats(scene)->count > inside.height - 1 ? LABEL_COLUMNS : LABEL_COLUMNS - 4;
    int each =
        (inside.width - labels - figures_width(inside)) / (scene_variant(scene) ? 1 : QUANTITIES);
    inside.width = MAX(1, (MIN(each - 2, MOST_BINS) - 1) | 1);
    return inside;
}

static void draw_histogram(Area area, const Distributions *all, LayerRange range, Quantity quantity,
                           Style style) {
    double heights[MOST_BINS] = {0};
    Style styles[MOST_BINS] = {0};
    double tallest = 0;
    for (int bin = 0; bin < all->bins; bin++) {
        for (int layer = range.first; layer <= range.last; layer++)
            heights[bin] += all->layers[layer].counts[quantity][bin];
        tallest = fmax(tallest, heights[bin]);
        styles[bin] = style;
    }
    if (quantity_is_logarithmic(quantity))
        styles[0] = INK_VANISHING;
    // The tallest stops short of the row above.
    for (int bin = 0; bin < all->bins; bin++)
        heights[bin] *= tallest > 0 ? (1 - 0.13 / MAX(area.height, 1)) / tallest : 0;
    if (tallest > 0)
        draw_columns(area_part(area, 0, 0, all->bins, area.height), heights, styles);
    else
        draw_text(area, 0, area.height - 1, INK_EXPLODING | BOLD, "overflow");
}

static void draw_axis(Area row, const Distributions *all, Quantity quantity) {
    if (quantity_is_logarithmic(quantity)) {
        Decades range = {(int)all->low[quantity], (int)all->high[quantity]};
        draw_text_if_free(row, 0, 0, INK_VANISHING, row.width > 12 ? "0" : "");
        Label high = decade_label(range.high);
        draw_text_if_free(row, row.width > 12 ? 2 : 0, 0, INK_PLAIN, decade_label(range.low).text);
        draw_text_if_free(row, row.width - text_columns(row.canvas, high.text), 0, INK_PLAIN,
                          high.text);
        if (row.width > 40)
            draw_decade_labels(area_part(row, 1, 0, row.width - 1, 1), row.width - 1, range);
        return;
    }
    Label high = format_exact(all->high[quantity]);
    high = all->high[quantity] < 1e3
               ? high
               : label("%.0fe%.0f",
                       all->high[quantity] / pow(10, floor(log10(all->high[quantity]) + 0.01)),
                       floor(log10(all->high[quantity]) + 0.01));
    draw_text_if_free(row, 0, 0, INK_PLAIN, label("-%s", high.text).text);
    draw_text_if_free(row, row.width - text_columns(row.canvas, high.text), 0, INK_PLAIN,
                      high.text);
    draw_text_if_free(row, row.width / 2, 0, INK_PLAIN, "0");
}

static void draw_share(Area *row, double share) {
    Area cell = area_cut_left(row, SHARE_COLUMNS);
    Style style = INK_FAINT;
    if (share > 0)
        style = share > 0.5 ? INK_VANISHING | BOLD : INK_PLAIN;
    draw_text_right(cell, cell.width, cell.height - 1, style,
                    share > 0.99 && share < 1 ? "99%" : format_percent(share).text);
}

// A pool of layers shows its middle one.
static void draw_figures(Area row, const Distributions *all, const Stats *stats, int layer) {
    const LayerStats *own = &stats->layers[layer];
    double off = own->update_ratio - healthy_ratio;
    draw_share(&row, layer < all->count - 1 ? stats->layers[layer].dead : (double)NAN);
    draw_share(&row, layer < all->count - 1 ? stats->layers[layer].saturated : (double)NAN);
    Area number = area_cut_left(&row, RATIO_COLUMNS);
    Label ratio = own->update_ratio == HUGE_VAL ? label("W is 0")
                  : own->update_ratio == -HUGE_VAL && own->lost > 0
                      ? label("<1e-38")
                      : format_log10(own->update_ratio);
    draw_text_right(number, number.width, row.height - 1,
                    off < -2    ? INK_VANISHING
                    : off > 1.5 ? INK_EXPLODING
                                : INK_PLAIN,
                    stats->overflow ? "-" : ratio.text);
    if (row.width > GAUGE_COLUMNS)
        draw_signed_bar(
            area_part(area_cut_left(&row, GAUGE_COLUMNS), 1, row.height - 1, GAUGE_COLUMNS - 1, 1),
            off / gauge_decades, INK_VANISHING, INK_EXPLODING);
    draw_share(&row, own->lost);
}

static void draw_figure_columns(Area area, Area heading, Area axis, RowPlan plan,
                                const Distributions *all, const Scene *scene) {
    bool gauge = area.width > 3 * SHARE_COLUMNS + RATIO_COLUMNS + 1;
    draw_text(heading, 0, 0, BOLD,
              gauge ? " dead  sat  update ÷ weights     lost" : " dead  sat  update lost");
    draw_text_if_free(axis, 2 * SHARE_COLUMNS + (gauge ? RATIO_COLUMNS + 3 : 0), 0, INK_PLAIN,
                      "guide 1e-3");
    for (int row = 0; row < plan.count; row++)
        draw_figures(rows_area(plan, area, row), all, scene_stats(scene),
                     (rows_range(plan, row).first + rows_range(plan, row).last) / 2);
}

static Area over(Area line, Area column) {
    return area_part(line, column.x - line.x, 0, column.width, 1);
}

static void draw(Area body, const Scene *scene) {
    int only = scene_variant(scene) - 1;
    Area inside = draw_view_frame(
        body, "distributions",
        label("Each row is a %s. Dead units have slope 0, sat values lie on a flat end, and a lost "
              "update is too small to change its weight.",
              scene_stats(scene)->nouns->row)
            .text,
        only + 1 < QUANTITIES ? label("%s alone", names[only + 1][0]).text : "all four");
    const Distributions *all = scene_detail(scene, DETAIL_DISTRIBUTIONS);
    if (!all)
        return;
    Area heading = area_cut_top(&inside, 1);
    Area axis = area_part(body, 0, body.height - 1, body.width, 1);
    Area figures = area_cut_right(&inside, figures_width(inside));
    RowPlan plan = rows_plan(all->count, inside.height, 6);
    draw_text(heading, 0, 0, INK_FAINT, scene_stats(scene)->nouns->axis);
    draw_row_labels(&inside, plan, scene);
    draw_figure_columns(figures, over(heading, figures), over(axis, figures), plan, all, scene);
    int each = inside.width / (only < 0 ? QUANTITIES : 1);
    for (Quantity quantity = only < 0 ? 0 : (Quantity)only;
         quantity < (only < 0 ? QUANTITIES : (Quantity)only + 1); quantity++) {
        Area column = area_part(area_cut_left(&inside, each), 0, 0, all->bins, inside.height);
        draw_text(
            heading,
            column.x - heading.x +
                (column.width - text_columns(body.canvas, names[quantity][column.width > 30])) / 2,
            0, BOLD, names[quantity][column.width > 30]);
        draw_axis(over(axis, column), all, quantity);
        for (int row = 0; row < plan.count; row++) {
            LayerRange range = rows_range(plan, row);
            draw_histogram(rows_area(plan, column, row), all, range, quantity,
                           scene->layer >= range.first && scene->layer <= range.last ? INK_KEY
                                                                                     : INK_HEALTHY);
        }
    }
}

static const Term guide[] = {
    {"", "Each row is a layer, and each small picture a histogram of its values on this batch."},
    {"z", "The weighted sums, before the activation."},
    {"dead",
     "The share of units whose slope is 0 on every training row, so that they cannot learn."},
    {"sat", "The share of values on a flat end of the activation, where its slope is under 6% of "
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
