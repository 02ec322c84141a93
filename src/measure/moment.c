#include "gradfall/measure/moment.h"

#include "gradfall/base/product.h"
#include "gradfall/base/random.h"
#include "gradfall/measure/spectrum.h"
#include "gradfall/measure/twins.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/train/score.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What the probe rows do to each unit.
typedef struct {
    Stats *stats;
    bool **alive; // for each hidden layer and unit
} Census;

typedef struct {
    int zero, small;
    float squares;
} SlopeCounts;

VECTORISED(count_slopes, (SlopeCounts * counts, const float *slopes, int count, float small),
           (counts, slopes, count, small)) {
    int zeros = 0;
    int smalls = 0;
    float squares = 0;
    SIMD_SUM(zeros, smalls, squares)
    for (int i = 0; i < count; i++) {
        zeros += slopes[i] == 0;
        smalls += slopes[i] < small;
        squares += slopes[i] * slopes[i];
    }
    *counts = (SlopeCounts){zeros, smalls, squares};
}

static void take_census(const Pass *pass, int first, void *context) {
    const Census *census = context;
    for (int index = 0; index < pass->graph->row_count - 1; index++) {
        ActivationSite site = pass_site(pass, index);
        const Matrix *slope = &site.slope;
        const Activation *activation =
            pass->graph->nodes[pass->graph->rows[index].activated].activation;
        LayerStats *layer = &census->stats->layers[index];
        for (int unit = 0; unit < slope->rows; unit++) {
            SlopeCounts counts;
            count_slopes(&counts, matrix_row(slope, unit), slope->columns,
                         (float)(SATURATED_SLOPE * activation->steepest));
            census->alive[index][unit] |= counts.zero < slope->columns;
            layer->flat += counts.zero;
            layer->slope += counts.squares;
            layer->saturated += activation->bounded ? counts.small : 0;
        }
    }
}

static bool probe_training_rows(Stats *stats, Run *run) {
    int hidden = stats->count - 1;
    int rows = run_affordable_rows(run, MIN(run->dataset->train_rows, PROBE_ROWS));
    Census census = {stats, NEW(bool *, hidden)};
    for (int layer = 0; layer < hidden; layer++)
        census.alive[layer] = NEW(bool, stats->layers[layer].units);
    bool done =
        score_rows(run, run->dataset->rows, rows, MODE_PROBE, &stats->train, take_census, &census);
    for (int i = 0; i < hidden; i++) {
        LayerStats *layer = &stats->layers[i];
        int dead = 0;
        for (int unit = 0; unit < layer->units; unit++)
            dead += !census.alive[i][unit];
        for (int unit = 0; unit < MIN(layer->units, 32); unit++)
            layer->first_dead |= (uint32_t)!census.alive[i][unit] << unit;
        layer->dead = (double)dead / layer->units;
        layer->saturated /= (double)rows * layer->units;
        layer->flat /= (double)rows * layer->units;
        layer->slope = sqrt(layer->slope / ((double)rows * layer->units));
        if (layer->exact.signal == HUGE_VAL)
            layer->dead = layer->saturated = NAN;
        free(census.alive[i]);
    }
    free((void *)census.alive);
    stats->train_as_tested = stats->train;
    return done && (!stats->lags || score_rows(run, run->dataset->rows, rows, MODE_TEST,
                                               &stats->train_as_tested, NULL, NULL));
}

// Units with several gates are told apart by their first.
static LayerStats read_weights(const Run *run, const Module *module) {
    Matrix weights = parameter_in(run->network->values, &module->parameters[0]);
    Matrix first_gate = matrix_rows(&weights, 0, weights.rows / module->gates);
    Matrix biases = parameter_in(run->network->values, &module->parameters[1]);
    LayerStats stats = {
        .bias_gradient = magnitude_log10(network_gradient_norm(run->network, module, 1)),
        .weight_deviation = matrix_spread(&weights).deviation,
        .weight_norm = matrix_norm(&weights),
        .units = first_gate.rows,
        .distinct_units =
            distinct_units(&first_gate, run->network->values + module->parameters[1].offset),
        .gates = module->gates,
        .frozen = module->frozen,
        .mean_bias = matrix_spread(&biases).mean,
    };
    UpdatePreview next = run_preview_update(run, module);
    stats.update_ratio = next.ratio;
    stats.lost = next.lost;
    return stats;
}

