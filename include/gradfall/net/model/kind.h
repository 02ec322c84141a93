// Which model a spec names. Only the models and the settings may ask.
#pragma once

#include "gradfall/net/spec.h"

enum { MODEL_MLP, MODEL_RNN, MODEL_LSTM };

static inline bool spec_is_recurrent(const NetSpec *spec) {
    return spec->model == MODEL_RNN || spec->model == MODEL_LSTM;
}

static inline int spec_hidden_layers(const NetSpec *spec) {
    return spec_is_recurrent(spec) ? 1 : spec->depth;
}

// The screen has a row for each of these, and one for the output layer.
static inline int spec_hidden_rows(const NetSpec *spec) {
    return spec_is_recurrent(spec) ? spec->length : spec->depth;
}
