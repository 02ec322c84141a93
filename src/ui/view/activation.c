#include "gradfall/draw/bar.h"
#include "gradfall/draw/plot.h"
#include "gradfall/stats/activation_curves.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_COLUMNS = 8 };

static bool is_flat(const ActivationCurves *curves, float slope) {
    return fabsf(slope) <= curves->flat_slope;
}

static Plot plot_of(Area area, const ActivationCurves *curves, const float *heights,
                    double least_span) {
    Plot plot = {area, -curves->reach, curves->reach, HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < CURVE_POINTS; i++) {
        plot.bottom = MIN(plot.bottom, heights[i]);
        plot.top = MAX(plot.top, heights[i]);
    }
    if (heights == curves->slope)
        plot.bottom = fmin(plot.bottom, 0);
    double margin = fmax(plot.top - plot.bottom, least_span) * 0.04;
    plot.bottom -= margin;
    plot.top = fmax(plot.top + margin, plot.bottom + least_span);
    return plot;
}

// The curve is not joined across a jump at 0.
static Plot draw_function(Area area, const ActivationCurves *curves, const float *heights,
                          const float *own, const char *name) {
    Area labels = area_cut_left(&area, LABEL_COLUMNS);
    Plot plot = plot_of(area, curves, heights,
                        heights == curves->slope ? 0.1 : fmin(curves->reach, 1) / 10);
    for (int i = 1; i < CURVE_POINTS; i++)
        if (i != CURVE_POINTS / 2 || !curves->corner)
            plot_line(&plot, curves->z[i - 1], heights[i - 1], curves->z[i], heights[i],
                      (Stroke){INK_PLAIN, '.'});
    for (int i = 0; i < curves->count; i++)
        plot_point(
            &plot, curves->own_z[i], own[i],
            (Stroke){(is_flat(curves, curves->own_slope[i]) ? INK_VANISHING : INK_KEY) | BOLD,
                     '*'});
    plot_level(&plot, 0, INK_FAINT);
    plot_upright(&plot, 0, U'┊', INK_FAINT);
    plot_y_labels(&plot, labels);
    draw_text_if_free(area, 1, 0, BOLD, name);
    return plot;
}

static void mark_corner(const Plot *plot, const ActivationCurves *curves) {
    int x = plot_column(plot, 0);
    int y = plot_row(plot, curves->slope_at_zero);
    Label text = label("no derivative at 0: %s is used", format_number(curves->slope_at_zero).text);
    draw_cell(plot->area, x, y, U'●', INK_WARNING | BOLD);
    for (int row = y;
         row >= 0 && !draw_text_if_free(plot->area, x + 2, row, INK_WARNING, text.text);)
        row--;
}

static void draw_values(Area area, const ActivationCurves *curves) {
    Area labels = area_cut_left(&area, LABEL_COLUMNS);
    Plot plot = {area, -curves->reach, curves->reach, 0, 1};
    double *heights = NEW(double, area.width);
    Style *styles = NEW(Style, area.width);
    double tallest = 1;
    for (int i = 0; i < curves->count; i++) {
        int x = plot_column(&plot, curves->own_z[i]);
        if (fabsf(curves->own_z[i]) <= curves->reach) {
            tallest = fmax(tallest, ++heights[x]);
            styles[x] = is_flat(curves, curves->own_slope[i]) ? INK_VANISHING : INK_KEY;
        }
    }
    for (int x = 0; x < area.width; x++)
        heights[x] /= tallest;
    draw_columns(area, heights, styles);
    draw_text_right(labels, labels.width - 1, labels.height - 1, INK_PLAIN, "values");
    free(heights);
    free(styles);
}

static Label sentence_for(const ActivationCurves *curves, bool coloured) {
    int flat = 0;
    int overflowed = 0;
    for (int i = 0; i < curves->count; i++) {
        flat += isfinite(curves->own_z[i]) && is_flat(curves, curves->own_slope[i]);
        overflowed += !isfinite(curves->own_z[i]);
    }
    if (curves->zoom > 0)
        return label(
            "Close up round 0. %s",
            curves->corner
                ? "The corner stays a corner however near you go, so there is no one slope there."
                : "A smooth curve straightens as you go nearer, and that line’s slope is the "
                  "derivative.");
    if (overflowed > 0)
        return label("%s of this layer’s z values have overflowed, and cannot be drawn.",
                     format_percent((double)overflowed / curves->count).text);
    return label("The bold marks are the layer’s z values. The error is multiplied by the slope "
                 "there, and %s of them%s are where it is about 0.",
                 format_percent((double)flat / curves->count).text, coloured ? " (blue)" : "");
}

static void draw(Area body, const Scene *scene) {
    const ActivationCurves *curves = scene_detail(scene, DETAIL_ACTIVATION_CURVES);
    if (!curves || curves->layer < 0) {
        draw_view_frame(
            body, "activation",
            curves ? "There is no hidden layer, and so no activation. `d` adds one." : "", "");
        return;
    }
    Area inside = draw_view_frame(body,
                                  label("activation of %s: %s",
                                        stats_layer_name(scene_stats(scene), curves->layer).text,
                                        curves->names->title)
                                      .text,
                                  sentence_for(curves, body.canvas->colours != COLOURS_NONE).text,
                                  curves->zoom + 1 < ZOOMS ? "zoom in" : "zoom out");
    area_cut_right(&inside, 1);
    if (inside.width <= LABEL_COLUMNS)
        return;
    draw_values(area_cut_bottom(&inside, MAX(1, inside.height / 6)), curves);
    Plot slope = draw_function(area_cut_bottom(&inside, inside.height * 45 / 100), curves,
                               curves->slope, curves->own_slope, "slope f′(z)");
    if (curves->corner)
        mark_corner(&slope, curves);
    draw_fill(area_cut_bottom(&inside, inside.height > 5), U'─', INK_FAINT);
    draw_function(inside, curves, curves->value, curves->own_value,
                  label("f(z) = %s", curves->names->summary).text);
    draw_text(body, LABEL_COLUMNS - 2, body.height - 1, INK_FAINT, "z");
    plot_x_labels(&slope,
                  area_part(body, slope.area.x - body.x, body.height - 1, slope.area.width + 1, 1));
}

static const Term guide[] = {
    {"", "Above is the activation f, and below it its slope f′. The error is multiplied by that "
         "slope at each unit, so a unit on a flat part passes nothing back."},
    {"values", "A histogram of the chosen layer’s z values, which are also marked on both curves."},
    {"●", "A corner, where there is no one slope. The setting kink chooses which is used."},
    {"↑ ↓, e", "Choose the layer, and zoom in on 0."},
    {0},
};

const View activation_view = {
    {"activation", "activation", "f and its slope, with the chosen layer's z values on them"},
    draw,
    DETAIL_ACTIVATION_CURVES,
    .variants = ZOOMS,
    .guide = guide,
};
