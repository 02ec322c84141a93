#pragma once

#include "gradfall/base/choice.h"

#include <stdint.h>

typedef struct {
    float rate;
    float scale;                   // the gradient is the stored one times this
    float mean_debias, rms_debias; // Adam's corrections for having started from 0
} Rates;

// A stretch of whole vectors of parameters, with what the optimizer remembers of each.
typedef struct {
    float *values, *gradients;
    float *first, *second;
    size_t count;
} Span;

typedef struct {
    Choice choice;
    void (*update)(const Span *span, Rates rates);
    double usual_rate; // a learning rate that often suits it
    const char *torch; // the start of its call in an exported script
    int memories;      // how many of `first` and `second` it uses
    bool adaptive;     // it divides each gradient by its own size
} Optimizer;

extern const Optimizer optimizers[];
const Choice *optimizer_choice(int index);

// `updates` counts this one.
Rates optimizer_rates(const Optimizer *optimizer, double rate, int64_t updates);
