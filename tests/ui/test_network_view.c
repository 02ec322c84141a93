// The network view, against a network that shares no mathematics with the program.
#include "gradfall/ui/view/network_figure.h"
#include "gradfall/ui/view/network_words.h"
#include "support/picture.h"
#include "support/reference.h"

enum { STEPS = 30, ROWS = 100 };

// One batch is all of the rows, so that its gradient can be found from outside.
static const char small[] = "layers=4,3 init=gaussian samples=100 batch=100 test-split=0";
static const int widths[] = {2, 4, 3, 2};

static Screen *network_of(const char *settings, int steps, int width, int height) {
    Screen *screen = screen_open(settings, width, height);
    if (steps > 0)
        screen_train(screen, steps);
    screen_press(screen, 'N');
    return screen;
}

static const Diagram *diagram_on(const Screen *screen) {
    return screen->app->scene.snapshot->diagram;
}

static const char *choose(Screen *screen, int column, int unit, int from) {
    screen->app->scene.network = (NetworkState){.has_choice = true, .choice = {column, unit, from}};
    return screen_settle(screen);
}

static const char *after(const char *text, const char *words) {
    assert_has(text, words);
    return strstr(text, words) + strlen(words);
}

static double number_after(const char *text, const char *words) {
    return strtod(after(text, words), NULL);
}

static const char *click(Screen *screen, int x, int y) {
    app_point(screen->app, (MouseEvent){MOUSE_DOWN, x, y});
    return screen_settle(screen);
}

static double mean_loss(const Reference *reference) {
    double sum = 0;
    for (int row = 0; row < ROWS; row++)
        sum += reference_cross_entropy(reference, row);
    return sum / ROWS;
}

static double slope_by(Reference *reference, double *parameter) {
    const double step = 1e-5;
    *parameter += step;
    double above = mean_loss(reference);
    *parameter -= 2 * step;
    double below = mean_loss(reference);
    *parameter += step;
    return (above - below) / (2 * step);
}

static double unit_output(const Reference *reference, int row, int column, int unit) {
    if (column == 0)
        return reference->rows[row].inputs[unit];
    ReferenceValues values = reference_values(reference, row, column - 1);
    return column == reference->layer_count ? values.z[unit] : values.h[unit];
}

TEST(every_edge_and_bar_of_the_network_view_is_the_networks_own) {
    Screen *screen = network_of(small, STEPS, 120, 36);
    Reference *reference = reference_after(small, STEPS);
    char *bars = until_the_end(copy_string(after(screen->text, "│ gradient")), free);
    for (int column = 1; column < COUNT(widths); column++) {
        double squares = 0;
        for (int edge = 0; edge < widths[column] * widths[column - 1]; edge++) {
            int unit = edge % widths[column];
            int from = edge / widths[column];
            double *weight = &reference->layers[column - 1].weights[unit][from];
            double gradient = slope_by(reference, weight);
            const char *numbers = after(choose(screen, column, unit, from), ":  weight ");
            assert_close(strtod(numbers, NULL), *weight, 0.006);
            assert_close(number_after(numbers, "gradient "), gradient, 0.051);
            squares += gradient * gradient;
        }
        assert_close(strtod(bars, &bars), sqrt(squares), 0.051);
    }
}

TEST(every_unit_of_the_network_view_is_the_networks_own) {
    Screen *screen = network_of(small, STEPS, 120, 36);
    const Reference *reference = reference_after(small, STEPS);
    for (int column = 1; column < COUNT(widths); column++) {
        for (int unit = 0; unit < widths[column]; unit++) {
            double mean = 0;
            double square = 0;
            for (int row = 0; row < ROWS; row++) {
                mean += unit_output(reference, row, column, unit) / ROWS;
                square += pow(unit_output(reference, row, column, unit), 2) / ROWS;
            }
            const char *numbers = after(choose(screen, column, unit, NO_UNIT), ":  gives ");
            assert_close(strtod(numbers, NULL), mean, 0.051);
            assert_close(number_after(numbers, "± "), sqrt(square - mean * mean), 0.051);
            assert_close(number_after(numbers, "bias "), reference->layers[column - 1].bias[unit],
                         0.006);
        }
    }
}

