// What mean-field theory expects of a wide network at its start (Poole et al. 2016). Each z is
// taken to be normal, and its variance is followed from layer to layer.
#pragma once

#include "gradfall/measure/moment.h"

typedef struct {
    const char *obstacle; // why the theory does not apply, or NULL
    double chi;           // the factor on ‖δ‖² a layer, once the variance has settled
    double critical_gain; // the gain that makes χ 1, or NAN
    int count;
    Bars layers[]; // gradient and error as multiples of the output's error
} Theory;

// The caller frees it.
Theory *theory_for(const Settings *settings, const Stats *stats);

// NAN where there is none, or the theory does not apply.
double theory_critical_gain(const Settings *settings);
