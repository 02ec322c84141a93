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

typedef struct {
    int move, moves; // from 1: forward through each node, and then back
    bool backward;
    char sentence[300];
    int line_count;
    WalkLine lines[WALK_LINES];
    int node, node_count; // from the chosen layer's first
    char names[][16];
} Walk;

static inline int walk_moves(const Stats *stats, int chosen) {
    int nodes = 0;
    for (int layer = chosen; layer < stats->count; layer++)
        nodes += stats->layers[layer].ops;
    return 2 * nodes;
}
