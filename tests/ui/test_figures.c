// The overview's figures, held against the numbers that they show.
#include "gradfall/draw/figure.h"
#include "support/picture.h"
#include "support/program.h"

#include <math.h>

// The figure over that cell.
static const Figure *figure_at(const Screen *screen, int x, int y) {
    for (const Figure *f = screen->canvas.figures; f; f = f->next)
        if (x >= f->area.x && x < f->area.x + f->area.width && y >= f->area.y &&
            y < f->area.y + f->area.height)
            return f;
    ck_abort_msg("no figure at %d,%d of\n%.3500s", x, y, screen->text);
    return NULL;
}

static const Figure *figure_under(const Screen *screen, const char *title) {
    Spot spot = find_word(screen, title, 0);
    return figure_at(screen, spot.x + (strcmp(title, "loss") == 0 ? 9 : 0), spot.y + 2);
}

static int marks_of(const Figure *figure, MarkKind kind, const Mark **found) {
    int count = 0;
    FOR_EACH (const Mark, mark, figure->marks, figure->count)
        if (mark->kind == kind)
            found[count++] = mark;
    return count;
}

static const Mark *marks[2000];

TEST(each_bar_ends_at_its_layers_value) {
    static const char *const titles[] = {"gradient", "error", "signal"};
    Screen *screen = screen_open("", 120, 36);
    const Stats *stats = scene_stats(&screen->app->scene);
    for (BarKind kind = 0; kind < BAR_KINDS; kind++) {
        ck_assert_int_eq(marks_of(figure_under(screen, titles[kind]), MARK_BAR, marks),
                         stats->count);
        for (int i = 0; i < stats->count; i++)
            assert_close(marks[i]->to.x, bar_of_kind(&stats->layers[i].exact, kind), 1e-9);
    }
}

TEST(a_slope_of_50_times_looks_like_a_slope) {
    Screen *screen = screen_open("activation=tanh init=gaussian sigma=0.5", 120, 36);
    const Figure *figure = figure_under(screen, "gradient");
    ck_assert_double_gt(log10(50) / (figure->right - figure->left), 0.3);
}

TEST(the_colours_tell_vanishing_from_sound_from_exploding) {
    static const struct {
        const char *settings;
        Ink ink;
    } cases[] = {{"", INK_VANISHING},
                 {"activation=relu init=he", INK_HEALTHY},
                 {"activation=relu init=gaussian", INK_EXPLODING}};
    for (int i = 0; i < COUNT(cases); i++) {
        marks_of(figure_under(screen_open(cases[i].settings, 80, 24), "gradient"), MARK_BAR, marks);
        ck_assert_int_eq(shade_ink(marks[0]->brush.shade), cases[i].ink);
    }
}

TEST(the_units_errors_make_up_their_layers) {
    Screen *screen = screen_open("width=6 activation=tanh", 120, 36);
    const Wiring *wiring = screen->app->scene.snapshot->wiring;
    for (int layer = 0; layer < wiring->count; layer++) {
        const WiredRow *row = &wiring->rows[layer];
        double squares = 0;
        for (int unit = 0; unit < row->units; unit++)
            squares += pow(10, 2 * row->errors[unit]) / row->units;
        assert_close(sqrt(squares),
                     pow(10, scene_stats(&screen->app->scene)->layers[layer].exact.error), 1e-4);
    }
}

TEST(a_dead_unit_is_hollow) {
    Screen *screen = screen_open("width=8 depth=6 activation=relu init=he bias=-0.5", 120, 36);
    const Stats *stats = scene_stats(&screen->app->scene);
    int dead = 0;
    for (int layer = 0; layer < 6; layer++)
        dead += (int)lround(8 * stats->layers[layer].dead);
    ck_assert_int_gt(dead, 0);
    Spot title = find_word(screen, "network", 0);
    for (int i = marks_of(figure_at(screen, title.x + 8, title.y + 2), MARK_DOT, marks); i-- > 0;)
        dead -= marks[i]->dot == DOT_RING;
    ck_assert_int_eq(dead, 0);
}

