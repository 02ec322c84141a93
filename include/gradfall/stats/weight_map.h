// One layer's weights, or their gradient, as a picture, and what its units compute.
#pragma once

#include "gradfall/stats/stats.h"

enum { MOST_UNIT_MAPS = 48, MOST_MAP_SIDE = 32 };

typedef enum {
    MAPS_NONE,
    MAPS_OF_PLANE,  // each unit's output, where the data has two inputs
    MAPS_OF_IMAGES, // each unit's row of the matrix, where the layer reads an image
} UnitMapKind;

typedef struct {
    int layer;
    bool of_gradient;
    int units, inputs;
    double scale;    // log10 of the size that ±1 stands for
    double singular; // the weights' largest singular value
    UnitMapKind map_kind;
    int map_count, map_side;
    float maps[MOST_UNIT_MAPS][MOST_MAP_SIDE * MOST_MAP_SIDE]; // each stretched to ±1, or all 0
    int columns, rows; // where the matrix is larger, a pixel is the greatest of its entries
    float pixels[];
} WeightMap;
