// A graph's parameters and their gradient, each as one flat vector.
#pragma once

#include "gradfall/base/magnitude.h"
#include "gradfall/net/graph.h"

typedef struct {
    float *values;
    // For each module. The true gradient is the stored one times 2 to the exponent, and the value
    // is the norm of its matrix's, as stored.
    Magnitude *modules;
} Gradient;

typedef struct {
    const Graph *graph; // or any other with its layout
    float *values;
    Gradient gradient;
    size_t floats;
} Network;

// All zeros, until its weights are drawn. NULL when there is no room.
Network *network_new(const Graph *graph);
void network_free(Network *network);

// The layer must have a place for that role.
Matrix network_parameter(const Network *network, int layer, Role role);

// The norm of one parameter's true gradient.
Magnitude network_gradient_norm(const Network *network, const Module *module, int parameter);
