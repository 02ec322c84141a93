// What a network is made of and how it is updated. Names here are indices into the tables.
#pragma once

#include "gradfall/base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DEPTH = 1000, MAX_LAYERS = MAX_DEPTH + 1, MAX_WIDTH = 4096 };

enum { MODEL_MLP, MODEL_RNN, MODEL_LSTM };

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

static inline bool spec_is_recurrent(const NetSpec *spec) {
    return spec->model != MODEL_MLP;
}

static inline int spec_hidden_layers(const NetSpec *spec) {
    return spec_is_recurrent(spec) ? 1 : spec->depth;
}

// A pass has a trace, and the screen a bar, for each of these and for the output layer.
static inline int spec_stages(const NetSpec *spec) {
    return spec_is_recurrent(spec) ? spec->length : spec->depth;
}

// The layer whose weights a trace used.
static inline int spec_layer_of(const NetSpec *spec, int trace) {
    return spec_is_recurrent(spec) ? trace >= spec->length : MIN(trace, spec->depth);
}

// A layer's place in a PerLayer.
static inline int spec_slot(const NetSpec *spec, int layer) {
    return layer == spec_hidden_layers(spec) ? MAX_DEPTH : layer;
}

static inline bool spec_frozen(const NetSpec *spec, int layer) {
    return spec->frozen[spec_slot(spec, layer)] != 0;
}
