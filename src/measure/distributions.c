#include "gradfall/measure/distributions.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_IN_ALL = 60000, LEAST_SAMPLES = 256, MOST_SAMPLES = 4096 };

// A prime, so that the sample does not fall in step with the rows.
enum { SAMPLE_STRIDE = 100003 };

int sample_entries(float *values, int most, const Matrix *matrix) {
    int64_t total = (int64_t)matrix->rows * matrix->columns;
    int count = (int)MIN(total, most);
    for (int i = 0; i < count; i++) {
        int64_t at = count == total ? i : (int64_t)i * SAMPLE_STRIDE % total;
        values[i] = matrix_row(matrix, (int)(at / matrix->columns))[at % matrix->columns];
    }
    return count;
}

static int sample_quantity(float *values, int most, const Pass *pass, const Network *network,
                           int layer, Quantity quantity) {
    const Row *row = &pass->graph->rows[layer];
    const Context *z = &pass->contexts[row->weighted];
    const Matrix matrices[QUANTITIES] = {
        [OF_Z] = row->activated == NO_NODE ? z->out : pass_site(pass, layer).input,
        [OF_ACTIVATIONS] = pass_signal(pass, layer),
        [OF_ERRORS] = z->error,
        [OF_GRADIENTS] = parameter(z, network->gradient.values, 0)};
    int count = sample_entries(values, most, &matrices[quantity]);
    int exponent =
        quantity == OF_ERRORS ? z->exponent : network->gradient.modules[z->node->module].exponent;
    float shift = (float)magnitude_log10((Magnitude){1, exponent});
    for (int i = 0; quantity_is_logarithmic(quantity) && i < count; i++)
        values[i] = log10f(fabsf(values[i])) + shift;
    return count;
}

// 1, 2 or 5 times a power of ten, so that the axis holds still.
static double round_up(double value) {
    double power = pow(10, floor(log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

// Wide enough for all but the outliers of each layer, which go in the end bins.
static void choose_axis(Distributions *all, Quantity quantity, const float *values,
                        const int *counts, int each) {
    double low = quantity_is_logarithmic(quantity) ? HUGE_VAL : -1;
    double high = -low;
    bool has_negatives = quantity == OF_Z;
    for (int layer = 0; layer < all->count; layer++) {
        double sum = 0;
        double squares = 0;
        double finite = 0;
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (const float *value = values + (ptrdiff_t)layer * each;
             value < values + (ptrdiff_t)layer * each + counts[layer]; value++) {
            if (!isfinite(*value))
                continue;
            sum += *value;
            squares += (double)*value * *value;
            finite++;
            least = fmin(least, *value);
            most = fmax(most, *value);
            has_negatives |= *value < 0 && layer < all->count - 1;
        }
        double reach = 2 * sqrt(fmax(0, squares / finite - pow(sum / finite, 2)));
        // The output's z is on another scale, and would squash the hidden layers'.
        if (quantity_is_logarithmic(quantity) || layer < all->count - 1) {
            low = fmin(low, fmax(sum / finite - reach, least));
            high = fmax(high, fmin(sum / finite + reach, most));
        }
    }
    if (quantity_is_logarithmic(quantity)) {
        all->high[quantity] = low <= high ? 2 * ceil(high / 2) : 0;
        all->low[quantity] = fmin(2 * floor(low / 2), all->high[quantity] - 4);
    } else {
        all->high[quantity] = round_up(fmax(high, -low) / 1.2);
        all->low[quantity] = has_negatives ? -all->high[quantity] : 0;
    }
}

static void count_into_bins(const Distributions *all, Quantity quantity, uint16_t *bins,
                            const float *values, int count) {
    int first = quantity_is_logarithmic(quantity);
    for (const float *value = values; value < values + count; value++) {
        double share = (*value - all->low[quantity]) / (all->high[quantity] - all->low[quantity]);
        if (first && *value == -INFINITY)
            bins[0]++;
        else if (isfinite(*value))
            bins[first + (int)fmax(0, fmin(share * (all->bins - first), all->bins - first - 1))]++;
    }
}

void *distributions_measure(Timeline *timeline, const Request *request) {
    Run *run = timeline->run;
    Pass *pass = run_in_detail(run);
    if (!pass)
        return NULL;
    int layers = pass->graph->row_count;
    int each = CLAMP(SAMPLES_IN_ALL / layers, LEAST_SAMPLES, MOST_SAMPLES);
    Distributions *all =
        allocate(1, sizeof(Distributions) + (size_t)layers * sizeof(LayerDistribution));
    *all = (Distributions){.bins = CLAMP(request->columns, 2, MOST_BINS), .count = layers};
    float *values = NEW(float, layers *each);
    int *counts = NEW(int, layers);
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
        for (int layer = 0; layer < layers; layer++)
            counts[layer] = sample_quantity(values + (ptrdiff_t)layer * each, each, pass,
                                            run->network, layer, quantity);
        choose_axis(all, quantity, values, counts, each);
        for (int layer = 0; layer < layers; layer++)
            count_into_bins(all, quantity, all->layers[layer].counts[quantity],
                            values + (ptrdiff_t)layer * each, counts[layer]);
    }
    free(values);
    free(counts);
    pass_free(pass);
    return all;
}
