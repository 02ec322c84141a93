// A file with the tensors of nn.RNN or nn.LSTM, in modules of any names.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/settings/settings.h"
#include "gradfall/weights/safetensors.h"

bool holds_recurrent_weights(const TensorList *file);

// Sets the model and the width.
bool recurrent_file_adopt(Settings *settings, const TensorList *file, Error *error);

// By the last part of its name, and its shape. NULL if it has none.
const Tensor *recurrent_file_place(const Tensor *tensor, const TensorList *places);

bool recurrent_file_load(Network *network, const TensorList *file, Error *error);
