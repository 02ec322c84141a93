#include "gradfall/measure/chain.h"
#include "gradfall/measure/spectrum.h"
#include "gradfall/net/model/mlp.h"

#include "gradfall/measure/theory.h"
#include "gradfall/measure/walk.h"
#include "support/runs.h"

enum { WIDTH = 8 };

static double length_of(const double *vector, int count) {
    double length = 0;
    for (int i = 0; i < count; i++)
        length = hypot(length, vector[i]);
    return length;
}

// Makes the vector's length 1, and returns the log10 of what it was.
static double take_factor(double *vector) {
    double length = length_of(vector, WIDTH);
    for (int i = 0; i < WIDTH; i++)
        vector[i] /= length;
    return log10(length);
}

static void through_layer_norm(double *error, const Trace *t) {
    double mean = 0;
    double along = 0;
    for (int i = 0; i < WIDTH; i++) {
        mean += error[i] / WIDTH;
        along += error[i] * *matrix_row(&t->standard, i) / WIDTH;
    }
    for (int i = 0; i < WIDTH; i++)
        error[i] =
            (error[i] - mean - along * *matrix_row(&t->standard, i)) / sqrt(t->variance[0] + 1e-5);
}

// Backpropagation of one example again, in doubles, keeping the error's direction apart from its
// size. Returns the log10 of the first layer's error, and holds the view's factors to its own.
static double follow_error(const Run *run, const Pass *pass, const Chain *chain) {
    const NetSpec *spec = &run->settings.net;
    double error[WIDTH] = {*matrix_row(&pass->traces[spec->depth].delta, 0),
                           *matrix_row(&pass->traces[spec->depth].delta, 1)};
    double size = take_factor(error) + pass->traces[spec->depth].error.exponent * log10(2);
    double skipped[WIDTH] = {0};
    double skipped_size = 0;
    for (int layer = spec->depth - 1; layer >= 0; layer--) {
        const Matrix *w = &run->network->layers[layer + 1].value.weights;
        double factors[LINK_KINDS] = {0};
        double next[WIDTH] = {0};
        for (int i = 0; i < w->rows * WIDTH; i++)
            next[i % WIDTH] += matrix_row(w, i / WIDTH)[i % WIDTH] * error[i / WIDTH];
        factors[LINK_WEIGHTS] = take_factor(next);
        for (int i = 0; i < WIDTH && mlp_skips(spec, layer + 1); i++)
            next[i] += skipped[i] * pow(10, skipped_size - size - factors[LINK_WEIGHTS]);
        factors[LINK_SKIP] = take_factor(next);
        memcpy(skipped, next, sizeof next);
        skipped_size = size + factors[LINK_WEIGHTS] + factors[LINK_SKIP];
        for (int i = 0; i < WIDTH; i++)
            error[i] = next[i] * *matrix_row(&pass->traces[layer].slope, i) *
                       (mlp_skips(spec, layer) ? mlp_branch_scale(spec) : 1);
        factors[LINK_SLOPE] = take_factor(error);
        if (spec->norm)
            through_layer_norm(error, &pass->traces[layer]);
        factors[LINK_NORM] = take_factor(error);
        for (LinkKind kind = 0; kind < LINK_KINDS; kind++) {
            assert_close(pow(10, chain->links[layer].factors[kind] - factors[kind]), 1, 1e-3);
            size += factors[kind];
        }
    }
    return size;
}

static double product_of(const Chain *chain) {
    double product = chain->loss_derivative + chain->input + chain->agreement;
    for (LinkKind kind = 0; kind < LINK_KINDS; kind++)
        product += chain_product(chain, kind, chain->layer, chain->count - 1);
    return product;
}

// The bias keeps some of so few ReLUs awake in every one of 200 layers.
TEST_EACH(the_product_of_the_factors_is_the_bar, 8 * choice_count(activation_choice)) {
    Timeline *timeline = start_run(
        label("batch=1 width=%d bias=0.5 gain=0.7 activation=%s depth=%d norm=%s residual=%s",
              WIDTH, activation_choice(i / 8)->name, i & 1 ? 200 : 3, i & 2 ? "layer" : "none",
              i & 4 ? "on" : "off")
            .text);
    const Chain *chain = until_the_end(chain_measure(timeline, &(Request){0}), free);
    double bar = read_run(timeline)->layers[0].exact.gradient;
    if (activations[i / 8].steepest == 0) {
        ck_assert(bar == -HUGE_VAL &&
                  chain_product(chain, LINK_SLOPE, 0, chain->count - 1) == -HUGE_VAL);
        return;
    }
    Pass *pass = run_in_detail(timeline->run);
    double input = log10(hypot((double)*matrix_row(&pass->input, 0), *matrix_row(&pass->input, 1)));
    assert_close(pow(10, follow_error(timeline->run, pass, chain) + input - bar), 1, 1e-3);
    assert_close(pow(10, product_of(chain) - bar), 1, 1e-3);
    assert_close(pow(10, chain->agreement), 1, 1e-3);
    pass_free(pass);
}