TEST(a_units_map_rises_the_way_that_its_weights_point) {
    Screen *screen = network_of(small, STEPS, 120, 36);
    const Reference *reference = reference_after(small, STEPS);
    for (int unit = 0; unit < widths[1]; unit++) {
        assert_lacks(choose(screen, 1, unit, NO_UNIT), "prediction");
        const Diagram *diagram = diagram_on(screen);
        const float *maps[] = {diagram_unit(diagram, 1, unit)->map, diagram->large_map};
        int sides[] = {diagram_column(diagram, 1)->map_side, diagram->large_side};
        const double *weights = reference->layers[0].weights[unit];
        for (int i = 0; i < COUNT(maps); i++) {
            int middle = sides[i] / 2 * (sides[i] + 1);
            ck_assert_int_eq(maps[i][middle + 1] > maps[i][middle], weights[0] > 0);
            ck_assert_int_eq(maps[i][middle - sides[i]] > maps[i][middle], weights[1] > 0);
        }
    }
}

TEST(the_pulse_carries_one_examples_values_and_errors) {
    const char *settings = "layers=4,3 init=gaussian samples=100 batch=2 test-split=0";
    Screen *screen = network_of(settings, STEPS, 120, 36);
    Reference *reference = reference_after(settings, STEPS);
    const Diagram *diagram = diagram_on(screen);
    int row = 0;
    while (row < ROWS &&
           fabs(reference->rows[row].inputs[0] - diagram_unit(diagram, 0, 0)->value) > 1e-5)
        row++;
    ck_assert_int_lt(row, ROWS);
    for (int other = 0; other < ROWS; other++)
        reference->rows[other] = reference->rows[row];
    double greatest = 0;
    for (int column = 1; column < COUNT(widths); column++) {
        for (int index = 0; index < widths[column]; index++) {
            const DiagramUnit *unit = diagram_unit(diagram, column, index);
            double error = slope_by(reference, &reference->layers[column - 1].bias[index]);
            assert_close(unit->value, unit_output(reference, 0, column, index), 1e-3);
            assert_close(ldexp(unit->error.value, unit->error.exponent), error, 1e-3);
            greatest = column == 1 ? fmax(greatest, fabs(error)) : greatest;
        }
    }
    app_press(screen->app, 'y');
    Canvas *canvas = &screen->canvas;
    const Scene *scene = &screen->app->scene;
    const double seconds[] = {0, 1.5, 3, 60};
    const double columns[] = {0, 3, 0, 0};
    for (int i = 0; i < COUNT(seconds); i++) {
        app_draw(screen->app, canvas_reset(canvas, 120, 36), seconds[i]);
        ck_assert_double_eq(network_pulse_column(scene), columns[i]);
        ck_assert_int_eq(scene->network.pulsing, i < 3);
    }
    screen->app->scene.network.pulsing = true;
    assert_close(
        number_after(network_readout(scene, diagram_on(screen), (Area){.canvas = canvas}).text,
                     "at most "),
        greatest, 0.051);
}

// The mean opacity of the edges that begin in one half of the picture.
static double edges_seen(const Screen *screen, bool on_right) {
    const Figure *widest = screen->canvas.figures;
    ck_assert_ptr_nonnull(widest);
    for (const Figure *figure = widest->next; figure; figure = figure->next)
        widest = figure->area.width > widest->area.width ? figure : widest;
    double sum = 0;
    int count = 0;
    FOR_EACH (const Mark, mark, widest->marks, widest->count) {
        if (mark->kind == MARK_CURVE && mark->brush.shade >= INK_SIGN &&
            (mark->places->x > widest->right / 2) == on_right) {
            sum += 1 - mark->brush.fade;
            count++;
        }
    }
    return sum / count;
}

TEST(a_vanishing_gradient_fades_where_the_weights_do_not) {
    Screen *screen = network_of("", 0, 160, 48);
    screen->canvas.in_pixels = true;
    screen_settle(screen);
    assert_close(edges_seen(screen, false), edges_seen(screen, true), 0.2);
    assert_has(screen_press(screen, 'e'), "edges show gradients");
    ck_assert_double_lt(3 * edges_seen(screen, false), edges_seen(screen, true));
}

