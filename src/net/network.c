#include "gradfall/net/network.h"

#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"

#include <stdlib.h>
#include <string.h>

static Parameters take_parameters(Arena *arena, LayerShape shape) {
    Parameters parameters = {.weights = matrix_take(arena, shape.units, shape.inputs)};
    parameters.bias = arena_take(arena, (size_t)shape.units);
    parameters.scale = arena_take(arena, (size_t)shape.units);
    parameters.shift = arena_take(arena, (size_t)shape.units);
    parameters.leak = arena_take(arena, 1);
    return parameters;
}

// The norm's and PReLU's parameters always have a place, so that switching to them keeps the
// weights.
static Layer take_layer(Arena *values, float *gradients, LayerShape shape) {
    Layer layer = {.inputs = shape.inputs, .units = shape.units};
    layer.gradient = take_parameters(&(Arena){gradients, values->used}, shape);
    layer.value = take_parameters(values, shape);
    layer.running_mean = arena_take(values, (size_t)shape.units);
    layer.running_variance = arena_take(values, (size_t)shape.units);
    return layer;
}

size_t network_floats(const NetSpec *spec, Problem problem) {
    const Model *model = models[spec->model];
    Arena counter = {0};
    for (int i = 0; i < spec_hidden_layers(spec) + 1; i++)
        take_layer(&counter, NULL, model->layer_shape(spec, problem, i));
    return counter.used;
}

Network *network_new(const NetSpec *spec, Problem problem) {
    const Model *model = models[spec->model];
    Network *network = NEW(Network, 1);
    network->spec = *spec;
    network->problem = problem;
    network->layer_count = spec_hidden_layers(spec) + 1;
    network->layers = NEW(Layer, network->layer_count);
    network->floats = network_floats(spec, problem);
    network->values = allocate_floats(network->floats);
    network->gradients = allocate_floats(network->floats);
    if (!network->values || !network->gradients) {
        network_free(network);
        return NULL;
    }
    Arena arena = {network->values, 0};
    for (int i = 0; i < network->layer_count; i++)
        network->layers[i] =
            take_layer(&arena, network->gradients, model->layer_shape(spec, problem, i));
    return network;
}

void network_free(Network *network) {
    if (!network)
        return;
    free(network->values);
    free(network->gradients);
    free(network->layers);
    free(network);
}

bool network_has_shape(const Network *network, const NetSpec *spec, Problem problem) {
    const Model *model = models[spec->model];
    if (spec->model != network->spec.model || spec_hidden_layers(spec) + 1 != network->layer_count)
        return false;
    for (int i = 0; i < network->layer_count; i++) {
        LayerShape shape = model->layer_shape(spec, problem, i);
        if (shape.inputs != network->layers[i].inputs || shape.units != network->layers[i].units)
            return false;
    }
    return true;
}

void network_set_spec(Network *network, const NetSpec *spec) {
    network->spec = *spec;
    // A parameter that is no longer in use gets no new gradient, and must not keep its last.
    FOR_EACH (Layer, layer, network->layers, network->layer_count)
        memset(layer->gradient.scale, 0, layer_extra_floats(layer) * sizeof(float));
}

int64_t network_work(const Network *network) {
    int64_t count = 0;
    for (int trace = 0; trace <= spec_stages(&network->spec); trace++) {
        const Layer *layer = &network->layers[spec_layer_of(&network->spec, trace)];
        count += (int64_t)layer->inputs * layer->units;
    }
    return count;
}

const Loss *network_loss(const Network *network) {
    return network->problem.regression ? &regression_loss : &losses[network->spec.loss];
}

ActivationOptions network_activation_options(const Network *network, int layer) {
    const NetSpec *spec = &network->spec;
    bool learned = activation_of_layer(spec, layer)->learns_leak;
    return (ActivationOptions){learned ? *network->layers[layer].value.leak : (float)spec->slope,
                               (float)spec->kink};
}

bool network_uses_extras(const Network *network, int layer) {
    return layer < network->layer_count - 1 &&
           (network->spec.norm != NORM_NONE ||
            activation_of_layer(&network->spec, layer)->learns_leak);
}

size_t layer_linear_floats(const Layer *layer) {
    return (size_t)(layer->value.scale - layer->value.weights.values);
}

size_t layer_extra_floats(const Layer *layer) {
    return (size_t)(layer->running_mean - layer->value.scale);
}
