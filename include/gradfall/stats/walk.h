// One example on its way through the computational graph, a node at a time.
#pragma once

#include "gradfall/stats/stats.h"

enum { WALK_LINES = 7, WALK_UNITS = 16 };

typedef struct {
    char name[40];
    int count;    // units that it has, of which the first are kept
    int exponent; // each true value is the kept one times 2 to this power
    double values[WALK_UNITS];
    bool is_result;
} WalkLine;

// What the first unit carries along an edge of the graph.
typedef struct {
    double value;
    double gradient; // of the loss by that value, times 2 to the power of `exponent`
    int exponent;
} WalkEdge;

typedef struct {
    char name[16];
    WalkEdge out;
    double local; // the gradient going in over that coming out; NAN unless it is one factor
    int parts;    // the products that are summed for it, at a matrix; otherwise 0
} WalkNode;

typedef struct {
    int move, moves; // from 1: forward through each node, and then back
    bool backward;
    char sentence[300];
    int line_count;
    WalkLine lines[WALK_LINES];
    int node, node_count; // from the chosen layer's first
    double input;
    bool wide; // an edge has more units than the one that is followed
    WalkNode nodes[];
} Walk;

static inline int walk_moves(const Stats *stats, int chosen) {
    int nodes = 0;
    for (int layer = chosen; layer < stats->count; layer++)
        nodes += stats->layers[layer].ops;
    return 2 * nodes;
}
