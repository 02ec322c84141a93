#include "gradfall/run/weights.h"

#include "gradfall/base/file.h"
#include "gradfall/data/source.h"
#include "gradfall/net/init.h"
#include "gradfall/net/model.h"
#include "gradfall/net/norm.h"
#include "gradfall/run/recurrent_weights.h"
#include "gradfall/run/state_dict.h"

#include <stdlib.h>
#include <string.h>

// PReLU everywhere becomes the activation, and here and there, those layers' own.
static void adopt_prelus(Settings *settings, const StateDict *dict) {
    NetSpec *net = &settings->net;
    int prelu = choice_find(activation_choice, "prelu");
    int count = 0;
    for (int i = 0; i < net->depth; i++)
        count += dict->layers[i].prelu != NULL;
    if (count > 0 && count == net->depth &&
        !setting_is_given(settings, setting_named("activation")))
        net->activation = prelu;
    for (int i = 0; i < net->depth && count < net->depth && net->activation != prelu; i++)
        if (dict->layers[i].prelu)
            net->own_activation[i] = (uint16_t)(prelu + 1);
}

static bool adopt_recurrent(Settings *settings, const TensorList *file, Error *error) {
    NetSpec shape = {0};
    return recurrent_adopt_shape(&shape, file, error) &&
           settings_set(settings, setting_named("model"), model_choice(shape.model)->name, error) &&
           settings_set(settings, setting_named("width"), label("%d", shape.width).text, error);
}

static bool adopt(Settings *settings, const StateDict *dict, Error *error) {
    NetSpec *net = &settings->net;
    if (holds_recurrent_weights(&dict->tensors))
        return adopt_recurrent(settings, &dict->tensors, error);
    if (spec_is_recurrent(net))
        return FAIL_FILE(error, "it holds Linear layers, and the model is recurrent");
    net->depth = dict->layer_count - 1;
    memset(net->widths, 0, sizeof net->widths);
    bool uneven = false;
    for (int i = net->depth - 1; i >= 0; i--) {
        const Tensor *weight = dict->layers[i].linear->weight;
        if (weight->rows > MAX_WIDTH)
            return FAIL_FILE(error, "tensor '%.80s' has %d units, and the limit is %d",
                             weight->name, weight->rows, MAX_WIDTH);
        if (i == net->depth - 1)
            net->width = weight->rows;
        uneven |= weight->rows != net->width;
        net->widths[i] = (uint16_t)(uneven ? weight->rows : 0);
    }
    const Module *norm = dict->layers[0].norm;
    if (norm && !setting_is_given(settings, setting_named("norm")))
        net->norm = norm->running_mean ? NORM_BATCH : NORM_LAYER;
    adopt_prelus(settings, dict);
    return true;
}

static bool finish(StateDict *dict, const char *path, bool worked, Error *error) {
    state_dict_free(dict);
    if (!worked)
        error_prefix(error, "%s", path);
    return worked;
}

bool weights_adopt_shape(Settings *settings, Error *error) {
    // Data that cannot be read is reported when the run is made.
    bool is_table = !spec_is_recurrent(&settings->net) && source_suits(&settings->data, false);
    Table *table = is_table ? source_open(&settings->data, settings->seed, 0, &(Error){0}) : NULL;
    int inputs = table ? table->features : 0;
    table_release(table);
    StateDict dict;
    bool adopted =
        state_dict_read(&dict, settings->weights, inputs, error) && adopt(settings, &dict, error);
    return finish(&dict, settings->weights, adopted, error);
}

static bool check_fit(const Network *network, const StateDict *dict, Error *error) {
    const Tensor *first = dict->layers[0].linear->weight;
    const Tensor *last = dict->layers[dict->layer_count - 1].linear->weight;
    if (first->columns != network->problem.inputs)
        return FAIL_FILE(error, "tensor '%.80s' takes %d inputs, but the data has %d features",
                         first->name, first->columns, network->problem.inputs);
    if (last->rows != network->problem.outputs)
        return FAIL_FILE(error, "tensor '%.80s' gives %d outputs, but the data needs %d",
                         last->name, last->rows, network->problem.outputs);
    bool same = dict->layer_count == network->layer_count;
    for (int i = 0; same && i < dict->layer_count; i++)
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

static bool load(Network *network, const StateDict *dict, Error *error) {
    if (holds_recurrent_weights(&dict->tensors) != spec_is_recurrent(&network->spec))
        return FAIL_FILE(error, "its model has changed since it was first read");
    if (spec_is_recurrent(&network->spec))
        return recurrent_weights_load(network, &dict->tensors, error);
    if (!check_fit(network, dict, error))
        return false;
    init_clear(network);
    for (int i = 0; i < network->layer_count; i++)
        copy_layer(&network->layers[i], &dict->layers[i]);
    return true;
}

bool weights_load(Network *network, const char *path, Error *error) {
    StateDict dict;
    bool loaded =
        state_dict_read(&dict, path, network->problem.inputs, error) && load(network, &dict, error);
    return finish(&dict, path, loaded, error);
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

bool weights_save(const Network *network, const char *path, Error *error) {
    TensorList list = {NEW(Tensor, 7 * network->layer_count), 0};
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
