#include "gradfall/judge/explanation.h"

#include <math.h>
#include <string.h>

// One update beside the weights, in decades: about -3 learns well.
static const double timid_update = -4;
static const double wild_update = -1.3;

static const double noticeable_lag = 0.15;

typedef struct {
    Explanation *explanation;
    const Stats *stats;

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
    return score_label(stats->classes ? score->accuracy : score->r2, stats->classes > 0);
}

Label score_beside_guessing(const Stats *stats) {
    const Score *score = stats_main_score(stats);
    Label text = label("%s on the %s rows, where guessing gets %s", stats_score(stats).text,
                       score == &stats->test ? "test" : "training",
                       stats->classes ? format_percent(stats->chance_accuracy).text : "0");
    if (*stats->rare_class && !isnan(score->rare_recall))
        append(text.text, sizeof text.text, ", and it finds %s of the rare class ‘%s’",
               format_percent(score->rare_recall).text, stats->rare_class);
    return text;
}

static double greatest_update(const Stats *stats) {
    double greatest = -HUGE_VAL;
    for (int i = 0; i < stats->count; i++)
        if (stats->layers[i].weight_norm > 0)
            greatest = fmax(greatest, stats->layers[i].update_ratio);
    return greatest;
}

Label odd_step_size(const Stats *stats) {
    double update = greatest_update(stats);
    if (!isfinite(update) || (update >= timid_update && update <= wild_update))
        return (Label){""};
    if (update >= 0)
        return label("%s times the size of the weights", format_times(update).text);
    return label("%s%s of the weights", update < timid_update ? "only " : "",
                 format_log10(update).text);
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
    // Dropout parts the output layer's weights first, and those then part the twins.
    bool output_learns = bars_of(s->stats, s->stats->count - 1, s->exact)->gradient > -HUGE_VAL;
    if (s->stats->drops_out && output_learns)
        SAY(s, "Only dropout, which silences each on its own, can tell twins apart.");
    else if (s->evidence.top_gradient == -HUGE_VAL)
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
    const Score *score = stats_main_score(s->stats);
    if (e->overconfident && score->quality > 0.5) {
        SAY(s,
            "It gets %s right, but its outputs are huge: the %sloss is %s, and guessing gives %s.",
            stats_score(s->stats).text, score == &s->stats->test ? "test " : "",
            format_number(score->loss).text, format_number(s->stats->chance_loss).text);
        return;
    }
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
            SAY(s, ". Each %s takes the signal %s going forward, and the error %s coming back",
                s->nouns->row, per_layer(s, e->signal_tilt).text, per_layer(s, e->error_tilt).text);
        SAY(s, ".");
    }
}

static void say_overfitting(Speaker *s) {
    const Stats *stats = s->stats;
    SAY(s, "It is learning noise: %s on the rows that it trains on, but %s.",
        score_of(stats, &stats->train_as_tested).text, score_beside_guessing(stats).text);
}

static void say_norm_lag(Speaker *s) {
    SAY(s, " Batch norm’s running averages lag: without them it gets %s in training.",
        score_of(s->stats, &s->stats->train).text);
}

static void say_unstable(Speaker *s) {
    const Stats *stats = s->stats;
    const Trend *trend = &stats->trend;
    bool of_classes = stats->classes > 0;
    if (s->evidence.norm_lag > noticeable_lag) {
        SAY(s, "It gets %s.", score_beside_guessing(stats).text);
        say_norm_lag(s);
    } else if (trend->swing > 0.05 && strcmp(score_label(trend->least, of_classes).text,
                                             score_label(trend->most, of_classes).text) != 0) {
        SAY(s, "The score swings between %s and %s. Now it is %s.",
            score_label(trend->least, of_classes).text, score_label(trend->most, of_classes).text,
            score_beside_guessing(stats).text);
    } else if (s->evidence.fell) {
        SAY(s, "The score has just fallen from %s to %s.",
            score_label(trend->most, of_classes).text, score_beside_guessing(stats).text);
    } else {
        SAY(s, "Training shows a loss of %s, but the test rows have lately given %s. It gets %s.",
            format_number(trend->loss).text, format_number(trend->test_loss).text,
            score_beside_guessing(stats).text);
    }
}

// The improvement is measured over the later half of the time since the last change.
static Label half_the_age(const Stats *stats) {
    return format_count(stats->age / 200 * 100);
}

// What the measurements have to say of why a run with sound gradients gets no further.
static void say_why_no_further(Speaker *s) {
    const Stats *stats = s->stats;
    Label step = odd_step_size(stats);
    bool straight = !stats->sequences;
    for (int i = 0; i <= s->evidence.last_hidden; i++)
        straight &= stats->layers[i].activation.straight;
    if (greatest_update(stats) == -HUGE_VAL)
        SAY(s, " No weight is moving.");
    else if (*step.text)
        SAY(s, " A step is %s.", step.text);
    else if (straight && s->evidence.course == COURSE_LEVEL)
        SAY(s, " If the pattern is curved, linear layers cannot bend to it.");
}

