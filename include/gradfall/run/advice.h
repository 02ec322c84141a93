// A verdict in plain words, with the run's own numbers, and the one thing to try next.
#pragma once

#include "gradfall/run/verdict.h"

typedef enum {
    REMEDY_NONE,
    REMEDY_RELU,
    REMEDY_TANH,
    REMEDY_HE,
    REMEDY_XAVIER,
    REMEDY_LOWER_RATE,
    REMEDY_HIGHER_RATE,
    REMEDY_DEEPER,
    REMEDY_WIDER,
    REMEDY_NARROWER,
    REMEDY_LSTM,
    REMEDY_SEARCH, // nothing simple fits, so fixes have to be tried
} Remedy;

typedef struct {
    Verdict verdict;
    char text[320];
    Remedy remedy;
    const char *purpose; // follows the key: "for ReLU"
} Advice;

// `exact` takes the numbers from this step alone, and not from the running averages.
Advice advice_for(const Reading *reading, const Settings *settings, bool exact);

// Sets advice->remedy and purpose, for advice->verdict.
void advice_choose_remedy(Advice *advice, const Reading *reading, const Settings *settings);

// The init that keeps a signal's size through this activation.
const char *suited_init(const Settings *settings);

// The log10 of one update's size beside the weights', in the layer where it is greatest.
double update_ratio(const Reading *reading, const Settings *settings);
