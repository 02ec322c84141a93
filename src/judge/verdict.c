#include "gradfall/judge/verdict.h"

#include <math.h>

// Tilts and sizes here are in decades.
static const double vanishing_gradient_tilt = -1.7; // 50 times less in the first layer
static const double vanishing_error_tilt = -2;
static const double exploding_gradient_tilt = 2;
static const double exploding_error_tilt = 1.5;
static const double tiny_beside_error = -2.5; // every hidden gradient, beside the output's error
static const double faded_signal = -2;
static const double huge_gradient = 3;
static const double slow_improvement = 0.02;

// Two zeros are level.
static double tilt(double above, double below) {
    return above == below ? 0 : above - below;
}

static double alike_share(const LayerStats *layer) {
    return layer->units > 1 ? (double)(layer->distinct_units - 1) / layer->units : 1;
}

// Most of the way from guessing to perfect, by the loss or by the answers.
static bool has_learned(const Stats *stats, double progress) {
    double errors_left = (1 - stats->train.accuracy) / (1 - stats->chance_accuracy);
    if (stats->classes == 0)
        return progress > 0.8;
    return stats->classes == 1 || progress > 0.6 || errors_left < 0.22;
}

Evidence evidence_of(const Stats *stats, bool exact) {
    Evidence e = {.last_hidden = stats->count - 2, .top_gradient = -HUGE_VAL};
    const LayerStats *layers = stats->layers;
    for (int i = 0; i <= e.last_hidden; i++) {
        e.top_gradient = fmax(e.top_gradient, bars_of(stats, i, exact)->gradient);
        e.mean_dead += layers[i].dead / (e.last_hidden + 1);
        e.mean_saturated += layers[i].saturated / (e.last_hidden + 1);
        if (alike_share(&layers[i]) < alike_share(&layers[e.most_alike]))
            e.most_alike = i;
        if (layers[i].dead > layers[e.most_dead].dead)
            e.most_dead = i;
        if (layers[i].saturated > layers[e.most_saturated].saturated)
            e.most_saturated = i;
    }
    if (e.last_hidden > 0) {
        const Bars *first = bars_of(stats, 0, exact);
        const Bars *last = bars_of(stats, e.last_hidden, exact);
        e.gradient_tilt = tilt(first->gradient, last->gradient);
        e.error_tilt = tilt(first->error, last->error);
        e.signal_tilt = tilt(last->signal, first->signal);
    }
    e.progress = 1 - stats->train.loss / fmax(stats->chance_loss, 1e-6);
    double each_error = layers[stats->count - 1].average.error + log10(stats->batch) / 2;
    e.output_saturated = stats->classes > 1 && e.progress < -0.2 && each_error < -2;
    e.learned = !e.output_saturated && has_learned(stats, e.progress);
    e.stuck = !e.learned && stats->improvement < slow_improvement;
    return e;
}

// Whatever the gradients look like, they are not what holds back a network that is on its way.
static bool held_back(const Stats *stats, const Evidence *e) {
    // Learning a sequence's rows by heart from their last few symbols is no way forward.
    bool by_heart = stats->sequences && stats->test.accuracy < stats->chance_accuracy + 0.1;
    return by_heart || (!e->learned && !(e->progress > 0.3 && !e->stuck));
}

static bool diverged(const Stats *stats, const Evidence *e) {
    return stats->overflow != OVERFLOW_NONE;
}

// One layer that is a single unit, or most layers with few. Identity init's first layer alone is
// not.
static bool symmetric(const Stats *stats, const Evidence *e) {
    int alike = 0;
    for (int i = 0; i <= e->last_hidden; i++)
        alike += alike_share(&stats->layers[i]) < 0.2;
    bool single = e->last_hidden >= 0 && alike_share(&stats->layers[e->most_alike]) == 0;
    return (single || 2 * alike > MAX(e->last_hidden + 1, 2)) && !(e->learned && e->progress > 0.8);
}

// Where the signal has faded on its way up, the biases alone switch units off. That is vanishing.
static bool signal_faded(const Stats *stats, const Evidence *e) {
    for (int i = 1; i < e->most_dead; i++) {
        const LayerStats *layer = &stats->layers[i];
        if (layer->dead < 0.6 &&
            layer->average.signal < stats->layers[0].average.signal + faded_signal)
            return true;
    }
    return stats->underflow_layer >= 0;
}

