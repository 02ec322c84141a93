#include "gradfall/judge/verdict.h"

#include "gradfall/base/memory.h"

#include <math.h>

// Tilts and sizes here are in decades.
static const double vanishing_gradient_tilt = -1.7; // 50 times less in the first layer
static const double vanishing_error_tilt = -2;
static const double exploding_gradient_tilt = 2;
static const double exploding_error_tilt = 1.5;
static const double tiny_beside_error = -2.5; // every hidden gradient, beside the output's error
static const double tiny_update = -5.5;
static const double faded_signal = -2;
static const double huge_gradient = 3;

// In quality, which runs from 0 for guessing to 1 for perfect.
static const double well_begun = 0.35;
static const double wide_swing = 0.1;

static bool is_improving(const Evidence *e) {
    return e->course == COURSE_CREEPING || e->course == COURSE_FALLING;
}

// Not a run that has fallen and stays down: something is holding that one.
static bool swings(const Stats *stats, const Evidence *e) {
    return stats->settled.swing > wide_swing + 0.5 / sqrt(stats->test.rows) &&
           (e->fits || e->quality > 0.15);
}

// Whatever the gradients look like, they are not what holds back a network that is on its way.
static bool held_back(const Stats *stats, const Evidence *e) {
    // Learning a sequence's rows by heart from their last few symbols is no way forward.
    bool by_heart = stats->sequences && stats->test.rows > 0 && e->quality < 0.13;
    bool on_its_way = e->course == COURSE_TOO_NEW   ? e->progress > 0.3
                      : e->course == COURSE_FALLING ? e->progress > 0.05 || e->quality > well_begun
                                                    : is_improving(e) && e->quality > well_begun;
    return by_heart || e->output_saturated ||
           !(e->fits || e->learned || on_its_way || swings(stats, e));
}

static bool diverged(const Stats *stats, const Evidence *e) {
    return stats->overflow != OVERFLOW_NONE;
}

// One layer that is a single unit, or most layers with few. Identity init's first layer alone is
// not.
static bool symmetric(const Stats *stats, const Evidence *e) {
    int alike = 0;
    for (int i = 0; i <= e->last_hidden; i++)
        alike += distinct_share(&stats->layers[i]) < 0.2;
    bool single = e->last_hidden >= 0 && distinct_share(&stats->layers[e->most_alike]) == 0;
    return (single || 2 * alike > MAX(e->last_hidden + 1, 2)) && !e->learned;
}

// Where the signal has faded on its way forward, the biases alone switch units off. That is
// vanishing.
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
    bool level = e->course == COURSE_LEVEL;
    bool layer_lost = stats->layers[e->most_dead].dead >= (level ? 0.8 : 0.95);
    // A sigmoid far out on its flats has a slope that rounds to 0, and that is saturation.
    return held_back(stats, e) && !signal_faded(stats, e) && e->mean_saturated == 0 &&
           (layer_lost || (level && e->mean_dead > 0.6));
}

static bool exploding(const Stats *stats, const Evidence *e) {
    double scale = log10(fmax(1, stats->chance_loss));
    bool rising = e->error_tilt > exploding_error_tilt ||
                  (e->gradient_tilt > exploding_gradient_tilt && e->error_tilt > 0.5);
    bool huge = e->top_gradient > huge_gradient + scale ||
                (1 - e->progress) * stats->chance_loss > 20 * fmax(stats->chance_loss, 0.25);
    return e->overconfident || (held_back(stats, e) && (huge || (rising && !stats->evens_updates)));
}

static bool saturated(const Stats *stats, const Evidence *e) {
    return held_back(stats, e) &&
           (e->output_saturated || e->mean_saturated > 0.5 ||
            stats->layers[e->most_saturated].saturated > (e->course == COURSE_LEVEL ? 0.7 : 0.9));
}

static bool vanishing(const Stats *stats, const Evidence *e) {
    double output_error = stats->layers[stats->count - 1].settled.error;
    bool falling =
        e->gradient_tilt < vanishing_gradient_tilt || e->error_tilt < vanishing_error_tilt;
    bool tiny = e->last_hidden >= 0 && e->top_gradient < output_error + tiny_beside_error;
    // An adaptive optimizer makes up for a small gradient, until that is under its epsilon.
    bool made_up_for = stats->evens_updates && stats->first_update > tiny_update;
    return held_back(stats, e) &&
           (((falling || tiny) && !made_up_for) || stats->underflow_layer >= 0);
}

// The margin widens for a small test set, where a few rows make a large share.
static bool overfitting(const Stats *stats, const Evidence *e) {
    double margin = 0.2 + 1 / sqrt(stats->test.rows);
    // Under batch norm, a poor test score may only be the running statistics' doing.
    bool rows_differ =
        stats->train_as_tested.quality > stats->test.quality + (stats->lags ? margin : 0);
    return e->progress > 0.15 && e->progress - e->test_progress > margin && e->quality < 0.8 &&
           stats->test.quality < 0.8 && rows_differ;
}

static bool unstable(const Stats *stats, const Evidence *e) {
    bool tests_far_below =
        e->fits && e->course != COURSE_TOO_NEW && e->quality < fmin(0.6, e->progress - 0.2);
    bool lags = e->fits && e->norm_lag > 0.4 && stats_main_score(stats)->quality < 0.45;
    return lags || e->fell || tests_far_below || swings(stats, e);
}

static bool healthy(const Stats *stats, const Evidence *e) {
    return e->course == COURSE_TOO_NEW || e->learned || e->quality > 0.65 ||
           (e->course == COURSE_FALLING && (e->quality > well_begun || e->progress > 0.25)) ||
           (e->course == COURSE_CREEPING && e->quality > 0.5);
}

// About the loss of guessing, only a fall far beyond the batches' noise counts as a beginning.
static bool slow(const Stats *stats, const Evidence *e) {
    bool beyond_doubt = stats->settled.improvement > 3 * stats->settled.doubt;
    return is_improving(e) && (fabs(e->progress) > 0.02 || beyond_doubt);
}

static bool underfitting(const Stats *stats, const Evidence *e) {
    return e->progress > 0.08 || e->quality > well_begun;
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
                            "gradients or outputs are huge, or gradients grow towards the input"},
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
    [VERDICT_UNSTABLE] = {{"unstable", "UNSTABLE",
                           "the score swings, or tests far below what training shows"},
                          unstable,
                          FLOW_SOUND},
    [VERDICT_HEALTHY] = {{"healthy", "HEALTHY",
                          "it has learned, is on its way, or is sound and too new to judge"},
                         healthy,
                         FLOW_SOUND},
    [VERDICT_SLOW] = {{"slow", "SLOW", "it improves, far too slowly"}, slow, FLOW_SOUND},
    [VERDICT_UNDERFITTING] = {{"underfitting", "UNDERFITTING",
                               "it has levelled off well short, with sound gradients"},
                              underfitting,
                              FLOW_SOUND},
    [VERDICT_STALLED] = {{"stalled", "STALLED",
                          "the loss stays at that of guessing, for another reason"},
                         NULL,
                         FLOW_SOUND},
};

const Choice *verdict_choice(int index) {
    return index < COUNT(verdicts) ? &verdicts[index].choice : NULL;
}

Verdict verdict_of(const Stats *stats) {
    Evidence evidence = settled_evidence(stats);
    int verdict = 0;
    while (verdicts[verdict].holds && !verdicts[verdict].holds(stats, &evidence))
        verdict++;
    return (Verdict)verdict;
}

GradientFlow verdict_flow(Verdict verdict) {
    return verdicts[verdict].flow;
}
