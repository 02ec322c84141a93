// A network's parameters as a PyTorch state dict.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/settings/settings.h"

// From settings->weights.
bool weights_load(Network *network, const Settings *settings, Error *error);

// Under the names that the graph gives them, with the settings that describe it.
bool weights_save(const Network *network, const Settings *settings, const char *path, Error *error);
