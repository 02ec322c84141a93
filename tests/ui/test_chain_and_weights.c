// The chain rule, the walk, the activation and the weights on screen, against the network's own
// numbers.
#include "gradfall/draw/figure.h"
#include "support/picture.h"
#include "support/reference.h"

enum { STEPS = 30 };

static Screen *view_of(const char *settings, int key, int width, int height) {
    Screen *screen = screen_open(settings, width, height);
    screen_train(screen, STEPS);
    screen_press(screen, key);
    return screen;
}

static Cell cell_at(const Screen *screen, int x, int y) {
    return screen->canvas.cells[y * screen->canvas.width + x];
}

// The numbers on a row, from the left. Returns their count.
static int numbers_on(const Screen *screen, int y, double *numbers, int most) {
    char row[256] = "";
    for (int x = 0; x < screen->canvas.width; x++)
        row[x] =
            (char)(cell_at(screen, x, y).character < 128 ? cell_at(screen, x, y).character : ' ');
    int count = 0;
    for (char *at = row, *end = NULL; *at && count < most; at = MAX(end, at + 1)) {
        numbers[count] = strtod(at, &end);
        count += end > at;
    }
    return count;
}

TEST(the_chain_rules_terms_multiply_to_the_layers_gradient) {
    Screen *screen = view_of("depth=6", '2', 120, 36);
    double terms[8];
    ck_assert_int_eq(numbers_on(screen, find_word(screen, "not cancelled", 0).y - 1, terms, 8), 6);
    assert_close(terms[5], pow(10, trained("depth=6", STEPS)->layers[0].exact.gradient), 0.05);
    assert_close(terms[0] * terms[1] * terms[2] * terms[3] * terms[4], terms[5], 0.15);
}

TEST_EACH(the_walks_graph_holds_every_value_and_gradient_of_the_network, 2) {
    enum { EDGES = 7 }; // in, and after W 1, f 1, W 2, f 2, W out and the loss
    const char *settings = "width=1 depth=2 batch=1 init=gaussian samples=100";
    Screen *screen = view_of(settings, '2', i ? 160 : 80, i ? 48 : 24);
    screen_type(screen, "eeeeeeeeeeee");
    int y = find_word(screen, "W 1", 0).y;
    double values[EDGES + 1];
    double gradients[EDGES];
    double locals[EDGES];
    ck_assert_int_eq(numbers_on(screen, y - 1, values, EDGES + 1), EDGES);
    ck_assert_int_eq(numbers_on(screen, y + 1, gradients, EDGES), EDGES - 1);
    ck_assert_int_eq(numbers_on(screen, y + 2, locals, 3), 3);

    const Reference *reference = reference_after(settings, STEPS);
    const Stats *stats = trained(settings, STEPS);
    ReferenceValues second = reference_layer(&reference->layers[1], &values[2]);
    assert_close(values[2], 1 / (1 + exp(-values[1])), 0.01);
    assert_close(values[3], second.z[0], 0.02);
    assert_close(values[4], second.h[0], 0.01);
    assert_close(values[5], reference_layer(&reference->layers[2], second.h).z[0], 0.02);
    assert_close(values[6], stats->loss, 0.01);
    assert_close(fabs(gradients[0]), pow(10, stats->layers[0].exact.error), 0.01);
    assert_close(fabs(gradients[2]), pow(10, stats->layers[1].exact.error), 0.01);
    assert_close(locals[1], reference->layers[1].weights[0][0], 0.01);
    for (int edge = 0; edge < 3; edge++)
        assert_close(gradients[edge], gradients[edge + 1] * locals[edge], 0.02);
}

TEST(the_walk_shows_no_number_before_it_has_come_to_it) {
    Screen *screen = view_of("width=1 depth=2 batch=1", '2', 80, 24);
    screen_type(screen, "ee");
    int y = find_word(screen, "W 1", 0).y;
    double numbers[8];
    ck_assert_int_eq(numbers_on(screen, y - 1, numbers, 8), 3);
    ck_assert_int_eq(numbers_on(screen, y + 1, numbers, 8), 0);
}

TEST(the_activation_view_names_the_sigmoids_greatest_slope) {
    Screen *screen = view_of("", '4', 80, 24);
    assert_has(screen->text, "never more than ¼");
    assert_lacks(screen_press(screen, 't'), "never more than");
}

TEST(a_small_matrix_is_printed_entry_by_entry) {
    const ReferenceLayer *layer = &reference_after("layers=4 samples=100", STEPS)->layers[0];
    Screen *screen = view_of("layers=4 samples=100", '5', 80, 24);
    for (int unit = 0, y = 0; unit < layer->units; unit++, y++) {
        Spot first = find_word(screen, format_number(layer->weights[unit][0]).text, y);
        y = first.y;
        Spot second = find_word(screen, format_number(layer->weights[unit][1]).text, y);
        ck_assert(second.y == y && second.x > first.x);
    }
}

static const Mark *raster_of_size(const Screen *screen, int columns, int rows) {
    for (const Figure *figure = screen->canvas.figures; figure; figure = figure->next)
        FOR_EACH (const Mark, mark, figure->marks, figure->count)
            if (mark->kind == MARK_RASTER && mark->columns == columns && mark->rows == rows)
                return mark;
    ck_abort_msg("no picture is %d by %d", columns, rows);
    return NULL;
}

TEST(a_larger_matrix_is_shaded_entry_by_entry) {
    const ReferenceLayer *layer = &reference_after("layers=12,8 samples=100", STEPS)->layers[1];
    Screen *screen = view_of("layers=12,8 samples=100", '5', 160, 48);
    screen_press(screen, PRESS_DOWN);
    double scale = 0;
    for (int at = 0; at < 8 * 12; at++)
        scale = fmax(scale, fabs(layer->weights[at / 12][at % 12]));
    const Mark *raster = raster_of_size(screen, 12, 8);
    for (int at = 0; at < 8 * 12; at++)
        ck_assert_double_eq_tol(raster->shades[at],
                                sign_shade(layer->weights[at / 12][at % 12] / scale), 0.01);
    find_word(screen, format_number(-scale).text, 0);
}

// A pixel that is the same in every image has no gradient, so the picture shows the one that
// varies.
TEST(a_layer_that_reads_images_is_drawn_as_images) {
    enum { SIDE = 5, IMAGES = 20, LIT = 1 * SIDE + 3 };
    uint8_t images[16 + IMAGES * SIDE * SIDE] = {0, 0, 8, 3,    0, 0, 0, IMAGES,
                                                 0, 0, 0, SIDE, 0, 0, 0, SIDE};
    uint8_t labels[8 + IMAGES] = {0, 0, 8, 1, 0, 0, 0, IMAGES};
    for (int image = 0; image < IMAGES; image++) {
        labels[8 + image] = image % 2;
        images[16 + image * SIDE * SIDE + LIT] = image % 2 * 255;
    }
    shell("mkdir d");
    write_bytes("d/train-images-idx3-ubyte", images, sizeof images);
    write_bytes("d/train-labels-idx1-ubyte", labels, sizeof labels);
    Screen *screen = view_of("data=d depth=1 width=3 scale=none", '5', 80, 24);
    assert_has(screen_press(screen, 'e'), "unit 3");
    const Mark *raster = raster_of_size(screen, SIDE, SIDE);
    for (int at = 0; at < SIDE * SIDE; at++)
        ck_assert_int_eq(raster->shades[at] != sign_shade(0), at == LIT);
}
