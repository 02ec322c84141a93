#include "gradfall/measure/moment.h"

#include "gradfall/base/product.h"
#include "gradfall/base/random.h"
#include "gradfall/measure/spectrum.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/model/recurrent.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/train/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PROBE_ROWS = 1024, PREVIEW_FLOATS = 4096 };

// Units whose weights agree to this share count as twins in a wide layer.
static const double twin_tolerance = 1e-3;

typedef struct {
    double key; // a random mix of the unit's weights, which sorts twins together
    int unit;
} Signature;

static int compare_signatures(const void *a, const void *b) {
    double left = ((const Signature *)a)->key;
    double right = ((const Signature *)b)->key;
    return (left > right) - (left < right);
}

static bool are_twins(const Layer *layer, int a, int b, double tolerance) {
    const float *left = matrix_row(&layer->value.weights, a);
    const float *right = matrix_row(&layer->value.weights, b);
    double size =
        hypot(floats_norm(left, (size_t)layer->value.weights.stride), layer->value.bias[a]);
    double limit = tolerance * size / sqrt(layer->inputs);
    for (int i = 0; i < layer->inputs; i++)
        if (!(fabsf(left[i] - right[i]) <= limit))
            return false;
    return fabsf(layer->value.bias[a] - layer->value.bias[b]) <= tolerance * size;
}

// The number of units whose incoming weights and bias differ.
static int distinct_units(const Layer *layer) {
    Matrix mix = matrix_new(1, layer->inputs);
    Random random = random_start(0, STREAM_INSPECTION, 0);
    for (int i = 0; i < layer->inputs; i++)
        mix.values[i] = (float)(0.5 + random_uniform(&random));
    Signature *signatures = NEW(Signature, layer->units);
    for (int unit = 0; unit < layer->units; unit++) {
        Matrix row = matrix_rows(&layer->value.weights, unit, 1);
        double key = matrix_dot(&row, &mix) + layer->value.bias[unit];
        signatures[unit] = (Signature){isnan(key) ? 0 : key, unit};
    }
    qsort(signatures, (size_t)layer->units, sizeof *signatures, compare_signatures);
    double tolerance = layer->units > EXACT_TWIN_WIDTH ? twin_tolerance : 0;
    int distinct = 1;
    for (int i = 1; i < layer->units; i++)
        distinct += !are_twins(layer, signatures[i - 1].unit, signatures[i].unit, tolerance);
    free(signatures);
    free(mix.values);
    return distinct;
}

// What the probe rows do to each unit.
typedef struct {
    const NetSpec *spec;
    Stats *stats;
    bool **alive; // for each hidden layer and unit
} Census;

typedef struct {
    int zero, small;
} SlopeCounts;

VECTORISED(count_slopes, (SlopeCounts * counts, const float *slopes, int count, float small),
           (counts, slopes, count, small)) {
    int zeros = 0;
    int smalls = 0;
    SIMD_SUM(zeros, smalls)
    for (int i = 0; i < count; i++) {
        zeros += slopes[i] == 0;
        smalls += slopes[i] < small;
    }
    *counts = (SlopeCounts){zeros, smalls};
}

static void take_census(const Pass *pass, int first, void *context) {
    const Census *census = context;
    for (int index = 0; index < pass->trace_count - 1; index++) {
        const Matrix *slope = &pass->traces[index].slope;
        const Activation *activation = activation_of_layer(census->spec, index);
        LayerStats *layer = &census->stats->layers[index];
        for (int unit = 0; unit < slope->rows; unit++) {
            SlopeCounts counts;
            count_slopes(&counts, matrix_row(slope, unit), slope->columns,
                         (float)(SATURATED_SLOPE * activation->steepest));
            census->alive[index][unit] |= counts.zero < slope->columns;
            layer->flat += counts.zero;
            layer->saturated += activation->bounded ? counts.small : 0;
        }
    }
}

