#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/base/matrix.h"
#include "gradfall/net/spec.h"

typedef struct {
    float leak; // the slope left of 0, for leaky ReLU and PReLU
    float kink; // at a corner, 0 takes the left slope and 1 the right
} ActivationOptions;

// h = f(z) and slope = f′(z), for whole vectors.
typedef void Activate(float *h, float *slope, const float *z, size_t count,
                      ActivationOptions options);

typedef struct {
    Choice choice; // its summary is the formula
    Activate *apply;
    const char *torch;       // its module in an exported script
    double steepest;         // the greatest f′
    const char *slope_limit; // the same in words, where that alone makes the error vanish
    bool bounded;            // flat at both ends, so it can saturate
    bool unit_range;         // its values lie in 0–1
    bool rectifies;          // drops about half of its input, which He's init makes up for
    bool corner;             // not smooth at 0
    bool takes_slope;        // its leak is the setting slope
    bool learns_leak;        // its leak is a parameter
    bool straight;           // no number of such layers makes a curve
    bool in_torch_cells;     // nn.RNN and nn.LSTM apply it
    const char *torch_class; // the definition, where PyTorch has no such module
} Activation;

// A bounded activation is saturated where its slope is under this share of its greatest.
#define SATURATED_SLOPE 0.06

enum { ACTIVATION_SIGMOID }; // the first row, which an LSTM's gates use

extern const Activation activations[];
const Choice *activation_choice(int index);

const Activation *activation_of_layer(const NetSpec *spec, int layer);

void activate(const Activation *activation, Matrix *h, Matrix *slope, const Matrix *z,
              ActivationOptions options);

// ∂L/∂leak = Σ ∂L/∂h · min(z, 0)
float leak_gradient(const Matrix *error, const Matrix *z);
