#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum {
    LABEL_COLUMNS = 7,
    LEAST_STEPS_SHOWN = 20,
    FLOOR_DECADES = 7, // below chance; a loss of 0 lies there
};

// A curve in equal stretches of steps, as log10: the mean, and the best and worst batch.
typedef struct {
    int count;
    Place means[MOST_SEGMENTS], least[MOST_SEGMENTS], most[MOST_SEGMENTS];
} Trace;

// A stretch is a power of two long, so that the curve does not shimmer as the run grows.
static void trace_training(Trace *trace, const Curve *curve, double stretch) {
    trace->count = 0;
    for (const Segment *at = curve->segments, *end = at + curve->count; at < end;) {
        double first = (double)at->first;
        double sum = 0;
        float least = INFINITY;
        float most = 0;
        for (double limit = (floor(first / stretch) + 1) * stretch;
             at < end && (double)at->first < limit; at++) {
            sum += at->mean * (double)(at->last - at->first + 1);
            least = fminf(least, at->least);
            most = fmaxf(most, at->most);
        }
        double last = (double)at[-1].last;
        double step = trace->count == 0 ? first : at == end ? last : (first + last) / 2;
        trace->means[trace->count] = (Place){step, log10(sum / (last - first + 1))};
        trace->least[trace->count] = (Place){step, log10f(least)};
        trace->most[trace->count++] = (Place){step, log10f(most)};
    }
}

static int trace_test(Place *places, const Curve *curve, double now) {
    int count = 0;
    FOR_EACH (const Segment, segment, curve->segments, curve->count)
        if (!isnan(segment->test) && (double)segment->first <= now)
            places[count++] = (Place){(double)segment->first, log10f(segment->test)};
    return count;
}

static double floor_of(const Stats *stats) {
    return floor(log10(fmax(stats->chance_loss, 1e-6))) - FLOOR_DECADES;
}

// It grows in jumps, and holds still between them.
static double round_length(double steps) {
    static const double leads[] = {1, 1.5, 2, 3, 4, 6, 8, 10};
    double power = pow(10, floor(log10(steps)));
    int i = 0;
    while (i + 1 < COUNT(leads) && leads[i] * power < steps)
        i++;
    return leads[i] * power;
}

typedef struct {
    double left, right, bottom, top, stretch;
} Window;

static void take_in(Window *window, const Place *places, int count) {
    FOR_EACH (const Place, place, places, count) {
        window->top = isfinite(place->y) ? fmax(window->top, place->y) : window->top;
        window->bottom = fmin(window->bottom, place->y);
    }
}

// It fits the curves that are drawn. A batch that happens to be easy does not stretch it.
static Window window_for(Area area, const Snapshot *snapshot, Trace *trace) {
    const Lane *first = &snapshot->lanes[0];
    double chance = log10(fmax(first->stats->chance_loss, 1e-6));
    Window w = {(double)(first->curve.count ? first->curve.segments[0].first : first->stats->step),
                (double)curve_end(&snapshot->old_future), chance - 0.5, chance + 0.1, 1};
    FOR_EACH (const Lane, lane, snapshot->lanes, snapshot->lane_count)
        w.right = fmax(w.right, (double)curve_end(&lane->curve));
    w.right = w.left + round_length(fmax(w.right - w.left, LEAST_STEPS_SHOWN));
    w.stretch = exp2(fmax(0, round(log2((w.right - w.left) / area.width))));
    FOR_EACH (const Lane, lane, snapshot->lanes, snapshot->lane_count) {
        trace_training(trace, &lane->curve, w.stretch);
        take_in(&w, trace->means, trace->count);
    }
    if (snapshot->lane_count == 1)
        take_in(&w, trace->means, trace_test(trace->means, &first->curve, HUGE_VAL));
    w.bottom = fmax(floor(w.bottom), floor_of(first->stats));
    w.top = ceil(w.top * 4) / 4;
    return w;
}

// In the margin, on the free row nearest to the curve's end.
static void name_end(const Figure *figure, Area margin, Place end, Style style, const char *text) {
    int row = figure_row(figure, end.y);
    for (int away = 0; away < margin.height; away++)
        if (draw_text_if_free(margin, 1, row + away, style | BOLD, text) ||
            draw_text_if_free(margin, 1, row - away, style | BOLD, text))
            return;
}

// Past `now`, it is faint. Returns the place that it has reached by then.
static Place draw_means(Figure *figure, const Trace *trace, Brush brush, double now) {
    int past = 0;
    while (past < trace->count && trace->means[past].x <= now)
        past++;
    int last = MAX(past - 1, 0);
    if (past < trace->count)
        figure_curve(figure, trace->means + last, trace->count - last, LINE_FINE,
                     (Brush){INK_FAINT, 0, '.'});
    figure_curve(figure, trace->means, past, LINE_SOLID, brush);
    return trace->count ? trace->means[last] : (Place){0, figure->top};
}

