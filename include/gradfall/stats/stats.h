// Everything that is known about a run at one step, as plain data. NAN is "not measured".
#pragma once

#include "gradfall/base/matrix.h"
#include "gradfall/base/nouns.h"
#include "gradfall/base/text.h"
#include "gradfall/data/dataset.h"

// How well a network does on some rows. Each figure is NAN where it has no meaning.
typedef struct {
    int rows;
    double loss, accuracy, r2;
} Score;

// Each a log10: -INFINITY is an exact zero, and INFINITY an overflow.
typedef struct {
    double gradient, error, signal;
} Bars;

typedef struct {
    const Choice *names;     // NULL where a layer has no activation
    double steepest;         // its greatest slope
    const char *slope_limit; // in words, where it is under 1 and the error meets it in every layer
    bool straight;
} ActivationFacts;

// One row of the screen: a layer, a time step, or the output layer, which is the last.
typedef struct {
    Bars exact, average;
    double bias_gradient; // log10
    Spread activations;
    double weight_deviation, weight_norm;
    double dead, saturated;
    double flat;         // the share of values whose slope is exactly 0
    double update_ratio; // log10 of ‖next update‖/‖weights‖
    double lost;         // the share of updates that rounding loses, or NAN where there are none
    int units, distinct_units;
    int gates; // rows of weights that each unit has
    int ops;   // in its span of the graph
    ActivationFacts activation;
    bool frozen;
    bool shares_weights; // with other rows
    double slope;        // the root mean square of its activation's slopes
    double mean_bias;
} LayerStats;

typedef enum { OVERFLOW_NONE, OVERFLOW_SIGNAL, OVERFLOW_LOSS, OVERFLOW_GRADIENT } OverflowKind;

typedef struct {
    int64_t step;
    int64_t age;           // steps since the last change
    int64_t kept_for;      // steps that these weights trained under another activation
    double loss, accuracy; // on this step's batch
    double average_loss, improvement;
    double clip_factor, clipped_share, clipped_to_log10;
    Score train, test;
    Score train_as_tested; // the training rows under batch norm's running statistics
    double chance_loss, chance_accuracy;
    double input_size;             // the root mean square of the scaled inputs
    double row_squares[ROW_SIZES]; // as in a Dataset
    int batch;
    int rows, test_rows, features, classes;
    bool sequences; // each example is a sequence of symbols, of `features` kinds
    bool drops_out;
    const Nouns *nouns;
    double singular_value, spectral_radius, forget_gate; // of weights that are shared, or NAN
    OverflowKind overflow;
    int overflow_layer;
    int underflow_layer; // where the signal became 0 for being too small, or -1
    int count;
    LayerStats layers[];
} Stats;

const Bars *bars_of(const Stats *stats, int layer, bool exact);

// "layer 3", or "the output layer".
Label stats_layer_name(const Stats *stats, int layer);

// "97%" or "R² 0.93", on the test rows if there are any.
Label stats_score(const Stats *stats);

// Whether the hidden rows are one layer, used again and again.
static inline bool stats_share_weights(const Stats *stats) {
    return stats->layers[0].shares_weights;
}
