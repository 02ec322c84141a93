#include "gradfall/net/learn/init.h"

#include "gradfall/base/job.h"
#include "gradfall/base/workers.h"
#include "gradfall/net/learn/orthogonal.h"
#include "gradfall/net/model/recurrent.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NUDGE 0.1F

static double or_else(double setting, double fallback) {
    return isnan(setting) ? fallback : setting;
}

static double xavier_variance(const NetSpec *spec, int fan_in, int fan_out) {
    return 2.0 / (fan_in + fan_out);
}

static double he_variance(const NetSpec *spec, int fan_in, int fan_out) {
    return 2.0 / fan_in;
}

static double lecun_variance(const NetSpec *spec, int fan_in, int fan_out) {
    return 1.0 / fan_in;
}

static double gaussian_variance(const NetSpec *spec, int fan_in, int fan_out) {
    return spec->sigma * spec->sigma;
}

static double orthogonal_variance(const NetSpec *spec, int fan_in, int fan_out) {
    return 1.0 / MAX(fan_in, fan_out);
}

static double uniform_low(const NetSpec *spec, int fan_in) {
    return or_else(spec->low, -1 / sqrt(fan_in));
}

static double uniform_span(const NetSpec *spec, int fan_in) {
    return or_else(spec->high, 1 / sqrt(fan_in)) - uniform_low(spec, fan_in);
}

// A range that is off centre has a mean, and no variance describes it.
static double uniform_variance(const NetSpec *spec, int fan_in, int fan_out) {
    double span = uniform_span(spec, fan_in);
    return span == -2 * uniform_low(spec, fan_in) ? span * span / 12 : (double)NAN;
}

static void fill_normal(Matrix *w, double deviation, Sampler *sampler) {
    for (int unit = 0; unit < w->rows && !is_cancelled(sampler->cancel); unit++)
        for (int input = 0; input < w->columns; input++)
            matrix_row(w, unit)[input] = (float)(deviation * random_normal(&sampler->random));
}

static void fill_uniform(Matrix *w, double low, double span, Sampler *sampler) {
    for (int unit = 0; unit < w->rows && !is_cancelled(sampler->cancel); unit++)
        for (int input = 0; input < w->columns; input++)
            matrix_row(w, unit)[input] = (float)(low + span * random_uniform(&sampler->random));
}

static void draw_normal(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    fill_normal(w, sqrt(init->variance(spec, w->columns, w->rows)), sampler);
}

static void draw_uniform(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    fill_uniform(w, uniform_low(spec, w->columns), uniform_span(spec, w->columns), sampler);
}

static void draw_constant(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    fill_uniform(w, or_else(spec->constant, 1.0 / w->columns), 0, sampler);
}

static void draw_zero(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    matrix_clear(w);
}

static void draw_identity(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    for (int i = 0; i < MIN(w->rows, w->columns); i++)
        matrix_row(w, i)[i] = 1;
}

static void draw_orthogonal(Matrix *w, const Init *init, const NetSpec *spec, Sampler *sampler) {
    fill_normal(w, 1, sampler);
    orthonormalise(w, sampler->cancel);
}

const Init inits[] = {
    {{"zero", "Zero", "every weight is 0"}, draw_zero, .torch = "w.zero_()"},
    {{"constant", "Constant", "every weight is the same"},
     draw_constant,
     .torch = "w.fill_(CONSTANT)"},
    {{"gaussian", "Gaussian", "normal, with deviation sigma"},
     draw_normal,
     gaussian_variance,
     .torch = "w.normal_(0, SIGMA)"},
    {{"xavier", "Xavier", "normal, with variance 2/(fan_in + fan_out)"},
     draw_normal,
     xavier_variance,
     .torch = "nn.init.xavier_normal_(w)"},
    {{"he", "He", "normal, with variance 2/fan_in"},
     draw_normal,
     he_variance,
     .torch = "nn.init.kaiming_normal_(w)"},
    {{"lecun", "LeCun", "normal, with variance 1/fan_in"},
     draw_normal,
     lecun_variance,
     .torch = "w.normal_(0, w.shape[1] ** -0.5)"},
    {{"uniform", "Uniform", "between low and high; by default as PyTorch's nn.Linear"},
     draw_uniform,
     uniform_variance,
     .torch = "w.uniform_(LOW, HIGH)"},
    {{"identity", "Identity", "each unit copies one input"},
     draw_identity,
     .torch = "nn.init.eye_(w)"},
    {{"orthogonal", "Orthogonal", "a random rotation, which keeps every length"},
     draw_orthogonal,
     orthogonal_variance,
     .torch = "nn.init.orthogonal_(w)"},
    {{"lsuv", "LSUV", "orthogonal, then scaled until z has variance 1"},
     draw_orthogonal,
     .torch = "nn.init.orthogonal_(w)",
     .fits_data = true},
};

