// A network's parameters and their gradients. What flows through it is in a Pass.
#pragma once

#include "gradfall/base/magnitude.h"
#include "gradfall/base/matrix.h"
#include "gradfall/net/learn/loss.h"
#include "gradfall/net/op/activations.h"

typedef struct {
    Matrix weights;       // units × inputs, with the bias straight after it
    float *bias;          // units
    float *scale, *shift; // the norm's γ and β, with the leak straight after them
    float *leak;          // PReLU's one slope
} Parameters;

typedef struct {
    int inputs, units;
    Parameters value, gradient;
    float *running_mean, *running_variance; // batch norm's, for the test data
    // The true gradients are the stored ones times 2 to these powers.
    int exponent, extras_exponent;
    double gradient_norm; // of the stored weight gradient
} Layer;

typedef struct {
    NetSpec spec;
    Problem problem;
    int layer_count; // the last is the output layer
    Layer *layers;
    float *values, *gradients; // the blocks that the layers point into
    size_t floats;             // in each block
} Network;

// The floats in each of the two blocks that such a network needs.
size_t network_floats(const NetSpec *spec, Problem problem);

// All zeros, until its weights are drawn. NULL when there is no room.
Network *network_new(const NetSpec *spec, Problem problem);
void network_free(Network *network);

bool network_has_shape(const Network *network, const NetSpec *spec, Problem problem);
void network_set_spec(Network *network, const NetSpec *spec); // of the same shape
int64_t network_work(const Network *network); // multiplications for one example, going forward
const Loss *network_loss(const Network *network);
ActivationOptions network_activation_options(const Network *network, int layer);

// Whether the layer has parameters in use besides its weights and bias.
bool network_uses_extras(const Network *network, int layer);

// The floats from `weights` to the end of the bias, and from `scale` to the end of the leak.
size_t layer_linear_floats(const Layer *layer);
size_t layer_extra_floats(const Layer *layer);