static bool dead(const Stats *stats, const Evidence *e) {
    bool layer_lost = stats->layers[e->most_dead].dead >= (e->stuck ? 0.8 : 0.95);
    // A sigmoid far out on its flats has a slope that rounds to 0, and that is saturation.
    return held_back(stats, e) && !signal_faded(stats, e) && e->mean_saturated == 0 &&
           (layer_lost || (e->stuck && e->mean_dead > 0.6));
}

static bool exploding(const Stats *stats, const Evidence *e) {
    double scale = log10(fmax(1, stats->chance_loss));
    bool rising = e->error_tilt > exploding_error_tilt ||
                  (e->gradient_tilt > exploding_gradient_tilt && e->error_tilt > 0.5);
    bool huge = e->top_gradient > huge_gradient + scale ||
                stats->average_loss > 20 * fmax(stats->chance_loss, 0.25);
    return held_back(stats, e) && (rising || huge);
}

static bool saturated(const Stats *stats, const Evidence *e) {
    return held_back(stats, e) &&
           (e->output_saturated || e->mean_saturated > 0.5 ||
            stats->layers[e->most_saturated].saturated > (e->stuck ? 0.7 : 0.9));
}

static bool vanishing(const Stats *stats, const Evidence *e) {
    double output_error = stats->layers[stats->count - 1].average.error;
    bool falling =
        e->gradient_tilt < vanishing_gradient_tilt || e->error_tilt < vanishing_error_tilt;
    bool tiny = e->last_hidden >= 0 && e->top_gradient < output_error + tiny_beside_error;
    return held_back(stats, e) && (falling || tiny || stats->underflow_layer >= 0);
}

// The margin widens for a small test set, where a few rows make a large share.
static bool overfitting(const Stats *stats, const Evidence *e) {
    const Score *train = &stats->train_as_tested;
    const Score *test = &stats->test;
    double gap = stats->classes ? train->accuracy - test->accuracy : (train->r2 - test->r2) / 2;
    return e->progress > 0.4 && test->rows > 0 && gap > 0.1 + 0.5 / sqrt(test->rows) &&
           test->loss > 1.5 * train->loss;
}

// Well below chance, a level loss is more likely the data's own noise than a fault.
static bool stalled(const Stats *stats, const Evidence *e) {
    return e->stuck && e->progress < 0.35;
}

static const struct {
    Choice choice;
    bool (*holds)(const Stats *stats, const Evidence *evidence);
    GradientFlow flow;
} verdicts[] = {
    [VERDICT_DIVERGED] = {{"diverged", "DIVERGED", "a loss or gradient has overflowed"},
                          diverged,
                          FLOW_TOO_LARGE},
    [VERDICT_SYMMETRIC] = {{"symmetric", "SYMMETRIC", "a layer's units are copies of one another"},
                           symmetric,
                           FLOW_BLOCKED},
    [VERDICT_DEAD] = {{"dead", "DEAD", "units have slope 0 on every row"}, dead, FLOW_TOO_SMALL},
    [VERDICT_EXPLODING] = {{"exploding", "EXPLODING",
                            "gradients are huge, or grow towards the input"},
                           exploding,
                           FLOW_TOO_LARGE},
    [VERDICT_SATURATED] = {{"saturated", "SATURATED",
                            "units sit on the flat ends of their activation"},
                           saturated,
                           FLOW_BLOCKED},
    [VERDICT_VANISHING] = {{"vanishing", "VANISHING",
                            "gradients are tiny, or shrink towards the input"},
                           vanishing,
                           FLOW_TOO_SMALL},
    [VERDICT_OVERFITTING] = {{"overfitting", "OVERFITTING",
                              "it does far better on training rows than on test rows"},
                             overfitting,
                             FLOW_SOUND},
    [VERDICT_STALLED] = {{"stalled", "STALLED", "the loss has stopped falling, for another reason"},
                         stalled,
                         FLOW_SOUND},
    [VERDICT_HEALTHY] = {{"healthy", "HEALTHY", "nothing is holding it back"}, NULL, FLOW_SOUND},
};

const Choice *verdict_choice(int index) {
    return index < COUNT(verdicts) ? &verdicts[index].choice : NULL;
}

Verdict verdict_of(const Stats *stats) {
    Evidence evidence = evidence_of(stats, false);
    int verdict = 0;
    while (verdicts[verdict].holds && !verdicts[verdict].holds(stats, &evidence))
        verdict++;
    return (Verdict)verdict;
}

GradientFlow verdict_flow(Verdict verdict) {
    return verdicts[verdict].flow;
}