TEST(a_races_axis_fits_the_curves_that_it_draws) {
    Screen *screen = screen_open("activation=relu init=he norm=batch depth=20", 120, 36);
    screen_type(screen, "p:depth 56\n");
    screen_train(screen, 300);
    const Figure *figure = figure_under(screen, "loss");
    double highest = -HUGE_VAL;
    for (int i = marks_of(figure, MARK_CURVE, marks); i-- > 0;)
        for (int at = 0; marks[i]->line == LINE_SOLID && at < marks[i]->count; at++)
            highest = fmax(highest, marks[i]->places[at].y);
    ck_assert(figure->top >= highest && figure->top <= highest + 0.25);
}

TEST(twenty_changes_do_not_bury_the_curve) {
    Screen *screen = screen_open("", 120, 36);
    for (int i = 0; i < 20; i++) {
        screen_train(screen, 10);
        screen_press(screen, i % 2 ? 's' : 't');
    }
    const Figure *figure = figure_under(screen, "loss");
    int notches = 0;
    for (int i = marks_of(figure, MARK_CURVE, marks); i-- > 0;)
        notches +=
            shade_ink(marks[i]->brush.shade) == INK_KEY && marks[i]->places[1].y < figure->top;
    ck_assert_int_eq(notches, 17);
}

TEST(the_loss_and_the_prediction_have_room_at_80_by_24) {
    Screen *screen = screen_open("", 80, 24);
    ck_assert_int_ge(figure_under(screen, "loss")->area.height, 4);
    ck_assert_int_ge(figure_under(screen, "prediction")->area.width, 22);
}

TEST(a_number_types_limit_is_drawn_only_once_a_bar_passes_it) {
    assert_lacks(screen_open("", 120, 36)->text, "16-bit");
    assert_has(screen_open("depth=14", 160, 48)->text, "too small for 16-bit numbers");
    assert_has(screen_open("depth=150", 120, 36)->text, "32-bit");
}

TEST(a_gentle_explosion_is_orange_too) {
    Screen *screen = screen_open("activation=tanh init=gaussian", 120, 36);
    assert_has(screen_train(screen, 450), "EXPLODING");
    Scene *scene = &screen->app->scene;
    scene->snapshot->paused = false; // as it is seen while it runs, and not on one batch
    double first = scene_bar(scene, scene_stats(scene), 0, BARS_GRADIENT);
    ck_assert_double_lt(first - scene_bar(scene, scene_stats(scene), 9, BARS_GRADIENT), 1.5);
    ck_assert_int_eq(shade_ink(scene_bar_shade(scene, scene_lane(scene), first, BARS_GRADIENT)),
                     INK_EXPLODING);
}

TEST(a_regression_is_labelled_in_its_own_units) {
    shell(
        "seq 100 | awk '{print $1 %% 7 \",\" $1 %% 5 \",\" $1 %% 3 \",\" 700.5 + 2 * $1}' >t.csv");
    Screen *screen = screen_open("data=t.csv depth=1", 120, 36);
    Spot title = find_word(screen, "prediction", 0);
    ck_assert_int_ge(find_word(screen, "850", title.y).x, title.x);
}

TEST(in_cells_a_weight_of_0_takes_the_papers_shade) {
    Ink zero = shade_ink(sign_shade(0));
    ck_assert(theme_is_light((Theme){numbered_rgb(palette_colour(zero, COLOURS_256, true)), 0}));
    ck_assert(!theme_is_light((Theme){numbered_rgb(palette_colour(zero, COLOURS_256, false)), 0}));
}

TEST(e_shows_the_test_rows_and_then_the_answer_alone) {
    Screen *screen = screen_open("samples=100 test-split=0.3", 120, 36);
    ck_assert_int_eq(marks_of(figure_under(screen, "prediction"), MARK_DOT, marks), 70);
    assert_has(screen_press(screen, 'e'), "test rows ");
    const Dataset *dataset = start_run("samples=100 test-split=0.3")->run->dataset;
    ck_assert_int_gt(marks_of(figure_under(screen, "prediction"), MARK_DOT, marks), 25);
    assert_close(marks[0]->from.x, dataset_feature(dataset, dataset->rows[70], 0), 0);
    screen_press(screen, 'e');
    marks_of(figure_under(screen, "prediction"), MARK_RASTER, marks);
    for (int i = 0; i < marks[0]->columns * marks[0]->rows; i++)
        ck_assert(marks[0]->shades[i] == region_shade(0, 1) ||
                  marks[0]->shades[i] == region_shade(1, 1));
}
