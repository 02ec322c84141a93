#include "gradfall/weights/weights.h"

#include "gradfall/base/file.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"
#include "gradfall/weights/architecture.h"
#include "gradfall/weights/places.h"
#include "gradfall/weights/recurrent_file.h"
#include "gradfall/weights/state_dict.h"

#include <stdlib.h>
#include <string.h>

static void copy_tensor(float *to, size_t stride, const Tensor *tensor) {
    for (size_t row = 0; row < (size_t)tensor->rows; row++)
        memcpy(to + row * stride, tensor->values + row * tensor->stride,
               (size_t)tensor->columns * sizeof(float));
}

// gradfall's own file lists the places of the graph that its metadata describes. Settings that keep
// the weights may give the same places other names.
static bool load_own(Network *network, const Settings *settings, const TensorList *file) {
    Settings filed = *settings;
    if (!architecture_is_described(file) || !architecture_adopt(&filed, REPLACE_GIVEN, &(Error){0}))
        return false;
    Graph *graph = graph_build(&filed.net, network->graph->problem);
    bool same = graph_has_layout_of(graph, network->graph);
    float *second_bias = NEW(float, graph->modules->parameters->rows);
    TensorList places = same ? places_of(graph, network->values, second_bias) : (TensorList){0};
    same &= places.count == file->count;
    for (int i = 0; same && i < file->count; i++) {
        const Tensor *from = &file->tensors[i];
        const Tensor *to = &places.tensors[i];
        same = strcmp(from->name, to->name) == 0 && from->rows == to->rows &&
               from->columns == to->columns;
        if (same)
            copy_tensor(to->values, to->stride, from);
    }
    places_free(&places);
    free(second_bias);
    graph_free(graph);
    return same;
}

static bool has_one_logit(const Network *network, const StateDict *dict) {
    return state_dict_outputs(dict) == 1 && network->graph->problem.outputs == 2;
}

static bool check_fit(const Network *network, const StateDict *dict, Error *error) {
    const Graph *graph = network->graph;
    const Tensor *first = dict->layers[0].linear->weight;
    const Tensor *last = dict->layers[dict->layer_count - 1].linear->weight;
    if (first->columns != graph->problem.inputs)
        return FAIL_FILE(error, "tensor '%.80s' takes %d inputs, but the data has %d features",
                         first->name, first->columns, graph->problem.inputs);
    if (last->rows != graph->problem.outputs && !has_one_logit(network, dict))
        return FAIL_FILE(error, "tensor '%.80s' gives %d outputs, but the data needs %d",
                         last->name, last->rows, graph->problem.outputs);
    bool same = dict->layer_count == graph->layer_count;
    for (int i = 0; same && i < dict->layer_count - 1; i++)
        same = dict->layers[i].linear->weight->rows == graph_row_module(graph, i)->parameters->rows;
    return same || FAIL_FILE(error, "its layers have changed since it was first read");
}

static void copy_layer(Network *network, int layer, const StackLayer *from) {
    for (int role = 0; role <= ROLE_RUNNING_VARIANCE; role++) {
        const Tensor *tensor = stack_layer_tensor(from, (Role)role);
        if (!tensor)
            continue;
        Matrix to = network_parameter(network, layer, (Role)role);
        copy_tensor(to.values, (size_t)to.stride, tensor);
    }
}

// The softmax of (-z/2, z/2) is sigmoid(z), so the loss and every hidden gradient stay the same.
static void split_logit(Network *network, int layer) {
    Matrix weights = network_parameter(network, layer, ROLE_WEIGHTS);
    Matrix first = matrix_rows(&weights, 0, 1);
    Matrix second = matrix_rows(&weights, 1, 1);
    float *bias = network_parameter(network, layer, ROLE_BIAS).values;
    matrix_add(&second, &first, 0.5F);
    matrix_scale(&first, -0.5F);
    bias[1] = bias[0] / 2;
    bias[0] /= -2;
}

// Any other file is placed by its names and shapes.
static bool load_foreign(Network *network, const StateDict *dict, Error *error) {
    const TensorList *file = &dict->file->tensors;
    init_clear(network);
    if (holds_recurrent_weights(file) != graph_row_module(network->graph, 0)->shared)
        return FAIL_FILE(error, "its model has changed since it was first read");
    if (holds_recurrent_weights(file))
        return recurrent_file_load(network, file, error);
    if (!check_fit(network, dict, error))
        return false;
    for (int i = 0; i < dict->layer_count; i++)
        copy_layer(network, i, &dict->layers[i]);
    if (has_one_logit(network, dict))
        split_logit(network, dict->layer_count - 1);
    return true;
}

bool weights_load(Network *network, const Settings *settings, Error *error) {
    WeightsFile *file = weights_file_open(settings->weights, error);
    init_clear(network);
    StateDict dict;
    bool loaded =
        file && (load_own(network, settings, &file->tensors) ||
                 (state_dict_open(&dict, file->path, network->graph->problem.inputs, error) &&
                  state_dict_close(&dict, load_foreign(network, &dict, error), error)));
    weights_file_release(file);
    return loaded;
}

bool weights_save(const Network *network, const Settings *settings, const char *path,
                  Error *error) {
    float *zeros = NEW(float, network->graph->modules->parameters->rows);
    TensorList list = places_of(network->graph, network->values, zeros);
    list.metadata = architecture_metadata(settings);
    bool saved = file_save(path, safetensors_write, &list, error);
    places_free(&list);
    free(zeros);
    return saved;
}
