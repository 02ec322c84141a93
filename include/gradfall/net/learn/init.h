#pragma once

#include "gradfall/base/random.h"
#include "gradfall/net/pass.h"

#define FIRST_LEAK 0.25F // PReLU's
#define NUDGE 0.1F

enum { LSUV_ROWS = 256 };

// Where one matrix's numbers come from.
typedef struct {
    Random random;
    const atomic_bool *cancel;
} Sampler;

typedef struct Init Init;
struct Init {
    Choice choice;
    void (*draw)(Matrix *weights, const Init *init, const NetSpec *spec, Sampler *sampler);
    // Of one weight before the gain, where the weights are random with mean 0. Otherwise NULL.
    double (*variance)(const NetSpec *spec, int fan_in, int fan_out);
    const char
        *torch;     // the same draw of w in an exported script; {sigma} and the like are settings
    bool fits_data; // init_fit_to_data finishes it
};

extern const Init inits[];
const Choice *init_choice(int index);

// Sets the weights and biases to 0, and every other parameter to its starting value.
void init_clear(Network *network);

// Draws every parameter. Each layer has a stream of its own, so adding a layer keeps the rest.
// Once `cancel` is set it stops, and what it leaves is of no use.
void init_draw(Network *network, int64_t seed, const atomic_bool *cancel);

// LSUV: scales each layer in turn until its z has variance 1 on the batch in a detailed `pass`.
void init_fit_to_data(Network *network, Pass *pass);

// The layer's `count`th nudge adds a little to the first weight of its `count`th unit.
void init_nudge(Network *network, int layer, int count);
