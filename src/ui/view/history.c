#include "gradfall/draw/bar.h"
#include "gradfall/draw/plot.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <string.h>

enum { LABEL_COLUMNS = 7, MOST_CURVES = 16, SHOW_BOTH = 0, SHOW_MAP, SHOW_CURVES, WAYS_TO_SHOW };

// A gradient of about this size is grey.
static const double middling = -1;

// `depth` runs from 0 at the input to 1 at the output, whatever the number of layers was then.
static double gradient_at(const Bands *bands, double depth) {
    return bands->gradients[(int)fmin(depth * bands->count, bands->count - 1)];
}

static Decades range_of(const History *history) {
    Decades range = {-7, 1};
    FOR_EACH (const Bands, bands, history->bands, history->curve.count)
        for (int band = 0; band < bands->count; band++)
            range = decades_with(range, bands->gradients[band]);
    return range;
}

static double heat_of(double gradient, Decades range) {
    return (gradient - middling) /
           (gradient < middling ? middling - range.low : fmax(range.high, 3) - middling);
}

static void draw_map(const Plot *plot, const History *history, Decades range) {
    Area area = plot->area;
    const Curve *curve = &history->curve;
    for (int x = 0, index = 0; x < area.width; x++) {
        double step = plot->left + (plot->right - plot->left) * x / MAX(area.width - 1, 1);
        while (index + 1 < curve->count && (double)curve->segments[index + 1].first <= step)
            index++;
        const Bands *bands = &history->bands[index];
        for (int y = 0; y < area.height && step <= (double)curve_end(curve) + 0.5; y++) {
            double upper = gradient_at(bands, (y + 0.25) / area.height);
            double lower = gradient_at(bands, (y + 0.75) / area.height);
            if (!isfinite(upper) && upper == lower)
                draw_cell(area, x, y, upper < 0 ? '0' : '!',
                          upper < 0 ? INK_VANISHING : INK_EXPLODING | BOLD);
            else
                draw_heat_pair(area, x, y, heat_of(upper, range), heat_of(lower, range));
        }
    }
}

static void draw_curve(const Plot *plot, const History *history, double depth, Stroke stroke) {
    const Segment *segments = history->curve.segments;
    for (int i = 0; i < history->curve.count; i++) {
        int before = MAX(i - 1, 0);
        double from = gradient_at(&history->bands[before], depth);
        double to = gradient_at(&history->bands[i], depth);
        if (to > -HUGE_VAL)
            plot_line(plot, (double)segments[before].first, from > -HUGE_VAL ? from : to,
                      (double)segments[i].first, to, stroke);
    }
}

static void draw_curves(Plot *plot, Area labels, const History *history, Decades range,
                        const Scene *scene) {
    int layers = scene_stats(scene)->count;
    plot->bottom = range.low;
    plot->top = range.high;
    for (int i = 0; i < MIN(layers, MOST_CURVES); i++)
        draw_curve(plot, history, (i + 0.5) / MIN(layers, MOST_CURVES), (Stroke){INK_FAINT, '.'});
    draw_curve(plot, history, (scene->layer + 0.5) / layers, (Stroke){INK_KEY | BOLD, '*'});
    int step = decades_step(range, MAX(labels.height / 2, 2));
    for (int decade = range.high / step * step; decade >= range.low; decade -= step)
        draw_text_right(labels, LABEL_COLUMNS - 1, plot_row(plot, decade), INK_PLAIN,
                        decade_label(decade).text);
}

static void draw_map_labels(Area labels, const Scene *scene) {
    int layers = scene_stats(scene)->count;
    draw_text_right(labels, LABEL_COLUMNS - 1, labels.height / 2, INK_FAINT,
                    scene_stats(scene)->nouns->axis);
    draw_text_right(labels, LABEL_COLUMNS - 1, 0, INK_PLAIN, "    1");
    draw_text_right(labels, LABEL_COLUMNS - 1, labels.height - 1, INK_PLAIN, "  out");
    draw_cell(labels, 0, (2 * scene->layer + 1) * labels.height / (2 * layers), U'▸',
              INK_KEY | BOLD);
}

static void draw(Area body, const Scene *scene) {
    static const char *const next[WAYS_TO_SHOW] = {"the map alone", "the curves alone", "both"};
    int way = scene_variant(scene);
    Area inside = draw_view_frame(body, "history of the gradient",
                                  label("Training runs to the right. In the map each row is a %s, "
                                        "shaded by its gradient. The bold curve is %s’s.",
                                        scene_stats(scene)->nouns->row,
                                        stats_layer_name(scene_stats(scene), scene->layer).text)
                                      .text,
                                  next[way]);
    const History *history = scene_detail(scene, DETAIL_HISTORY);
    if (!history || history->curve.count == 0 || inside.width <= LABEL_COLUMNS + 1)
        return;
    Decades range = range_of(history);
    area_cut_right(&inside, 1);
    Area labels = area_cut_left(&inside, LABEL_COLUMNS);
    int map_rows = way == SHOW_CURVES ? 0
                   : way == SHOW_MAP  ? inside.height - 2
                                      : inside.height * 45 / 100;
    double first = (double)history->curve.segments[0].first;
    Plot plot = {area_cut_top(&inside, map_rows), first,
                 fmax(first + 20, (double)curve_end(&history->curve)), 0, 1};
    draw_map(&plot, history, range);
    draw_map_labels(area_cut_top(&labels, map_rows), scene);
    area_cut_top(&labels, map_rows > 0);
    Area legend = area_cut_top(&inside, map_rows > 0);
    draw_heat_legend(legend, MAX(0, legend.width - 26), decade_label(range.low).text,
                     decade_label(MAX(range.high, 3)).text);
    plot.area = inside;
    if (way != SHOW_MAP)
        draw_curves(&plot, labels, history, range, scene);
    draw_time_marks(&plot, body, scene);
}

static const Term guide[] = {
    {"", "The size of each layer’s gradient over the whole run: as a map with a row for each "
         "layer, and as curves. Upright lines mark your changes."},
    {"↑ ↓, ← →", "Choose the layer, and move through time."},
    {0},
};

const View history_view = {
    {"history", "history", "each layer's gradient over the whole run"},
    draw,
    DETAIL_HISTORY,
    .variants = WAYS_TO_SHOW,
    .guide = guide,
};
