// A recurrent network's parameters under the names that nn.RNN and nn.LSTM give them.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/weights/safetensors.h"

bool holds_recurrent_weights(const TensorList *file);

// Sets the model and the width.
bool recurrent_adopt_shape(NetSpec *spec, const TensorList *file, Error *error);
bool recurrent_weights_load(Network *network, const TensorList *file, Error *error);

// Points into the network, and at `zeros`, which stands for PyTorch's second bias.
void recurrent_weights_list(TensorList *list, const Network *network, float *zeros);
