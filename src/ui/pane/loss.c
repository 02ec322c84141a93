#include "gradfall/draw/plot.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_COLUMNS = 7,
    LEAST_STEPS_SHOWN = 20,
    FLOOR_DECADES = 7, // below chance; a loss of 0 lies there
};

static Label change_label(const Change *change) {
    const Setting *setting = change->setting;
    int choice = setting->choices ? choice_find(setting->choices, change->value) : -1;
    if (choice >= 0 && choice_count(setting->choices) > 2)
        return label("%s", setting->choices(choice)->title);
    if (setting->kind == VALUE_REAL && strlen(change->value) > 5)
        return label("%s %.3g", setting->choice.name, strtod(change->value, NULL));
    return label("%s %.16s", setting->choice.name, change->value);
}

// Of several values that one setting had at a step, only the last took effect.
static Label marker_label(const Changes *changes, int *index) {
    Label text = {""};
    uint64_t seen = 0;
    for (int64_t step = changes->items[*index].step;
         *index >= 0 && changes->items[*index].step == step; --*index) {
        const Change *change = &changes->items[*index];
        uint64_t bit = UINT64_C(1) << (change->setting - setting_table);
        if (!(seen & bit) && __builtin_popcountll(seen) < 3)
            text = label("%s%s%s", change_label(change).text, seen ? ", " : "", text.text);
        seen |= bit;
    }
    return text;
}

static void draw_markers(const Plot *plot, const Changes *changes) {
    for (int index = changes->count - 1; index >= 0;) {
        double step = (double)changes->items[index].step;
        Label text = marker_label(changes, &index);
        if (step < plot->left || step > plot->right)
            continue;
        int x = plot_column(plot, step);
        int columns = text_columns(plot->area.canvas, text.text);
        plot_upright(plot, step, U'┊', INK_KEY);
        // Beside the line, wherever the curves leave room, from the bottom up.
        bool placed = false;
        for (int y = plot->area.height - 1; y >= 0 && !placed; y--)
            placed = draw_text_if_free(plot->area, x + 1, y, INK_KEY | BOLD, text.text) ||
                     draw_text_if_free(plot->area, x - columns - 1, y, INK_KEY | BOLD, text.text);
    }
}

void draw_time_marks(const Plot *plot, Area box, const Scene *scene) {
    const Lane *lane = scene_lane(scene);
    if (lane->stats->step < curve_end(&lane->curve))
        plot_upright(plot, (double)lane->stats->step, U'│', INK_WARNING);
    draw_markers(plot, &lane->script->changes);
    draw_text(box, 2, box.height - 1, INK_FAINT, "step");
    plot_x_labels(plot, area_part(box, plot->area.x - box.x, box.height - 1, plot->area.width, 1));
}

static double floor_of(const Stats *stats) {
    return floor(log10(fmax(stats->chance_loss, 1e-6))) - FLOOR_DECADES;
}

static void take_in(Plot *plot, double loss) {
    if (isfinite(loss)) {
        plot->top = fmax(plot->top, log10(loss));
        plot->bottom = fmin(plot->bottom, log10(loss));
    }
}

// A batch that happens to be easy does not stretch the scale, but a spike does.
static Plot plot_for(Area area, const Snapshot *snapshot) {
    const Lane *lane = &snapshot->lanes[0];
    double chance = log10(fmax(lane->stats->chance_loss, 1e-6));
    Plot plot = {area,
                 (double)(lane->curve.count ? lane->curve.segments[0].first : lane->stats->step), 0,
                 chance - 0.5, chance + 0.1};
    plot.right = fmax(plot.left + LEAST_STEPS_SHOWN, (double)curve_end(&snapshot->old_future));
    for (lane = snapshot->lanes; lane < snapshot->lanes + snapshot->lane_count; lane++) {
        plot.right = fmax(plot.right, (double)curve_end(&lane->curve));
        FOR_EACH (const Segment, segment, lane->curve.segments, lane->curve.count) {
            take_in(&plot, segment->most);
            take_in(&plot, segment->test);
        }
    }
    plot.bottom = fmax(floor(plot.bottom), floor_of(snapshot->lanes[0].stats));
    plot.top = ceil(plot.top * 2) / 2;
    return plot;
}

// The segments that fall in one column of dots, taken together.
typedef struct {
    double step, mean, most;
} Column;

static Column next_column(const Plot *plot, const Curve *curve, int *index) {
    double steps_in_dot = (plot->right - plot->left) / MAX(plot_dot_columns(plot), 1);
    double step = (double)curve->segments[*index].first;
    double end = plot->left + (floor((step - plot->left) / steps_in_dot) + 1) * steps_in_dot;
    Column column = {step, 0, 0};
    double steps = 0;
    do {
        const Segment *segment = &curve->segments[(*index)++];
        double length = (double)(segment->last - segment->first + 1);
        column.mean += segment->mean * length;
        column.most = fmax(column.most, segment->most);
        steps += length;
    } while (*index < curve->count && (double)curve->segments[*index].first < end);
    column.mean /= steps;
    return column;
}

// The mean is a line, and the worst batch in each column a spike above it. Past `now`, it is faint.
static void draw_training_curve(const Plot *plot, const Curve *curve, Stroke stroke, double now,
                                bool spikes) {
    Column last = {0};
    for (int index = 0; index < curve->count;) {
        bool first = index == 0;
        Column column = next_column(plot, curve, &index);
        double mean = log10(column.mean);
        if (spikes)
            plot_line(plot, column.step, mean, column.step, log10(column.most),
                      (Stroke){INK_FAINT, ':'});
        else
            plot_line(plot, first ? column.step : last.step, first ? mean : log10(last.mean),
                      column.step, mean, column.step > now ? (Stroke){INK_FAINT, '.'} : stroke);
        last = column;
    }
}

