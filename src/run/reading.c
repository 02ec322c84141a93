#include "gradfall/run/reading.h"

#include "gradfall/base/product.h"
#include "gradfall/base/random.h"
#include "gradfall/net/norm.h"
#include "gradfall/net/recurrent.h"
#include "gradfall/net/spectrum.h"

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
    Reading *reading;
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
        LayerReading *layer = &census->reading->layers[index];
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

static bool probe_training_rows(Reading *reading, Run *run) {
    int hidden = reading->count - 1;
    int rows = score_affordable(run, MIN(run->dataset->train_rows, PROBE_ROWS));
    Census census = {&run->settings.net, reading, NEW(bool *, hidden)};
    for (int layer = 0; layer < hidden; layer++)
        census.alive[layer] = NEW(bool, reading->layers[layer].units);
    bool done = score_rows(run, run->dataset->rows, rows, MODE_PROBE, &reading->train, take_census,
                           &census);
    for (int i = 0; i < hidden; i++) {
        LayerReading *layer = &reading->layers[i];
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
    reading->train_as_tested = reading->train;
    return done && (run->settings.net.norm != NORM_BATCH ||
                    score_rows(run, run->dataset->rows, rows, MODE_TEST, &reading->train_as_tested,
                               NULL, NULL));
}

// What the next update would do, on a sample of the layer's weights.
static void preview_update(const Run *run, int layer, LayerReading *result) {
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
static LayerReading read_weights(const Layer *layer, int units) {
    Layer first_gate = *layer;
    first_gate.units = units;
    return (LayerReading){
        .bias_gradient = size_log10((Size){
            floats_norm(layer->gradient.bias, padded((size_t)layer->units)), layer->exponent}),
        .weight_deviation = matrix_spread(&layer->value.weights).deviation,
        .weight_norm = matrix_norm(&layer->value.weights),
        .units = units,
        .distinct_units = distinct_units(&first_gate),
    };
}

// `same_weights` is an earlier trace's reading, where it used this one's layer.
static LayerReading read_layer(const Run *run, int index, const LayerReading *same_weights) {
    const Trace *trace = &run->pass->traces[index];
    const SteadyLayer *steady = &run->steady->layers[index];
    LayerReading reading =
        same_weights ? *same_weights
                     : read_weights(&run->network->layers[spec_layer_of(&run->settings.net, index)],
                                    trace->output.rows);
    if (!same_weights)
        preview_update(run, spec_layer_of(&run->settings.net, index), &reading);
    reading.activations = matrix_spread(&trace->output);
    reading.exact = (Bars){size_log10(trace->gradient), size_log10(trace->error),
                           size_log10((Size){reading.activations.deviation, 0})};
    reading.steady = run->diverged || run->steady->samples == 0
                         ? reading.exact
                         : (Bars){size_log10(steady->gradient), size_log10(steady->error),
                                  size_log10(steady->signal)};
    return reading;
}

// Overflow is named where it began: the signal goes up the layers, and the gradient comes down.
static void find_overflow(Reading *reading) {
    for (int i = 0; i < reading->count && !reading->overflow; i++) {
        reading->overflow_layer = i;
        if (reading->layers[i].exact.signal == HUGE_VAL)
            reading->overflow = OVERFLOW_SIGNAL;
    }
    if (!reading->overflow && !isfinite(reading->loss))
        reading->overflow = OVERFLOW_LOSS;
    for (int i = reading->count - 1; i >= 0 && !reading->overflow; i--) {
        reading->overflow_layer = i;
        if (fmax(reading->layers[i].exact.gradient, reading->layers[i].exact.error) == HUGE_VAL)
            reading->overflow = OVERFLOW_GRADIENT;
    }
    // The time steps' gradients can each be finite, and their sum not.
    if (!reading->overflow)
        reading->overflow = OVERFLOW_GRADIENT;
}

static double signal_size(const LayerReading *layer) {
    return hypot(layer->activations.mean, layer->activations.deviation);
}

static int find_underflow(const Reading *reading) {
    for (int i = 1; i < reading->count; i++) {
        double before = signal_size(&reading->layers[i - 1]);
        if (signal_size(&reading->layers[i]) == 0 && before > 0 && before < 1e-25)
            return i;
    }
    return -1;
}

static void read_recurrence(Reading *reading, const Run *run) {
    reading->singular_value = reading->spectral_radius = reading->forget_gate = NAN;
    if (!reading->recurrent)
        return;
    Matrix part = recurrent_matrix(run->network);
    Matrix matrix = matrix_duplicate(&part);
    reading->singular_value = largest_singular_value(&matrix);
    if (matrix.rows == matrix.columns) {
        reading->spectral_radius = spectral_radius(&matrix);
    } else {
        Matrix gate = matrix_rows(&run->pass->traces[reading->count / 2 - 1].gates,
                                  LSTM_FORGET_GATE * matrix.columns, matrix.columns);
        reading->forget_gate = matrix_spread(&gate).mean;
    }
    free(matrix.values);
}

Reading *reading_take(Run *run, int test_rows) {
    const Dataset *dataset = run->dataset;
    const Steady *steady = run->steady;
    int count = run->pass->trace_count;
    bool switched = run->clock.drawn_activation != run->settings.net.activation;
    Reading *reading = allocate(1, sizeof(Reading) + (size_t)count * sizeof(LayerReading));
    *reading = (Reading){
        .step = run->clock.step,
        .age = run->clock.step - steady->since,
        .kept_for = switched ? run->clock.switched_at - run->clock.drawn_at : 0,
        .loss = isnan(run->pass->loss) ? HUGE_VAL : run->pass->loss,
        .accuracy = dataset->table->classes && !isnan(run->pass->loss) ? pass_accuracy(run->pass)
                                                                       : (double)NAN,
        .improvement = steady_improvement(steady),
        .clip_factor = run->clip_factor,
        .clipped_share = steady->clipped_share,
        .clipped_to_log10 = steady->clipped_to_log10,
        .chance_loss = run->chance_loss,
        .chance_accuracy = dataset_chance_accuracy(dataset),
        .input_size = sqrt(dataset->input_mean_square),
        .batch = run_batch_size(run),
        .rows = dataset->table->rows,
        .test_rows = dataset->test_rows,
        .features = dataset->table->features,
        .classes = dataset->table->classes,
        .recurrent = spec_is_recurrent(&run->settings.net),
        .count = count,
    };
    memcpy(reading->row_squares, dataset->row_squares, sizeof reading->row_squares);
    reading->steady_loss = run->diverged || steady->steps == 0 ? reading->loss : steady->loss;
    for (int i = 0; i < count; i++)
        reading->layers[i] = read_layer(
            run, i, reading->recurrent && i > 0 && i < count - 1 ? reading->layers : NULL);
    read_recurrence(reading, run);
    if (run->diverged)
        find_overflow(reading);
    reading->underflow_layer = find_underflow(reading);
    if (probe_training_rows(reading, run) && score_test(run, test_rows, &reading->test))
        return reading;
    free(reading);
    return NULL;
}

const char *reading_part(const Reading *reading) {
    return reading->recurrent ? "time step" : "layer";
}

Label reading_layer_name(const Reading *reading, int layer) {
    return layer == reading->count - 1 ? label("the output layer")
                                       : label("%s %d", reading_part(reading), layer + 1);
}

Label reading_score(const Reading *reading) {
    const Score *score = reading->test.rows > 0 ? &reading->test : &reading->train;
    if (reading->classes)
        return format_percent(score->accuracy);
    return isfinite(score->r2) ? label("R² %s", score->r2 > -10 ? label("%.2f", score->r2).text
                                                                : format_number(score->r2).text)
                               : label("-");
}
