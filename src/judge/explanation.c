#include "gradfall/judge/explanation.h"

#include <math.h>

typedef struct {
    Explanation *explanation;
    const Stats *stats;
    const Settings *settings;
    const Nouns *nouns;
    Evidence evidence;
    bool exact;
} Speaker;

#define SAY(speaker, ...) \
    append((speaker)->explanation->text, sizeof(speaker)->explanation->text, __VA_ARGS__)

// The factor a layer, from the tilt across all of them.
static Label per_layer(const Speaker *s, double tilt) {
    return label("×%s", format_log10(tilt / MAX(s->evidence.last_hidden, 1)).text);
}

static Label score_of(const Stats *stats, const Score *score) {
    return stats->classes ? format_percent(score->accuracy) : label("R² %.2f", score->r2);
}

static double loss_now(const Speaker *s) {
    return s->exact ? s->stats->loss : s->stats->average_loss;
}

// One batch's ratio is far from the next one's, so an exact one says that it is of a single batch.
static void say_gradient_tilt(Speaker *s) {
    const Evidence *e = &s->evidence;
    SAY(s, "%s 1 gets %s× %s gradient than %s %d%s.", s->nouns->row_capital,
        format_times(fabs(e->gradient_tilt)).text, e->gradient_tilt < 0 ? "less" : "more",
        s->nouns->row, e->last_hidden + 1, s->exact ? " on this batch" : "");
}

// A gradient is the error times the signal, so the two ratios part where the signal is not level.
static void say_error_tilt(Speaker *s) {
    const Evidence *e = &s->evidence;
    bool shrinks = e->error_tilt < 0;
    bool offset =
        fabs(e->error_tilt) > fabs(e->gradient_tilt) + 1 && e->signal_tilt * e->error_tilt > 0;
    SAY(s, " The error %s %s a %s%s.", shrinks ? "shrinks" : "grows",
        per_layer(s, e->error_tilt).text, s->nouns->row,
        !offset   ? " on its way back"
        : shrinks ? ", but meets larger signals"
                  : ", but meets smaller signals");
}

static void say_diverged(Speaker *s) {
    const Stats *stats = s->stats;
    Label place = stats_layer_name(stats, stats->overflow_layer);
    SAY(s, "At step %s ", format_count(stats->step).text);
    if (stats->overflow == OVERFLOW_LOSS)
        SAY(s, "the loss overflowed float32.");
    else
        SAY(s, "the %s overflowed float32 in %s.",
            stats->overflow == OVERFLOW_SIGNAL ? "signal" : "gradient", place.text);
}

static void say_symmetric(Speaker *s) {
    const LayerStats *layer = &s->stats->layers[s->evidence.most_alike];
    SAY(s, "%s %d has %d distinct unit%s of %d. ", s->nouns->row_capital,
        s->evidence.most_alike + 1, layer->distinct_units, layer->distinct_units == 1 ? "" : "s",
        layer->units);
    if (s->evidence.top_gradient == -HUGE_VAL)
        SAY(s, "No hidden weight gets any gradient, so nothing tells them apart.");
    else
        SAY(s, "Twins get the same gradient, so they stay twins.");
}

static void say_dead(Speaker *s) {
    int index = s->evidence.most_dead;
    const LayerStats *layer = &s->stats->layers[index];
    if (layer->activation.names && layer->activation.steepest == 0) {
        SAY(s, "%s has slope 0 everywhere, so no gradient gets back through %s %d or its like.",
            layer->activation.names->title, s->nouns->row, index + 1);
        return;
    }
    int dead = (int)lround(layer->dead * layer->units);
    SAY(s, "In %s %d, %d of %d units have slope 0 on every row", s->nouns->row, index + 1, dead,
        layer->units);
    SAY(s, s->stats->kept_for > 0 ? "." : ", so no gradient gets back through them.");
}

static void say_exploding(Speaker *s) {
    const Evidence *e = &s->evidence;
    if (e->gradient_tilt > 1 && isfinite(e->gradient_tilt) && isfinite(e->error_tilt) &&
        e->error_tilt > 0) {
        say_gradient_tilt(s);
        say_error_tilt(s);
        return;
    }
    double top = fmax(e->top_gradient, bars_of(s->stats, s->stats->count - 1, s->exact)->gradient);
    SAY(s, "Gradients reach %s and the loss is %s.", format_log10(top).text,
        format_number(loss_now(s)).text);
    if (e->signal_tilt > 0.5 && isfinite(e->signal_tilt))
        SAY(s, " The signal grows %s a %s going forward.", per_layer(s, e->signal_tilt).text,
            s->nouns->row);
    else if (e->error_tilt > 0.5 && isfinite(e->error_tilt))
        say_error_tilt(s);
}

static void say_saturated(Speaker *s) {
    int layer = s->evidence.most_saturated;
    if (s->evidence.output_saturated && !(s->stats->layers[layer].saturated > 0.5)) {
        SAY(s,
            "The outputs are sure and wrong: the loss is %s, but their flat sigmoids send back an "
            "error of only %s.",
            format_number(loss_now(s)).text,
            format_log10(bars_of(s->stats, s->stats->count - 1, s->exact)->error).text);
        return;
    }
    SAY(s,
        "%s of %s %d’s values sit on the flat ends of %s, where the slope is under 6%% of its "
        "greatest.",
        format_percent(s->stats->layers[layer].saturated).text, s->nouns->row, layer + 1,
        s->stats->layers[layer].activation.names->name);
}

