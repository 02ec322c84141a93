// A network's parameters as a PyTorch state dict.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/run/settings.h"

// Sets the layers, and the norm or PReLU where the file has them, from settings->weights.
bool weights_adopt_shape(Settings *settings, Error *error);

bool weights_load(Network *network, const char *path, Error *error);

// Named as nn.Sequential names them: 0.weight, 0.bias, 2.weight, …
bool weights_save(const Network *network, const char *path, Error *error);
