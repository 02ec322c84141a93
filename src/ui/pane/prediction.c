#include "gradfall/stats/prediction.h"
#include "gradfall/draw/scale.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Under this lead a point counts as undecided.
#define UNDECIDED 0.1F

static Figure *figure_over(Area area, Bounds bounds) {
    return figure_on(area, bounds.left, bounds.right, bounds.bottom, bounds.top);
}

static double sign_of(const Prediction *p, double value) {
    return (value - p->targets.mean) / fmax(2 * p->targets.deviation, 1e-30);
}

static void paint_regions(Figure *figure, const Prediction *p, bool hard) {
    Shade *shades = NEW(Shade, p->columns * p->rows);
    for (int i = 0; i < p->columns * p->rows; i++)
        shades[i] = p->classes
                        ? region_shade((int)p->grid[i].value, hard ? 1 : p->grid[i].confidence)
                        : sign_shade(0.75 * fmax(-1, fmin(sign_of(p, p->grid[i].value), 1)));
    figure_raster(figure, (Place){figure->left, figure->top},
                  (Place){figure->right, figure->bottom},
                  (Raster){shades, p->columns, p->rows, true});
    free(shades);
}

// Without colours, a point is its class's letter: small where the network gets it wrong.
static Brush class_brush(int class, bool right) {
    int colour = class % CLASS_COLOURS;
    return (Brush){(Shade)(INK_POINT + colour), 0, (right ? "OXVTHZ" : "oxvthz")[colour]};
}

static Brush point_brush(const Figure *figure, const Prediction *p, const PlotPoint *point) {
    if (p->classes == 0)
        return (Brush){sign_shade(sign_of(p, point->value)), 0,
                       sign_of(p, point->value) > 0 ? '+' : '-'};
    int row = CLAMP((int)(figure_down(figure, point->y) * p->rows), 0, p->rows - 1);
    int column = CLAMP((int)(figure_across(figure, point->x) * p->columns), 0, p->columns - 1);
    Answer answer = p->grid[row * p->columns + column];
    bool right = answer.value == point->value && answer.confidence >= UNDECIDED;
    return class_brush((int)point->value, right);
}

static void add_point(App *app, Click click) {
    if (app_assign(app, label("add-point=%.3g,%.3g:%d", click.place.x, click.place.y,
                              scene_point_class(&app->scene) + 1)
                            .text))
        app_tell(app,
                 "Added a point to the training rows. `%s` takes it back, and `%s` chooses another "
                 "class.",
                 key_label(action_named("undo")->key).text,
                 key_label(action_named("point-class")->key).text);
}

static void dot_points(Figure *figure, const Prediction *p, const PlotPoint *points, int count) {
    Area area = figure->area;
    // More points than this would hide the regions under them.
    int room = area.width * area.height * (area.canvas->in_pixels ? 8 : 6) / (p->classes ? 6 : 30);
    FOR_EACH (const PlotPoint, point, points, MIN(count, room))
        figure_dot(figure, (Place){point->x, point->y}, DOT_POINT,
                   fmin(0.2 + area.height / 160.0, 0.4), point_brush(figure, p, point));
}

static void draw_training_rows(Area area, const Prediction *p, bool hard) {
    Figure *figure = figure_over(area, p->bounds);
    paint_regions(figure, p, hard);
    if (p->classes > 0)
        hotspot_click_figure(figure, add_point, 0);
    dot_points(figure, p, p->points, p->point_count);
    FOR_EACH (const PlotPoint, point, p->points, MIN(p->point_count, p->added_count))
        figure_dot(figure, (Place){point->x, point->y}, DOT_DIAMOND, 0.7,
                   point_brush(figure, p, point));
}

static void draw_regions(Area area, const Prediction *p) {
    draw_training_rows(area, p, false);
}

static void draw_hard_regions(Area area, const Prediction *p) {
    draw_training_rows(area, p, true);
}

static void draw_test_rows(Area area, const Prediction *p) {
    Figure *figure = figure_over(area, p->bounds);
    paint_regions(figure, p, false);
    dot_points(figure, p, p->test_points, p->test_count);
}

