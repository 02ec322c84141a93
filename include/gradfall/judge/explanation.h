// A verdict in plain words, with the run's own numbers, and the one thing to try next.
#pragma once

#include "gradfall/judge/verdict.h"
#include "gradfall/settings/settings.h"

typedef enum {
    HINT_NONE,
    HINT_RELU,
    HINT_TANH,
    HINT_HE,
    HINT_XAVIER,
    HINT_LOWER_RATE,
    HINT_HIGHER_RATE,
    HINT_DEEPER,
    HINT_WIDER,
    HINT_NARROWER,
    HINT_LSTM,
    HINT_SEARCH, // nothing simple fits, so fixes have to be tried
} Hint;

typedef struct {
    Verdict verdict;
    char text[320];
    Hint hint;
    const char *purpose; // follows the key: "for ReLU"
} Explanation;

// `exact` takes the numbers from this step alone, and not from the running averages.
Explanation explain(const Stats *stats, const Settings *settings, bool exact);

// Sets the explanation's hint and purpose, for its verdict.
void choose_hint(Explanation *explanation, const Stats *stats, const Settings *settings);

// The init that keeps a signal's size through this activation.
const char *suited_init(const Settings *settings);

// The log10 of one update's size beside the weights', in the layer where it is greatest.
double update_ratio(const Stats *stats, const Settings *settings);
