// Each view's numbers and pictures, against those of a run that had no screen.
#include "gradfall/measure/detail.h"
#include "gradfall/stats/distributions.h"
#include "support/picture.h"
#include "support/reference.h"

enum { STEPS = 30, MOST_ROWS = 8 };

static Screen *view_after_training(const char *settings, int key) {
    Screen *screen = screen_open(settings, 160, 48);
    screen_train(screen, STEPS);
    screen_press(screen, key);
    return screen;
}

// The numbers come in the layers' order, and the bars beside them lie on one logarithmic axis.
// Returns the cells that a decade takes on it.
static double assert_gradient_bars(const Screen *screen, const Stats *stats, int index) {
    double lengths[MOST_ROWS] = {0};
    double sizes[MOST_ROWS] = {0};
    int least = 0;
    int most = 0;
    for (int layer = 0, y = 0; layer < stats->count; layer++) {
        sizes[layer] = stats->layers[layer].exact.gradient;
        y = find_word(screen, format_log10(sizes[layer]).text, y).y;
        lengths[layer] = bar_length(screen, y++, index);
        least = sizes[layer] < sizes[least] ? layer : least;
        most = sizes[layer] > sizes[most] ? layer : most;
    }
    double per_decade = (lengths[most] - lengths[least]) / (sizes[most] - sizes[least]);
    ck_assert_double_gt(per_decade, 1);
    for (int layer = 0; layer < stats->count; layer++)
        ck_assert_double_eq_tol(lengths[layer],
                                lengths[least] + per_decade * (sizes[layer] - sizes[least]), 1);
    return per_decade;
}

TEST_EACH(the_overview_and_the_presenter_show_the_runs_gradients_and_losses, 2) {
    const Stats *stats = trained("depth=6", STEPS);
    Screen *screen = view_after_training("depth=6", i ? '9' : '1');
    assert_gradient_bars(screen, stats, 0);
    assert_has(screen_prose(screen), label("test %s", format_number(stats->test.loss).text).text);
    assert_has(screen_prose(screen),
               label(i ? "accuracy %s" : "prediction: %s", stats_score(stats).text).text);
}

TEST(the_overview_shows_each_layers_signal_beside_its_gradient) {
    const char *settings = "depth=6 activation=tanh gain=0.5";
    const Stats *stats = trained(settings, STEPS);
    Screen *screen = view_after_training(settings, '1');
    for (int layer = 0, y = 0; layer < stats->count; layer++, y++) {
        Bars bars = stats->layers[layer].exact;
        y = find_word(screen, format_log10(bars.signal).text, y).y;
        ck_assert_int_eq(find_word(screen, format_log10(bars.gradient).text, y).y, y);
    }
}

TEST_THREADS(the_race_shows_each_run_in_its_own_lane) {
    Screen *screen = screen_open("depth=5", 160, 48);
    screen_type(screen, "p:gain 0.3\n7");
    screen_train(screen, STEPS);
    double live = assert_gradient_bars(screen, trained("depth=5 gain=0.3", STEPS), 0);
    double rival = assert_gradient_bars(screen, trained("depth=5", STEPS), 1);
    assert_close(rival, live, 0.05);
}

static bool histogram_stands_at(const Screen *screen, Spot at, const uint16_t *counts, int bins) {
    int peak = 0;
    for (int bin = 0; bin < bins; bin++) {
        if ((counts[bin] > 0) != (column_height(screen, at.x + bin, at.y) > 0))
            return false;
        peak = counts[bin] > counts[peak] ? bin : peak;
    }
    double each = (double)column_height(screen, at.x + peak, at.y) / counts[peak];
    for (int bin = 0; bin < bins; bin++)
        if (fabs(column_height(screen, at.x + bin, at.y) - each * counts[bin]) > 1.5)
            return false;
    return each * counts[peak] >= 16;
}

// The view chooses the number of bins, so each is tried.
static Spot find_histogram(const Screen *screen, Timeline *timeline, int layer, Quantity quantity) {
    int width = screen->canvas.width;
    for (int bins = 15; bins <= width / QUANTITIES; bins++) {
        const Distributions *all = until_the_end(
            detail_measure(timeline, &(Request){DETAIL_DISTRIBUTIONS, .columns = bins}), free);
        for (int at = 0; at < width * screen->canvas.height; at++)
            if (histogram_stands_at(screen, (Spot){at % width, at / width},
                                    all->layers[layer].counts[quantity], bins))
                return (Spot){at % width + bins / 2, at / width};
    }
    ck_abort_msg("layer %d has no histogram %d", layer + 1, quantity);
    return (Spot){0};
}

