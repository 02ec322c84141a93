// A model only turns settings into a graph.
#pragma once

#include "gradfall/net/graph.h"

typedef struct {
    Choice choice;
    Graph *(*build)(const NetSpec *spec, Problem problem);
    const Nouns *nouns;
    bool shares_weights; // among its rows
} Model;

extern const Model mlp_model, rnn_model, lstm_model;

const Choice *model_choice(int index);
const Model *model_of(const NetSpec *spec);

Graph *graph_build(const NetSpec *spec, Problem problem);

// For the models: a node of `op` that applies the layer's activation, and uses `leak_module` if
// that is learned.
int model_add_activation(Graph *graph, int layer, int leak_module, const char *name, Node node);
