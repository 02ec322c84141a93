#include "gradfall/weights/weights.h"

#include "gradfall/base/file.h"
#include "gradfall/data/source.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/weights/architecture.h"
#include "gradfall/weights/recurrent_weights.h"
#include "gradfall/weights/state_dict.h"

#include <stdlib.h>
#include <string.h>

static bool has_one_logit(const Network *network, const StateDict *dict) {
    return state_dict_outputs(dict) == 1 && network->problem.outputs == 2;
}

static bool check_fit(const Network *network, const StateDict *dict, Error *error) {
    const Tensor *first = dict->layers[0].linear->weight;
    const Tensor *last = dict->layers[dict->layer_count - 1].linear->weight;
    if (first->columns != network->problem.inputs)
        return FAIL_FILE(error, "tensor '%.80s' takes %d inputs, but the data has %d features",
                         first->name, first->columns, network->problem.inputs);
    if (last->rows != network->problem.outputs && !has_one_logit(network, dict))
        return FAIL_FILE(error, "tensor '%.80s' gives %d outputs, but the data needs %d",
                         last->name, last->rows, network->problem.outputs);
    bool same = dict->layer_count == network->layer_count;
    for (int i = 0; same && i < dict->layer_count - 1; i++)
        same = dict->layers[i].linear->weight->rows == network->layers[i].units;
    return same || FAIL_FILE(error, "its layers have changed since it was first read");
}

static void copy_tensor(float *to, size_t stride, const Tensor *tensor) {
    for (int row = 0; tensor && row < tensor->rows; row++)
        memcpy(to + (size_t)row * stride, tensor->values + (size_t)row * tensor->stride,
               (size_t)tensor->columns * sizeof(float));
}

static void copy_layer(Layer *layer, const StackLayer *from) {
    copy_tensor(layer->value.weights.values, (size_t)layer->value.weights.stride,
                from->linear->weight);
    copy_tensor(layer->value.bias, 0, from->linear->bias);
    if (from->prelu)
        copy_tensor(layer->value.leak, 0, from->prelu->weight);
    if (from->norm) {
        copy_tensor(layer->value.scale, 0, from->norm->weight);
        copy_tensor(layer->value.shift, 0, from->norm->bias);
        copy_tensor(layer->running_mean, 0, from->norm->running_mean);
        copy_tensor(layer->running_variance, 0, from->norm->running_variance);
    }
}

// The softmax of (-z/2, z/2) is sigmoid(z), so the loss and every hidden gradient stay the same.
static void split_logit(Layer *output) {
    Matrix first = matrix_rows(&output->value.weights, 0, 1);
    Matrix second = matrix_rows(&output->value.weights, 1, 1);
    matrix_add(&second, &first, 0.5F);
    matrix_scale(&first, -0.5F);
    output->value.bias[1] = output->value.bias[0] / 2;
    output->value.bias[0] /= -2;
}

static bool load(Network *network, const StateDict *dict, Error *error) {
    if (holds_recurrent_weights(&dict->file->tensors) != spec_is_recurrent(&network->spec))
        return FAIL_FILE(error, "its model has changed since it was first read");
    if (spec_is_recurrent(&network->spec))
        return recurrent_weights_load(network, &dict->file->tensors, error);
    if (!check_fit(network, dict, error))
        return false;
    init_clear(network);
    for (int i = 0; i < network->layer_count; i++)
        copy_layer(&network->layers[i], &dict->layers[i]);
    if (has_one_logit(network, dict))
        split_logit(&network->layers[network->layer_count - 1]);
    return true;
}

bool weights_load(Network *network, const WeightsFile *file, Error *error) {
    StateDict dict;
    return state_dict_open(&dict, file->path, network->problem.inputs, error) &&
           state_dict_close(&dict, load(network, &dict, error), error);
}

static void add_vector(TensorList *list, int module, const char *role, float *values, int count) {
    list->tensors[list->count++] =
        (Tensor){copy_string(label("%d.%s", module, role).text), 1, 1, count, 0, values};
}

// A hidden layer is Linear, then any norm, the activation, and any Dropout: each takes a number.
static int add_layer(TensorList *list, int module, const Network *network, int index) {
    const NetSpec *spec = &network->spec;
    const Layer *layer = &network->layers[index];
    const Matrix *w = &layer->value.weights;
    list->tensors[list->count++] = (Tensor){copy_string(label("%d.weight", module).text),
                                            2,
                                            w->rows,
                                            w->columns,
                                            (size_t)w->stride,
                                            w->values};
    add_vector(list, module++, "bias", layer->value.bias, layer->units);
    if (index == spec->depth)
        return module;
    if (spec->norm == NORM_BATCH) {
        add_vector(list, module, "running_mean", layer->running_mean, layer->units);
        add_vector(list, module, "running_var", layer->running_variance, layer->units);
    }
    if (spec->norm != NORM_NONE) {
        add_vector(list, module, "weight", layer->value.scale, layer->units);
        add_vector(list, module++, "bias", layer->value.shift, layer->units);
    }
    if (activation_of_layer(spec, index)->learns_leak)
        add_vector(list, module, "weight", layer->value.leak, 1);
    return module + 1 + (spec->dropout > 0);
}

bool weights_save(const Network *network, const Settings *settings, const char *path,
                  Error *error) {
    TensorList list = {NEW(Tensor, 7 * network->layer_count),
                       .metadata = architecture_metadata(settings)};
    float *zeros = NEW(float, network->layers[0].units);
    if (spec_is_recurrent(&network->spec))
        recurrent_weights_list(&list, network, zeros);
    for (int i = 0, module = 0; !spec_is_recurrent(&network->spec) && i < network->layer_count; i++)
        module = add_layer(&list, module, network, i);
    bool saved = file_save(path, safetensors_write, &list, error);
    for (int i = 0; i < list.count; i++)
        list.tensors[i].values = NULL; // the network's own
    tensor_list_free(&list);
    free(zeros);
    return saved;
}
