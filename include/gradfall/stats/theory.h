// What mean-field theory expects of a network at its start.
#pragma once

#include "gradfall/stats/stats.h"

// Where χ passes 1 as the gain grows. GELU and SiLU pass on more of a large signal than of a small
// one, so a signal either fades or grows, and χ jumps over 1 between the two.
typedef struct {
    double gain; // NAN where χ never passes 1
    bool jumps;  // then the gain is that for z of variance 1, and is lower for larger inputs
} CriticalGain;

typedef struct {
    const char *obstacle; // why the theory does not apply, or NULL
    double chi;           // the factor on ‖δ‖² a layer, once the variance has settled
    double chi_if_small, chi_if_large; // the same, from small inputs and from large ones
    CriticalGain critical;
    int count;
    Bars layers[]; // gradient and error as multiples of the output's error
} Theory;
