#include "gradfall/train/averages.h"

#include <math.h>
#include <string.h>

enum {
    WINDOW_STEPS = 50,
    SAMPLE_EVERY = 4, // steps, once the first few after a change are in
    STEPS_TO_JUDGE = 512,
};

size_t averages_bytes(int rows) {
    return sizeof(Averages) + (size_t)rows * sizeof(LayerAverages);
}

void averages_restart(Averages *averages, int64_t step) {
    *averages = (Averages){.since = step, .calm_step = step, .block_length = 1};
}

// A plain mean at first, and then one that forgets over half the window, which weighs the past as
// a plain mean over the whole window does.
static double weight_of(int64_t count, double steps_each) {
    return fmax(1 / (double)count, 2 * steps_each / (double)WINDOW_STEPS);
}

static void absorb_layers(Averages *averages, const Pass *pass) {
    double weight = weight_of(++averages->samples, SAMPLE_EVERY);
    averages->samples = MIN(averages->samples, WINDOW_STEPS);
    for (int i = 0; i < pass->graph->row_count; i++) {
        Matrix signal = pass_signal(pass, i);
        LayerAverages *layer = &averages->layers[i];
        magnitude_blend(&layer->gradient, pass_gradient(pass, i), weight);
        magnitude_blend(&layer->error, pass_error(pass, i), weight);
        magnitude_blend(&layer->signal, (Magnitude){matrix_spread(&signal).deviation, 0}, weight);
    }
}

static void absorb_into_blocks(Averages *averages, double loss) {
    if (averages->steps == averages->block_length * LOSS_BLOCKS) {
        for (size_t i = 0; i < LOSS_BLOCKS; i++)
            averages->block_sums[i] =
                i < LOSS_BLOCKS / 2 ? averages->block_sums[2 * i] + averages->block_sums[2 * i + 1]
                                    : 0;
        averages->block_length *= 2;
    }
    averages->block_sums[averages->steps / averages->block_length] += loss;
}

static void absorb_clipping(Averages *averages, double factor) {
    double weight = weight_of(averages->steps, 1);
    averages->clipped_share += weight * ((factor < 1) - averages->clipped_share);
    if (averages->clipped_share < 1e-3)
        averages->clipped_share = 0;
    if (factor < 1 && factor > 0)
        averages->clipped_to_log10 +=
            weight / averages->clipped_share * (log10(factor) - averages->clipped_to_log10);
}

void averages_absorb(Averages *averages, int64_t step, const Pass *pass, double clip_factor,
                     double chance_loss) {
    if (step < averages->since + averages->steps)
        return;
    if (averages->steps < SAMPLE_EVERY || averages->steps % SAMPLE_EVERY == 0)
        absorb_layers(averages, pass);
    absorb_into_blocks(averages, pass->batch.loss);
    if (averages->steps++ == 0)
        averages->first_loss = pass->batch.loss;
    averages->loss += weight_of(averages->steps, 1) * (pass->batch.loss - averages->loss);
    absorb_clipping(averages, clip_factor);
    // A run that starts far above chance has no calm to go back to but its start.
    if (fmax(averages->loss, pass->batch.loss) <= 3 * chance_loss)
        averages->calm_step = step;
}

double averages_improvement(const Averages *averages) {
    if (averages->steps <= STEPS_TO_JUDGE)
        return NAN;
    int full = (int)(averages->steps / averages->block_length);
    int quarter = full / 4;
    double before = 0;
    double lately = 0;
    for (int i = 1; i <= quarter; i++) {
        before += averages->block_sums[full / 2 - i];
        lately += averages->block_sums[full - i];
    }
    return before > 0 ? 1 - lately / before : 0;
}
