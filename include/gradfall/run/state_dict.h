// Finds a stack of Linear layers, with their norms and PReLUs, among tensors of any names.
#pragma once

#include "gradfall/run/module.h"

typedef struct {
    const Module *linear, *norm, *prelu; // the last two may be NULL
} StackLayer;

typedef struct {
    TensorList tensors;
    Module *modules;
    int module_count;
    StackLayer *layers; // from the input side
    int layer_count;
} StateDict;

// Free it whether or not this worked. A recurrent network's file has tensors and no layers.
// `inputs` is the data's number of features, which settles most doubts about the order.
bool state_dict_read(StateDict *dict, const char *path, int inputs, Error *error);
void state_dict_free(StateDict *dict);
