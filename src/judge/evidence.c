#include "gradfall/judge/evidence.h"

#include "gradfall/base/memory.h"

#include <math.h>

// Shares by which the loss fell over the later half of the time.
static const double least_improvement = 0.004;
static const double good_improvement = 0.05;

// Two zeros are level.
static double tilt(double above, double below) {
    return above == below ? 0 : above - below;
}

double distinct_share(const LayerStats *layer) {
    return layer->units > 1 ? (double)(layer->distinct_units - 1) / layer->units : 1;
}

typedef const Bars *BarsOf(const LayerStats *layer);

static const Bars *exact_bars(const LayerStats *layer) {
    return &layer->exact;
}

static const Bars *average_bars(const LayerStats *layer) {
    return &layer->average;
}

static const Bars *settled_bars(const LayerStats *layer) {
    return &layer->settled;
}

static void survey_layers(Evidence *e, const Stats *stats, BarsOf *bars) {
    const LayerStats *layers = stats->layers;
    for (int i = 0; i <= e->last_hidden; i++) {
        e->top_gradient = fmax(e->top_gradient, bars(&layers[i])->gradient);

        e->mean_dead += layers[i].dead / (e->last_hidden + 1);
        e->mean_saturated += layers[i].saturated / (e->last_hidden + 1);
        if (distinct_share(&layers[i]) < distinct_share(&layers[e->most_alike]))
            e->most_alike = i;
        if (layers[i].dead > layers[e->most_dead].dead)
            e->most_dead = i;
        if (layers[i].saturated > layers[e->most_saturated].saturated)
            e->most_saturated = i;
    }
    if (e->last_hidden <= 0)
        return;
    const Bars *first = bars(layers);
    const Bars *last = bars(&layers[e->last_hidden]);
    e->gradient_tilt = tilt(first->gradient, last->gradient);
    e->error_tilt = tilt(first->error, last->error);
    e->signal_tilt = tilt(last->signal, first->signal);
}

static Course course_of(const Trend *trend) {
    if (isnan(trend->improvement))
        return COURSE_TOO_NEW;
    if (trend->improvement < fmax(least_improvement, 1.5 * trend->doubt))
        return COURSE_LEVEL;
    return trend->improvement < good_improvement ? COURSE_CREEPING : COURSE_FALLING;
}

// Most of the way from guessing to perfect, by the loss or by the answers.
static bool fits_training_rows(const Stats *stats, double progress) {
    return stats->classes == 0 ? progress > 0.8 : progress > 0.6 || stats->train.quality > 0.78;
}

static Evidence gather(const Stats *stats, BarsOf *bars) {
    Evidence e = {.last_hidden = stats->count - 2, .top_gradient = -HUGE_VAL};
    const Trend *trend = &stats->settled;
    const Score *score = stats_main_score(stats);
    double chance = fmax(stats->chance_loss, 1e-6);
    survey_layers(&e, stats, bars);
    e.course = course_of(trend);
    // One step's scores would make the verdict flicker, once there is more to go by.
    bool settled = e.course != COURSE_TOO_NEW;
    e.progress = 1 - (settled ? trend->loss : stats->train.loss) / chance;
    e.quality = settled && !isnan(trend->quality) ? trend->quality : score->quality;
    double each_error = stats->layers[stats->count - 1].average.error + log10(stats->batch) / 2;
    e.output_saturated = stats->classes > 1 && e.progress < -0.2 && each_error < -2;
    double tested_loss = settled && !isnan(trend->test_loss) ? trend->test_loss : score->loss;
    e.test_progress = 1 - fmin(tested_loss, score->loss) / chance;
    e.overconfident = score->loss > chance &&
                      fmin(tested_loss, (1 - e.progress) * chance * 4) > 20 * fmax(chance, 0.25);
    e.fits = !e.output_saturated && fits_training_rows(stats, e.progress);
    e.learned = e.quality > 0.75 || (score->quality > 0.85 && e.course != COURSE_LEVEL);
    e.fell = score->quality < fmin(0.3, e.quality - 0.5);
    e.norm_lag = stats->lags ? stats->train.quality - stats->train_as_tested.quality : 0;
    return e;
}

Evidence evidence_of(const Stats *stats, bool exact) {
    return gather(stats, exact ? exact_bars : average_bars);
}

Evidence settled_evidence(const Stats *stats) {
    return gather(stats, settled_bars);
}
