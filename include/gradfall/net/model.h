// A model says which layers a network has and how a batch goes through them.
#pragma once

#include "gradfall/net/pass.h"

typedef struct {
    int inputs, units;
} LayerShape;

typedef struct {
    Choice choice;
    int (*layer_count)(const NetSpec *spec);
    LayerShape (*layer_shape)(const NetSpec *spec, Problem problem, int layer);
    int (*trace_count)(const NetSpec *spec);
    void (*lay_out)(Pass *pass, const NetSpec *spec, Problem problem, Arena *arena);
    bool (*forward)(Pass *pass, const Network *network);
    bool (*backward)(Pass *pass, Network *network);
} Model;

enum { MODEL_MLP };

extern const Model *const models[];
const Choice *model_choice(int index);
