// The one thing to try next. It is a rule of thumb; diagnose tries fixes out.
#include "gradfall/net/init.h"
#include "gradfall/net/optimizer.h"
#include "gradfall/run/advice.h"

#include <math.h>
#include <string.h>

// One update beside the weights, in decades: about -3 is healthy.
static const double timid_update = -4;
static const double wild_update = -1;

const char *suited_init(const Settings *settings) {
    return activations[settings->net.activation].rectifies ? "he" : "xavier";
}

double update_ratio(const Reading *reading, const Settings *settings) {
    double greatest = -HUGE_VAL;
    for (int i = 0; i < reading->count; i++)
        if (reading->layers[i].weight_norm > 0)
            greatest = fmax(greatest, reading->layers[i].steady.gradient -
                                          log10(reading->layers[i].weight_norm));
    return greatest + log10(settings->update.rate * reading->clip_factor);
}

static bool drawn_to_suit(const Settings *settings) {
    return strcmp(inits[settings->net.init].choice.name, suited_init(settings)) == 0 &&
           settings->net.gain == 1 && !*settings->weights;
}

// Settings that no switching key puts right.
static bool has_other_suspects(const Reading *reading, const Settings *settings) {
    const NetSpec *net = &settings->net;
    bool frozen = setting_is_off_default(settings, setting_named("freeze"));
    return fabs(net->bias) >= 1 || net->bias_sigma > 2 || net->dropout > 0.3 ||
           settings->update.l1 >= 0.01 || settings->update.l2 >= 0.03 || reading->input_size > 10 ||
           frozen;
}

static Remedy remedy_for_stall(const Reading *reading, const Settings *settings) {
    bool plain_steps = optimizers[settings->update.optimizer].memories == 0;
    double rate_tilt = settings->update.rate / optimizers[settings->update.optimizer].usual_rate;
    if (settings->net.depth == 0)
        return REMEDY_DEEPER;
    if (plain_steps && rate_tilt < 0.2 && update_ratio(reading, settings) < timid_update + 1)
        return REMEDY_HIGHER_RATE;
    if (plain_steps && rate_tilt > 2 && update_ratio(reading, settings) > wild_update - 1)
        return REMEDY_LOWER_RATE;
    return settings->net.width < 8 ? REMEDY_WIDER : REMEDY_NONE;
}

static Remedy choose(Verdict verdict, const Reading *reading, const Settings *settings) {
    const Activation *activation = &activations[settings->net.activation];
    Remedy redraw = activation->rectifies ? REMEDY_HE : REMEDY_XAVIER;
    bool too_large = verdict == VERDICT_DIVERGED || verdict == VERDICT_EXPLODING;
    bool rate_is_high =
        settings->update.rate > 5 * optimizers[settings->update.optimizer].usual_rate;
    if (verdict == VERDICT_HEALTHY)
        return REMEDY_NONE;
    if (verdict == VERDICT_OVERFITTING)
        return settings->net.width > 4 && settings->net.depth > 0 ? REMEDY_NARROWER : REMEDY_SEARCH;
    if (verdict == VERDICT_SYMMETRIC)
        return redraw;
    if (settings->net.model == MODEL_RNN && verdict == VERDICT_VANISHING)
        return REMEDY_LSTM;
    if (reading->recurrent && too_large && (activation->rectifies || activation->straight))
        return REMEDY_TANH;
    if (reading->recurrent && too_large && !drawn_to_suit(settings))
        return redraw;
    if (reading->recurrent || has_other_suspects(reading, settings))
        return REMEDY_SEARCH;
    if (verdict == VERDICT_STALLED && remedy_for_stall(reading, settings) != REMEDY_NONE)
        return remedy_for_stall(reading, settings);
    if (rate_is_high && reading->age > 0 && verdict != VERDICT_VANISHING &&
        verdict != VERDICT_STALLED)
        return REMEDY_LOWER_RATE;
    if (!too_large &&
        (activation->steepest < 0.5 || (activation->straight && verdict == VERDICT_STALLED)))
        return REMEDY_RELU;
    if (!drawn_to_suit(settings) || reading->kept_for > 0)
        return redraw;
    if (too_large && reading->age > 0)
        return REMEDY_LOWER_RATE;
    return strcmp(activation->choice.name, "relu") != 0 && !too_large ? REMEDY_RELU : REMEDY_SEARCH;
}

static const char *const purposes[] = {
    [REMEDY_NONE] = "",
    [REMEDY_RELU] = "for ReLU",
    [REMEDY_TANH] = "for tanh, which keeps the state within ±1",
    [REMEDY_HE] = "for new He weights",
    [REMEDY_XAVIER] = "for new Xavier weights",
    [REMEDY_LOWER_RATE] = "for a lower learning rate",
    [REMEDY_HIGHER_RATE] = "for a higher learning rate",
    [REMEDY_DEEPER] = "for a hidden layer",
    [REMEDY_WIDER] = "for wider layers",
    [REMEDY_NARROWER] = "for narrower layers",
    [REMEDY_LSTM] = "for an LSTM",
    [REMEDY_SEARCH] = "to find a fix",
};

void advice_choose_remedy(Advice *advice, const Reading *reading, const Settings *settings) {
    advice->remedy = choose(advice->verdict, reading, settings);
    advice->purpose = purposes[advice->remedy];
}