static void draw_test_curve(const Plot *plot, const Curve *curve, double now) {
    const Segment *last = NULL;
    FOR_EACH (const Segment, segment, curve->segments, curve->count) {
        if (isnan(segment->test) || (double)segment->first > now)
            continue;
        last = last ? last : segment;
        plot_line(plot, (double)last->first, log10f(last->test), (double)segment->first,
                  log10f(segment->test), (Stroke){INK_TEST, '+'});
        last = segment;
    }
}

static void draw_curves(const Plot *plot, const Snapshot *snapshot) {
    const Lane *lane = &snapshot->lanes[0];
    double now = (double)lane->stats->step;
    // A blow-up is the point of the picture, and is not faint.
    double faint_after = snapshot->blowup.active ? HUGE_VAL : now;
    draw_training_curve(plot, &snapshot->old_future, (Stroke){INK_FAINT, '.'}, now, false);
    if (snapshot->lane_count == 1) {
        draw_training_curve(plot, &lane->curve, (Stroke){0}, now, true);
        draw_training_curve(plot, &lane->curve,
                            (Stroke){snapshot->blowup.active ? INK_EXPLODING : INK_PLAIN, '*'},
                            faint_after, false);
        draw_test_curve(plot, &lane->curve, now);
    }
    for (int i = snapshot->lane_count - 1; i >= 0 && snapshot->lane_count > 1; i--)
        draw_training_curve(plot, &snapshot->lanes[i].curve,
                            (Stroke){(Style)(INK_LANE + i), (char)('A' + i)}, faint_after, false);
}

static void draw_level_label(const Plot *plot, Area labels, double level, const char *text) {
    draw_text_if_free(labels, labels.width - 1 - text_columns(labels.canvas, text),
                      plot_row(plot, level), INK_PLAIN, text);
}

static void draw_loss_labels(const Plot *plot, Area labels, const Stats *stats) {
    if (stats->chance_loss > 0)
        draw_level_label(plot, labels, log10(stats->chance_loss), "chance");
    Decades range = {(int)plot->bottom, (int)floor(plot->top)};
    draw_level_label(
        plot, labels, plot->bottom,
        label("%s%s", plot->bottom == floor_of(stats) ? "≤" : "", decade_label(range.low).text)
            .text);
    int step = decades_step(range, MAX(labels.height * 2 / 3, 2));
    for (int decade = range.high; decade > range.low; decade -= step)
        draw_level_label(plot, labels, decade, decade_label(decade).text);
    // Where a decade has many rows, 2 and 5 get labels too.
    for (int decade = range.low;
         decade <= range.high && labels.height > 6 * (plot->top - plot->bottom); decade++)
        for (int digit = 2; digit <= 5 && decade + log10(digit) < plot->top; digit += 3)
            draw_level_label(plot, labels, decade + log10(digit),
                             label("%.3g", digit * pow(10, decade)).text);
}

static void draw_figures(Area top, const Scene *scene) {
    const Stats *stats = scene_stats(scene);
    bool tested = stats->test.rows > 0;
    Label parts[] = {
        label(" train %s ",
              format_number(scene->snapshot->paused ? stats->loss : stats->average_loss).text),
        tested ? label(" test %s ", format_number(stats->test.loss).text) : (Label){""},
        label(" %s%s ",
              !stats->classes ? ""
              : tested        ? "accuracy "
                              : "training accuracy ",
              stats_score(stats).text),
        stats->test.rows < stats->test_rows
            ? label("on %s of the test rows ", format_count(stats->test.rows).text)
            : (Label){""},
    };
    Style styles[] = {INK_PLAIN, INK_TEST, BOLD, INK_FAINT};
    // The score matters most, so a narrow pane starts with it.
    bool narrow =
        top.width <
        7 + text_columns(top.canvas,
                         label("%s%s%s", parts[0].text, parts[1].text, parts[2].text).text);
    for (int i = narrow ? 2 : 0, x = 7; i < COUNT(parts); i++)
        if (x + text_columns(top.canvas, parts[i].text) <= top.width)
            x = draw_text(top, x, 0, styles[i], parts[i].text);
}

static void draw_lane_key(Area top, int lanes) {
    int x = draw_text(top, 7, 0, INK_PLAIN, " in training ");
    for (int i = 0; i < lanes; i++)
        x = draw_text(top, x, 0, (Style)(INK_LANE + i) | BOLD, label(" %c··· ", 'A' + i).text);
}

void draw_loss_pane(Area area, const Scene *scene) {
    const Snapshot *snapshot = scene->snapshot;
    const Stats *stats = scene_stats(scene);
    Area inside = draw_box(area, "loss");
    if (inside.height == 0 || inside.width <= LABEL_COLUMNS)
        return;
    if (snapshot->lane_count == 1 || scene->view != VIEW_RACE)
        draw_figures(area_part(area, 0, 0, area.width - 1, 1), scene);
    else
        draw_lane_key(area_part(area, 0, 0, area.width - 1, 1), snapshot->lane_count);
    Area labels = area_cut_left(&inside, LABEL_COLUMNS);
    Plot plot = plot_for(inside, snapshot);
    draw_curves(&plot, snapshot);
    draw_time_marks(&plot, area, scene);
    plot_level(&plot, log10(stats->chance_loss), INK_FAINT);
    draw_loss_labels(&plot, labels, stats);
}
