#include "gradfall/net/learn/init.h"

#include "gradfall/base/job.h"
#include "gradfall/base/workers.h"
#include "gradfall/net/backprop.h"
#include "gradfall/net/learn/orthogonal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
     .torch = "w.fill_({constant})"},
    {{"gaussian", "Gaussian", "normal, with deviation sigma"},
     draw_normal,
     gaussian_variance,
     .torch = "w.normal_(0, {sigma})"},
    {{"xavier", "Xavier", "normal, with variance 2/(the layer's inputs + outputs)"},
     draw_normal,
     xavier_variance,
     .torch = "nn.init.xavier_normal_(w)"},
    {{"he", "He", "normal, with variance 2/(the layer's inputs)"},
     draw_normal,
     he_variance,
     .torch = "nn.init.kaiming_normal_(w)"},
    {{"lecun", "LeCun", "normal, with variance 1/(the layer's inputs)"},
     draw_normal,
     lecun_variance,
     .torch = "w.normal_(0, w.shape[1] ** -0.5)"},
    {{"uniform", "Uniform", "between low and high; by default as PyTorch's nn.Linear"},
     draw_uniform,
     uniform_variance,
     .torch = "w.uniform_({low}, {high})"},
    {{"identity", "Identity", "each unit copies one input"},
     draw_identity,
     .torch = "nn.init.eye_(w)"},
    {{"orthogonal", "Orthogonal", "a random rotation, which keeps every length"},
     draw_orthogonal,
     orthogonal_variance,
     .torch = "nn.init.orthogonal_(w)"},
    {{"lsuv", "LSUV", "orthogonal, then scaled until each layer's sums have variance 1"},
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
static void draw_in_blocks(Matrix *weights, const Module *module, const NetSpec *spec,
                           Sampler *sampler) {
    const int starts[] = {0, module->state_columns, weights->columns};
    int units = weights->rows / module->gates;
    for (int block = 0; block < 2 * module->gates; block++) {
        int first = starts[block % 2];
        Matrix part = matrix_new(units, starts[block % 2 + 1] - first);
        inits[spec->init].draw(&part, &inits[spec->init], spec, sampler);
        for (int unit = 0; unit < part.rows; unit++)
            memcpy(matrix_row(weights, block / 2 * units + unit) + first, matrix_row(&part, unit),
                   (size_t)part.columns * sizeof(float));
        free(part.values);
    }
}

static void apply_gain(Network *network, const Module *module) {
    double gain = network->graph->spec.gain;
    Matrix weights = parameter_in(network->values, module->parameters);
    int columns = module->state_columns ? module->state_columns : weights.columns;
    for (int unit = 0; module->takes_gain && gain != 1 && unit < weights.rows; unit++)
        for (int input = 0; input < columns; input++)
            matrix_row(&weights, unit)[input] *= (float)gain;
}

static void draw_module(void *context, int index) {
    const Draw *draw = context;
    const NetSpec *spec = &draw->network->graph->spec;
    const Module *module = &draw->network->graph->modules[index];
    const Init *init = &inits[spec->init];
    if (!module_has_matrix(module))
        return;
    Sampler sampler = {random_start(draw->seed, STREAM_WEIGHTS, module->layer), draw->cancel};
    Matrix weights = parameter_in(draw->network->values, &module->parameters[0]);
    if (module->state_columns)
        draw_in_blocks(&weights, module, spec, &sampler);
    else
        init->draw(&weights, init, spec, &sampler);
    if (!init->fits_data)
        apply_gain(draw->network, module);
    Random random = random_start(draw->seed, STREAM_BIASES, module->layer);
    float *bias = parameter_in(draw->network->values, &module->parameters[1]).values;
    for (int unit = 0; unit < weights.rows; unit++)
        bias[unit] = (float)(spec->bias + spec->bias_sigma * random_normal(&random) +
                             module->gate_biases[unit * module->gates / weights.rows]);
}

void init_clear(Network *network) {
    static const float starts[] = {
        [ROLE_SCALE] = 1, [ROLE_LEAK] = FIRST_LEAK, [ROLE_RUNNING_VARIANCE] = 1};
    memset(network->values, 0, network->floats * sizeof(float));
    FOR_EACH (const Module, module, network->graph->modules, network->graph->module_count)
        FOR_EACH (const Parameter, p, module->parameters, MOST_PARAMETERS)
            for (int i = 0; p->kind && i < p->columns; i++)
                network->values[p->offset + (size_t)i] = starts[p->kind->role];
}

void init_draw(Network *network, int64_t seed, const atomic_bool *cancel) {
    init_clear(network);
    workers_run(network->graph->module_count, draw_module, &(Draw){network, seed, cancel});
}

// One round is enough unless the biases differ, or the layer feeds itself.
static void fit_module(Network *network, Pass *pass, const Module *module) {
    enum { MOST_ROUNDS = 10 };
    Matrix weights = parameter_in(network->values, module->parameters);
    for (int round = 1;
         forward_through(pass, network->values, module->first_node, module->last_node); round++) {
        double deviation = matrix_spread(&pass->contexts[module->last_node].out).deviation;
        if (fabs(deviation - 1) < 0.005 || !(deviation > 1e-30) || round == MOST_ROUNDS)
            return;
        matrix_scale(&weights, (float)(1 / deviation));
    }
}

void init_fit_to_data(Network *network, Pass *pass) {
    const Graph *graph = network->graph;
    int done = DATA_NODE;
    FOR_EACH (const Module, module, graph->modules, graph->module_count) {
        if (!module_has_matrix(module))
            continue;
        forward_through(pass, network->values, done + 1, module->first_node - 1);
        fit_module(network, pass, module);
        done = module->last_node;
    }
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        apply_gain(network, module);
}

void init_nudge(Network *network, int layer, int count) {
    Matrix weights = network_parameter(network, layer, ROLE_WEIGHTS);
    matrix_row(&weights, count % weights.rows)[0] += NUDGE;
}
