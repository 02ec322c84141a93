// One layer's activation and its slope, and where the layer's own z values lie on them.
#pragma once

#include "gradfall/base/choice.h"

enum { CURVE_POINTS = 512, MOST_Z_SAMPLES = 1024, ZOOMS = 4 };

typedef struct {
    int layer; // -1 if there is no hidden layer
    int zoom;
    const Choice *names;
    bool corner;
    float slope_at_zero;
    const char *slope_limit; // in words, where no slope reaches 1; or NULL
    float steepest;
    float flat_slope; // up to which a slope counts as about 0
    double reach;     // the curves run from -reach to reach
    float z[CURVE_POINTS], value[CURVE_POINTS], slope[CURVE_POINTS];
    int count;
    float own_z[MOST_Z_SAMPLES], own_value[MOST_Z_SAMPLES], own_slope[MOST_Z_SAMPLES];
} ActivationCurves;