static bool probe_training_rows(Stats *stats, Run *run) {
    int hidden = stats->count - 1;
    int rows = score_affordable(run, MIN(run->dataset->train_rows, PROBE_ROWS));
    Census census = {&run->settings.net, stats, NEW(bool *, hidden)};
    for (int layer = 0; layer < hidden; layer++)
        census.alive[layer] = NEW(bool, stats->layers[layer].units);
    bool done =
        score_rows(run, run->dataset->rows, rows, MODE_PROBE, &stats->train, take_census, &census);
    for (int i = 0; i < hidden; i++) {
        LayerStats *layer = &stats->layers[i];
        int dead = 0;
        for (int unit = 0; unit < layer->units; unit++)
            dead += !census.alive[i][unit];
        layer->dead = (double)dead / layer->units;
        layer->saturated /= (double)rows * layer->units;
        layer->flat /= (double)rows * layer->units;
        if (layer->exact.signal == HUGE_VAL)
            layer->dead = layer->saturated = NAN;
        free(census.alive[i]);
    }
    free((void *)census.alive);
    stats->train_as_tested = stats->train;
    return done && (run->settings.net.norm != NORM_BATCH ||
                    score_rows(run, run->dataset->rows, rows, MODE_TEST, &stats->train_as_tested,
                               NULL, NULL));
}

// What the next update would do, on a sample of the layer's weights.
static void preview_update(const Run *run, int layer, LayerStats *result) {
    const Layer *own = &run->network->layers[layer];
    Matrix weights = matrix_rows(&own->value.weights, 0,
                                 CLAMP(PREVIEW_FLOATS / own->value.weights.stride, 1, own->units));
    Matrix steps = matrix_new(weights.rows, weights.columns);
    bool updated = !run->diverged && !spec_frozen(&run->settings.net, layer);
    if (updated)
        update_preview(&steps, run->network, layer, &run->settings.update, &run->optimizer,
                       run->clip_factor);
    double wanted = 0;
    double lost = 0;
    for (size_t i = 0; updated && i < matrix_floats(&weights); i++) {
        bool pulled = steps.values[i] != 0 || own->gradient.weights.values[i] != 0;
        wanted += pulled;
        lost += pulled && weights.values[i] + steps.values[i] == weights.values[i];
    }
    result->lost = lost / wanted;
    result->update_ratio =
        matrix_norm(&steps) == 0 ? -HUGE_VAL : log10(matrix_norm(&steps) / matrix_norm(&weights));
    free(steps.values);
}

// An LSTM's units are told apart by their first gate.
static LayerStats read_weights(const Layer *layer, int units) {
    Layer first_gate = *layer;
    first_gate.units = units;
    return (LayerStats){
        .bias_gradient = magnitude_log10((Magnitude){
            floats_norm(layer->gradient.bias, padded((size_t)layer->units)), layer->exponent}),
        .weight_deviation = matrix_spread(&layer->value.weights).deviation,
        .weight_norm = matrix_norm(&layer->value.weights),
        .units = units,
        .distinct_units = distinct_units(&first_gate),
    };
}

// `same_weights` is an earlier trace's reading, where it used this one's layer.
static LayerStats read_layer(const Run *run, int index, const LayerStats *same_weights) {
    const Trace *trace = &run->pass->traces[index];
    const LayerAverages *averages = &run->averages->layers[index];
    LayerStats stats =
        same_weights ? *same_weights
                     : read_weights(&run->network->layers[spec_layer_of(&run->settings.net, index)],
                                    trace->output.rows);
    if (!same_weights)
        preview_update(run, spec_layer_of(&run->settings.net, index), &stats);
    const NetSpec *spec = &run->settings.net;
    int layer = spec_layer_of(spec, index);
    stats.gates = run->network->layers[layer].units / stats.units;
    stats.frozen = spec_frozen(spec, layer);
    if (index < run->pass->trace_count - 1) {
        const Activation *f = activation_of_layer(spec, layer);
        stats.activation = (ActivationFacts){&f->choice, f->steepest,
                                             stats.gates == 1 ? f->slope_limit : NULL, f->straight};
        stats.shares_weights = spec_is_recurrent(spec);
    }
    stats.activations = matrix_spread(&trace->output);
    stats.exact = (Bars){magnitude_log10(trace->gradient), magnitude_log10(trace->error),
                         magnitude_log10((Magnitude){stats.activations.deviation, 0})};
    stats.average =
        run->diverged || run->averages->samples == 0
            ? stats.exact
            : (Bars){magnitude_log10(averages->gradient), magnitude_log10(averages->error),
                     magnitude_log10(averages->signal)};
    return stats;
}

