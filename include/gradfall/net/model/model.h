// A model says which layers a network has and how a batch goes through them.
#pragma once

#include "gradfall/base/nouns.h"
#include "gradfall/net/pass.h"

typedef struct {
    int inputs, units;
} LayerShape;

typedef struct {
    Choice choice;
    LayerShape (*layer_shape)(const NetSpec *spec, Problem problem, int layer);
    void (*lay_out)(Pass *pass, const NetSpec *spec, Problem problem, Arena *arena);
    const Matrix *(*forward_layer)(Pass *pass, const Network *network, int layer); // returns its z
    bool (*backward)(Pass *pass, Network *network);
    Matrix (*input_of)(const Pass *pass, int trace); // the a in that trace's z = Wa + b
    double (*every_step_loss)(Pass *pass, const Network *network, double last_loss);
    Nouns nouns;
} Model;

extern const Model *const models[];
const Choice *model_choice(int index);
