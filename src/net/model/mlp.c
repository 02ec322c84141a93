#include "gradfall/net/model/mlp.h"

#include "gradfall/base/product.h"
#include "gradfall/base/workers.h"
#include "gradfall/net/exec/pipeline.h"
#include "gradfall/net/op/dropout.h"
#include "gradfall/net/op/norm.h"

#include <math.h>

bool mlp_skips(const NetSpec *spec, int layer) {
    return spec->residual && layer > 0 && layer < spec->depth &&
           spec_width(spec, layer) == spec_width(spec, layer - 1);
}

double mlp_branch_scale(const NetSpec *spec) {
    return isnan(spec->branch_scale) ? 1 / sqrt(MAX(spec->depth, 1)) : spec->branch_scale;
}

const Matrix *mlp_layer_input(const Pass *pass, int layer) {
    return layer == 0 ? &pass->input : &pass->traces[layer - 1].output;
}

static bool drops_out(const Pass *pass, const NetSpec *spec) {
    return spec->dropout > 0 && pass->mode == MODE_TRAIN;
}

const Matrix *mlp_layer_forward(Pass *pass, const Network *network, int layer) {
    const NetSpec *spec = &network->spec;
    const Parameters *parameters = &network->layers[layer].value;
    const Matrix *a = mlp_layer_input(pass, layer);
    Trace *t = &pass->traces[layer];

    // z = Wa + b
    product_forward(&t->z, &parameters->weights, a, parameters->bias);
    if (layer == spec->depth)
        return &t->z;

    // h = dropout(f(norm(z)))
    if (spec->norm != NORM_NONE)
        norm_forward(pass, t, &network->layers[layer], spec->norm);
    activate(activation_of_layer(spec, layer), &t->output, &t->slope, &t->u,
             network_activation_options(network, layer));
    if (drops_out(pass, spec)) {
        dropout_mask(&t->mask, spec->dropout, pass->dropout_key + (uint64_t)layer);
        matrix_multiply_entries(&t->output, &t->output, &t->mask);
    }

    // output = a + branch_scale·h
    if (mlp_skips(spec, layer)) {
        matrix_scale(&t->output, (float)mlp_branch_scale(spec));
        matrix_add(&t->output, a, 1);
    }
    return &t->z;
}

// The forward steps again, last first: each multiplies the error by its own derivative.
void mlp_layer_error(Pass *pass, Network *network, int layer) {
    const NetSpec *spec = &network->spec;
    Layer *own = &network->layers[layer];
    Trace *t = &pass->traces[layer];

    // ∂L/∂h = upstream · branch_scale ⊙ mask
    const Matrix *error = &t->upstream;
    if (mlp_skips(spec, layer)) {
        matrix_copy(&t->delta, error);
        matrix_scale(&t->delta, (float)mlp_branch_scale(spec));
        error = &t->delta;
    }
    if (drops_out(pass, spec)) {
        matrix_multiply_entries(&t->delta, error, &t->mask);
        error = &t->delta;
    }
    if (activation_of_layer(spec, layer)->learns_leak)
        *own->gradient.leak = leak_gradient(error, &t->u);
    own->extras_exponent = t->upstream_exponent;

    // δ = norm′(∂L/∂h ⊙ f′(u))
    matrix_multiply_entries(&t->delta, error, &t->slope);
    if (spec->norm != NORM_NONE)
        norm_backward(pass, t, own, spec->norm);
}

// ∂L/∂W = δ·aᵀ;  ∂L/∂b = δ, summed over the examples
void mlp_layer_gradient(Pass *pass, Network *network, int layer) {
    Layer *own = &network->layers[layer];
    Trace *t = &pass->traces[layer];
    float *scratch = pass->scratch + pass->worker_scratch * (size_t)(1 + workers_index());
    own->gradient_norm = product_outer(&own->gradient.weights, &t->delta,
                                       mlp_layer_input(pass, layer), false, scratch);
    row_sums(own->gradient.bias, &t->delta);
    own->exponent = t->error.exponent;

    t->gradient = (Magnitude){own->gradient_norm, own->exponent};
}

