#include "gradfall/draw/axis.h"
#include "gradfall/draw/scale.h"
#include "gradfall/ui/effects.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { SHOW_BOTH, SHOW_MAP, SHOW_CURVES, WAYS_TO_SHOW };
enum { LABEL_COLUMNS = 7, END_COLUMNS = 5, LEAST_STEPS = 20, MOST_CURVES = 12 };

// The steps that are shown, in equal slices.
typedef struct {
    const History *history;
    double left, right;
    int count;
} Slices;

// `depth` runs from 0 at the input to 1 at the output, whatever the number of layers was then.
static double gradient_at(const Bands *bands, double depth) {
    return bands->gradients[(int)fmin(depth * bands->count, bands->count - 1)];
}

static double slice_start(Slices slices, double slice) {
    return slices.left + (slices.right - slices.left) * slice / slices.count;
}

// The mean log10 of the gradient in each slice, which calms the batches' noise. It is infinite
// where nothing else was recorded, and NAN where the run has not been.
static void trace_of(Slices slices, double depth, Place *trace) {
    const Curve *curve = &slices.history->curve;
    for (int slice = 0, first = 0; slice < slices.count; slice++) {
        double start = slice_start(slices, slice);
        double end = slice_start(slices, slice + 1);
        while (first + 1 < curve->count && (double)curve->segments[first + 1].first <= start)
            first++;
        double sum = 0;
        int finite = 0;
        double last = NAN;
        for (int i = first; i < curve->count && (double)curve->segments[i].first < end; i++) {
            last = gradient_at(&slices.history->bands[i], depth);
            sum += isfinite(last) ? last : 0;
            finite += isfinite(last) != 0;
        }
        trace[slice] =
            (Place){(start + end) / 2, start >= (double)curve_end(curve) + 1 ? (double)NAN
                                       : finite                              ? sum / finite
                                                                             : last};
    }
}

static void label_layers(Area labels, const Scene *scene) {
    RowPlan plan = {.layers = scene_stats(scene)->count};
    int step = (int)fmax(1, round_step(plan.layers, MAX(labels.height / 2, 1)));
    for (int y = 0; y < labels.height; y++)
        hotspot_click(area_part(labels, 0, y, labels.width, 1), click_layer,
                      (2 * y + 1) * plan.layers / (2 * labels.height));
    int chosen = (2 * scene->layer + 1) * labels.height / (2 * plan.layers);
    draw_text_right(
        labels, labels.width - 1, chosen, INK_KEY | BOLD,
        label("▸%s", range_label(plan, (LayerRange){scene->layer, scene->layer}).text).text);
    for (int layer = plan.layers - 1, below = -1; layer >= 0; layer--) {
        int y = (2 * layer + 1) * labels.height / (2 * plan.layers);
        bool round = plan.layers <= labels.height || (layer + 1) % step == 0;
        if (y == chosen || y == below || !(round || layer == 0 || layer == plan.layers - 1))
            continue;
        draw_text_right(labels, labels.width - 1, y, INK_FAINT,
                        range_label(plan, (LayerRange){layer, layer}).text);
        below = y;
    }
}

// An exact zero and an overflow have no size, and get a mark in place of a colour.
static Figure *draw_map(Area area, Slices slices, int layers) {
    Figure *map = figure_on(area, slices.left, slices.right, 1, 0);
    int rows = MIN(layers, MOST_BANDS);
    slices.count = MAX(area.canvas->in_pixels ? samples_across(area) / 2 : area.width, 1);
    Place *trace = NEW(Place, slices.count);
    Shade *shades = NEW(Shade, rows * slices.count);
    for (int row = 0; row < rows; row++) {
        trace_of(slices, (row + 0.5) / rows, trace);
        for (int i = 0; i < slices.count; i++)
            shades[row * slices.count + i] = trace[i].y > -HUGE_VAL ? size_shade(trace[i].y) : NAN;
    }
    figure_raster(map, (Place){slices.left, 0}, (Place){slices.right, 1},
                  (Raster){shades, slices.count, rows, false});
    for (int row = 1; row < rows && area.canvas->in_pixels && rows <= 2 * area.height; row++)
        figure_level(map, (double)row / rows, LINE_GRID, (Brush){INK_GRID, .fade = 0.3F});
    slices.count = area.width;
    for (int y = 0; y < area.height; y++) {
        trace_of(slices, (y + 0.5) / area.height, trace);
        for (int x = 0; x < area.width; x++) {
            if (trace[x].y == HUGE_VAL)
                draw_cell(area, x, y, '!', INK_EXPLODING | REVERSE | BOLD);
            else if (trace[x].y == -HUGE_VAL && x % 4 == 0)
                draw_cell(area, x, y, '0', INK_VANISHING);
        }
    }
    free(trace);
    free(shades);
    return map;
}

// Each stretch in the colour that the map gives it.
static void draw_shaded_curve(Figure *figure, const Place *trace, int count) {
    for (int first = 0, end = 0; first < count; first = end) {
        Ink ink = shade_ink(size_shade(trace[first].y));
        while (end < count && shade_ink(size_shade(trace[end].y)) == ink)
            end++;
        figure_curve(figure, trace + first, MIN(end + 1, count) - first, LINE_FINE,
                     (Brush){(Shade)ink, .ascii = '.'});
    }
}

static void label_end(const Figure *figure, Area ends, const Place *trace, int count, Label name,
                      Style style) {
    while (count > 0 && isnan(trace[count - 1].y))
        count--;
    int y = count > 0 ? figure_row(figure, trace[count - 1].y) : -1;
    const Cell *cell = area_cell(ends, 1, y);
    if (cell && cell->character == ' ')
        draw_text(ends, 1, y, style, name.text);
}

