#include "gradfall/weights/recurrent_file.h"

#include "gradfall/net/op/lstm.h"
#include "gradfall/weights/places.h"

#include <string.h>

static bool ends_with(const char *name, const char *end) {
    return strlen(name) >= strlen(end) && strcmp(name + strlen(name) - strlen(end), end) == 0;
}

static const Tensor *recurrent_tensor(const TensorList *file) {
    FOR_EACH (const Tensor, tensor, file->tensors, file->count)
        if (ends_with(tensor->name, "weight_hh_l0"))
            return tensor;
    return NULL;
}

bool holds_recurrent_weights(const TensorList *file) {
    return recurrent_tensor(file) != NULL;
}

// PyTorch's names are the same for every cell, so in its files only the number of gates tells.
bool recurrent_file_adopt(Settings *settings, const TensorList *file, Error *error) {
    static const struct {
        const char *model;
        int gates;
    } cells[] = {{"rnn", 1}, {"lstm", LSTM_GATES}};
    const Tensor *matrix = recurrent_tensor(file);
    for (int i = 0; i < COUNT(cells) && matrix->columns <= MAX_WIDTH; i++)
        if (matrix->rows == cells[i].gates * matrix->columns)
            return settings_set(settings, setting_named("model"), cells[i].model, error) &&
                   settings_set(settings, setting_named("width"), label("%d", matrix->columns).text,
                                error);
    return FAIL_FILE(error, "tensor '%.80s' is not of an RNN or an LSTM of up to %d units",
                     matrix->name, MAX_WIDTH);
}

const Tensor *recurrent_file_place(const Tensor *tensor, const TensorList *places) {
    FOR_EACH (const Tensor, place, places->tensors, places->count)
        if (ends_with(tensor->name, strchr(place->name, '.') + 1) && tensor->rows == place->rows &&
            tensor->columns == place->columns)
            return place;
    return NULL;
}

// The two biases are added together, which changes nothing that the network computes.
bool recurrent_file_load(Network *network, const TensorList *file, Error *error) {
    TensorList places = places_of(network->graph, network->values, NULL);
    float *leak = network_parameter(network, 0, ROLE_LEAK).values;
    int matrices = 0;
    bool placed = true;
    for (const Tensor *from = file->tensors; from < file->tensors + file->count && placed; from++) {
        const Tensor *to = recurrent_file_place(from, &places);
        placed = to || FAIL_FILE(error,
                                 "tensor '%.80s' cannot be placed: its name or shape does not fit "
                                 "this network, of %d symbols",
                                 from->name, network->graph->problem.inputs);
        matrices += from->rank == 2;
        if (to && to->values == leak)
            *leak = 0;
        if (to)
            place_add(to, from);
    }
    places_free(&places);
    return placed &&
           (matrices == 3 ||
            FAIL_FILE(error,
                      "a recurrent network needs weight_ih_l0, weight_hh_l0 and one Linear layer"));
}
