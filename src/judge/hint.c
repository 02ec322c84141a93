// The one thing to try next. It is a rule of thumb; diagnose tries fixes out.
#include "gradfall/judge/explanation.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/op/activations.h"

#include <math.h>
#include <string.h>

// One update beside the weights, in decades: about -3 is healthy.
static const double timid_update = -4;
static const double wild_update = -1;

const char *suited_init(const Settings *settings) {
    return activations[settings->net.activation].rectifies ? "he" : "xavier";
}

double update_ratio(const Stats *stats, const Settings *settings) {
    double greatest = -HUGE_VAL;
    for (int i = 0; i < stats->count; i++)
        if (stats->layers[i].weight_norm > 0)
            greatest = fmax(greatest, stats->layers[i].average.gradient -
                                          log10(stats->layers[i].weight_norm));
    return greatest + log10(settings->update.rate * stats->clip_factor);
}

static bool drawn_to_suit(const Settings *settings) {
    return strcmp(inits[settings->net.init].choice.name, suited_init(settings)) == 0 &&
           settings->net.gain == 1 && !*settings->weights;
}

// Settings that no switching key puts right.
static bool has_other_suspects(const Stats *stats, const Settings *settings) {
    const NetSpec *net = &settings->net;
    bool frozen = setting_is_off_default(settings, setting_named("freeze"));
    return fabs(net->bias) >= 1 || net->bias_sigma > 2 || net->dropout > 0.3 ||
           settings->update.l1 >= 0.01 || settings->update.l2 >= 0.03 || stats->input_size > 10 ||
           frozen;
}

static Hint hint_for_stall(const Stats *stats, const Settings *settings) {
    bool plain_steps = optimizers[settings->update.optimizer].memories == 0;
    double rate_tilt = settings->update.rate / optimizers[settings->update.optimizer].usual_rate;
    if (settings->net.depth == 0)
        return HINT_DEEPER;
    if (plain_steps && rate_tilt < 0.2 && update_ratio(stats, settings) < timid_update + 1)
        return HINT_HIGHER_RATE;
    if (plain_steps && rate_tilt > 2 && update_ratio(stats, settings) > wild_update - 1)
        return HINT_LOWER_RATE;
    return settings->net.width < 8 ? HINT_WIDER : HINT_NONE;
}

static Hint choose(Verdict verdict, const Stats *stats, const Settings *settings) {
    const Activation *activation = &activations[settings->net.activation];
    Hint redraw = activation->rectifies ? HINT_HE : HINT_XAVIER;
    bool too_large = verdict == VERDICT_DIVERGED || verdict == VERDICT_EXPLODING;
    bool rate_is_high =
        settings->update.rate > 5 * optimizers[settings->update.optimizer].usual_rate;
    if (verdict == VERDICT_HEALTHY)
        return HINT_NONE;
    if (verdict == VERDICT_OVERFITTING)
        return settings->net.width > 4 && settings->net.depth > 0 ? HINT_NARROWER : HINT_SEARCH;
    if (verdict == VERDICT_SYMMETRIC)
        return redraw;
    if (settings->net.model == MODEL_RNN && verdict == VERDICT_VANISHING)
        return HINT_LSTM;
    if (stats->sequences && too_large && (activation->rectifies || activation->straight))
        return HINT_TANH;
    if (stats->sequences && too_large && !drawn_to_suit(settings))
        return redraw;
    if (stats->sequences || has_other_suspects(stats, settings))
        return HINT_SEARCH;
    if (verdict == VERDICT_STALLED && hint_for_stall(stats, settings) != HINT_NONE)
        return hint_for_stall(stats, settings);
    if (rate_is_high && stats->age > 0 && verdict != VERDICT_VANISHING &&
        verdict != VERDICT_STALLED)
        return HINT_LOWER_RATE;
    if (!too_large &&
        (activation->steepest < 0.5 || (activation->straight && verdict == VERDICT_STALLED)))
        return HINT_RELU;
    if (!drawn_to_suit(settings) || stats->kept_for > 0)
        return redraw;
    if (too_large && stats->age > 0)
        return HINT_LOWER_RATE;
    return strcmp(activation->choice.name, "relu") != 0 && !too_large ? HINT_RELU : HINT_SEARCH;
}

static const char *const purposes[] = {
    [HINT_NONE] = "",
    [HINT_RELU] = "for ReLU",
    [HINT_TANH] = "for tanh, which keeps the state within ±1",
    [HINT_HE] = "for new He weights",
    [HINT_XAVIER] = "for new Xavier weights",
    [HINT_LOWER_RATE] = "for a lower learning rate",
    [HINT_HIGHER_RATE] = "for a higher learning rate",
    [HINT_DEEPER] = "for a hidden layer",
    [HINT_WIDER] = "for wider layers",
    [HINT_NARROWER] = "for narrower layers",
    [HINT_LSTM] = "for an LSTM",
    [HINT_SEARCH] = "to find a fix",
};

void choose_hint(Explanation *explanation, const Stats *stats, const Settings *settings) {
    explanation->hint = choose(explanation->verdict, stats, settings);
    explanation->purpose = purposes[explanation->hint];
}