TEST(arrows_go_from_unit_to_edge_to_unit) {
    Screen *screen = network_of(small, 0, 80, 24);
    assert_has(screen_press(screen, PRESS_DOWN), "layer 1 unit 1:");
    assert_has(screen_press(screen, PRESS_RIGHT), "layer 1 unit 1 → layer 2 unit 1:");
    assert_has(screen_press(screen, PRESS_UP), "layer 1 unit 1 → layer 2 unit 3:");
    assert_has(screen_press(screen, PRESS_RIGHT), " layer 2 unit 3:  gives");
    assert_has(screen_press(screen, PRESS_LEFT), "layer 1 unit 3 → layer 2 unit 3:");
    assert_has(screen_press(screen, PRESS_DOWN), "layer 1 unit 4 → layer 2 unit 3:");
    screen_press(screen, PRESS_LEFT);
    assert_has(screen_press(screen, PRESS_LEFT), "x₂ → layer 1 unit 4:");
    assert_has(screen_press(screen, PRESS_ESCAPE), "prediction");
    assert_lacks(screen->text, "unit 4");
}

TEST(clicks_choose_units_and_edges_and_change_widths_and_features) {
    Screen *screen = network_of("layers=1,1", 0, 120, 36);
    Spot first = find_word(screen, "layer 1", 2);
    Spot second = find_word(screen, "layer 2", 2);
    int y = first.y + 2;
    while (y < 30 && !strstr(click(screen, first.x + 3, y), " layer 1 unit 1:  gives"))
        y++;
    assert_has(screen->text, "layer 1 unit 1:  gives");
    assert_has(click(screen, (first.x + second.x) / 2 + 3, y + 2),
               "layer 1 unit 1 → layer 2 unit 1:");
    Spot plus = find_word(screen, "+", first.y);
    assert_has(click(screen, plus.x, plus.y), "2 layers of 2 and 1");
    assert_has(screen_press(screen, '+'), "2 layers of 2 ");
    assert_has(click(screen, plus.x - 4, plus.y), "2 layers of 1 and 2");
    Spot sine = find_word(screen, "sin", first.y);
    assert_has(click(screen, sine.x, sine.y), "features x1,x2,sin-x1");
}

TEST(every_feature_is_offered_with_no_hidden_layer) {
    assert_has(network_of("data=circles depth=0", 0, 80, 24)->text, "sin x₂");
}

TEST(a_weight_is_typed_and_undone) {
    Screen *screen = network_of("layers=4,3 features=x2,x1*x2", 5, 80, 24);
    double before = number_after(choose(screen, 1, 2, 4), "x₁x₂ → layer 1 unit 3:  weight ");
    assert_has(screen_type(screen, "S-2.5\n"), "x₁x₂ → layer 1 unit 3:  weight -2.5 ");
    ck_assert_double_eq(number_after(screen_press(screen, 'u'), ":  weight "), before);
    choose(screen, 3, 1, 2);
    assert_has(screen_type(screen, "S7\n"), "layer 2 unit 3 → output 2:  weight 7 ");
}

TEST(units_are_silenced_and_features_switched_by_key) {
    Screen *screen = network_of("layers=4,3 residual=on", 5, 80, 24);
    choose(screen, 2, 1, NO_UNIT);
    assert_has(screen_press(screen, 'S'), "layer 2 unit 2: silenced");
    ck_assert_double_eq(diagram_unit(diagram_on(screen), 2, 1)->output.mean, 0);
    assert_has(screen_press(screen, 'S'), "layer 2 unit 2:  gives");
    assert_has(choose(screen, 0, 2, NO_UNIT), "x₁²: switched off");
    assert_close(number_after(screen_press(screen, 'S'), "x₁²:  gives "), 1, 0.05);
}

