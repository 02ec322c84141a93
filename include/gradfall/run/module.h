// The tensors of one PyTorch module.
#pragma once

#include "gradfall/data/safetensors.h"

typedef struct {
    char *name; // the tensors' names, less ".weight" and the like
    const Tensor *weight, *bias, *running_mean, *running_variance;
} Module;

bool module_is_linear(const Module *module);
bool module_is_prelu(const Module *module);
const Tensor *module_tensor(const Module *module); // that stands for it in messages
int module_units(const Module *module);

// Whether two names differ only in their numbers, which then give their order.
bool names_of_one_family(const char *a, const char *b);

// Always false, with the error set.
bool tensor_has_no_place(const Tensor *tensor, const char *why, Error *error);
