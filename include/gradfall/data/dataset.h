// A table, split into training and test rows and scaled, from which batches are taken.
#pragma once

#include "gradfall/base/matrix.h"
#include "gradfall/data/table.h"

enum { ROW_SIZES = 8 };
enum { SCALE_STANDARD, SCALE_UNIT, SCALE_NONE, SCALE_INPUTS };

typedef struct {
    float offset, factor; // scaled = (value - offset)·factor
} Scaling;

typedef struct {
    Table *table;
    int train_rows, test_rows;
    int *rows;                        // the training rows in a random order, then the test rows
    float *offsets, *factors, *fills; // for each feature; an empty cell gets the training mean
    Scaling target, symbol;
    FeatureSet features;
    // Of the scaled training rows:
    double *class_shares;
    Spread target_spread;
    double input_mean_square;
    double
        row_squares[ROW_SIZES]; // rows' mean squares, at even steps from the least to the greatest
    bool in_unit_range;
    // The order of the epoch in hand.
    int64_t seed, epoch;
    int *epoch_rows;
} Dataset;

const Choice *scale_choice(int index);

Dataset *dataset_open(const DataSpec *spec, int64_t seed, int length, Error *error);
void dataset_free(Dataset *dataset);

// How many numbers the network is given of a row, or of one time step.
int dataset_inputs(const Dataset *dataset);
int dataset_outputs(const Dataset *dataset);

// The commonest class's share of the training rows, or NAN for regression.
double dataset_chance_accuracy(const Dataset *dataset);

// The rows of the batch at `step`. Each epoch is a fresh shuffle, less its incomplete last batch.
const int *dataset_batch(Dataset *dataset, int64_t step, int size);

// Fills one column of `input` and `target` for each row. Classes become one-hot.
void dataset_gather(const Dataset *dataset, const int *rows, Matrix *input, Matrix *target);

// One feature of one row, scaled.
float dataset_feature(const Dataset *dataset, int row, int feature);

// What the network's `input`th is given of a row: dataset_feature, unless `features` were chosen.
float dataset_input(const Dataset *dataset, int row, int input);

// The same of a point on the plane, or on the line, which is already scaled.
float dataset_input_at(const Dataset *dataset, int input, float x1, float x2);

// Its class, or its number, scaled.
float dataset_target(const Dataset *dataset, int row);
