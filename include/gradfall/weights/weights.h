// A network's parameters as a PyTorch state dict.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/settings/settings.h"
#include "gradfall/weights/weights_file.h"

bool weights_load(Network *network, const WeightsFile *file, Error *error);

// Named as nn.Sequential names them: 0.weight, 0.bias, 2.weight, …
bool weights_save(const Network *network, const Settings *settings, const char *path, Error *error);
