// Everything that is known about a run at one step. Taking a reading never changes the run.
#pragma once

#include "gradfall/run/score.h"

// Each a log10: -INFINITY is an exact zero, and INFINITY an overflow.
typedef struct {
    double gradient, error, signal;
} Bars;

typedef struct {
    Bars exact, steady;
    double bias_gradient; // log10
    Spread activations;
    double weight_deviation, weight_norm;
    double dead, saturated;
    double flat;         // the share of values whose slope is exactly 0
    double update_ratio; // log10 of ‖next update‖/‖weights‖
    double lost;         // the share of updates that rounding loses, or NAN where there are none
    int units, distinct_units;
} LayerReading;

typedef enum { OVERFLOW_NONE, OVERFLOW_SIGNAL, OVERFLOW_LOSS, OVERFLOW_GRADIENT } OverflowKind;

typedef struct {
    int64_t step;
    int64_t age;           // steps since the last change
    int64_t kept_for;      // steps that these weights trained under another activation
    double loss, accuracy; // on this step's batch
    double steady_loss, improvement;
    double clip_factor, clipped_share, clipped_to_log10;
    Score train, test;
    Score train_as_tested; // the training rows under batch norm's running statistics
    double chance_loss, chance_accuracy;
    double input_size;             // the root mean square of the scaled inputs
    double row_squares[ROW_SIZES]; // as in a Dataset
    int batch;
    int rows, test_rows, features, classes;
    bool recurrent; // then each of `layers` but the last is a time step
    double singular_value, spectral_radius, forget_gate; // of the recurrent matrix, or NAN
    OverflowKind overflow;
    int overflow_layer;
    int underflow_layer; // where the signal became 0 for being too small, or -1
    int count;
    LayerReading layers[];
} Reading;

// Needs a measured step. NULL if cancelled. The caller frees it.
Reading *reading_take(Run *run, int test_rows);

const char *reading_part(const Reading *reading); // "layer" or "time step"

// "layer 3", or "the output layer".
Label reading_layer_name(const Reading *reading, int layer);

// "97%" or "R² 0.93", on the test rows if there are any.
Label reading_score(const Reading *reading);