// The layer below gets Wᵀδ, and through a skip also this layer's upstream, untouched.
static void send_error_down(Pass *pass, const Network *network, int layer) {
    const Trace *t = &pass->traces[layer];
    Trace *below = &pass->traces[layer - 1];
    bool skips = mlp_skips(&network->spec, layer);
    if (skips && pass->detailed)
        matrix_copy(&below->upstream, &t->upstream);
    product_backward(&below->upstream, &network->layers[layer].value.weights, &t->delta, skips);
    below->upstream_exponent = t->error.exponent;
}

// The error's way through one layer: its δ, and the upstream of the layer below.
static void pass_error_through(Pass *pass, Network *network, int layer) {
    const NetSpec *spec = &network->spec;
    Trace *t = &pass->traces[layer];
    if (layer < spec->depth)
        mlp_layer_error(pass, network, layer);
    // Beside a skip, δ must keep the exponent of the upstream that it will be added to.
    t->error = mlp_skips(spec, layer) ? (Magnitude){matrix_norm(&t->delta), t->upstream_exponent}
                                      : carry_exponent(&t->delta, t->upstream_exponent);
    if (layer > 0)
        send_error_down(pass, network, layer);
}

static bool backward(Pass *pass, Network *network) {
    if (pass->worker_scratch > 0 && pipeline_is_quicker(&pass->race))
        return pipeline_backward(pass, network, pass_error_through, mlp_layer_gradient);
    for (int layer = network->spec.depth; layer >= 0 && !pass_cancelled(pass); layer--) {
        pass_error_through(pass, network, layer);
        mlp_layer_gradient(pass, network, layer);
    }
    return !pass_cancelled(pass);
}

static Matrix input_of(const Pass *pass, int layer) {
    return *mlp_layer_input(pass, layer);
}

static LayerShape layer_shape(const NetSpec *spec, Problem problem, int layer) {
    return (LayerShape){layer == 0 ? problem.inputs : spec_width(spec, layer - 1),
                        layer == spec->depth ? problem.outputs : spec_width(spec, layer)};
}

static void lay_out(Pass *pass, const NetSpec *spec, Problem problem, Arena *arena) {
    int n = pass->capacity;
    int widest = problem.outputs;
    for (int layer = 0; layer < spec->depth; layer++)
        widest = MAX(widest, spec_width(spec, layer));
    pass->input = matrix_take(arena, problem.inputs, n);
    pass->target = matrix_take(arena, problem.outputs, n);
    pass->spare = matrix_take(arena, widest, n);
    size_t scratch = product_scratch(MAX(widest, problem.inputs) + VECTOR_FLOATS, n);
    bool piped = pipeline_pays(spec->depth, widest, n);
    pass->worker_scratch = piped ? scratch : 0;
    pass->scratch = arena_take(arena, scratch + pass->worker_scratch * (size_t)workers_count());
    Matrix shared_z = matrix_take(arena, widest, n);
    Matrix shared_upstream = matrix_take(arena, widest, n);
    Matrix shared_delta = matrix_take(arena, widest, n);

    for (int layer = 0; layer < spec->depth; layer++) {
        Trace *t = &pass->traces[layer];
        int units = layer_shape(spec, problem, layer).units;
        t->output = matrix_take(arena, units, n);
        t->slope = matrix_take(arena, units, n);
        t->upstream = pass_keep(pass->detailed, arena, &shared_upstream, units);
        t->delta = pass_keep(pass->detailed || piped, arena, &shared_delta, units);
        t->z = t->u = pass_keep(pass->detailed || activation_of_layer(spec, layer)->learns_leak,
                                arena, &shared_z, units);
        if (spec->norm != NORM_NONE)
            norm_lay_out(t, arena, spec->norm, pass->detailed);
        if (spec->dropout > 0)
            t->mask = matrix_take(arena, units, n);
    }
    pass_lay_out_answer(pass, arena);
}

const Model mlp_model = {
    {"mlp", "MLP", "a stack of fully connected layers"},
    layer_shape,
    lay_out,
    mlp_layer_forward,
    backward,
    input_of,
    NULL,
    {"layer", "Layer", "layer", "signal", "‖δ‖", "going forward", "going back", "layers"},
};
