#include "gradfall/stats/prediction.h"
#include "gradfall/draw/bar.h"
#include "gradfall/draw/plot.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <string.h>

// Under these leads a region is drawn as undecided, and as leaning.
#define UNDECIDED 0.1F

static Plot plot_over(Area area, Bounds bounds) {
    return (Plot){area, bounds.left, bounds.right, bounds.bottom, bounds.top};
}

// `half` is 0 for the top of the cell, and 1 for its bottom.
static Answer answer_under(const Prediction *p, Area area, int x, int y, int half) {
    return p->grid[(2 * y + half) * p->rows / (2 * area.height) * p->columns +
                   x * p->columns / area.width];
}

static double heat_of(const Prediction *p, double value) {
    return (value - p->targets.mean) / fmax(2 * p->targets.deviation, 1e-30);
}

static int class_colour(float class) {
    return (int)class % CLASS_COLOURS;
}

static int region_ink(Answer answer) {
    return shade_ink(region_shade((int)answer.value, answer.confidence));
}

static void paint_region(Area area, int x, int y, Answer upper, Answer lower) {
    const Canvas *canvas = area.canvas;
    bool split = canvas->colours == COLOURS_256 && canvas->tier != GLYPHS_ASCII &&
                 region_ink(upper) != region_ink(lower);
    if (canvas->colours == COLOURS_NONE)
        draw_cell(area, x, y,
                  lower.confidence < UNDECIDED ? ' '
                                               : (uint32_t) " .:'`,"[class_colour(lower.value)],
                  INK_PLAIN);
    else
        draw_cell(area, x, y, split ? U'▀' : ' ',
                  (Style)(split ? region_ink(upper) : 0) | ON(region_ink(lower)));
}

static void paint_regions(Area area, const Prediction *p) {
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Answer upper = answer_under(p, area, x, y, 0);
            Answer lower = answer_under(p, area, x, y, 1);
            if (p->classes == 0)
                draw_heat_pair(area, x, y, heat_of(p, upper.value), heat_of(p, lower.value));
            else
                paint_region(area, x, y, upper, lower);
        }
    }
}

// Without colours, a point is its class's letter: small where the network gets it wrong.
static void draw_lettered_point(const Plot *plot, const Prediction *p, const PlotPoint *point) {
    int x = plot_column(plot, point->x);
    int y = plot_row(plot, point->y);
    Answer answer = answer_under(p, plot->area, x, y, 1);
    bool right = answer.value == point->value && answer.confidence >= UNDECIDED;
    draw_cell(plot->area, x, y,
              (uint32_t)((right ? "OXVTHZ" : "oxvthz")[class_colour(point->value)]), INK_PLAIN);
}

static void draw_regions(Area area, const Prediction *p) {
    paint_regions(area, p);
    Plot plot = plot_over(area, p->bounds);
    bool fine = area.canvas->tier == GLYPHS_BRAILLE;
    // More points than this would hide the regions under them.
    int count =
        MIN(p->point_count, area.width * area.height * (fine ? 3 : 2) / (p->classes ? 2 : 8));
    for (const PlotPoint *point = p->points; point < p->points + count; point++) {
        if (p->classes == 0 && area.canvas->colours == COLOURS_256)
            plot_point(&plot, point->x, point->y,
                       (Stroke){(Style)(INK_POINT + (heat_of(p, point->value) > 0)),
                                heat_of(p, point->value) > 0 ? '+' : '-'});
        else if (p->classes > 0 && area.canvas->colours == COLOURS_NONE)
            draw_lettered_point(&plot, p, point);
        else if (p->classes > 0)
            plot_point(&plot, point->x, point->y,
                       (Stroke){(Style)(INK_POINT + class_colour(point->value)) | BOLD,
                                "oxvthz"[class_colour(point->value)]});
    }
}

static void draw_points(const Plot *plot, const Prediction *p, Stroke stroke) {
    for (int i = 0; i < MIN(p->point_count, plot->area.width * 6); i++)
        plot_point(plot, p->points[i].x, fmax(plot->bottom, fmin(p->points[i].y, plot->top)),
                   stroke);
}

static void draw_curve(Area area, const Prediction *p) {
    Plot plot = plot_over(area, p->bounds);
    draw_points(&plot, p, (Stroke){INK_FAINT, '.'});
    double step = (plot.right - plot.left) / p->columns;
    for (int i = 1; i < p->columns; i++)
        plot_line(&plot, plot.left + (i - 0.5) * step, p->grid[i - 1].value,
                  plot.left + (i + 0.5) * step, p->grid[i].value, (Stroke){INK_TEST | BOLD, '*'});
}

static void draw_scatter(Area area, const Prediction *p) {
    Plot plot = plot_over(area, p->bounds);
    plot_line(&plot, plot.left, plot.bottom, plot.right, plot.top, (Stroke){INK_FAINT, '.'});
    draw_points(&plot, p, (Stroke){INK_TEST, 'o'});
    draw_text_if_free(area, 0, 0, INK_FAINT, "right = on the line");
}

