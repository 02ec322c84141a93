// Backpropagation against finite differences, for every row of the tables.
#include "gradfall/net/learn/init.h"
#include "gradfall/net/op/norm.h"
#include "support/runs.h"

static double loss_with(Run *run, float *values, const float *start, const float *direction,
                        size_t count, double distance) {
    for (size_t i = 0; i < count; i++)
        values[i] = start[i] + distance * direction[i];
    ck_assert(pass_forward(run->pass, run->network));
    memcpy(values, start, count * sizeof(float));
    return run->pass->loss;
}

// Moves the parameters along their gradient, each by a random amount, so that every entry's sign
// counts. Float32 and corners spoil some distances, so the best of several is taken.
static void check_block(Run *run, float *values, size_t count, int exponent) {
    const float *gradient = run->network->gradients + (values - run->network->values);
    float *start = memcpy(until_the_end(NEW(float, count), free), values, count * sizeof(float));
    float *direction = until_the_end(NEW(float, count), free);
    double size = floats_norm(gradient, padded(count));
    double claimed = 0;
    Random random = {count};
    for (size_t i = 0; i < count && size > 0; i++) {
        direction[i] = gradient[i] / size * (0.2 + random_uniform(&random));
        claimed += direction[i] * ldexp(gradient[i], exponent);
    }
    double best = HUGE_VAL;
    for (int halvings = 4; halvings <= 13; halvings++) {
        double distance = ldexp(1, -halvings);
        double measured = (loss_with(run, values, start, direction, count, distance) -
                           loss_with(run, values, start, direction, count, -distance)) /
                          (2 * distance);
        best = fabs(measured - claimed) < fabs(best - claimed) ? measured : best;
    }
    ck_assert(claimed > 0);
    assert_close(best, claimed, 5e-3);
}

static void check_gradients(const char *assignments) {
    Timeline *timeline = start_run(
        label("%s batch=9 init=he bias-sigma=0.3 %s",
              strstr(assignments, "model") ? "width=6 length=5" : "data=blobs layers=6,6,5",
              assignments)
            .text);
    train_to(timeline, 3);
    Run *run = timeline->run;
    const NetSpec *spec = &run->settings.net;
    for (int i = 0; i < run->network->layer_count; i++) {
        Layer *layer = &run->network->layers[i];
        bool hidden = i < run->network->layer_count - 1;
        check_block(run, layer->value.weights.values, matrix_floats(&layer->value.weights),
                    layer->exponent);
        // Batch norm takes the bias out again, and so leaves it no gradient.
        if (!hidden || spec->norm != NORM_BATCH)
            check_block(run, layer->value.bias, layer->units, layer->exponent);
        if (hidden && spec->norm != NORM_NONE) {
            check_block(run, layer->value.scale, layer->units, layer->extras_exponent);
            check_block(run, layer->value.shift, layer->units, layer->extras_exponent);
        }
        if (hidden && activation_of_layer(spec, i)->learns_leak)
            check_block(run, layer->value.leak, 1, layer->extras_exponent);
    }
}

TEST_EACH(each_activation_with_each_loss,
          choice_count(activation_choice) * choice_count(loss_choice)) {
    const Activation *activation = &activations[i / choice_count(loss_choice)];
    Label settings = label("activation=%s slope=0.2 loss=%s", activation->choice.name,
                           loss_choice(i % choice_count(loss_choice))->name);
    if (activation->steepest > 0)
        check_gradients(settings.text);
    else
        ck_assert(trained(settings.text, 0)->layers[9].exact.gradient == -HUGE_VAL);
}

TEST(regression) {
    check_gradients("data=plane activation=tanh");
}

TEST_EACH(each_norm_with_skips_dropout_and_prelu, 8 * choice_count(norm_choice)) {
    check_gradients(label("norm=%s residual=%s dropout=%s activation=%s", norm_choice(i / 8)->name,
                          i & 1 ? "on" : "off", i & 2 ? "0.2" : "0", i & 4 ? "prelu" : "tanh")
                        .text);
}

// All but step, which has no gradient to check.
TEST_EACH(through_time, 4 * (choice_count(activation_choice) - 1)) {
    int activation = i / 4 + (i / 4 >= choice_find(activation_choice, "step"));
    check_gradients(label("model=%s data=%s gain=0.6 activation=%s", i & 1 ? "lstm" : "rnn",
                          i & 2 ? "text" : "recall", activation_choice(activation)->name)
                        .text);
}

TEST(a_layer_with_its_own_activation) {
    check_gradients("activation=tanh layer-activation=1:gelu,2:prelu");
}

// In a chain of linear layers whose weights are all g, the error is exactly g times the next.
TEST(an_error_far_below_float32_keeps_its_true_size) {
    const Stats *stats =
        trained("activation=linear init=identity gain=0.125 depth=1000 width=2 bias=1", 0);
    for (int layer = 0; layer < 1000; layer += 37)
        assert_close(stats->layers[layer].exact.error - stats->layers[1000].exact.error,
                     (1000 - layer) * log10(0.125), 1e-6);
    ck_assert(stats->layers[0].exact.gradient < -900 && isfinite(stats->layers[0].exact.gradient));
}

TEST_TRAINING(twin_units_stay_bit_identical, 15) {
    static const int widths[] = {7, 32, 33, 100, 128};
    cpu_level = MIN(cpu_level, (CpuLevel)(i / 5));
    Timeline *timeline =
        start_run(label("init=constant activation=tanh loss=binary-cross-entropy depth=4 width=%d",
                        widths[i % 5])
                      .text);
    const Layer *layers = timeline->run->network->layers;
    float before = layers[1].value.weights.values[0];
    train_to(timeline, 10000);
    ck_assert(layers[1].value.weights.values[0] != before);
    for (const Layer *layer = layers; layer < layers + 4; layer++) {
        for (int unit = 1; unit < layer->units; unit++) {
            ck_assert_mem_eq(matrix_row(&layer->value.weights, unit), layer->value.weights.values,
                             layer->inputs * sizeof(float));
            ck_assert(layer->value.bias[unit] == layer->value.bias[0]);
        }
    }
}
