#include "gradfall/measure/detail.h"
#include "gradfall/stats/distributions.h"
#include "support/reference.h"
#include "support/runs.h"

enum { TRAIN_ROWS = 80, STEPS = 5 };

// Small enough that every value is counted, and not a sample.
static const char settings[] = "layers=9,6 samples=100 batch=all gain=3 bias=-0.5";

static const Distributions *measured(Timeline *timeline) {
    train_to(timeline, STEPS);
    return until_the_end(
        detail_measure(timeline, &(Request){DETAIL_DISTRIBUTIONS, .columns = 151, .rows = 10}),
        free);
}

TEST_EACH(a_histogram_counts_the_values_that_it_is_named_for, 2) {
    Quantity quantity = i ? OF_ACTIVATIONS : OF_Z;
    const Reference *reference = reference_after(settings, STEPS);
    const Distributions *all = measured(start_run(settings));
    double width = (all->high[quantity] - all->low[quantity]) / all->bins;
    for (int layer = 0; layer < 2; layer++) {
        int surplus[MOST_BINS] = {0};
        for (int row = 0; row < TRAIN_ROWS; row++) {
            ReferenceValues values = reference_values(reference, row, layer);
            for (int unit = 0; unit < reference->layers[layer].units; unit++) {
                double value = quantity == OF_Z ? values.z[unit] : values.h[unit];
                surplus[CLAMP((int)((value - all->low[quantity]) / width), 0, all->bins - 1)]++;
            }
        }
        // Rounding may put one value on the other side of a bin's edge.
        int so_far = 0;
        for (int bin = 0; bin < all->bins; bin++) {
            so_far += surplus[bin] - all->layers[layer].counts[quantity][bin];
            ck_assert_int_le(abs(so_far), 1);
        }
        ck_assert_int_eq(so_far, 0);
    }
}

TEST_EACH(a_histogram_of_sizes_adds_up_to_the_layers_norm, 2) {
    Quantity quantity = i ? OF_GRADIENTS : OF_ERRORS;
    Timeline *timeline = start_run(settings);
    const Distributions *all = measured(timeline);
    const Stats *stats = read_run(timeline);
    double width = (all->high[quantity] - all->low[quantity]) / (all->bins - 1);
    for (int layer = 0; layer < stats->count; layer++) {
        double squares = 0;
        for (int bin = 1; bin < all->bins; bin++)
            squares += all->layers[layer].counts[quantity][bin] *
                       pow(100, all->low[quantity] + (bin - 0.5) * width);
        Bars bars = stats->layers[layer].exact;
        assert_close(sqrt(squares), pow(10, i ? bars.gradient : bars.error), 0.08);
    }
}

TEST_EACH(an_axis_has_negative_values_only_if_the_activation_does, 2) {
    const Distributions *all = measured(start_run(i ? "activation=tanh" : "activation=sigmoid"));
    ck_assert_double_eq(all->low[OF_ACTIVATIONS], i ? -1 : 0);
    ck_assert_double_eq(all->high[OF_ACTIVATIONS], 1);
}

TEST(an_axis_of_sizes_ends_near_the_greatest) {
    Timeline *timeline = start_run("depth=12 activation=relu init=he gain=1.5 lr=1e-9");
    const Distributions *all = measured(timeline);
    const Stats *stats = read_run(timeline);
    double greatest = -HUGE_VAL;
    for (int layer = 0; layer < stats->count; layer++)
        greatest = fmax(greatest, stats->layers[layer].exact.gradient);
    ck_assert_double_le(all->high[OF_GRADIENTS], greatest + 2);
}