TEST(on_a_batch_the_examples_agreement_closes_the_product) {
    Timeline *timeline = start_run("norm=batch dropout=0.2 residual=on activation=relu");
    const Chain *chain = until_the_end(chain_measure(timeline, &(Request){.layer = 3}), free);
    assert_close(pow(10, product_of(chain) - read_run(timeline)->layers[3].exact.gradient), 1,
                 1e-3);
    ck_assert(chain->agreement < 0);
}

TEST(a_dead_branch_leaves_the_skip_to_carry_the_error) {
    Timeline *timeline = start_run("residual=on activation=tanh layer-activation=4:step");
    const Chain *chain = until_the_end(chain_measure(timeline, &(Request){0}), free);
    assert_close(pow(10, product_of(chain) - read_run(timeline)->layers[0].exact.gradient), 1,
                 1e-3);
}

static double result_of(Timeline *timeline, int stage) {
    const Walk *walk = until_the_end(walk_measure(timeline, &(Request){.variant = stage}), free);
    return ldexp(walk->lines[walk->line_count - 1].values[0],
                 walk->lines[walk->line_count - 1].exponent);
}

TEST(the_walk_ends_at_the_weights_true_gradient) {
    Timeline *timeline = start_run("width=1 depth=20 batch=1");
    const Layer *first = &timeline->run->network->layers[0];
    assert_close(result_of(timeline, walk_moves(21, 0) / 2), timeline->run->pass->loss, 1e-6);
    assert_close(result_of(timeline, walk_moves(21, 0)),
                 ldexp(first->gradient.weights.values[0], first->exponent), 1e-5);
}

TEST_EACH(the_previewed_update_is_the_one_that_is_made, 2) {
    const char *settings = i ? "activation=tanh optimizer=adam l2=0.1 clip=0.01" : "";
    Timeline *before = start_run(settings);
    Timeline *after = start_run(settings);
    train_to(before, 5);
    train_to(after, 6);
    int layer = i ? 4 : 1;
    LayerStats preview = read_run(before)->layers[layer];
    const Matrix *old = &before->run->network->layers[layer].value.weights;
    Matrix *moved = &after->run->network->layers[layer].value.weights;
    matrix_add(moved, old, -1);
    int unchanged = 0;
    for (size_t at = 0; at < matrix_floats(moved); at++)
        unchanged += moved->values[at] == 0;
    assert_close(preview.lost, unchanged / 1024.0, 0.01);
    if (i)
        assert_close(pow(10, preview.update_ratio), matrix_norm(moved) / matrix_norm(old), 1e-3);
    else
        ck_assert_double_gt(preview.lost, 0.5);
}

TEST(the_largest_singular_value_is_found) {
    assert_close(
        largest_singular_value(
            &start_run("init=orthogonal gain=1e-20")->run->network->layers[1].value.weights),
        1e-20, 1e-3);
    assert_close(
        largest_singular_value(
            &start_run("init=constant constant=-3")->run->network->layers[1].value.weights),
        96, 1e-3);
    assert_close(
        largest_singular_value(
            &start_run("init=gaussian width=400 depth=2")->run->network->layers[1].value.weights),
        40, 0.03);
}

TEST_EACH(theory_predicts_the_factor_a_layer, 10) {
    static const char *const names[] = {"sigmoid", "tanh", "relu", "elu", "gelu"};
    Timeline *timeline = start_run(
        label("width=256 depth=20 activation=%s init=%s", names[i / 2], i % 2 ? "he" : "xavier")
            .text);
    const Stats *stats = read_run(timeline);
    const Theory *theory = until_the_end(theory_for(&timeline->run->settings, stats), free);
    assert_close(pow(10, (theory->layers[0].error - theory->layers[19].error) / 19),
                 pow(10, (stats->layers[0].exact.error - stats->layers[19].exact.error) / 19), 0.1);
}

TEST(the_critical_gains_are_the_published_ones) {
    Settings tanh = settings_of("activation=tanh init=lecun bias-sigma=0.2236068");
    Settings relu = settings_of("activation=relu init=lecun");
    Settings constant = settings_of("init=constant");
    assert_close(pow(theory_critical_gain(&tanh), 2), 1.761, 2e-3);
    assert_close(pow(theory_critical_gain(&relu), 2), 2, 2e-3);
    ck_assert(isnan(theory_critical_gain(&constant)));
}