static void draw_confusion_cell(Area cell, int count, int of, bool diagonal) {
    double share = of ? (double)count / of : 0;
    Style style = diagonal ? INK_GOOD : INK_EXPLODING;
    if (cell.width >= 4)
        draw_text_right(cell, cell.width, 0, count ? style | (share > 0.5 ? BOLD : 0) : INK_FAINT,
                        count ? label("%d", count).text : "·");
    else
        draw_fill(cell,
                  share > 0.7    ? U'█'
                  : share > 0.4  ? U'▓'
                  : share > 0.15 ? U'▒'
                  : share > 0.03 ? U'░'
                                 : ' ',
                  style);
}

// Where every class has a row. A column is what the network answered, in the same order.
static void draw_confusion(Area area, const Prediction *p) {
    int longest = 1;
    for (int class = 0; class < p->classes; class ++)
        longest = MAX(longest, text_columns(area.canvas, p->names[class]));
    int cell = CLAMP((area.width - MIN(longest + 1, 8)) / p->classes, 1, 6);
    int names = MIN(longest + 1, area.width - cell * p->classes);
    int spacing = CLAMP(area.height / p->classes, 1, 2);
    int rows = (p->classes - 1) * spacing + 1;
    Area grid = area_centre(area, names + cell * p->classes, rows + (area.height > rows));
    Area heading = area_cut_top(&grid, area.height > rows);
    for (int truth = 0; truth < p->classes; truth++) {
        Area name = area_part(heading, names + truth * cell + (cell > 1), 0, MAX(cell - 1, 1), 1);
        draw_text(name, MAX(0, name.width - text_columns(area.canvas, p->names[truth])), 0,
                  INK_FAINT, p->names[truth]);
        int total = 0;
        for (int answer = 0; answer < p->classes; answer++)
            total += p->confusion[truth][answer];
        draw_text(area_part(grid, 0, truth * spacing, names - 1, 1), 0, 0, INK_PLAIN,
                  p->names[truth]);
        for (int answer = 0; answer < p->classes; answer++)
            draw_confusion_cell(area_part(grid, names + answer * cell, truth * spacing, cell, 1),
                                p->confusion[truth][answer], total, truth == answer);
    }
}

// With too few rows for that: how often each class is got right.
static void draw_class_scores(Area area, const Prediction *p) {
    int across = DIVIDE_UP(p->classes, area.height);
    int width = area.width / across;
    for (int class = 0; class < p->classes; class ++) {
        int total = 0;
        for (int answer = 0; answer < p->classes; answer++)
            total += p->confusion[class][answer];
        Area line = area_part(area, class / area.height * width, class % area.height,
                              width - (across > 1), 1);
        Area score = area_cut_right(&line, 5);
        draw_text(line, 0, 0, INK_PLAIN, p->names[class]);
        draw_text_right(score, score.width, 0, BOLD,
                        total ? label("%.0f%%", 100.0 * p->confusion[class][class] / total).text
                              : "-");
    }
}

static void draw_samples(Area area, const Prediction *p) {
    for (int i = 0; i < p->point_count; i++) {
        bool right = strcmp(p->names[i], p->guesses[i]) == 0;
        draw_text(area, 0, i, right ? INK_GOOD : INK_EXPLODING,
                  label("%s %s → %s", right ? "✓" : "✗", p->names[i], p->guesses[i]).text);
    }
}

static void draw_written(Area area, const Prediction *p) {
    draw_paragraph(area, INK_PLAIN, p->written);
}

static const struct {
    void (*draw)(Area area, const Prediction *prediction);
    const char *axes;
} pictures[] = {
    [PREDICT_REGIONS] = {draw_regions, "x1 → x2 ↑"},
    [PREDICT_CURVE] = {draw_curve, "x → y ↑"},
    [PREDICT_CONFUSION] = {draw_confusion, "true ↓ said →"},
    [PREDICT_SAMPLES] = {draw_samples, "true → said"},
    [PREDICT_TEXT] = {draw_written, "it writes"},
    [PREDICT_SCATTER] = {draw_scatter, "true → said ↑"},
};

void draw_prediction_pane(Area area, const Scene *scene) {
    Area inside = draw_box(area, "prediction");
    const Prediction *prediction = scene_detail(scene, DETAIL_PREDICTION);
    if (!prediction || inside.width == 0 || inside.height == 0)
        return;
    bool cramped = prediction->kind == PREDICT_CONFUSION &&
                   (prediction->classes > inside.height || prediction->classes + 2 > inside.width);
    (cramped ? draw_class_scores : pictures[prediction->kind].draw)(inside, prediction);
    bool lettered = prediction->kind == PREDICT_REGIONS && prediction->classes > 0 &&
                    area.canvas->colours == COLOURS_NONE;
    draw_box_footnote(area, INK_FAINT,
                      cramped    ? "got right"
                      : lettered ? "O right, o not"
                                 : pictures[prediction->kind].axes);
}
