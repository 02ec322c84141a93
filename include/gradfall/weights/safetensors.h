// The safetensors format: an 8-byte length, a JSON header, then the numbers.
#pragma once

#include "gradfall/base/error.h"

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *name;
    int rank;          // 0, 1 or 2
    int rows, columns; // a vector is one row
    size_t stride;     // floats from one row to the next
    float *values;
} Tensor;

typedef struct {
    Tensor *tensors;
    int count;
    json_t *metadata; // an object of strings, or NULL
    uint32_t digest;  // of the file that it was read from
} TensorList;

// Reads F32, F64, F16 and BF16 as floats. Batch norm's num_batches_tracked is passed over.
bool safetensors_read(const char *path, TensorList *list, Error *error);
void tensor_list_free(TensorList *list);

// A Writer, of a TensorList as F32.
void safetensors_write(FILE *stream, const void *context);
