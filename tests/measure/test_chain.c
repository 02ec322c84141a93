#include "gradfall/measure/chain.h"
#include "gradfall/measure/spectrum.h"

#include "gradfall/measure/theory.h"
#include "gradfall/measure/walk.h"
#include "gradfall/net/exec/buffers.h"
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

static void through_layer_norm(double *error, const Matrix *z) {
    Spread spread = matrix_spread(z);
    double deviation = sqrt(spread.deviation * spread.deviation + 1e-5);
    double mean = 0;
    double along = 0;
    for (int i = 0; i < WIDTH; i++) {
        mean += error[i] / WIDTH;
        along += error[i] * (*matrix_row(z, i) - spread.mean) / deviation / WIDTH;
    }
    for (int i = 0; i < WIDTH; i++)
        error[i] =
            (error[i] - mean - along * (*matrix_row(z, i) - spread.mean) / deviation) / deviation;
}

// NAN where the link has no such factor.
static double factor_named(const Chain *chain, int layer, const char *name) {
    for (int kind = 0; kind < chain->kind_count; kind++)
        if (strcmp(chain->kinds[kind].name, name) == 0 && chain->links[layer].uses[kind])
            return chain->links[layer].factors[kind];
    return NAN;
}

#define assert_factor(name, wanted) \
    assert_close(pow(10, factor_named(chain, layer, name) - (wanted)), 1, 1e-3)

// Backpropagation of one example again, in doubles, keeping the error's direction apart from its
// size. Returns the log10 of the first layer's error, and holds the view's factors to its own.
static double follow_error(const Run *run, const Pass *pass, const Chain *chain) {
    const NetSpec *spec = &run->settings.net;
    const Context *answer = &pass->contexts[run->graph->rows[spec->depth].weighted];
    double error[WIDTH] = {*matrix_row(&answer->error, 0), *matrix_row(&answer->error, 1)};
    double size = take_factor(error) + answer->exponent * log10(2);
    double skipped[WIDTH] = {0};
    double skipped_size = 0;
    for (int layer = spec->depth - 1; layer >= 0; layer--) {
        const Matrix *w = parameter_of(run, layer + 1, ROLE_WEIGHTS);
        double next[WIDTH] = {0};
        for (int i = 0; i < w->rows * WIDTH; i++)
            next[i % WIDTH] += matrix_row(w, i / WIDTH)[i % WIDTH] * error[i / WIDTH];
        double factor = take_factor(next);
        assert_factor("weights", factor);
        size += factor;
        if (spec->residual && layer + 1 < spec->depth) {
            for (int i = 0; i < WIDTH; i++)
                next[i] += skipped[i] * pow(10, skipped_size - size);
            size += take_factor(next);
            assert_factor("skips", size - skipped_size);
        }
        memcpy(skipped, next, sizeof next);
        skipped_size = size;
        if (spec->residual && layer > 0) {
            assert_factor("scale", -log10(spec->depth) / 2);
            size -= log10(spec->depth) / 2;
        }
        ActivationSite site = pass_site(pass, layer);
        for (int i = 0; i < WIDTH; i++)
            error[i] = next[i] * *matrix_row(&site.slope, i);
        size += factor = take_factor(error);
        assert_factor("slopes", factor);
        if (spec->norm) {
            through_layer_norm(error, &pass->contexts[run->graph->rows[layer].weighted].out);
            size += factor = take_factor(error);
            assert_factor("norms", factor);
        }
    }
    return size;
}

static double product_of(const Chain *chain) {
    double product = chain->loss_derivative + chain->input + chain->agreement;
    for (int kind = 0; kind < chain->kind_count; kind++)
        product += chain_factors(chain, kind, 0, chain->count - 1, FACTOR_ON_PATH).product;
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
        ck_assert(bar == -HUGE_VAL && factor_named(chain, chain->count - 1, "slopes") == -HUGE_VAL);
        return;
    }
    Pass *pass = run_in_detail(timeline->run);
    double input =
        log10(hypot((double)*matrix_row(pass_input(pass), 0), *matrix_row(pass_input(pass), 1)));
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

TEST(a_skip_is_about_one_and_the_slope_is_the_activations_alone) {
    const Chain *chain =
        until_the_end(chain_measure(start_run("residual=on dropout=0.5"), &(Request){0}), free);
    for (int layer = 0; layer < 9; layer++) {
        assert_close(pow(10, factor_named(chain, layer, "skips")), 1, 0.05);
        assert_close(pow(10, factor_named(chain, layer, "dropout")), sqrt(2), 0.15);
        ck_assert(factor_named(chain, layer, "slopes") <= log10(0.25));
    }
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
    const Gradient *gradient = &timeline->run->network->gradient;
    assert_close(result_of(timeline, walk_moves(read_run(timeline), 0) / 2),
                 timeline->run->pass->batch.loss, 1e-6);
    assert_close(result_of(timeline, walk_moves(read_run(timeline), 0)),
                 ldexp(gradient->values[0], gradient->modules[0].exponent), 1e-5);
}

TEST_EACH(the_previewed_update_is_the_one_that_is_made, 2) {
    const char *settings = i ? "activation=tanh optimizer=adam l2=0.1 clip=0.01" : "";
    Timeline *before = start_run(settings);
    Timeline *after = start_run(settings);
    train_to(before, 5);
    train_to(after, 6);
    int layer = i ? 4 : 1;
    LayerStats preview = read_run(before)->layers[layer];
    const Matrix *old = parameter_of(before->run, layer, ROLE_WEIGHTS);
    Matrix *moved = parameter_of(after->run, layer, ROLE_WEIGHTS);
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
    assert_close(largest_singular_value(
                     parameter_of(start_run("init=orthogonal gain=1e-20")->run, 1, ROLE_WEIGHTS)),
                 1e-20, 1e-3);
    assert_close(largest_singular_value(
                     parameter_of(start_run("init=constant constant=-3")->run, 1, ROLE_WEIGHTS)),
                 96, 1e-3);
    assert_close(largest_singular_value(parameter_of(
                     start_run("init=gaussian width=400 depth=2")->run, 1, ROLE_WEIGHTS)),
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
    assert_close(pow(theory_critical_gain(&tanh).gain, 2), 1.761, 2e-3);
    assert_close(pow(theory_critical_gain(&relu).gain, 2), 2, 2e-3);
    ck_assert(isnan(theory_critical_gain(&constant).gain));
}

TEST_EACH(a_critical_gain_makes_chi_1_unless_it_is_called_a_jump, 16) {
    static const char *const names[] = {"gelu", "silu", "relu",       "tanh",
                                        "elu",  "selu", "leaky-relu", "sigmoid"};
    Label options = label("activation=%s init=he bias-sigma=%g", names[i / 2], i % 2 * 0.1);
    Settings settings = settings_of(options.text);
    CriticalGain critical = theory_critical_gain(&settings);
    ck_assert_int_eq(critical.jumps, i < 4);
    settings.net.gain = critical.gain;
    const Theory *theory = until_the_end(theory_for(&settings, trained(options.text, 0)), free);
    if (critical.jumps)
        ck_assert(theory->chi_if_small < 0.9 && theory->chi_if_large > 1.05);
    else
        assert_close(theory->chi, 1, 0.005);
}