static void draw_one_run(Figure *figure, Area margin, const Scene *scene, const Trace *trace,
                         double now) {
    const Stats *stats = scene_stats(scene);
    Ink ink = scene->snapshot->blowup.active ? INK_EXPLODING : INK_PLAIN;
    Place tests[MOST_SEGMENTS];
    int count = trace_test(tests, &scene_lane(scene)->curve, (double)stats->step);
    figure_band(figure, trace->most, trace->least, trace->count, (Brush){INK_FAINT, 0.8F, 0});
    Place end = draw_means(figure, trace, (Brush){(Shade)ink, 0, '*'}, now);
    figure_curve(figure, tests, count, LINE_SOLID, (Brush){INK_TEST, 0, '+'});
    bool numbered = margin.width > 7;
    double loss = scene->snapshot->paused ? stats->loss : stats->average_loss;
    bool test_first = count > 0 && tests[count - 1].y > end.y;
    for (int turn = 0; turn < 2; turn++) {
        if (turn == test_first)
            name_end(figure, margin, end, ink,
                     numbered ? label("train %s", format_number(loss).text).text : "train");
        else if (count > 0)
            name_end(figure, margin, tests[count - 1], INK_TEST,
                     numbered ? label("test %s", format_number(stats->test.loss).text).text
                              : "test");
    }
}

static void draw_curves(Figure *figure, Area margin, const Scene *scene, Trace *trace,
                        double stretch) {
    const Snapshot *snapshot = scene->snapshot;
    // A blow-up is the point of the picture, and is not faint.
    double now = snapshot->blowup.active ? HUGE_VAL : (double)scene_stats(scene)->step;
    trace_training(trace, &snapshot->old_future, stretch);
    draw_means(figure, trace, INKED(INK_FAINT), -1);
    for (int i = snapshot->lane_count - 1; i >= 0; i--) {
        trace_training(trace, &snapshot->lanes[i].curve, stretch);
        if (snapshot->lane_count == 1)
            draw_one_run(figure, margin, scene, trace, now);
        else
            name_end(
                figure, margin,
                draw_means(figure, trace, (Brush){(Shade)(INK_LANE + i), 0, (char)('A' + i)}, now),
                (Style)(INK_LANE + i), label("%c", 'A' + i).text);
    }
}

// In cells, a line at every label would crowd the curves.
static void draw_level(Figure *figure, Area labels, double level, const char *text,
                       bool is_chance) {
    bool named =
        draw_text_if_free(labels, labels.width - 1 - text_columns(labels.canvas, text),
                          figure_row(figure, level), is_chance ? INK_PLAIN : INK_FAINT, text);
    if (named && (is_chance || labels.canvas->in_pixels))
        figure_level(figure, level, LINE_DASHED,
                     (Brush){is_chance ? INK_FAINT : INK_GRID,
                             is_chance && !labels.canvas->in_pixels ? 0.7F : 0, 0});
}

static void draw_levels(Figure *figure, Area labels, const Stats *stats) {
    if (stats->chance_loss > 0)
        draw_level(figure, labels, log10(stats->chance_loss), "chance", true);
    Decades range = {(int)figure->bottom, (int)floor(figure->top)};
    draw_level(
        figure, labels, figure->bottom,
        label("%s%s", figure->bottom == floor_of(stats) ? "≤" : "", decade_label(range.low).text)
            .text,
        false);
    int step = decades_step(range, MAX(labels.height * 2 / 3, 2));
    for (int decade = range.high; decade > range.low; decade -= step)
        draw_level(figure, labels, decade, decade_label(decade).text, false);
    // Where a decade has many rows, 3 gets a label too.
    for (int decade = range.low;
         decade + log10(3) < figure->top && labels.height > 6 * (figure->top - figure->bottom);
         decade++)
        draw_level(figure, labels, decade + log10(3), label("%.3g", 3 * pow(10, decade)).text,
                   false);
}

static Label score_note(const Stats *stats) {
    Label note = label("%s%s",
                       !stats->classes        ? ""
                       : stats->test.rows > 0 ? "accuracy "
                                              : "training accuracy ",
                       stats_score(stats).text);
    if (stats->test.rows < stats->test_rows)
        append(note.text, sizeof note.text, " on %s of the test rows",
               format_count(stats->test.rows).text);
    return note;
}

void draw_loss_pane(Area area, const Scene *scene) {
    const Snapshot *snapshot = scene->snapshot;
    bool racing = snapshot->lane_count > 1;
    Area inside = draw_box(area, racing ? "training loss" : "loss");
    if (inside.height == 0 || inside.width <= 2 * LABEL_COLUMNS)
        return;
    // Elsewhere the prediction, or each run's box, has the score.
    if (scene->view == VIEW_PRESENTER ||
        (!racing && scene_stats(scene)->test.rows < scene_stats(scene)->test_rows))
        draw_box_note(area, BOLD, score_note(scene_stats(scene)).text);
    Area labels = area_cut_left(&inside, LABEL_COLUMNS);
    // In a narrow pane, the curves' names go among them.
    Area margin = inside.width < 22 ? area_part(inside, 0, 0, 6, inside.height)
                                    : area_cut_right(&inside, racing               ? 3
                                                              : inside.width >= 50 ? 14
                                                                                   : 6);
    Trace trace;
    Window w = window_for(inside, snapshot, &trace);
    Figure *figure = figure_on(inside, w.left, w.right, w.bottom, w.top);
    draw_levels(figure, labels, scene_stats(scene));
    draw_curves(figure, margin, scene, &trace, w.stretch);
    draw_time_marks(figure, area, scene);
}
