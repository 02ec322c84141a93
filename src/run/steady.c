#include "gradfall/run/steady.h"

#include <math.h>
#include <string.h>

enum {
    WINDOW_STEPS = 50,
    SAMPLE_EVERY = 4, // steps, once the first few after a change are in
    STEPS_TO_JUDGE = 512,
};

size_t steady_bytes(int traces) {
    return sizeof(Steady) + (size_t)traces * sizeof(SteadyLayer);
}

void steady_restart(Steady *steady, int64_t step) {
    *steady = (Steady){.since = step, .calm_step = step, .block_length = 1};
}

// A plain mean at first, and then one that forgets over half the window, which weighs the past as
// a plain mean over the whole window does.
static double weight_of(int64_t count, double steps_each) {
    return fmax(1 / (double)count, 2 * steps_each / (double)WINDOW_STEPS);
}

static void absorb_layers(Steady *steady, const Pass *pass) {
    double weight = weight_of(++steady->samples, SAMPLE_EVERY);
    steady->samples = MIN(steady->samples, WINDOW_STEPS);
    for (int i = 0; i < pass->trace_count; i++) {
        const Trace *trace = &pass->traces[i];
        SteadyLayer *layer = &steady->layers[i];
        size_blend(&layer->gradient, trace->gradient, weight);
        size_blend(&layer->error, trace->error, weight);
        size_blend(&layer->signal, (Size){matrix_spread(&trace->output).deviation, 0}, weight);
    }
}

static void absorb_into_blocks(Steady *steady, double loss) {
    if (steady->steps == steady->block_length * LOSS_BLOCKS) {
        for (size_t i = 0; i < LOSS_BLOCKS; i++)
            steady->block_sums[i] =
                i < LOSS_BLOCKS / 2 ? steady->block_sums[2 * i] + steady->block_sums[2 * i + 1] : 0;
        steady->block_length *= 2;
    }
    steady->block_sums[steady->steps / steady->block_length] += loss;
}

static void absorb_clipping(Steady *steady, double factor) {
    double weight = weight_of(steady->steps, 1);
    steady->clipped_share += weight * ((factor < 1) - steady->clipped_share);
    if (steady->clipped_share < 1e-3)
        steady->clipped_share = 0;
    if (factor < 1 && factor > 0)
        steady->clipped_to_log10 +=
            weight / steady->clipped_share * (log10(factor) - steady->clipped_to_log10);
}

void steady_absorb(Steady *steady, int64_t step, const Pass *pass, double clip_factor,
                   double chance_loss) {
    if (step < steady->since + steady->steps)
        return;
    if (steady->steps < SAMPLE_EVERY || steady->steps % SAMPLE_EVERY == 0)
        absorb_layers(steady, pass);
    absorb_into_blocks(steady, pass->loss);
    if (steady->steps++ == 0)
        steady->first_loss = pass->loss;
    steady->loss += weight_of(steady->steps, 1) * (pass->loss - steady->loss);
    absorb_clipping(steady, clip_factor);
    // A run that starts far above chance has no calm to go back to but its start.
    if (fmax(steady->loss, pass->loss) <= 3 * chance_loss)
        steady->calm_step = step;
}

double steady_improvement(const Steady *steady) {
    if (steady->steps <= STEPS_TO_JUDGE)
        return NAN;
    int full = (int)(steady->steps / steady->block_length);
    int quarter = full / 4;
    double before = 0;
    double lately = 0;
    for (int i = 1; i <= quarter; i++) {
        before += steady->block_sums[full / 2 - i];
        lately += steady->block_sums[full - i];
    }
    return before > 0 ? 1 - lately / before : 0;
}
