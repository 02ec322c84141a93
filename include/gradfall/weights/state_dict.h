// Finds a stack of Linear layers, with their norms and PReLUs, among tensors of any names.
#pragma once

#include "gradfall/weights/file_module.h"
#include "gradfall/weights/weights_file.h"

typedef struct {
    const FileModule *linear, *norm, *prelu; // the last two may be NULL
} StackLayer;

typedef struct {
    WeightsFile *file;
    FileModule *modules;
    int module_count;
    StackLayer *layers; // from the input side
    int layer_count;
} StateDict;

// A recurrent network's file has tensors and no layers. `inputs` is the data's number of features,
// which settles most doubts about the order.
bool state_dict_open(StateDict *dict, const char *path, int inputs, Error *error);

// Returns `worked`. If that is false, the error gets the file's name.
bool state_dict_close(StateDict *dict, bool worked, Error *error);

// Of the last Linear layer, or 0 for a recurrent network.
int state_dict_outputs(const StateDict *dict);