static LayerStats read_layer(const Run *run, int index, const LayerStats *layers) {
    const Row *row = &run->graph->rows[index];
    const Module *module = graph_row_module(run->graph, index);
    bool read_already = index > 0 && module == graph_row_module(run->graph, index - 1);
    LayerStats stats = read_already ? layers[index - 1] : read_weights(run, module);
    stats.ops = row->last - row->first + 1;
    if (row->activated != NO_NODE) {
        const Activation *f = run->graph->nodes[row->activated].activation;
        stats.activation = (ActivationFacts){&f->choice, f->steepest,
                                             stats.gates == 1 ? f->slope_limit : NULL, f->straight};
        stats.shares_weights = module->shared;
    }
    Matrix signal = pass_signal(run->pass, index);
    stats.activations = matrix_spread(&signal);
    stats.exact = (Bars){magnitude_log10(pass_gradient(run->pass, index)),
                         magnitude_log10(pass_error(run->pass, index)),
                         magnitude_log10((Magnitude){stats.activations.deviation, 0})};
    const LayerAverages *averages = &run->averages->layers[index];
    stats.average =
        run->diverged || run->averages->samples == 0
            ? stats.exact
            : (Bars){magnitude_log10(averages->gradient), magnitude_log10(averages->error),
                     magnitude_log10(averages->signal)};
    stats.settled =
        run->diverged || run->averages->settled_at == 0
            ? stats.average
            : (Bars){averages->settled_gradient, averages->settled_error, stats.average.signal};
    return stats;
}

// Overflow is named where it began: the signal goes forward, and the gradient comes back.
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
        const Bars *bars = &stats->layers[i].exact;
        if (fmax(bars->gradient, bars->error) > log10((double)FLT_MAX))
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
    const Module *module = graph_row_module(run->graph, 0);
    stats->singular_value = stats->spectral_radius = stats->forget_gate = NAN;
    if (module->state_columns == 0)
        return;
    Matrix part = parameter_in(run->network->values, module->parameters);
    part.columns = module->state_columns;
    Matrix matrix = matrix_duplicate(&part);
    stats->singular_value = largest_singular_value(&matrix);
    ActivationSite midway = pass_site(run->pass, stats->count / 2 - 1);
    if (midway.forget_gate.values)
        stats->forget_gate = matrix_spread(&midway.forget_gate).mean;
    else
        stats->spectral_radius = spectral_radius(&matrix);
    free(matrix.values);
}

static void read_rare_class(Stats *stats, const Dataset *dataset) {
    int rare = rare_class_of(dataset);
    if (rare < 0)
        return;
    snprintf(stats->rare_class, sizeof stats->rare_class, "%s", dataset->table->class_names[rare]);
    text_make_safe(stats->rare_class);
    stats->rare_share = dataset->class_shares[rare];
}

// Where a penalty outweighs the first layer's gradient, it is the penalty that is evened out.
static bool evens_updates(const Stats *stats, const UpdateSpec *update) {
    const LayerStats *first = stats->layers;
    double penalty =
        first->weight_norm * (update->l2 + update->l1 / fmax(first->weight_deviation, 1e-30));
    return optimizers[update->optimizer].adaptive && !first->shares_weights &&
           first->settled.gradient > log10(penalty);
}

Stats *stats_take(Run *run, int test_rows) {
    const Dataset *dataset = run->dataset;
    const Averages *averages = run->averages;
    int count = run->pass->graph->row_count;
    bool switched = run->clock.drawn_activation != run->settings.net.activation;
    Stats *stats = allocate(1, sizeof(Stats) + (size_t)count * sizeof(LayerStats));
    *stats = (Stats){
        .step = run->clock.step,
        .age = run->clock.step - averages->since,
        .kept_for = switched ? run->clock.switched_at - run->clock.drawn_at : 0,
        .loss = isnan(run->pass->batch.loss) ? HUGE_VAL : run->pass->batch.loss,
        .accuracy = dataset->table->classes && !isnan(run->pass->batch.loss)
                        ? pass_accuracy(run->pass)
                        : (double)NAN,
        .trend = averages_trend(averages),
        .settled = averages->settled_at ? averages->settled : averages_trend(averages),
        .lags = run->settings.net.norm == NORM_BATCH,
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
        .inputs = dataset_inputs(dataset),
        .classes = dataset->table->classes,
        .sequences = dataset->table->symbols != NULL,
        .drops_out = run->settings.net.dropout > 0,
        .nouns = run->graph->nouns,
        .count = count,
    };
    memcpy(stats->row_squares, dataset->row_squares, sizeof stats->row_squares);
    stats->average_loss = run->diverged || averages->steps == 0 ? stats->loss : averages->loss;
    for (int i = 0; i < count; i++)
        stats->layers[i] = read_layer(run, i, stats->layers);
    read_recurrence(stats, run);
    read_rare_class(stats, dataset);
    stats->first_update = averages->settled_at && !run->diverged ? averages->settled_update
                                                                 : stats->layers[0].update_ratio;
    stats->evens_updates = evens_updates(stats, &run->settings.update);
    if (run->diverged)
        find_overflow(stats);
    stats->underflow_layer = find_underflow(stats);
    if (probe_training_rows(stats, run) && score_test(run, test_rows, &stats->test))
        return stats;
    free(stats);
    return NULL;
}
