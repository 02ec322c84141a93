// The multilayer perceptron: backpropagation, one layer at a time.
#pragma once

#include "gradfall/net/model/model.h"

extern const Model mlp_model;

// Whether the layer adds its input to its output.
bool mlp_skips(const NetSpec *spec, int layer);
double mlp_branch_scale(const NetSpec *spec);
const Matrix *mlp_layer_input(const Pass *pass, int layer);

// The steps of a pass, for what works on one layer at a time.
const Matrix *mlp_layer_forward(Pass *pass, const Network *network, int layer);
void mlp_layer_error(Pass *pass, Network *network, int layer);    // δ from upstream
void mlp_layer_gradient(Pass *pass, Network *network, int layer); // ∂L/∂W and ∂L/∂b from δ
