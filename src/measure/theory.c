#include "gradfall/measure/theory.h"

#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"

#include <math.h>
#include <stdlib.h>

enum { NODES = 192, NARROWEST = 8, MOST_ROUNDS = 60 };

// Variances of z to start from.
static const double SMALL = 0.01, USUAL = 1, LARGE = 100;

typedef struct {
    int inputs, units;
} LayerShape;

static LayerShape layer_shape(const NetSpec *spec, Problem problem, int layer) {
    return (LayerShape){layer == 0 ? problem.inputs : spec_width(spec, layer - 1),
                        layer == spec->depth ? problem.outputs : spec_width(spec, layer)};
}

// Means over z ~ N(mean, variance).
typedef struct {
    double value, square, slope_square;
} Expectation;

// The nodes crowd round 0, where an activation bends, however wide the bell is.
static Expectation expect(const NetSpec *spec, double variance) {
    const Activation *activation = &activations[spec->activation];
    double deviation = sqrt(fmax(1e-70, fmin(variance, 1e70))); // within float32
    double centre = deviation < 1 ? spec->bias : 0;
    double reach = asinh((8 * deviation + fabs(spec->bias - centre)) / fmin(deviation, 1));
    float z[NODES];
    float value[NODES];
    float slope[NODES];
    double weights[NODES];
    for (int i = 0; i < NODES; i++) {
        double rise = exp(reach * (2 * i + 1 - NODES) / (double)NODES);
        double at = centre + fmin(deviation, 1) * (rise - 1 / rise) / 2;
        z[i] = (float)at;
        weights[i] = (rise + 1 / rise) * exp(-pow((at - spec->bias) / deviation, 2) / 2);
    }
    activation->apply(
        value, slope, z, NODES,
        (ActivationOptions){activation->learns_leak ? FIRST_LEAK : (float)spec->slope, 0});
    Expectation sum = {0};
    double total = 0;
    for (int i = 0; i < NODES; i++) {
        sum = (Expectation){sum.value + weights[i] * value[i],
                            sum.square + weights[i] * value[i] * value[i],
                            sum.slope_square + weights[i] * slope[i] * slope[i]};
        total += weights[i];
    }
    return (Expectation){sum.value / total, sum.square / total, sum.slope_square / total};
}

static double weight_variance(const NetSpec *spec, LayerShape shape, double gain) {
    return gain * gain * inits[spec->init].variance(spec, shape.inputs, shape.units);
}

// q′ = σw²·E[f(z)²] + σb², until it settles;  χ = σw²·E[f′(z)²]
static double settled_chi(const NetSpec *spec, double gain, double variance) {
    double spread =
        spec->width * weight_variance(spec, (LayerShape){spec->width, spec->width}, gain);
    Expectation e = {0};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        e = expect(spec, variance);
        double before = variance;
        variance = spread * e.square + spec->bias_sigma * spec->bias_sigma;
        if (fabs(variance - before) < 1e-5 * before)
            break;
    }
    return spread * e.slope_square;
}

static const char *obstacle_in(const Settings *settings) {
    const NetSpec *spec = &settings->net;
    if (model_of(spec)->shares_weights)
        return "it needs new weights in each layer";
    if (*settings->weights || settings->pretrain || !inits[spec->init].variance ||
        !(weight_variance(spec, (LayerShape){1, 1}, spec->gain) > 0))
        return "it needs random weights with mean 0";
    if (spec->norm || spec->residual || spec->dropout > 0 || spec->silenced.count > 0 ||
        setting_is_off_default(settings, setting_named("layer-activation")))
        return "it covers plain layers that are all alike";
    if (spec->depth == 0 || spec->width < NARROWEST)
        return "it needs wide hidden layers";
    return NULL;
}

