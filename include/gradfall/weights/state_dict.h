// Finds a stack of Linear layers, with their norms and PReLUs, among tensors of any names.
#pragma once

#include "gradfall/weights/file_module.h"

// A recurrent network's file has tensors and no layers. `inputs` is the data's number of features,
// which settles most doubts about the order.
bool state_dict_open(StateDict *dict, const char *path, int inputs, Error *error);

// Returns `worked`. If that is false, the error gets the file's name.
bool state_dict_close(StateDict *dict, bool worked, Error *error);

// Of the last Linear layer, or 0 for a recurrent network.
int state_dict_outputs(const StateDict *dict);
