// A graph as PyTorch's modules.
#pragma once

#include "gradfall/net/graph.h"
#include "gradfall/report/python/template.h"

// The call that makes a Network, to be freed. What that needs goes into the template.
char *python_network(Template *template, const Graph *graph);

// The name of the graph's loss function, which goes into the template.
Label python_loss(Template *template, const Graph *graph);

// A layer's matrix; for a recurrent one, the part that reads the state.
Label python_matrix(const Graph *graph, int layer);

// One weight, or with BIAS_INPUT a bias, as something to assign to.
Label python_weight(const Graph *graph, int layer, int unit, int input);

static inline bool carries_state(const Graph *graph) {
    return graph->first_state != NO_NODE;
}
