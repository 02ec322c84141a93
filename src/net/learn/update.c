#include "gradfall/net/learn/update.h"

#include "gradfall/base/workers.h"
#include "gradfall/net/learn/optimizer.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A network with this many parameters is worth updating on every core.
enum { SHARED_FLOATS = 1 << 19 };
enum { PREVIEW_FLOATS = 4096 };

// Of a module's trained floats, those that are its matrix's. They come first.
static size_t weight_floats(const Module *module) {
    return module_has_matrix(module)
               ? (size_t)module->parameters->rows * (size_t)module->parameters->stride
               : 0;
}

static double square(double value) {
    return value * value;
}

static bool is_trained(const Module *module) {
    return module->op && !module->frozen;
}

double update_clip_factor(const Network *network, const UpdateSpec *spec) {
    if (spec->clip <= 0)
        return 1;
    double squares = 0;
    for (int i = 0; i < network->graph->module_count; i++) {
        const Module *module = &network->graph->modules[i];
        if (!is_trained(module))
            continue;
        // The norm of a matrix's gradient is known already.
        Magnitude own = network->gradient.modules[i];
        size_t known = weight_floats(module);
        double rest = floats_norm(network->gradient.values + module->offset + known,
                                  module->trained_floats - known);
        squares += magnitude_value((Magnitude){square(own.value) + square(rest), 2 * own.exponent});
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

static Span span_of(const Update *update, const Module *module, size_t count) {
    const Network *network = update->network;
    int memories = optimizers[update->spec->optimizer].memories;
    float *first = memories > 0 ? update->state->block + module->offset : NULL;
    return (Span){network->values + module->offset, network->gradient.values + module->offset,
                  first, memories > 1 ? first + network->floats : first, count};
}

// Adds the penalties to the first `weights` gradients of the span. The rest take none.
static Rates prepare(const Update *update, const Module *module, const Span *span, size_t weights) {
    const UpdateSpec *spec = update->spec;
    const Network *network = update->network;
    Rates rates = update->rates;
    rates.scale =
        true_scale(update, network->gradient.modules[module - network->graph->modules].exponent);
    if (weights > 0 && (spec->l1 > 0 || spec->l2 > 0)) {
        penalise(span->gradients, span->values, weights, rates.scale, (float)spec->l1,
                 (float)spec->l2);
        penalise(span->gradients + weights, span->values + weights, span->count - weights,
                 rates.scale, 0, 0);
        rates.scale = 1;
    }
    return rates;
}

static void update_module(void *context, int index) {
    const Update *update = context;
    const Module *module = &update->network->graph->modules[index];
    if (!is_trained(module))
        return;
    Span span = span_of(update, module, module->trained_floats);
    size_t weights = weight_floats(module);
    optimizers[update->spec->optimizer].update(&span, prepare(update, module, &span, weights));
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

static void take_steps(Matrix *steps, Network *network, const Module *module,
                       const UpdateSpec *spec, const OptimizerState *state, double clip_factor) {
    Update update = next_update(network, spec, state, clip_factor);
    size_t count = matrix_floats(steps);
    Span real = span_of(&update, module, count);
    Span copy = {real.values, copy_floats(real.gradients, count), copy_floats(real.first, count),
                 copy_floats(real.second, count), count};
    Rates rates = prepare(&update, module, &copy, count);
    // Taken from 0, a step loses nothing to rounding.
    matrix_clear(steps);
    copy.values = steps->values;
    optimizers[spec->optimizer].update(&copy, rates);
    free(copy.gradients);
    free(copy.first);
    free(copy.second);
}

UpdatePreview update_preview(Network *network, const Module *module, const UpdateSpec *spec,
                             const OptimizerState *state, double clip_factor) {
    if (module->frozen)
        return (UpdatePreview){-HUGE_VAL, NAN};
    Matrix weights = parameter_in(network->values, module->parameters);
    const float *gradients = network->gradient.values + module->offset;
    weights.rows = CLAMP(PREVIEW_FLOATS / weights.stride, 1, weights.rows);
    Matrix steps = matrix_new(weights.rows, weights.columns);
    take_steps(&steps, network, module, spec, state, clip_factor);
    double wanted = 0;
    double lost = 0;
    for (size_t i = 0; i < matrix_floats(&weights); i++) {
        bool pulled = steps.values[i] != 0 || gradients[i] != 0;
        wanted += pulled;
        lost += pulled && weights.values[i] + steps.values[i] == weights.values[i];
    }
    double size = matrix_norm(&steps);
    free(steps.values);
    return (UpdatePreview){size == 0 ? -HUGE_VAL : log10(size / matrix_norm(&weights)),
                           lost / wanted};
}

void update_apply(Network *network, const UpdateSpec *spec, OptimizerState *state,
                  double clip_factor) {
    Update update = next_update(network, spec, state, clip_factor);
    state->updates++;
    if (network->floats >= SHARED_FLOATS) {
        workers_run(network->graph->module_count, update_module, &update);
        return;
    }
    for (int i = 0; i < network->graph->module_count; i++)
        update_module(&update, i);
}