CriticalGain theory_critical_gain(const Settings *settings) {
    const NetSpec *spec = &settings->net;
    if (obstacle_in(settings))
        return (CriticalGain){NAN, false};
    double unit =
        1 / sqrt(spec->width * weight_variance(spec, (LayerShape){spec->width, spec->width}, 1));
    double low = unit / 8;
    double high = unit * 64;
    if (settled_chi(spec, low, USUAL) > 1 || settled_chi(spec, high, USUAL) < 1)
        return (CriticalGain){NAN, false};
    while (high / low > 1.0005)
        *(settled_chi(spec, sqrt(low * high), USUAL) < 1 ? &low : &high) = sqrt(low * high);
    // Bisection closes on a jump as well as on a root. At a root, χ grows about as the gain².
    double rise = settled_chi(spec, high * 1.01, USUAL) / settled_chi(spec, low / 1.01, USUAL);
    return (CriticalGain){sqrt(low * high), rise > 1.08};
}

// For examples whose inputs have this mean square.
static void predict_layers(Bars *layers, const NetSpec *spec, const Stats *stats,
                           double input_square) {
    Problem problem = {.inputs = stats->inputs, .outputs = MAX(stats->classes, 1)};

    // Going forward, `error` holds the factor that the layer's slope gives, and `gradient` its
    // input's size.
    for (int layer = 0; layer < stats->count; layer++) {
        LayerShape shape = layer_shape(spec, problem, layer);
        double variance = shape.inputs * weight_variance(spec, shape, spec->gain) * input_square +
                          spec->bias_sigma * spec->bias_sigma;
        Expectation e =
            layer < spec->depth ? expect(spec, variance) : (Expectation){0, variance, 1};
        layers[layer] = (Bars){log10(shape.inputs * input_square) / 2, log10(e.slope_square) / 2,
                               log10(e.square - e.value * e.value) / 2};
        input_square = e.square;
    }
    // Going back, ‖δ‖² is multiplied by units·variance·E[f′²]. Examples are taken to be unrelated.
    for (int layer = stats->count - 1; layer >= 0; layer--) {
        Bars *bars = &layers[layer];
        if (layer < spec->depth) {
            LayerShape above = layer_shape(spec, problem, layer + 1);
            bars->error +=
                bars[1].error + log10(above.inputs * weight_variance(spec, above, spec->gain)) / 2;
        }
        bars->gradient += bars->error;
    }
}

// A running root mean square, of sizes given as log10.
static double blend(double mean, double sample, int count) {
    double top = count > 1 ? fmax(mean, sample) : sample;
    if (!isfinite(top) || count == 1)
        return top;
    return top + log10(((count - 1) * pow(100, mean - top) + pow(100, sample - top)) / count) / 2;
}

// Each example's variance takes its own course, which with few inputs differs a lot between them.
static void predict_batch(Theory *theory, const NetSpec *spec, const Stats *stats) {
    Bars *own = NEW(Bars, stats->count);
    for (int size = 1; size <= ROW_SIZES; size++) {
        predict_layers(own, spec, stats, stats->row_squares[size - 1]);
        for (int i = 0; i < stats->count; i++) {
            Bars *all = &theory->layers[i];
            *all = (Bars){blend(all->gradient, own[i].gradient, size),
                          blend(all->error, own[i].error, size),
                          blend(all->signal, own[i].signal, size)};
        }
    }
    free(own);
}

Theory *theory_for(const Settings *settings, const Stats *stats) {
    Theory *theory = allocate(1, sizeof(Theory) + (size_t)stats->count * sizeof(Bars));
    theory->obstacle = obstacle_in(settings);
    if (theory->obstacle)
        return theory;
    theory->chi = settled_chi(&settings->net, settings->net.gain, USUAL);
    theory->chi_if_small = settled_chi(&settings->net, settings->net.gain, SMALL);
    theory->chi_if_large = settled_chi(&settings->net, settings->net.gain, LARGE);
    theory->critical = theory_critical_gain(settings);
    theory->count = stats->count;
    predict_batch(theory, &settings->net, stats);
    return theory;
}
