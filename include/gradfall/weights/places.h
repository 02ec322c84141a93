// A graph's parameters as named tensors that point into a flat vector.
#pragma once

#include "gradfall/net/graph.h"
#include "gradfall/weights/safetensors.h"

// Where PyTorch has a second bias, it points at `zeros` or, if that is NULL, at the first.
TensorList places_of(const Graph *graph, float *values, float *zeros);
void places_free(TensorList *places);

// Adds a tensor's numbers to what is in a place of its shape.
void place_add(const Tensor *place, const Tensor *from);
