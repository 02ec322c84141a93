// Weights that are given a value by hand.
#pragma once

#include "gradfall/base/error.h"
#include "gradfall/net/network.h"

// Whether the graph has every weight that its spec sets.
bool set_weights_check(const Graph *graph, Error *error);

int set_weight_layer(const Graph *graph, const WeightEdit *edit);

// What was typed, and any nudges that the weight has had since.
float set_weight_value(const Graph *graph, const WeightEdit *edit);

// Makes the spec's edits from `first` on. Its nudges must have been made.
void set_weights_apply(Network *network, int first);
