// What is holding learning back, judged by measurement alone and never by the settings' names.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/judge/evidence.h"

// In the order that they are tried.
typedef enum {
    VERDICT_DIVERGED,
    VERDICT_SYMMETRIC,
    VERDICT_DEAD,
    VERDICT_EXPLODING,
    VERDICT_SATURATED,
    VERDICT_VANISHING,
    VERDICT_OVERFITTING,
    VERDICT_UNSTABLE,
    VERDICT_HEALTHY,
    VERDICT_SLOW,
    VERDICT_UNDERFITTING,
    VERDICT_STALLED,
} Verdict;

const Choice *verdict_choice(int index);
Verdict verdict_of(const Stats *stats);

// What a verdict says of the gradients. Blocked ones are at fault, but not for their size.
typedef enum { FLOW_SOUND, FLOW_BLOCKED, FLOW_TOO_SMALL, FLOW_TOO_LARGE } GradientFlow;

GradientFlow verdict_flow(Verdict verdict);
