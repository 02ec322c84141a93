// How a model puts its graph together.
#pragma once

#include "gradfall/net/op/op.h"

// With its DATA_NODE of `inputs` units. A model adds the rest, and calls graph_finish.
Graph *graph_new(const NetSpec *spec, Problem problem, int inputs);
void graph_finish(Graph *graph);

// Each returns the index of what it adds. A module is laid out for `op`'s parameters.
int graph_add_module(Graph *graph, const Op *op, int layer, int units, int inputs);
int graph_add(Graph *graph, Node node);
int graph_add_using(Graph *graph, int module, const char *name, Node node);

// Of the nodes since the last row.
void graph_add_row(Graph *graph, Row row);
