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
    double quality;     // 0 for guessing or worse, and 1 for perfect
    double rare_recall; // the share of the rare class's rows that it finds
} Score;

// How a run has gone since its last change. Each figure is NAN while it is too early to say.
typedef struct {
    double loss;        // of the training batches, over the last quarter of that time
    double improvement; // the share by which that fell over the later half
    double doubt;       // what the batches' noise alone could make of the improvement
    // Of the last few looks at the test rows:
    double quality, test_loss; // medians
    double swing;              // how far the score falls back from a high, in quality, on average
    double least, most;        // scores
} Trend;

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
    Bars settled;         // the average, with play: see Stats.settled
    double bias_gradient; // log10
    Spread activations;
    double weight_deviation, weight_norm;
    double dead, saturated;
    uint32_t first_dead; // a bit for each of the first 32 units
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
    double average_loss;
    Trend trend;
    // The trend with some play in it, as a gear has: each figure moves only when it is pushed. So
    // one that hovers about a threshold does not make the verdict flicker.
    Trend settled;
    double clip_factor, clipped_share, clipped_to_log10;
    Score train, test;
    Score train_as_tested; // the training rows under batch norm's running statistics
    double chance_loss, chance_accuracy;
    char rare_class[24]; // its name, or "" if no class is rare
    double rare_share;
    bool lags;           // batch norm's running statistics stand in for a batch's own when testing
    bool evens_updates;  // the optimizer divides each gradient by its own size
    double first_update; // under such an optimizer, the first layer's update_ratio, with play
    double input_size;   // the root mean square of the scaled inputs
    double row_squares[ROW_SIZES]; // as in a Dataset
    int batch;
    int rows, test_rows, features, classes;
    bool sequences; // each example is a sequence of symbols, of `features` kinds
    int inputs;     // to the network: as many as `features`, unless the setting of that name makes
                    // others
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

// On the test rows, if there are any.
static inline const Score *stats_main_score(const Stats *stats) {
    return stats->test.rows > 0 ? &stats->test : &stats->train;
}

// "97%" or "R² 0.93", for an accuracy or an R².
Label score_label(double score, bool of_classes);

// The same, of the main score.
Label stats_score(const Stats *stats);

// Whether the hidden rows are one layer, used again and again.
static inline bool stats_share_weights(const Stats *stats) {
    return stats->layers[0].shares_weights;
}
