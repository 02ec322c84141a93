// What mean-field theory expects of a network at its start.
#pragma once

#include "gradfall/stats/stats.h"

typedef struct {
    const char *obstacle; // why the theory does not apply, or NULL
    double chi;           // the factor on ‖δ‖² a layer, once the variance has settled
    double critical_gain; // the gain that makes χ 1, or NAN
    int count;
    Bars layers[]; // gradient and error as multiples of the output's error
} Theory;
