// A sigmoid MLP in doubles. It shares no mathematics with the program, and knows only its files.
#pragma once

#include "support/program.h"

enum { REFERENCE_LAYERS = 4, REFERENCE_WIDTH = 16, REFERENCE_ROWS = 400 };

typedef struct {
    int units, inputs;
    double weights[REFERENCE_WIDTH][REFERENCE_WIDTH], bias[REFERENCE_WIDTH];
} ReferenceLayer;

typedef struct {
    double inputs[REFERENCE_WIDTH];
    int class;
} ReferenceRow;

typedef struct {
    int layer_count; // with the output layer
    ReferenceLayer layers[REFERENCE_LAYERS];
    int row_count; // the training rows come first
    ReferenceRow rows[REFERENCE_ROWS];
} Reference;

typedef struct {
    double z[REFERENCE_WIDTH], h[REFERENCE_WIDTH];
} ReferenceValues;

// The weights that the real binary saves after that many steps, and the rows that it exports.
Reference *reference_after(const char *assignments, int steps);

ReferenceValues reference_layer(const ReferenceLayer *layer, const double *inputs);

// What one layer holds for one row, with no dropout.
ReferenceValues reference_values(const Reference *reference, int row, int layer);

int reference_answer(const Reference *reference, int row);
double reference_cross_entropy(const Reference *reference, int row);
