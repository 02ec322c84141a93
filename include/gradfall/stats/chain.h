// The chain rule, measured: what each thing on the way back multiplies the error's size by.
#pragma once

#include "gradfall/stats/stats.h"

// In the order that the error meets them.
typedef enum { LINK_WEIGHTS, LINK_SKIP, LINK_SLOPE, LINK_NORM, LINK_KINDS } LinkKind;

// From the error of the layer after this one to its own. Each is a log10, and NAN where the error
// has already become 0 or overflowed.
typedef struct {
    double factors[LINK_KINDS];
    double error;
    double from_answer, from_next, whole_error, gradient; // of a time step, as in its Trace
} Link;

// gradient = loss′ × the links from the last hidden layer to `layer` × input × agreement
typedef struct {
    int layer, examples;
    double loss_derivative, input, agreement, gradient; // each a log10
    double whole_gradient;                              // of the weights that the time steps share
    int count;
    bool every_step; // has a loss, and the factors follow the last one's alone
    Link links[];    // one for each hidden layer
} Chain;

// The product of one kind of factor over the links from `first` to `last`.
double chain_product(const Chain *chain, LinkKind kind, int first, int last);
