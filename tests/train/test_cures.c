// Each cure rescues a network that fails without it, by the median of five seeds.
#include "gradfall/base/random.h"
#include "support/runs.h"

// For the first few thousand steps the running statistics make the test accuracy swing, as they do
// in PyTorch, and the CPU's rounding would decide the result.
TEST_TRAINING(batch_norm_rescues_the_default_network, 1) {
    ck_assert_double_lt(median_accuracy("", 8000), 0.6);
    ck_assert_double_gt(median_accuracy("norm=batch", 8000), 0.85);
}

TEST_TRAINING(residuals_rescue_30_relu_layers, 1) {
    ck_assert_double_lt(median_accuracy("depth=30 activation=relu", 2000), 0.6);
    ck_assert_double_gt(median_accuracy("depth=30 activation=relu residual=on", 2000), 0.9);
}

TEST_TRAINING(clipping_stops_relu_with_gaussian_weights_diverging, 5) {
    ck_assert(trained(label("activation=relu init=gaussian seed=%d", i + 1).text, 2000)->overflow);
    ck_assert(!trained(label("activation=relu init=gaussian clip=1 seed=%d", i + 1).text, 2000)
                   ->overflow);
}

// Ten patterns of 48 bits, each row with a tenth of its bits flipped.
static void write_patterns(const char *path) {
    FILE *file = fopen(path, "w");
    Random noise = {1};
    for (int row = 0; row < 1000; row++) {
        Random pattern = {row % 10};
        for (int bit = 0; bit < 48; bit++)
            fprintf(file, "%d,", random_below(&pattern, 2) ^ (random_below(&noise, 10) == 0));
        fprintf(file, "%d\n", row % 10);
    }
    fclose(file);
}

TEST_TRAINING(pretraining_rescues_8_sigmoid_layers, 1) {
    write_patterns("patterns.csv");
    ck_assert_double_lt(median_accuracy("data=patterns.csv scale=unit depth=8 lr=0.1", 1500), 0.2);
    ck_assert_double_gt(
        median_accuracy("data=patterns.csv scale=unit depth=8 lr=0.1 pretrain=500", 1500), 0.7);
}

TEST_EACH(looking_at_a_run_never_changes_it, 2) {
    const char *settings = i ? "norm=batch dropout=0.2 optimizer=adam activation=prelu"
                             : "pretrain=5 depth=3 residual=on";
    Timeline *watched = start_run(settings);
    Timeline *alone = start_run(settings);
    for (int step = 1; step <= 20; step++) {
        read_run(watched);
        train_to(watched, step);
    }
    train_to(alone, 20);
    ck_assert(same_weights(watched, alone));
}
