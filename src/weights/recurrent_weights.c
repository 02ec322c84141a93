#include "gradfall/weights/recurrent_weights.h"

#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"

#include <stdlib.h>
#include <string.h>

static bool ends_with(const char *name, const char *end) {
    return strlen(name) >= strlen(end) && strcmp(name + strlen(name) - strlen(end), end) == 0;
}

static const Tensor *recurrent_tensor(const TensorList *file) {
    for (int i = 0; i < file->count; i++)
        if (ends_with(file->tensors[i].name, "weight_hh_l0"))
            return &file->tensors[i];
    return NULL;
}

bool holds_recurrent_weights(const TensorList *file) {
    return recurrent_tensor(file) != NULL;
}

bool recurrent_adopt_shape(NetSpec *spec, const TensorList *file, Error *error) {
    const Tensor *matrix = recurrent_tensor(file);
    if ((matrix->rows != matrix->columns && matrix->rows != 4 * matrix->columns) ||
        matrix->columns > MAX_WIDTH)
        return FAIL_FILE(error, "tensor '%.80s' is not of an RNN or an LSTM of up to %d units",
                         matrix->name, MAX_WIDTH);
    spec->model = matrix->rows == matrix->columns ? MODEL_RNN : MODEL_LSTM;
    spec->width = matrix->columns;
    return true;
}

static void add(TensorList *list, const char *name, int rank, Matrix matrix) {
    list->tensors[list->count++] = (Tensor){
        copy_string(name), rank, matrix.rows, matrix.columns, (size_t)matrix.stride, matrix.values};
}

void recurrent_weights_list(TensorList *list, const Network *network, float *zeros) {
    const Parameters *shared = &network->layers[0].value;
    const Parameters *head = &network->layers[1].value;
    const Matrix *w = &shared->weights;
    int width = network->spec.width;
    add(list, "rnn.weight_hh_l0", 2, (Matrix){w->values, w->rows, width, w->stride});
    add(list, "rnn.weight_ih_l0", 2,
        (Matrix){w->values + width, w->rows, w->columns - width, w->stride});
    add(list, "rnn.bias_ih_l0", 1, (Matrix){shared->bias, 1, w->rows, 0});
    add(list, "rnn.bias_hh_l0", 1, (Matrix){zeros, 1, w->rows, 0});
    add(list, "head.weight", 2, head->weights);
    add(list, "head.bias", 1, (Matrix){head->bias, 1, head->weights.rows, 0});
    if (network_uses_extras(network, 0))
        add(list, "activation.weight", 1, (Matrix){shared->leak, 1, 1, 0});
}

// By the last part of its name and its shape, so that the modules may have any names.
static const Tensor *place_for(const Tensor *tensor, const TensorList *places) {
    FOR_EACH (const Tensor, place, places->tensors, places->count)
        if (ends_with(tensor->name, strchr(place->name, '.') + 1) && tensor->rows == place->rows &&
            tensor->columns == place->columns)
            return place;
    return NULL;
}

// The two biases are added together, which changes nothing that the network computes.
bool recurrent_weights_load(Network *network, const TensorList *file, Error *error) {
    Tensor tensors[8];
    TensorList places = {.tensors = tensors};
    recurrent_weights_list(&places, network, network->layers[0].value.bias);
    init_clear(network);
    int matrices = 0;
    bool placed = true;
    for (const Tensor *from = file->tensors; from < file->tensors + file->count && placed; from++) {
        const Tensor *to = place_for(from, &places);
        placed = to || FAIL_FILE(error,
                                 "tensor '%.80s' cannot be placed: its name or shape does not fit "
                                 "this network, of %d symbols",
                                 from->name, network->problem.inputs);
        matrices += from->rank == 2;
        if (to && to->values == network->layers[0].value.leak)
            *to->values = 0;
        for (int i = 0; to && i < to->rows * to->columns; i++)
            to->values[(size_t)(i / to->columns) * to->stride + (size_t)(i % to->columns)] +=
                from->values[i];
    }
    for (int i = 0; i < places.count; i++)
        free(tensors[i].name);
    return placed &&
           (matrices == 3 ||
            FAIL_FILE(error,
                      "a recurrent network needs weight_ih_l0, weight_hh_l0 and one Linear layer"));
}
