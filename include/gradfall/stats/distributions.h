// Histograms of what each layer holds.
#pragma once

#include "gradfall/stats/stats.h"

enum { MOST_BINS = 160 };

typedef enum { OF_Z, OF_ACTIVATIONS, OF_ERRORS, OF_GRADIENTS, QUANTITIES } Quantity;

// Errors and gradients are binned by the log10 of their size, with exact zeros in the first bin.
static inline bool quantity_is_logarithmic(Quantity quantity) {
    return quantity >= OF_ERRORS;
}

typedef struct {
    uint16_t counts[QUANTITIES][MOST_BINS];
} LayerDistribution;

typedef struct {
    int bins;
    double low[QUANTITIES], high[QUANTITIES]; // shared by all layers
    int count;
    LayerDistribution layers[];
} Distributions;
