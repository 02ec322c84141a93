// A file's tensors, grouped into PyTorch's modules, and those into layers.
#pragma once

#include "gradfall/net/graph.h"
#include "gradfall/weights/weights_file.h"

typedef struct {
    char *name; // the tensors' names, less ".weight" and the like
    const Tensor *weight, *bias, *running_mean, *running_variance;
} FileModule;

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

bool module_is_linear(const FileModule *module);
bool module_is_prelu(const FileModule *module);
const Tensor *module_tensor(const FileModule *module); // that stands for it in messages
int module_units(const FileModule *module);

// NULL if the file has none.
const Tensor *stack_layer_tensor(const StackLayer *from, Role role);

// Whether two names differ only in their numbers, which then give their order.
bool names_of_one_family(const char *a, const char *b);

// Always false, with the error set.
bool tensor_has_no_place(const Tensor *tensor, const char *why, Error *error);