static void draw_decades(Figure *figure, Area labels) {
    Decades range = {(int)ceil(figure->bottom), (int)floor(figure->top)};
    int step = decades_step(range, MAX(labels.height / 2, 3));
    for (int decade = (int)floor((double)range.high / step) * step; decade >= range.low;
         decade -= step) {
        draw_text_right(labels, labels.width - 1, figure_row(figure, decade), INK_FAINT,
                        decade_label(decade).text);
        if (labels.canvas->in_pixels)
            figure_level(figure, decade, LINE_GRID, INKED(INK_GRID));
    }
}

// The chosen layer, and as many others as can be told apart, from the first to the output.
static Figure *draw_curves(Area area, Area labels, Area ends, Slices slices, const Scene *scene) {
    RowPlan plan = {.layers = scene_stats(scene)->count};
    int room = area.canvas->in_pixels ? MOST_CURVES : CLAMP(area.height / 2, 2, MOST_CURVES);
    int curves = 1 + MIN(plan.layers, room);
    int layers[1 + MOST_CURVES] = {scene->layer};
    slices.count = (int)fmax(1, fmin(samples_across(area) / 4.0, slices.right - slices.left));
    Place *traces[1 + MOST_CURVES] = {0};
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int i = 0; i < curves; i++) {
        if (i > 0)
            layers[i] = (plan.layers - 1) * (curves - 1 - i) / MAX(curves - 2, 1);
        traces[i] = NEW(Place, slices.count);
        trace_of(slices, (layers[i] + 0.5) / plan.layers, traces[i]);
        FOR_EACH (Place, place, traces[i], slices.count) {
            place->y = place->y > -HUGE_VAL ? place->y : (double)NAN;
            least = isfinite(place->y) ? fmin(least, place->y) : least;
            most = isfinite(place->y) ? fmax(most, place->y) : most;
        }
    }
    // In half decades, so that it holds still, and with two whole ones to label.
    double bottom = least <= most ? floor(2 * least - 0.2) / 2 : -1;
    double top = fmax(ceil(2 * most + 0.2) / 2, ceil(bottom) + 1);
    Figure *figure = figure_on(area, slices.left, slices.right, bottom, top);
    draw_decades(figure, labels);
    for (int i = 0; i < curves; i++) {
        if (layers[i] != scene->layer)
            draw_shaded_curve(figure, traces[i], slices.count);
        label_end(figure, ends, traces[i], slices.count,
                  range_label(plan, (LayerRange){layers[i], layers[i]}), i ? INK_FAINT : BOLD);
    }
    figure_curve(figure, traces[0], slices.count, LINE_SOLID, INKED(INK_PLAIN));
    for (int i = 0; i < curves; i++)
        free(traces[i]);
    return figure;
}

// Where the layers fit, each gets the same number of half rows.
static int map_rows(int room, int layers) {
    int halves = 2 * room / layers;
    halves -= halves > 1 && halves * layers % 2;
    return halves ? (halves * layers + 1) / 2 : room;
}

static void draw_key(Area row, const Scene *scene) {
    draw_text_right(row, LABEL_COLUMNS - 1, 0, INK_FAINT, scene_stats(scene)->nouns->axis);
    if (row.width >= 60)
        draw_ramp_key(row, row.width - END_COLUMNS - 41, INK_VANISHING, INK_EXPLODING,
                      "gradient: 1e-7 or less", "1e3 or more");
}

static void draw(Area body, const Scene *scene) {
    static const char *const next[WAYS_TO_SHOW] = {"the map alone", "the curves alone", "both"};
    const Stats *stats = scene_stats(scene);
    int way = scene_variant(scene);
    Label of_map =
        label("In the map each row is a %s, coloured by its gradient. ", stats->nouns->row);
    Label of_curves = label("The bold curve is %s’s.", stats_layer_name(stats, scene->layer).text);
    Area inside = draw_view_frame(body, "history of the gradient",
                                  label("Training runs to the right. %s%s",
                                        way == SHOW_CURVES ? "" : of_map.text,
                                        way == SHOW_MAP ? "" : of_curves.text)
                                      .text,
                                  next[way]);
    const History *history = scene_detail(scene, DETAIL_HISTORY);
    if (!history || history->curve.count == 0 || inside.width <= LABEL_COLUMNS + END_COLUMNS)
        return;
    double first = (double)history->curve.segments[0].first;
    Slices slices = {history, first,
                     fmax(first + LEAST_STEPS, (double)curve_end(&history->curve) + 1), 0};
    if (way != SHOW_CURVES)
        draw_key(area_cut_top(&inside, 1), scene);
    Area ends = area_cut_right(&inside, END_COLUMNS);
    Area labels = area_cut_left(&inside, LABEL_COLUMNS);
    Figure *lowest = NULL;
    if (way != SHOW_CURVES) {
        int rows = way == SHOW_MAP ? inside.height : map_rows(inside.height / 2, stats->count);
        lowest = draw_map(area_cut_top(&inside, rows), slices, stats->count);
        label_layers(area_cut_top(&labels, rows), scene);
        int gap = inside.height > 8;
        area_cut_top(&inside, gap);
        area_cut_top(&labels, gap);
        area_cut_top(&ends, rows + gap);
    }
    if (way != SHOW_MAP)
        lowest = draw_curves(inside, labels, ends, slices, scene);
    draw_time_marks(lowest, body, scene);
}

static const Term guide[] = {
    {"", "The size of each layer’s gradient over the whole run: as a map with a row for each "
         "layer, and as curves. Each point is a mean over the steps that it covers. Upright lines "
         "mark your changes."},
    {"0, !", "A gradient of exactly 0, and one that has overflowed."},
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
