#include "gradfall/draw/scale.h"
#include "gradfall/stats/activation_curves.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_COLUMNS = 7, SIDE_BY_SIDE_COLUMNS = 60 };

static bool is_flat(const ActivationCurves *curves, float slope) {
    return fabsf(slope) <= curves->flat_slope;
}

static Brush brush_for(const ActivationCurves *curves, float slope) {
    return (Brush){is_flat(curves, slope) ? INK_VANISHING : INK_HEALTHY, .ascii = '*'};
}

// With room above the curve for a label.
static Figure *figure_for(Area area, const ActivationCurves *curves, const float *heights) {
    bool of_slope = heights == curves->slope;
    double bottom = of_slope ? 0 : HUGE_VAL;
    double top = -HUGE_VAL;
    for (int i = 0; i < CURVE_POINTS; i++) {
        bottom = fmin(bottom, heights[i]);
        top = fmax(top, heights[i]);
    }
    double span = fmax(top - bottom, of_slope ? 0.1 : fmin(curves->reach, 1) / 100);
    double row = span / MAX(area.height - 2, 2);
    return figure_on(area, -curves->reach, curves->reach, bottom - row / 2,
                     bottom + span + 1.5 * row);
}

// It is not joined across a jump at 0.
static void draw_curve(Figure *figure, const ActivationCurves *curves, const float *heights) {
    enum { HALF = CURVE_POINTS / 2 };
    Place places[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++)
        places[i] = (Place){curves->z[i], heights[i]};
    Brush brush = {INK_PLAIN, .ascii = '+'};
    figure_curve(figure, places, HALF + !curves->corner, LINE_SOLID, brush);
    figure_curve(figure, places + HALF, HALF, LINE_SOLID, brush);
}

// How many of the layer's values each column of the figure holds. The caller frees it.
static int *count_by_column(const Figure *figure, const ActivationCurves *curves) {
    int *counts = NEW(int, figure->area.width);
    for (int i = 0; i < curves->count; i++)
        if (fabsf(curves->own_z[i]) <= curves->reach)
            counts[figure_column(figure, curves->own_z[i])]++;
    return counts;
}

// Coloured cells are too coarse for dots, so there the curve itself takes their colour.
static void mark_values(Figure *figure, const ActivationCurves *curves, const float *heights,
                        const float *own) {
    const Canvas *canvas = figure->area.canvas;
    if (canvas->in_pixels || canvas->colours == COLOURS_NONE) {
        for (int i = 0; i < curves->count; i += 1 + curves->count / 256)
            figure_dot(figure, (Place){curves->own_z[i], own[i]}, DOT_POINT, 0.45,
                       brush_for(curves, curves->own_slope[i]));
        return;
    }
    int *counts = count_by_column(figure, curves);
    for (int i = 0; i < CURVE_POINTS; i++)
        if (counts[figure_column(figure, curves->z[i])] > 0)
            figure_curve(figure, &(Place){curves->z[i], heights[i]}, 1, LINE_SOLID,
                         brush_for(curves, curves->slope[i]));
    free(counts);
}

static void draw_histogram(Area area, const ActivationCurves *curves) {
    Figure *figure = figure_on(area, -curves->reach, curves->reach, 0, 1);
    int *counts = count_by_column(figure, curves);
    int tallest = 1;
    for (int x = 0; x < area.width; x++)
        tallest = MAX(tallest, counts[x]);
    double width = 2 * curves->reach / area.width;
    for (int x = 0; x < area.width; x++)
        if (counts[x] > 0)
            figure_column_bar(
                figure, (Place){x * width - curves->reach, 0},
                (Place){(x + 1) * width - curves->reach, (double)counts[x] / tallest},
                brush_for(curves, curves->slope[(2 * x + 1) * CURVE_POINTS / (2 * area.width)]));
    free(counts);
}

// One function of z under its heading, and over the histogram of z.
static Figure *draw_function(Area area, const ActivationCurves *curves, const float *heights,
                             const float *own, const char *heading) {
    Area labels = area_cut_left(&area, LABEL_COLUMNS);
    draw_text(area_cut_top(&area, area.height > 5), 0, 0, BOLD, heading);
    area_cut_top(&labels, area.y - labels.y);
    Area axis = area_cut_bottom(&area, 1);
    draw_text_right(labels, LABEL_COLUMNS - 2, area.height, BOLD, "z");
    Area histogram = area_cut_bottom(&area, MAX(1, area.height / 5));
    draw_text(labels, 0, area.height + histogram.height - 1, INK_FAINT, "values");
    draw_histogram(histogram, curves);
    Figure *figure = figure_for(area, curves, heights);
    figure_level(figure, 0, LINE_GRID, INKED(INK_GRID));
    figure_upright(figure, 0, LINE_GRID, INKED(INK_GRID));
    draw_curve(figure, curves, heights);
    mark_values(figure, curves, heights, own);
    draw_y_labels(figure, area_cut_top(&labels, area.height));
    draw_x_labels(figure, axis);
    return figure;
}

static void mark_steepest(Figure *figure, const ActivationCurves *curves) {
    double level = curves->slope_limit ? curves->steepest : 1;
    if (level > figure->top)
        return;
    figure_level(figure, level, LINE_DASHED, INKED(INK_FAINT));
    draw_text_right(figure->area, figure->area.width, MAX(0, figure_row(figure, level) - 1), BOLD,
                    curves->slope_limit ? label("never more than %s", curves->slope_limit).text
                                        : "at 1 the error passes whole");
}

static void mark_corner(Figure *figure, const ActivationCurves *curves) {
    Place place = {0, curves->slope_at_zero};
    figure_dot(figure, place, DOT_DISC, 0.7, INKED(INK_TEST));
    Label text = label("no derivative at 0: %s is used", format_number(place.y).text);
    Area area = figure->area;
    int x =
        CLAMP(figure_column(figure, 0) + 2, 0, area.width - text_columns(area.canvas, text.text));
    for (int y = figure_row(figure, place.y);
         y >= 0 && !draw_text_if_free(area, x, y, INK_TEST, text.text);)
        y--;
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
    return label(
        "The layer’s z values are marked on the curves. The error is multiplied by the slope "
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
    Area first = inside.width >= SIDE_BY_SIDE_COLUMNS ? area_cut_left(&inside, inside.width / 2 - 1)
                                                      : area_cut_top(&inside, inside.height / 2);
    area_cut_left(&inside, inside.x > first.x);
    if (first.width <= LABEL_COLUMNS)
        return;
    draw_function(first, curves, curves->value, curves->own_value,
                  label("output: %s", curves->names->summary).text);
    Figure *slope = draw_function(inside, curves, curves->slope, curves->own_slope,
                                  "slope: multiplies the error");
    mark_steepest(slope, curves);
    if (curves->corner)
        mark_corner(slope, curves);
}

static const Term guide[] = {
    {"", "First comes the activation f, and then its slope f′. The error is multiplied by that "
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
