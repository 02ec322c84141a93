#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/learn/optimizer.h"
#include "support/runs.h"

// Where each rule takes a weight of 1 at rate 0.1 in PyTorch, after gradients of 0.5, -2 and 0.25.
static const struct {
    const char *name;
    double weight;
} after_three_steps[] = {
    {"sgd", 1.125000000},     {"momentum", 1.219500000}, {"nesterov", 1.322550000},
    {"adagrad", 0.984975665}, {"adadelta", 1.000040595}, {"rmsprop", 0.849409563},
    {"adam", 0.991190828},
};

TEST_EACH(each_optimizer_steps_as_pytorch_does, choice_count(optimizer_choice)) {
    static const float gradients[] = {0.5F, -2, 0.25F};
    float memory[4][VECTOR_FLOATS] = {{0}};
    ck_assert_int_lt(i, COUNT(after_three_steps));
    ck_assert_str_eq(optimizers[i].choice.name, after_three_steps[i].name);
    for (int step = 0; step < COUNT(gradients); step++) {
        memory[1][0] = gradients[step];
        optimizers[i].update(&(Span){memory[0], memory[1], memory[2], memory[3], VECTOR_FLOATS},
                             optimizer_rates(&optimizers[i], 0.1, step + 1));
    }
    assert_close(memory[0][0], after_three_steps[i].weight - 1, 1e-4);
}

static double distance_moved(const char *assignments) {
    Timeline *before = start_run(assignments);
    Timeline *after = start_run(assignments);
    train_to(after, 1);
    double squares = 0;
    for (size_t i = 0; i < before->run->network->floats; i++)
        squares += pow(after->run->network->values[i] - before->run->network->values[i], 2);
    return sqrt(squares);
}

TEST(clipping_bounds_the_whole_step_and_leaves_a_small_one_alone) {
    assert_close(distance_moved("activation=prelu init=he norm=layer lr=2 clip=0.1"), 0.2, 1e-3);
    assert_close(distance_moved("activation=relu clip=1000"), distance_moved("activation=relu"), 0);
}

// Under step, no gradient reaches a hidden layer, so only the penalties move it.
TEST(penalties_pull_on_weights_and_not_on_biases) {
    Timeline *timeline =
        start_run("activation=step init=constant constant=-2 bias=3 lr=0.1 l1=0.5 l2=0.25");
    train_to(timeline, 1);
    assert_close(*parameter_of(timeline->run, 0, ROLE_WEIGHTS)->values, -2 + 0.1 * (0.5 + 0.25 * 2),
                 1e-6);
    assert_close(*parameter_of(timeline->run, 0, ROLE_BIAS)->values, 3, 0);
}

TEST(a_frozen_layer_keeps_its_weights_and_still_passes_the_error_on) {
    Timeline *before = start_run("activation=tanh depth=3 freeze=2,out");
    Timeline *after = start_run("activation=tanh depth=3 freeze=2,out");
    train_to(after, 5);
    for (int layer = 0; layer < 4; layer++) {
        float old = parameter_of(before->run, layer, ROLE_WEIGHTS)->values[0];
        ck_assert_int_eq(parameter_of(after->run, layer, ROLE_WEIGHTS)->values[0] == old,
                         layer % 2);
    }
}

TEST(dropout_silences_its_share_and_keeps_the_mean) {
    const Run *run =
        start_run("dropout=0.3 width=512 depth=1 batch=128 activation=linear init=zero bias=1")
            ->run;
    Matrix ones = pass_signal(run->pass, 0);
    Spread spread = matrix_spread(&ones);
    assert_close(spread.mean, 1, 0.01);
    assert_close(spread.deviation, sqrt(0.3 / 0.7), 0.02);
}

TEST(running_statistics_follow_the_batch_with_momentum) {
    Timeline *timeline = start_run("norm=batch depth=1 bias=5 batch=4");
    Pass *pass = run_in_detail(timeline->run);
    Matrix first_unit = matrix_rows(&pass->contexts[pass->graph->rows[0].weighted].out, 0, 1);
    double mean = matrix_spread(&first_unit).mean;
    double variance = pow(matrix_spread(&first_unit).deviation, 2);
    pass_free(pass);
    train_to(timeline, 1);
    assert_close(parameter_of(timeline->run, 0, ROLE_RUNNING_MEAN)->values[0], 0.1 * mean, 1e-5);
    assert_close(parameter_of(timeline->run, 0, ROLE_RUNNING_VARIANCE)->values[0],
                 0.9 + 0.1 * variance * 4 / 3, 1e-5);
}