// Overflow is named where it began: the signal goes up the layers, and the gradient comes down.
static void find_overflow(Stats *stats) {
    for (int i = 0; i < stats->count && !stats->overflow; i++) {
        stats->overflow_layer = i;
        if (stats->layers[i].exact.signal == HUGE_VAL)
            stats->overflow = OVERFLOW_SIGNAL;
    }
    if (!stats->overflow && !isfinite(stats->loss))
        stats->overflow = OVERFLOW_LOSS;
    for (int i = stats->count - 1; i >= 0 && !stats->overflow; i--) {
        stats->overflow_layer = i;
        if (fmax(stats->layers[i].exact.gradient, stats->layers[i].exact.error) == HUGE_VAL)
            stats->overflow = OVERFLOW_GRADIENT;
    }
    // The time steps' gradients can each be finite, and their sum not.
    if (!stats->overflow)
        stats->overflow = OVERFLOW_GRADIENT;
}

static double signal_size(const LayerStats *layer) {
    return hypot(layer->activations.mean, layer->activations.deviation);
}

static int find_underflow(const Stats *stats) {
    for (int i = 1; i < stats->count; i++) {
        double before = signal_size(&stats->layers[i - 1]);
        if (signal_size(&stats->layers[i]) == 0 && before > 0 && before < 1e-25)
            return i;
    }
    return -1;
}

static void read_recurrence(Stats *stats, const Run *run) {
    stats->singular_value = stats->spectral_radius = stats->forget_gate = NAN;
    if (!stats->sequences)
        return;
    Matrix part = recurrent_matrix(run->network);
    Matrix matrix = matrix_duplicate(&part);
    stats->singular_value = largest_singular_value(&matrix);
    if (matrix.rows == matrix.columns) {
        stats->spectral_radius = spectral_radius(&matrix);
    } else {
        Matrix gate = matrix_rows(&run->pass->traces[stats->count / 2 - 1].gates,
                                  LSTM_FORGET_GATE * matrix.columns, matrix.columns);
        stats->forget_gate = matrix_spread(&gate).mean;
    }
    free(matrix.values);
}

Stats *stats_take(Run *run, int test_rows) {
    const Dataset *dataset = run->dataset;
    const Averages *averages = run->averages;
    int count = run->pass->trace_count;
    bool switched = run->clock.drawn_activation != run->settings.net.activation;
    Stats *stats = allocate(1, sizeof(Stats) + (size_t)count * sizeof(LayerStats));
    *stats = (Stats){
        .step = run->clock.step,
        .age = run->clock.step - averages->since,
        .kept_for = switched ? run->clock.switched_at - run->clock.drawn_at : 0,
        .loss = isnan(run->pass->loss) ? HUGE_VAL : run->pass->loss,
        .accuracy = dataset->table->classes && !isnan(run->pass->loss) ? pass_accuracy(run->pass)
                                                                       : (double)NAN,
        .improvement = averages_improvement(averages),
        .clip_factor = run->clip_factor,
        .clipped_share = averages->clipped_share,
        .clipped_to_log10 = averages->clipped_to_log10,
        .chance_loss = run->chance_loss,
        .chance_accuracy = dataset_chance_accuracy(dataset),
        .input_size = sqrt(dataset->input_mean_square),
        .batch = run_batch_size(run),
        .rows = dataset->table->rows,
        .test_rows = dataset->test_rows,
        .features = dataset->table->features,
        .classes = dataset->table->classes,
        .sequences = dataset->table->symbols != NULL,
        .drops_out = run->settings.net.dropout > 0,
        .nouns = &models[run->settings.net.model]->nouns,
        .count = count,
    };
    memcpy(stats->row_squares, dataset->row_squares, sizeof stats->row_squares);
    stats->average_loss = run->diverged || averages->steps == 0 ? stats->loss : averages->loss;
    for (int i = 0; i < count; i++)
        stats->layers[i] =
            read_layer(run, i, stats->sequences && i > 0 && i < count - 1 ? stats->layers : NULL);
    read_recurrence(stats, run);
    if (run->diverged)
        find_overflow(stats);
    stats->underflow_layer = find_underflow(stats);
    if (probe_training_rows(stats, run) && score_test(run, test_rows, &stats->test))
        return stats;
    free(stats);
    return NULL;
}
