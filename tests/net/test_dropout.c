#include "support/runs.h"

// Layers that only copy leave the masks alone to see. A fresh mask multiplies the mean square by
// 1/(1 - p). One that is used again drops nothing more, and multiplies it by the square of that.
TEST(each_layer_draws_a_dropout_mask_of_its_own) {
    const Stats *stats = trained(
        "activation=linear init=identity depth=4 width=2 dropout=0.4 samples=20000 batch=all", 0);
    double before = 1; // the inputs are standardised
    for (int layer = 0; layer < 4; layer++) {
        double deviation = stats->layers[layer].activations.deviation;
        assert_close(pow(deviation / before, 2), 1 / (1 - 0.4), 0.1);
        before = deviation;
    }
}