TEST(the_marks_agree_with_each_layers_statistics) {
    const char *settings[] = {"layers=8,8,8 activation=relu init=he bias=-2",
                              "layers=8,8,8 activation=tanh init=gaussian gain=30"};
    for (int i = 0; i < COUNT(settings); i++) {
        Screen *screen = network_of(settings[i], 0, 160, 48);
        for (int layer = 0; layer < 3; layer++) {
            LayerStats stats = scene_stats(&screen->app->scene)->layers[layer];
            double saturated = 0;
            for (int unit = 0; unit < 8; unit++) {
                choose(screen, layer + 1, unit, NO_UNIT);
                ck_assert_int_eq(strstr(screen->text, "dead: its") != NULL,
                                 stats.first_dead >> unit & 1);
                saturated += diagram_unit(diagram_on(screen), layer + 1, unit)->saturated / 8;
            }
            assert_close(saturated, stats.saturated, 1e-9);
        }
        find_word(screen, i ? "sat" : "dead", 4);
    }
}

TEST(a_window_onto_a_large_network_says_so_and_follows_the_choice) {
    Screen *screen = network_of("depth=300", 0, 80, 24);
    assert_has(screen->text, "layers 1–6 of 300, units 1–4 of 32");
    assert_has(screen_press(screen, PRESS_PAGE_DOWN), "layers 1–7 of 300");
    assert_has(choose(screen, 200, 31, 9), "layers 195–201 of 300, units 29–32 of 32");
    assert_has(screen->text, "layer 199 unit 10 → layer 200 unit 32:");
}

TEST_EACH(time_steps_parts_add_up_to_the_shared_weights_gradient, 2) {
    const char *settings = i ? "model=lstm width=3 length=4" : "model=rnn width=3 length=4";
    Screen *screen = network_of(settings, 0, 120, 36);
    const Run *run = start_run(settings)->run;
    const Parameter *shared = graph_row_module(run->graph, 0)->parameters;
    Matrix gradient = parameter_in(run->network->gradient.values, shared);
    double sum = 0;
    const DiagramEdge *edge = NULL;
    for (int step = 1; step <= 4; step++) {
        edge = diagram_edge(diagram_on(screen), (DiagramPart){step, 2, 1});
        sum += ldexp(edge->gradient.value, edge->gradient.exponent);
    }
    ck_assert_int_eq(edge->row % 3, 2);
    assert_close(sum, matrix_row(&gradient, edge->row)[1], 1e-4);
    assert_close(edge->weight, matrix_row(parameter_of(run, 0, ROLE_WEIGHTS), edge->row)[1], 1e-9);
    choose(screen, 3, 2, 1);
    assert_has(screen_type(screen, "S9\n"), "weight 9 ");
}

TEST(skips_are_drawn_only_where_there_are_some) {
    const Diagram *diagram = diagram_on(network_of("layers=4,4,3 residual=on", 0, 80, 24));
    for (int column = 0; column < 5; column++)
        ck_assert_int_eq(diagram_column(diagram, column)->skipped, column == 2);
}

static const char *const shapes[] = {"depth=0 data=circles", "depth=20 residual=on",
                                     "model=lstm length=5 width=4",
                                     "activation=relu init=gaussian gain=1000 depth=40"};

TEST_EACH(the_network_view_takes_keys_and_clicks_at_any_size, COUNT(shapes)) {
    const int sizes[][2] = {{1, 1},   {2, 9},   {9, 3},   {14, 12},
                            {40, 15}, {71, 19}, {250, 8}, {200, 70}};
    const int keys[] = {PRESS_DOWN, PRESS_LEFT, PRESS_UP, PRESS_PAGE_DOWN, 'e', 'y', PRESS_RIGHT};
    Screen *screen = network_of(shapes[i], 0, 80, 24);
    for (int size = 0; size < COUNT(sizes); size++) {
        canvas_reset(&screen->canvas, sizes[size][0], sizes[size][1]);
        screen->canvas.in_pixels = size % 2;
        click(screen, sizes[size][0] / 3, sizes[size][1] / 2);
        for (int key = 0; key < COUNT(keys); key++)
            screen_press(screen, keys[key]);
        DiagramPart chosen = diagram_on(screen)->window.chosen;
        ck_assert_ptr_nonnull(diagram_unit(diagram_on(screen), chosen.column, chosen.unit));
    }
}
