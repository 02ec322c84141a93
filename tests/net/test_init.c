#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/learn/init.h"
#include "support/runs.h"

// Layer 2 has 400 inputs and 100 units.
static const struct {
    const char *settings;
    double mean, variance;
} draws[] = {
    {"init=xavier", 0, 2.0 / 500},
    {"init=he", 0, 2.0 / 400},
    {"init=lecun gain=3", 0, 9.0 / 400},
    {"init=gaussian sigma=0.5", 0, 0.25},
    {"init=uniform", 0, 1.0 / 1200},
    {"init=uniform low=1 high=4", 2.5, 0.75},
    {"init=constant", 1.0 / 400, 0},
    {"init=constant constant=-2 gain=2", -4, 0},
    {"init=zero", 0, 0},
    {"init=orthogonal", 0, 1.0 / 400},
    {"init=identity", 1.0 / 400, 399.0 / 160000},
};

TEST_EACH(weights_have_the_stated_mean_and_variance, COUNT(draws)) {
    Spread spread = matrix_spread(parameter_of(
        start_run(label("layers=400,100 %s", draws[i].settings).text)->run, 1, ROLE_WEIGHTS));
    assert_close(spread.deviation * spread.deviation, draws[i].variance, 0.03);
    ck_assert(fabs(spread.mean - draws[i].mean) <=
              0.02 * spread.deviation + 1e-6 * fabs(draws[i].mean));
}

TEST(biases_start_as_asked) {
    float *bias =
        parameter_of(start_run("layers=4000 bias=2 bias-sigma=0.5")->run, 0, ROLE_BIAS)->values;
    Spread spread = matrix_spread(&(Matrix){bias, 1, 4000, 4000});
    assert_close(spread.mean, 2, 0.02);
    assert_close(spread.deviation, 0.5, 0.05);
}

TEST(orthogonal_init_keeps_the_error_level_through_200_linear_layers) {
    const Stats *level = trained("activation=linear init=orthogonal depth=200 width=70", 0);
    for (int layer = 0; layer < 200; layer++)
        assert_close(pow(10, level->layers[layer].exact.error),
                     pow(10, level->layers[200].exact.error), 1e-3);
    const Stats *drifting = trained("activation=linear init=xavier depth=200", 0);
    ck_assert(fabs(drifting->layers[0].exact.error - drifting->layers[199].exact.error) > 0.3);
}

TEST(lsuv_gives_every_layer_a_z_of_variance_one) {
    Run *run = start_run("init=lsuv activation=relu batch=all samples=200 bias-sigma=0.2")->run;
    Pass *pass = run_in_detail(run);
    for (int layer = 0; layer < pass->graph->row_count; layer++)
        assert_close(matrix_spread(&pass->contexts[run->graph->rows[layer].weighted].out).deviation,
                     1, 0.01);
    pass_free(pass);
}
