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

// What the update would add to the first steps->rows rows of a module's matrix. It changes nothing.
void update_preview(Matrix *steps, Network *network, const Module *module, const UpdateSpec *spec,
                    const OptimizerState *state, double clip_factor);