TEST(each_histogram_is_drawn_in_its_layers_row_under_its_name) {
    static const char *const names[QUANTITIES] = {"z", "activations", "errors", "gradients"};
    Timeline *timeline = start_run("depth=2 gain=4");
    train_to(timeline, STEPS);
    Screen *screen = view_after_training("depth=2 gain=4", '3');
    int heading = find_word(screen, "activations", 0).y;
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
        for (int layer = 0, above = heading; layer < 2; layer++) {
            Spot middle = find_histogram(screen, timeline, layer, quantity);
            ck_assert_int_lt(abs(middle.x - find_word(screen, names[quantity], heading).x), 15);
            Label update = format_log10(read_run(timeline)->layers[layer].update_ratio);
            int y = find_word(screen, update.text, above + 1).y;
            ck_assert_int_le(y, middle.y);
            above = middle.y;
        }
    }
}

TEST(the_activation_view_counts_the_chosen_layers_flat_values) {
    const char *settings = "depth=3 width=16 activation=relu bias-sigma=0.5 samples=80 batch=all";
    const Stats *stats = trained(settings, STEPS);
    Screen *screen = view_after_training(settings, '4');
    for (int layer = 0; layer < 3; layer++, screen_press(screen, PRESS_DOWN))
        find_word(screen, format_percent(stats->layers[layer].flat).text, 0);
}

TEST_EACH(the_activation_view_puts_the_values_where_they_lie_on_its_axis, 2) {
    const char *settings =
        i ? "depth=1 activation=linear bias=2 lr=0.001" : "depth=1 activation=linear bias=-1.5";
    Screen *screen = view_after_training(settings, '4');
    int axis = find_word(screen, "-4", find_word(screen, "values", 8).y).y;
    double zero = find_word(screen, "0", axis).x;
    double unit = (find_word(screen, "4", axis).x - zero) / 4;
    double sum = 0;
    double count = 0;
    for (int x = 0; x < screen->canvas.width / 2; x++) {
        sum += column_height(screen, x, axis - 1) * (x - zero) / unit;
        count += column_height(screen, x, axis - 1);
    }
    assert_close(sum / count, trained(settings, STEPS)->layers[0].activations.mean, 0.08);
}

// The first coloured cells in layer 1's row, and all that join them to the right and below.
static Area find_history_map(Screen *screen) {
    Area whole = {&screen->canvas, 0, 0, screen->canvas.width, screen->canvas.height};
    Area map = {&screen->canvas, 0, find_word(screen, "less", 0).y + 1, 0, 0};
    while (!style_paper(area_cell(whole, map.x, map.y)->style))
        ck_assert_int_lt(++map.x, whole.width);
    while (style_paper(area_cell(whole, map.x + map.width, map.y)->style))
        map.width++;
    while (style_paper(area_cell(whole, map.x, map.y + map.height)->style))
        map.height++;
    return map;
}

TEST(the_history_shades_a_greater_gradient_warmer_at_any_layer_and_time) {
    enum { LAYERS = 11 };
    Timeline *timeline = start_run("");
    const Stats *ends[2] = {read_run(timeline)};
    train_to(timeline, STEPS);
    change_run(timeline, "activation=relu init=he");
    train_to(timeline, 2L * STEPS);
    ends[1] = read_run(timeline);
    Screen *screen = view_after_training("", '6');
    screen_type(screen, "rh");
    screen_train(screen, STEPS);
    Area map = find_history_map(screen);
    double sizes[2 * LAYERS];
    double heats[2 * LAYERS];
    for (int at = 0; at < 2 * LAYERS; at++) {
        sizes[at] = ends[at >= LAYERS]->layers[at % LAYERS].exact.gradient;
        int y = (2 * (at % LAYERS) + 1) * map.height / (2 * LAYERS);
        heats[at] = style_paper(area_cell(map, at < LAYERS ? 0 : map.width - 1, y)->style);
        ck_assert_double_eq_tol(
            heats[at], size_shade(ends[at >= LAYERS]->layers[at % LAYERS].average.gradient), 0.51);
    }
    ck_assert_double_gt(sizes[LAYERS], sizes[0] + 3);
    for (int a = 0; a < 2 * LAYERS; a++)
        for (int b = 0; b < 2 * LAYERS; b++)
            ck_assert(sizes[a] < sizes[b] + 1.5 || heats[a] > heats[b]);
}

TEST_THREADS(the_sweep_view_shows_the_sweep_commands_scores_in_order) {
    const char *options = "--depth 2 --width 4 --batch 8";
    json_t *cells = records("gradfall sweep %s --format jsonl", options);
    Outcome outcome =
        shell("gradfall export pdf --view sweep --size 160x48 %s | pdftotext -layout - -", options);
    ck_assert_msg(outcome.status == 0, "%.3500s", outcome.err);
    ck_assert_int_gt(json_array_size(cells), 8);
    const char *at = outcome.out;
    for (size_t cell = 0; cell < json_array_size(cells); cell++) {
        json_t *accuracy = json_object_get(json_array_get(cells, cell), "test_accuracy");
        Label score =
            json_is_null(accuracy) ? label("step") : format_percent(json_number_value(accuracy));
        assert_has(at, score.text);
        at = strstr(at, score.text) + strlen(score.text);
    }
}
