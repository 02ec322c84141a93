// One layer's weights, or their gradient, as a picture, and what its units compute.
#pragma once

#include "gradfall/stats/stats.h"

enum { MOST_UNIT_MAPS = 48, UNIT_MAP_SIDE = 8 };

typedef struct {
    int layer;
    bool of_gradient;
    int units, inputs;
    double scale;    // log10 of the size that ±1 stands for
    double singular; // the weights' largest singular value
    int map_count;   // 0 unless the data has two inputs
    float maps[MOST_UNIT_MAPS][UNIT_MAP_SIDE * UNIT_MAP_SIDE]; // each stretched to ±1, or all 0
    int columns, rows; // where the matrix is larger, a pixel is the greatest of its entries
    float pixels[];
} WeightMap;
