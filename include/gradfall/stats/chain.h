// The chain rule, measured: what each op on the way back multiplies the error's size by.
#pragma once

#include <stdbool.h>

enum { MOST_FACTOR_KINDS = 12 };

typedef struct {
    const char *heading, *name; // "× slope f′", "slopes"
} FactorKind;

typedef enum {
    FACTOR_ABSENT,
    FACTOR_ASIDE, // within a branch that a skip's sum stands for, or beyond the chosen layer
    FACTOR_ON_PATH,
} FactorUse;

// From the error of the layer after this one to its own. Each is a log10, and NAN where the error
// has already become 0 or overflowed.
typedef struct {
    double factors[MOST_FACTOR_KINDS];
    FactorUse uses[MOST_FACTOR_KINDS];
    double error;
    // Of a time step, with every loss counted: its error's two parts and their sum, and its part of
    // the gradient.
    double from_answer, from_next, whole_error, gradient;
} Link;

// gradient = loss′ × the factors on the path to `layer` × input × agreement
typedef struct {
    int layer, examples;
    double loss_derivative, input, agreement, gradient; // each a log10
    double whole_gradient;                              // of the weights that the time steps share
    bool every_step; // has a loss, and the factors follow the last one's alone
    bool has_skips;
    int kind_count;
    FactorKind kinds[MOST_FACTOR_KINDS]; // in the order that the error meets them
    int count;
    Link links[]; // one for each hidden layer
} Chain;

typedef struct {
    double product; // NAN if none of them is known
    int count;
} Factors;

// One kind of factor over the links from `first` to `last`, of at least that use.
Factors chain_factors(const Chain *chain, int kind, int first, int last, FactorUse use);
