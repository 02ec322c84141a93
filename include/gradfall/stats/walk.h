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

typedef enum { NODE_WEIGHTS, NODE_ACTIVATION, NODE_LOSS } NodeKind;

typedef struct {
    int move, moves; // from 1; stage 0 is outside the walk
    int first_layer, layers;
    int node; // of the graph: two for each layer, its weights and its activation or the loss
    bool backward;
    char sentence[300];
    int line_count;
    WalkLine lines[WALK_LINES];
} Walk;

int walk_moves(int layers, int chosen);
