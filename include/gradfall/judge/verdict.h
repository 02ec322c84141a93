// What is holding learning back, judged by measurement alone and never by the settings' names.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/stats/stats.h"

// In the order that they are tried.
typedef enum {
    VERDICT_DIVERGED,
    VERDICT_SYMMETRIC,
    VERDICT_DEAD,
    VERDICT_EXPLODING,
    VERDICT_SATURATED,
    VERDICT_VANISHING,
    VERDICT_OVERFITTING,
    VERDICT_STALLED,
    VERDICT_HEALTHY,
} Verdict;

const Choice *verdict_choice(int index);
Verdict verdict_of(const Stats *stats);

// What a verdict says of the gradients. Blocked ones are at fault, but not for their size.
typedef enum { FLOW_SOUND, FLOW_BLOCKED, FLOW_TOO_SMALL, FLOW_TOO_LARGE } GradientFlow;

GradientFlow verdict_flow(Verdict verdict);

// The figures that verdicts rest on, for the sentences that explain them.
typedef struct {
    int last_hidden;      // -1 with no hidden layer
    double gradient_tilt; // log10 of the first hidden layer's over the last's
    double error_tilt;
    double signal_tilt;                        // of the last's over the first's
    double top_gradient;                       // the greatest among the hidden layers, as a log10
    int most_alike, most_dead, most_saturated; // layers
    double mean_dead, mean_saturated;
    double progress; // 0 at the loss of guessing, and 1 at a loss of 0
    bool learned, stuck;
    bool output_saturated; // the answers are wrong, and yet send back almost no error
} Evidence;

Evidence evidence_of(const Stats *stats, bool exact);