static void say_vanishing(Speaker *s) {
    const Evidence *e = &s->evidence;
    const LayerStats *first = &s->stats->layers[0];
    if (s->stats->underflow_layer >= 0) {
        SAY(s, "The signal shrinks on its way forward, and underflows float32 to 0 at %s.",
            stats_layer_name(s->stats, s->stats->underflow_layer).text);
    } else if (bars_of(s->stats, 0, s->exact)->gradient == -HUGE_VAL) {
        if (first->shares_weights)
            SAY(s,
                "No gradient at all gets back to %s 1, so the shared weights learn nothing from "
                "it.",
                s->nouns->row);
        else
            SAY(s, "%s 1’s weights get no gradient at all, so they cannot learn.",
                s->nouns->row_capital);
    } else if (e->gradient_tilt < -1) {
        say_gradient_tilt(s);
        if (first->activation.slope_limit)
            SAY(s, " A %s’s slope is at most %s.", first->activation.names->name,
                first->activation.slope_limit);
        else if (e->error_tilt < 0 && s->stats->kept_for == 0)
            say_error_tilt(s);
    } else {
        SAY(s, "No hidden %s’s gradient is above %s", s->nouns->row,
            format_log10(e->top_gradient).text);
        if (e->signal_tilt < -0.5 && isfinite(e->signal_tilt) && e->error_tilt < 0 &&
            s->stats->kept_for == 0)
            SAY(s, ". Each %s takes the signal %s going up, and the error %s coming back",
                s->nouns->row, per_layer(s, e->signal_tilt).text, per_layer(s, e->error_tilt).text);
        SAY(s, ".");
    }
}

static void say_overfitting(Speaker *s) {
    const Stats *stats = s->stats;
    SAY(s,
        "It scores %s on the rows that it trains on, but %s on the test rows. It is learning their "
        "noise.",
        score_of(stats, &stats->train_as_tested).text, score_of(stats, &stats->test).text);
}

static bool is_stack_of_linear_layers(const Stats *stats) {
    FOR_EACH (const LayerStats, layer, stats->layers, stats->count - 1)
        if (layer->shares_weights || !layer->activation.straight)
            return false;
    return true;
}

static void say_stalled(Speaker *s) {
    const Stats *stats = s->stats;
    SAY(s, "The loss is %s (guessing: %s) and has not fallen 2%% in %s steps.",
        format_number(stats->train.loss).text, format_number(stats->chance_loss).text,
        format_count(stats->age / 200 * 100).text);
    if (is_stack_of_linear_layers(stats))
        SAY(s, " Linear layers cannot bend.");
    else if (s->explanation->hint == HINT_HIGHER_RATE || s->explanation->hint == HINT_LOWER_RATE)
        SAY(s, " A step is %s of the weights.",
            format_log10(update_ratio(stats, s->settings)).text);
}

static void say_healthy(Speaker *s) {
    const Stats *stats = s->stats;
    const Evidence *e = &s->evidence;
    const Score *score = stats->test.rows > 0 ? &stats->test : &stats->train;
    if (e->learned && isfinite(stats->classes ? score->accuracy : score->r2))
        SAY(s, "It has learned: %s on the %s rows.", score_of(stats, score).text,
            stats->test.rows > 0 ? "test" : "training");
    else
        SAY(s, "%s loss is %s, and guessing gives %s.",
            e->progress < 0.02 ? "Nothing is learned yet: the" : "The",
            format_number(loss_now(s)).text, format_number(stats->chance_loss).text);
    if (e->learned && e->top_gradient < -2 && e->last_hidden >= 0 && e->progress > 0.95) {
        SAY(s, " The gradients are small because little error is left.");
    } else if (e->last_hidden > 0 && fabs(e->gradient_tilt) < 1) {
        SAY(s, " %s 1’s gradient is within 10× of %s %d’s.", s->nouns->row_capital, s->nouns->row,
            e->last_hidden + 1);
    } else if (e->last_hidden > 0 && isfinite(e->gradient_tilt)) {
        SAY(s, " ");
        say_gradient_tilt(s);
    }
}

static void (*const sentences[])(Speaker *speaker) = {
    [VERDICT_DIVERGED] = say_diverged,
    [VERDICT_SYMMETRIC] = say_symmetric,
    [VERDICT_DEAD] = say_dead,
    [VERDICT_EXPLODING] = say_exploding,
    [VERDICT_SATURATED] = say_saturated,
    [VERDICT_VANISHING] = say_vanishing,
    [VERDICT_OVERFITTING] = say_overfitting,
    [VERDICT_STALLED] = say_stalled,
    [VERDICT_HEALTHY] = say_healthy,
};

Explanation explain(const Stats *stats, const Settings *settings, bool exact) {
    Explanation explanation = {.verdict = verdict_of(stats)};
    choose_hint(&explanation, stats, settings);
    Speaker speaker = {&explanation, stats, settings, stats->nouns, evidence_of(stats, exact),
                       exact};
    sentences[explanation.verdict](&speaker);
    bool redraws = explanation.hint == HINT_HE || explanation.hint == HINT_XAVIER;
    if (redraws && stats->kept_for > 0 && explanation.verdict != VERDICT_SYMMETRIC &&
        explanation.verdict != VERDICT_DIVERGED)
        SAY(&speaker, " The weights are kept from another activation.");
    return explanation;
}