static void say_slow(Speaker *s) {
    const Stats *stats = s->stats;
    double fall = stats->trend.improvement;
    // A great fall from a bad start would read as learning.
    if (stats->trend.loss > stats->chance_loss && fall >= 0.01)
        SAY(s, "The loss is falling, but at %s it is still above guessing’s %s: ",
            format_number(stats->trend.loss).text, format_number(stats->chance_loss).text);
    else if (fall >= 0.01)
        SAY(s, "The loss fell %s%s in %s steps: ", fall < 0.1 ? "only " : "",
            format_percent(fall).text, half_the_age(stats).text);
    else
        SAY(s, "The loss is hardly falling: ");
    SAY(s, "it gets %s.", score_beside_guessing(stats).text);
    say_why_no_further(s);
}

static void say_underfitting(Speaker *s) {
    SAY(s, "It has levelled off at %s.", score_beside_guessing(s->stats).text);
    say_why_no_further(s);
}

static void say_stalled(Speaker *s) {
    const Stats *stats = s->stats;
    SAY(s, "After %s steps the loss is %s, and guessing gives %s.", format_count(stats->age).text,
        format_number(stats->trend.loss).text, format_number(stats->chance_loss).text);
    if (*stats->rare_class)
        SAY(s, " It gets %s.", score_beside_guessing(stats).text);
    say_why_no_further(s);
}

static void say_of_gradients(Speaker *s, bool learned) {
    const Evidence *e = &s->evidence;
    if (e->last_hidden <= 0 || !isfinite(e->gradient_tilt))
        return;
    if (learned && e->top_gradient < -2 && e->progress > 0.95) {
        SAY(s, " The gradients are small because little error is left.");
    } else if (fabs(e->gradient_tilt) >= 1 && s->stats->evens_updates) {
        SAY(s, " %s 1 gets %s× %s gradient, but the optimizer evens the updates out.",
            s->nouns->row_capital, format_times(fabs(e->gradient_tilt)).text,
            e->gradient_tilt < 0 ? "less" : "more");
    } else if (fabs(e->gradient_tilt) >= 1) {
        SAY(s, " ");
        say_gradient_tilt(s);
    } else if (!learned) {
        SAY(s, " %s 1’s gradient is within 10× of %s %d’s.", s->nouns->row_capital, s->nouns->row,
            e->last_hidden + 1);
    }
}

static void say_healthy(Speaker *s) {
    const Stats *stats = s->stats;
    const Evidence *e = &s->evidence;
    double quality = stats_main_score(stats)->quality;
    bool learned = e->learned && quality > 0.7;
    if (learned)
        SAY(s, "It has learned: %s.", score_beside_guessing(stats).text);
    else if (e->course == COURSE_TOO_NEW && quality < 0.35)
        SAY(s, "Too new to judge: the loss is %s, and guessing gives %s.",
            format_number(loss_now(s)).text, format_number(stats->chance_loss).text);
    else
        SAY(s, "%s %s.", e->course == COURSE_LEVEL || e->learned ? "It gets" : "It is on its way:",
            score_beside_guessing(stats).text);
    if (e->norm_lag > noticeable_lag)
        say_norm_lag(s);
    else
        say_of_gradients(s, learned);
}

static void (*const sentences[])(Speaker *speaker) = {
    [VERDICT_DIVERGED] = say_diverged,
    [VERDICT_SYMMETRIC] = say_symmetric,
    [VERDICT_DEAD] = say_dead,
    [VERDICT_EXPLODING] = say_exploding,
    [VERDICT_SATURATED] = say_saturated,
    [VERDICT_VANISHING] = say_vanishing,
    [VERDICT_OVERFITTING] = say_overfitting,
    [VERDICT_UNSTABLE] = say_unstable,
    [VERDICT_SLOW] = say_slow,
    [VERDICT_UNDERFITTING] = say_underfitting,
    [VERDICT_STALLED] = say_stalled,
    [VERDICT_HEALTHY] = say_healthy,
};

Explanation explain(const Stats *stats, bool exact) {
    Explanation explanation = {.verdict = verdict_of(stats)};
    Speaker speaker = {&explanation, stats, stats->nouns, evidence_of(stats, exact), exact};
    sentences[explanation.verdict](&speaker);
    if (stats->kept_for > 0 && verdict_flow(explanation.verdict) == FLOW_TOO_SMALL)
        SAY(&speaker, " The weights are kept from another activation.");
    return explanation;
}