static void draw_points(Figure *figure, const Prediction *p, Brush brush) {
    FOR_EACH (const PlotPoint, point, p->points, MIN(p->point_count, figure->area.width * 6))
        figure_dot(figure, (Place){point->x, fmax(figure->bottom, fmin(point->y, figure->top))},
                   DOT_POINT, 0.25, brush);
}

// With numbers along its left side and its foot, in the data's own units.
static Figure *scaled_figure(Area area, const Prediction *p) {
    Area foot = area_cut_bottom(&area, area.height > 5);
    Area side = area_cut_left(&area, area.width > 36 ? 8 : area.width > 16 ? 5 : 0);
    Spread x = p->x_units;
    Spread y = p->y_units;
    Figure units = {area, x.mean + x.deviation * p->bounds.left,
                    x.mean + x.deviation * p->bounds.right, y.mean + y.deviation * p->bounds.bottom,
                    .top = y.mean + y.deviation * p->bounds.top};
    area_cut_left(&foot, side.width);
    if (units.right > units.left && units.top > units.bottom && isfinite(units.right + units.top)) {
        draw_x_labels(&units, foot);
        draw_y_labels(&units, side);
    }
    return figure_over(area, p->bounds);
}

static void draw_curve(Area area, const Prediction *p) {
    Figure *figure = scaled_figure(area, p);
    draw_points(figure, p, (Brush){INK_FAINT, 0, '.'});
    Place *places = NEW(Place, p->columns);
    for (int i = 0; i < p->columns; i++)
        places[i] = (Place){figure->left + (i + 0.5) * (figure->right - figure->left) / p->columns,
                            p->grid[i].value};
    figure_curve(figure, places, p->columns, LINE_SOLID, (Brush){INK_TEST, 0, '*'});
    free(places);
}

static void draw_scatter(Area area, const Prediction *p) {
    Figure *figure = scaled_figure(area, p);
    figure_line(figure, (Place){figure->left, figure->bottom}, (Place){figure->right, figure->top},
                LINE_FINE, (Brush){INK_FAINT, 0, '.'});
    draw_points(figure, p, (Brush){INK_TEST, 0, 'o'});
    draw_text_if_free(figure->area, 0, 0, INK_FAINT, "right = on the line");
}

// Each with the network's answer under it. A cell is about twice as tall as it is wide.
static void draw_gallery(Area area, const Prediction *p) {
    int rows = MIN(area.height - 1, area.canvas->in_pixels ? CLAMP(area.height / 3 - 1, 4, 6)
                                                           : CLAMP(area.height / 2 - 1, 7, 14));
    int across = MAX(1, (area.width + 1) / (2 * rows + 1));
    int down = area.height / (rows + 1);
    int pitch = area.width / across;
    area = area_centre(area, pitch * across, down * (rows + 1));
    Figure *figure = figure_in_cells(area);
    for (int i = 0; i < MIN(across * down, p->picture_count); i++) {
        const Picture *picture = &p->pictures[i];
        int x = i % across * pitch + MAX(0, pitch - 2 * rows) / 2;
        int y = i / across * (rows + 1);
        Shade shades[COUNT(picture->greys)];
        for (int pixel = 0; pixel < p->picture_side * p->picture_side; pixel++)
            shades[pixel] = grey_shade(picture->greys[pixel] / 255.0);
        figure_raster(figure, (Place){x, y}, (Place){x + 2 * rows, y + rows},
                      (Raster){shades, p->picture_side, p->picture_side, true});
        draw_text(area_part(area, x, y + rows, pitch - 1, 1), 0, 0,
                  picture->right ? INK_GOOD : INK_WARNING,
                  label("%s%s", picture->right ? "✓" : "✗", picture->said).text);
    }
}

static void draw_confusion_cell(Area cell, int count, int of, bool diagonal) {
    double share = of ? (double)count / of : 0;
    Style style = diagonal ? INK_GOOD : INK_WARNING;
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
        draw_text(area, 0, i, right ? INK_GOOD : INK_WARNING,
                  label("%s %s → %s", right ? "✓" : "✗", p->names[i], p->guesses[i]).text);
    }
}

static void draw_written(Area area, const Prediction *p) {
    draw_paragraph(area, INK_PLAIN, p->written);
}

typedef struct {
    void (*draw)(Area area, const Prediction *prediction);
    const char *axes;
} Showing;

