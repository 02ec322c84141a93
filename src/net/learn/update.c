#include "gradfall/net/learn/update.h"

#include "gradfall/base/workers.h"
#include "gradfall/net/learn/optimizer.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A network with this many parameters is worth updating on every core.
enum { SHARED_FLOATS = 1 << 19 };

static double square(double value) {
    return value * value;
}

double update_clip_factor(const Network *network, const UpdateSpec *spec) {
    if (spec->clip <= 0)
        return 1;
    double squares = 0;
    for (int i = 0; i < network->layer_count; i++) {
        const Layer *layer = &network->layers[i];
        if (spec_frozen(&network->spec, i))
            continue;
        double bias = floats_norm(layer->gradient.bias, padded((size_t)layer->units));
        squares += magnitude_value(
            (Magnitude){square(layer->gradient_norm) + square(bias), 2 * layer->exponent});
        if (network_uses_extras(network, i))
            squares += magnitude_value(
                (Magnitude){square(floats_norm(layer->gradient.scale, layer_extra_floats(layer))),
                            2 * layer->extras_exponent});
    }
    return fmin(1, spec->clip / (sqrt(squares) + 1e-6));
}

// g = scale·g + l2·W + l1·sign(W)
VECTORISED(penalise, (float *g, const float *w, size_t count, float scale, float l1, float l2),
           (g, w, count, scale, l1, l2)) {
    SIMD
    for (size_t i = 0; i < count; i++)
        g[i] = scale * g[i] + l2 * w[i] + (w[i] == 0 ? 0 : copysignf(l1, w[i]));
}

typedef struct {
    Network *network;
    const UpdateSpec *spec;
    const OptimizerState *state;
    Rates rates;
    double clip_factor;
} Update;

// A gradient that is below float32's range is 0 here, as it would be without the carried exponent.
static float true_scale(const Update *update, int exponent) {
    double scale = magnitude_value((Magnitude){update->clip_factor, exponent});
    return scale < FLT_MIN ? 0 : (float)scale;
}

static Span span_at(const Update *update, float *values, size_t count) {
    const Network *network = update->network;
    int memories = optimizers[update->spec->optimizer].memories;
    ptrdiff_t offset = values - network->values;
    float *first = memories > 0 ? update->state->block + offset : NULL;
    return (Span){values, network->gradients + offset, first,
                  memories > 1 ? first + network->floats : first, count};
}

// Adds the penalties to the first `weights` gradients of the span. The rest are the biases'.
static Rates prepare_linear(const Update *update, const Layer *layer, const Span *span,
                            size_t weights) {
    const UpdateSpec *spec = update->spec;
    Rates rates = update->rates;
    rates.scale = true_scale(update, layer->exponent);
    if (spec->l1 > 0 || spec->l2 > 0) {
        penalise(span->gradients, span->values, weights, rates.scale, (float)spec->l1,
                 (float)spec->l2);
        penalise(span->gradients + weights, span->values + weights, span->count - weights,
                 rates.scale, 0, 0);
        rates.scale = 1;
    }
    return rates;
}

static void update_layer(void *context, int index) {
    const Update *update = context;
    Layer *layer = &update->network->layers[index];
    if (spec_frozen(&update->network->spec, index))
        return;
    Span linear = span_at(update, layer->value.weights.values, layer_linear_floats(layer));
    optimizers[update->spec->optimizer].update(
        &linear, prepare_linear(update, layer, &linear, matrix_floats(&layer->value.weights)));
    if (network_uses_extras(update->network, index)) {
        Span extras = span_at(update, layer->value.scale, layer_extra_floats(layer));
        Rates rates = update->rates;
        rates.scale = true_scale(update, layer->extras_exponent);
        optimizers[update->spec->optimizer].update(&extras, rates);
    }
}

static Update next_update(Network *network, const UpdateSpec *spec, const OptimizerState *state,
                          double clip_factor) {
    return (Update){network, spec, state,
                    optimizer_rates(&optimizers[spec->optimizer], spec->rate, state->updates + 1),
                    clip_factor};
}

static float *copy_floats(const float *values, size_t count) {
    return values ? memcpy(NEW(float, count), values, count * sizeof(float)) : NULL;
}

void update_preview(Matrix *steps, Network *network, int layer, const UpdateSpec *spec,
                    const OptimizerState *state, double clip_factor) {
    Update update = next_update(network, spec, state, clip_factor);
    size_t count = matrix_floats(steps);
    Span real = span_at(&update, network->layers[layer].value.weights.values, count);
    Span copy = {real.values, copy_floats(real.gradients, count), copy_floats(real.first, count),
                 copy_floats(real.second, count), count};
    Rates rates = prepare_linear(&update, &network->layers[layer], &copy, count);
    // Taken from 0, a step loses nothing to rounding.
    matrix_clear(steps);
    copy.values = steps->values;
    optimizers[spec->optimizer].update(&copy, rates);
    free(copy.gradients);
    free(copy.first);
    free(copy.second);
}

void update_apply(Network *network, const UpdateSpec *spec, OptimizerState *state,
                  double clip_factor) {
    Update update = next_update(network, spec, state, clip_factor);
    state->updates++;
    if (network->floats >= SHARED_FLOATS) {
        workers_run(network->layer_count, update_layer, &update);
        return;
    }
    for (int i = 0; i < network->layer_count; i++)
        update_layer(&update, i);
}
