// One update: clip the gradients, add the penalties, call the optimizer.
#pragma once

#include "gradfall/net/network.h"

typedef struct {
    float *block; // the optimizer's memories, each laid out as the network's values are
    int64_t updates;
} OptimizerState;

// What clipping multiplies every gradient by: 1 unless their joint norm is past the limit.
double update_clip_factor(const Network *network, const UpdateSpec *spec);

// Uses up the gradients.
void update_apply(Network *network, const UpdateSpec *spec, OptimizerState *state,
                  double clip_factor);

typedef struct {
    double ratio; // log10 of ‖update‖/‖weights‖
    double lost;  // the share of updates that rounding loses, or NAN where there are none
} UpdatePreview;

// What the next update would do to a sample of a module's matrix. It changes nothing.
UpdatePreview update_preview(Network *network, const Module *module, const UpdateSpec *spec,
                             const OptimizerState *state, double clip_factor);