static const Showing showings[] = {
    [PREDICT_REGIONS] = {draw_regions, "x1 → x2 ↑"},
    [PREDICT_CURVE] = {draw_curve, "x → y ↑"},
    [PREDICT_CONFUSION] = {draw_confusion, "true ↓ said →"},
    [PREDICT_SAMPLES] = {draw_samples, "true → said"},
    [PREDICT_TEXT] = {draw_written, "it writes"},
    [PREDICT_SCATTER] = {draw_scatter, "true → said ↑"},
};

// Pictures come first where there are pixels to show them, and second in cells.
static Showing showing_for(Area inside, const Prediction *p, int variant) {
    if (p->picture_count > 0 && inside.canvas->in_pixels == (variant % 2 == 0))
        return (Showing){draw_gallery, "what it said"};
    if (p->kind == PREDICT_CONFUSION &&
        (p->classes > inside.height || p->classes + 8 > inside.width))
        return (Showing){draw_class_scores, "got right"};
    if (p->kind == PREDICT_REGIONS && variant == 1)
        return (Showing){draw_test_rows, "test rows"};
    if (p->kind == PREDICT_REGIONS && p->classes > 0 && variant == 2)
        return (Showing){draw_hard_regions, "hard edge"};
    if (p->kind == PREDICT_REGIONS && p->classes > 0 && inside.canvas->colours == COLOURS_NONE)
        return (Showing){draw_regions, "O right, o not"};
    return showings[p->kind];
}

// In the foot of the frame: the key that chooses the class, and a point of that class.
static void draw_point_class(Area box, const Scene *scene, const Prediction *p) {
    const Action *action = action_named("point-class");
    int class = scene_point_class(scene);
    Brush brush = class_brush(class, true);
    bool as_letter = box.canvas->colours == COLOURS_NONE || box.canvas->tier == GLYPHS_ASCII;
    Label point = as_letter ? label("%c", brush.ascii) : label("●");
    Label key = key_label(action->key);
    // Colours come round again, and then only a number tells classes apart.
    Label name = p->classes <= CLASS_COLOURS ? (Label){""} : label(" %d", class + 1);
    const Label leads[] = {label(" %s: click adds ", key.text), label(" %s: add ", key.text)};
    for (int i = 0; i < COUNT(leads); i++) {
        Label whole = label("%s%s%s ", leads[i].text, point.text, name.text);
        Area foot = area_part(box, 1, box.height - 1, box.width - 2, 1);
        if (!action_is_offered(scene, action) ||
            !draw_text_if_free(foot, 0, 0, INK_KEY, whole.text))
            continue;
        draw_text(foot, text_columns(box.canvas, leads[i].text), 0, (Style)brush.shade | BOLD,
                  point.text);
        hotspot_key(area_part(foot, 0, 0, text_columns(box.canvas, whole.text), 1), action->key);
        return;
    }
}

void draw_prediction_pane(Area area, const Scene *scene) {
    const Stats *stats = scene_stats(scene);
    Label scored = label("prediction: %s%s", stats_score(stats).text,
                         stats->classes && area.width > 26 ? " right" : "");
    Area inside =
        draw_box(area, text_columns(area.canvas, scored.text) + 4 <= area.width ? scored.text
                                                                                : "prediction");
    const Prediction *prediction = scene_detail(scene, DETAIL_PREDICTION);
    if (!prediction || inside.width == 0 || inside.height == 0)
        return;
    Showing showing =
        showing_for(inside, prediction, scene->view == VIEW_OVERVIEW ? scene_variant(scene) : 0);
    showing.draw(inside, prediction);
    draw_box_footnote(area, INK_FAINT, showing.axes);
    if (area.canvas->for_print)
        return;
    if ((showing.draw == draw_regions || showing.draw == draw_hard_regions) &&
        prediction->classes > 0)
        draw_point_class(area, scene, prediction);
    const char *legend = showing.draw == draw_gallery ? "e: table" : "e: pictures";
    if (prediction->picture_count > 0 && scene->view == VIEW_OVERVIEW &&
        draw_text_if_free(area, 2, area.height - 1, INK_KEY, legend))
        hotspot_legend(area, 2, area.height - 1, legend);
}
