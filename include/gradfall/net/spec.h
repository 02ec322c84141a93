// What a network is made of and how it is updated. Names here are indices into the tables.
#pragma once

#include "gradfall/base/memory.h"
#include "gradfall/net/edits.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DEPTH = 1000, MAX_LAYERS = MAX_DEPTH + 1, MAX_WIDTH = 4096 };

// One number for each hidden layer, where 0 means "nothing special". The last is the output
// layer's.
typedef uint16_t PerLayer[MAX_LAYERS];

typedef struct {
    int model;
    int depth, width;
    PerLayer widths;
    int activation;
    PerLayer own_activation; // its index + 1
    double slope, kink;
    int init;
    double gain, sigma;
    double constant, low, high; // NAN: worked out from the layer's fan-in
    double bias, bias_sigma;
    int loss, norm, residual;
    double branch_scale; // NAN: 1/√depth
    double dropout;
    PerLayer frozen, nudges;
    Units silenced;
    WeightEdits set_weights;
    int length; // time steps
    double forget_bias;
} NetSpec;

typedef struct {
    int optimizer;
    double rate, clip, l1, l2;
} UpdateSpec;

// What the data asks of a network.
typedef struct {
    int inputs, outputs;
    bool regression;
    bool every_step; // a sequence has a loss at each time step, and not at the last alone
} Problem;

static inline int spec_width(const NetSpec *spec, int layer) {
    return spec->widths[layer] ? spec->widths[layer] : spec->width;
}