const Choice *init_choice(int index) {
    return index < COUNT(inits) ? &inits[index].choice : NULL;
}

typedef struct {
    Network *network;
    int64_t seed;
    const atomic_bool *cancel;
} Draw;

// Each gate's recurrent and input weights are drawn as matrices of their own.
static void draw_recurrent(Layer *layer, const Init *init, const NetSpec *spec, Sampler *sampler) {
    const int starts[] = {0, spec->width, layer->inputs};
    for (int block = 0; block < 2 * layer->units / spec->width; block++) {
        int first = starts[block % 2];
        Matrix part = matrix_new(spec->width, starts[block % 2 + 1] - first);
        init->draw(&part, init, spec, sampler);
        for (int unit = 0; unit < part.rows; unit++)
            memcpy(matrix_row(&layer->value.weights, block / 2 * spec->width + unit) + first,
                   matrix_row(&part, unit), (size_t)part.columns * sizeof(float));
        free(part.values);
    }
}

// In a recurrent network the gain is for the recurrent matrix alone.
static void apply_gain(Network *network, int index) {
    const NetSpec *spec = &network->spec;
    Matrix *weights = &network->layers[index].value.weights;
    int columns = !spec_is_recurrent(spec) ? weights->columns : index == 0 ? spec->width : 0;
    for (int unit = 0; unit < weights->rows && spec->gain != 1; unit++)
        for (int input = 0; input < columns; input++)
            matrix_row(weights, unit)[input] *= (float)spec->gain;
}

static void draw_layer(void *context, int index) {
    const Draw *draw = context;
    const NetSpec *spec = &draw->network->spec;
    const Init *init = &inits[spec->init];
    Layer *layer = &draw->network->layers[index];
    Sampler weights = {random_start(draw->seed, STREAM_WEIGHTS, index), draw->cancel};
    Random biases = random_start(draw->seed, STREAM_BIASES, index);
    if (spec_is_recurrent(spec) && index == 0)
        draw_recurrent(layer, init, spec, &weights);
    else
        init->draw(&layer->value.weights, init, spec, &weights);
    if (!init->fits_data)
        apply_gain(draw->network, index);
    for (int unit = 0; unit < layer->units; unit++) {
        bool forgets =
            spec->model == MODEL_LSTM && index == 0 && unit / spec->width == LSTM_FORGET_GATE;
        layer->value.bias[unit] = (float)(spec->bias + spec->bias_sigma * random_normal(&biases) +
                                          (forgets ? spec->forget_bias : 0));
    }
}

void init_clear(Network *network) {
    memset(network->values, 0, network->floats * sizeof(float));
    FOR_EACH (Layer, layer, network->layers, network->layer_count) {
        for (int unit = 0; unit < layer->units; unit++)
            layer->value.scale[unit] = layer->running_variance[unit] = 1;
        *layer->value.leak = FIRST_LEAK;
    }
}

void init_draw(Network *network, int64_t seed, const atomic_bool *cancel) {
    init_clear(network);
    workers_run(network->layer_count, draw_layer, &(Draw){network, seed, cancel});
}

void init_fit_to_data(Network *network, Pass *pass) {
    for (int layer = 0; layer < network->layer_count; layer++) {
        // One round is enough unless the biases differ, or the layer feeds itself.
        for (int round = 0; round < 10 && !pass_cancelled(pass); round++) {
            double deviation =
                matrix_spread(models[network->spec.model]->forward_layer(pass, network, layer))
                    .deviation;
            if (fabs(deviation - 1) < 0.005 || !(deviation > 1e-30) || round == 9)
                break;
            matrix_scale(&network->layers[layer].value.weights, (float)(1 / deviation));
        }
    }
    for (int layer = 0; layer < network->layer_count; layer++)
        apply_gain(network, layer);
}

void init_nudge(Network *network, int layer, int count) {
    Matrix *weights = &network->layers[layer].value.weights;
    matrix_row(weights, count % weights->rows)[0] += NUDGE;
}
