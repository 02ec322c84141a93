#include "gradfall/train/averages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_STEPS = 50,
    SAMPLE_EVERY = 4, // steps, once the first few after a change are in
    STEPS_TO_JUDGE = 512,
    LOOKS_IN_MEDIAN = 5,
    SETTLINGS_IN_AGE = 6,
    LONGEST_SETTLING = 400, // steps
};

// How far a figure may move before its settled copy follows.
static const double loss_play = 0.04; // of the loss of guessing
static const double quality_play = 0.08;
static const double swing_play = 0.03;
static const double bar_play = 0.4; // decades
static const double update_play = 1;

size_t averages_bytes(int rows) {
    return sizeof(Averages) + (size_t)rows * sizeof(LayerAverages);
}

void averages_restart(Averages *averages, int64_t step) {
    *averages = (Averages){.since = step,
                           .calm_step = step,
                           .looked_at = step,
                           .settled_update = NAN,
                           .block_length = 1};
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

static void merge_pairs(double *sums) {
    for (size_t i = 0; i < LOSS_BLOCKS; i++)
        sums[i] = i < LOSS_BLOCKS / 2 ? sums[2 * i] + sums[2 * i + 1] : 0;
}

static void absorb_into_blocks(Averages *averages, double loss) {
    if (averages->steps == averages->block_length * LOSS_BLOCKS) {
        merge_pairs(averages->block_sums);
        merge_pairs(averages->jitter_sums);
        averages->block_length *= 2;
    }
    int64_t block = averages->steps / averages->block_length;
    double jump = loss - averages->last_loss;
    averages->block_sums[block] += loss;
    averages->jitter_sums[block] += jump * jump / 2;
    averages->last_loss = loss;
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

static void follow(double *settled, double now, double play, bool first) {
    *settled = first || !isfinite(*settled) || !isfinite(now)
                   ? now
                   : CLAMP(*settled, now - play, now + play);
}

static void settle(Averages *averages, int rows, double chance_loss) {

    bool first = averages->settled_at == 0;
    Trend now = averages_trend(averages);
    Trend *settled = &averages->settled;
    follow(&settled->loss, now.loss, loss_play * fmax(chance_loss, now.loss), first);
    follow(&settled->test_loss, now.test_loss, 2 * loss_play * fmax(chance_loss, now.test_loss),
           first);
    follow(&settled->quality, now.quality, quality_play, first);
    follow(&settled->swing, now.swing, swing_play, first);
    follow(&settled->improvement, now.improvement, fmax(now.doubt, 0.4 * fabs(now.improvement)),
           first);
    settled->doubt = now.doubt;
    FOR_EACH (LayerAverages, layer, averages->layers, rows) {
        follow(&layer->settled_gradient, magnitude_log10(layer->gradient), bar_play, first);
        follow(&layer->settled_error, magnitude_log10(layer->error), bar_play, first);
    }
    averages->settled_at = averages->steps;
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
    if (averages->steps > STEPS_TO_JUDGE &&
        averages->steps - averages->settled_at >=
            MIN(averages->steps / SETTLINGS_IN_AGE, LONGEST_SETTLING))
        settle(averages, pass->graph->row_count, chance_loss);
    // A run that starts far above chance has no calm to go back to but its start.
    if (fmax(averages->loss, pass->batch.loss) <= 3 * chance_loss)
        averages->calm_step = step;
}

bool averages_just_settled(const Averages *averages) {
    return averages->settled_at > 0 && averages->settled_at == averages->steps;
}

void averages_note_update(Averages *averages, double ratio) {
    follow(&averages->settled_update, ratio, update_play, false);
}

void averages_note_look(Averages *averages, int64_t step, const Score *score) {
    memmove(averages->looks + 1, averages->looks, (KEPT_LOOKS - 1) * sizeof(Look));
    averages->looks[0] = (Look){(float)(isnan(score->r2) ? score->accuracy : score->r2),
                                (float)score->quality, (float)score->loss};
    averages->look_count = MIN(averages->look_count + 1, KEPT_LOOKS);
    averages->looked_at = step;
}

// The sum over the steps from `from` to `to`, each block taken to be even within itself. So a
// window moves smoothly, and a verdict does not jump when a block fills.
static double sum_between(const Averages *averages, const double *sums, double from, double to) {
    double total = 0;
    for (int64_t i = 0; i * averages->block_length < averages->steps; i++) {
        double start = (double)(i * averages->block_length);
        double end = (double)MIN((i + 1) * averages->block_length, averages->steps);
        total += sums[i] * fmax(0, fmin(end, to) - fmax(start, from)) / (end - start);
    }
    return total;
}

static void trend_of_losses(Trend *trend, const Averages *averages) {
    double quarter = (double)averages->steps / 4;
    double before = sum_between(averages, averages->block_sums, quarter, 2 * quarter);
    double lately = sum_between(averages, averages->block_sums, 3 * quarter, 4 * quarter);
    trend->loss = lately / quarter;
    if (averages->steps <= STEPS_TO_JUDGE)
        return;
    trend->improvement = before > 0 ? 1 - lately / before : 0;
    trend->doubt =
        before > 0
            ? sqrt(sum_between(averages, averages->jitter_sums, 2 * quarter, 4 * quarter)) / before
            : 0;
}

static double median(float *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_floats);
    return ((double)values[count / 2] + values[(count - 1) / 2]) / 2;
}

static void trend_of_looks(Trend *trend, const Averages *averages) {
    int count = MIN(averages->look_count, LOOKS_IN_MEDIAN);
    float qualities[LOOKS_IN_MEDIAN];
    float test_losses[LOOKS_IN_MEDIAN];
    for (int i = 0; i < count; i++) {
        qualities[i] = averages->looks[i].quality;
        test_losses[i] = averages->looks[i].loss;
    }
    trend->quality = median(qualities, count);
    trend->test_loss = median(test_losses, count);
    double high = 0;
    trend->swing = 0;
    for (int i = averages->look_count - 1; i >= 0; i--) {
        const Look *look = &averages->looks[i];
        high = fmax(high, look->quality);
        trend->swing += (high - look->quality) / (double)KEPT_LOOKS;
        // From the first fall on, so that the climb to the high is not called a swing.
        if (high == look->quality && isnan(trend->least))
            trend->most = look->score;
        else
            trend->least = fmin(trend->least, look->score);
        trend->most = fmax(trend->most, look->score);
    }
}

Trend averages_trend(const Averages *averages) {
    Trend trend = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    if (averages->steps > 0)
        trend_of_losses(&trend, averages);
    if (averages->look_count > 0)
        trend_of_looks(&trend, averages);
    return trend;
}
