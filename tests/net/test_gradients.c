// Backpropagation against finite differences, for every row of the tables.
#include "gradfall/measure/detail.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/settings/value.h"
#include "gradfall/stats/chain.h"
#include "support/runs.h"

static double loss_with(Run *run, float *values, const float *start, const float *direction,
                        size_t count, double distance) {
    for (size_t i = 0; i < count; i++)
        values[i] = start[i] + distance * direction[i];
    ck_assert(forward(run->pass, run->network->values));
    memcpy(values, start, count * sizeof(float));
    return run->pass->batch.loss;
}

// Moves the parameters along their gradient, each by a random amount, so that every entry's sign
// counts. Float32 and corners spoil some distances, so the best of several is taken.
static void check_block(Run *run, float *values, size_t count, int exponent) {
    const float *gradient = run->network->gradient.values + (values - run->network->values);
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

static const char small_network[] = "batch=9 init=he bias-sigma=0.3 width=6 length=5";

static void check_every_parameter(Timeline *timeline) {
    train_to(timeline, 3);
    Run *run = timeline->run;
    FOR_EACH (const Module, module, run->graph->modules, run->graph->module_count) {
        FOR_EACH (const Parameter, p, module->parameters, module->count) {
            // Batch norm takes the bias out again, and so leaves it no gradient.
            bool undone = p->kind->role == ROLE_BIAS &&
                          run->graph->nodes[module->last_node + 1].op == &batch_norm_op;
            if (p->kind->role < ROLE_RUNNING_MEAN && !undone)
                check_block(run, run->network->values + p->offset, (size_t)p->rows * p->stride,
                            run->network->gradient.modules[module - run->graph->modules].exponent);
        }
    }
}

static void check_gradients(const char *assignments) {
    check_every_parameter(
        start_run(label("%s %s %s", small_network,
                        strstr(assignments, "model") ? "" : "data=blobs layers=6,6,5", assignments)
                      .text));
}

static bool uses_op(const Settings *settings, const Op *op) {
    Graph *graph = graph_build(&settings->net, (Problem){.inputs = 2, .outputs = 2});
    bool used = false;
    FOR_EACH (const Node, node, graph->nodes, graph->node_count)
        used |= node->op == op;
    graph_free(graph);
    return used;
}

// The first setting that, stepped on from a small network, brings the op in.
static Label settings_with(const Op *op) {
    for (int model = 0; model_choice(model); model++) {
        Label base =
            label("%s model=%s depth=3 activation=tanh", small_network, model_choice(model)->name);
        FOR_EACH (const Setting, setting, setting_table, choice_count(setting_choice)) {
            Settings settings = settings_of(base.text);
            for (int tries = 0; tries < 16 && settings_check(&settings, &(Error){0}); tries++) {
                if (uses_op(&settings, op))
                    return label("%s %s=%s", base.text, setting->choice.name,
                                 value_label(&settings, setting).text);
                Label next = setting->kind == VALUE_UNITS ? label("2:1")
                                                          : value_neighbour(&settings, setting, 1);
                if (!*next.text || !settings_set(&settings, setting, next.text, &(Error){0}))
                    break;
            }
        }
    }
    ck_abort_msg("no setting brings in the op '%s'", op->words.symbol);
    return (Label){""};
}

static int op_count(void) {
    int count = 0;
    while (ops[count])
        count++;
    return count;
}

// So a new op is checked with no further code.
TEST_EACH(every_op_has_the_right_gradient_chain_rule_and_saved_weights, op_count()) {
    Timeline *timeline = start_run(settings_with(ops[i]).text);
    check_every_parameter(timeline);
    const Chain *chain =
        until_the_end(detail_measure(timeline, &(Request){.kind = DETAIL_CHAIN}), free);
    double product = chain->loss_derivative + chain->input + chain->agreement;
    for (int kind = 0; kind < chain->kind_count; kind++)
        product += chain_factors(chain, kind, 0, chain->count - 1, FACTOR_ON_PATH).product;
    assert_close(pow(10, product), pow(10, chain->gradient), 1e-3);
    ck_assert(run_save_weights(timeline->run, "w", &(Error){0}));
    ck_assert(same_weights(timeline, start_run("weights=w")));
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

// Each layer multiplies the error by 8, and inputs of 0 keep the signal from overflowing.
TEST_EACH(an_error_far_above_float32_keeps_its_true_size, 2) {
    write_text("t.csv", "a,b,y\n0,0,p\n0,0,q\n0,0,q\n");
    const Stats *stats = trained(label("activation=linear init=identity depth=300 width=2 "
                                       "data=t.csv scale=none test-split=0 %s",
                                       i ? "gain=7 residual=on branch-scale=1" : "gain=8")
                                     .text,
                                 0);
    assert_close(stats->layers[1].exact.error - stats->layers[299].exact.error, 298 * log10(8),
                 1e-6);
    ck_assert_int_eq(stats->overflow, OVERFLOW_GRADIENT);
}

TEST_TRAINING(twin_units_stay_bit_identical, 15) {
    static const int widths[] = {7, 32, 33, 100, 128};
    cpu_level = MIN(cpu_level, (CpuLevel)(i / 5));
    Timeline *timeline =
        start_run(label("init=constant activation=tanh loss=binary-cross-entropy depth=4 width=%d",
                        widths[i % 5])
                      .text);
    const float *watched = parameter_of(timeline->run, 1, ROLE_WEIGHTS)->values;
    float before = *watched;
    train_to(timeline, 10000);
    ck_assert(*watched != before);
    for (int layer = 0; layer < 4; layer++) {
        const Matrix *weights = parameter_of(timeline->run, layer, ROLE_WEIGHTS);
        const float *bias = parameter_of(timeline->run, layer, ROLE_BIAS)->values;
        for (int unit = 1; unit < weights->rows; unit++) {
            ck_assert_mem_eq(matrix_row(weights, unit), weights->values,
                             weights->columns * sizeof(float));
            ck_assert(bias[unit] == bias[0]);
        }
    }
}
