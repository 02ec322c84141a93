// How a matrix lies in memory, which is all that the kernel knows of it.
#pragma once

#include "gradfall/base/vector.h"

#include <stdbool.h>

typedef struct {
    float *values;
    int rows, columns;
    int stride; // floats from one row to the next, a multiple of VECTOR_FLOATS
} Matrix;

INLINE float *matrix_row(const Matrix *matrix, int row) {
    return matrix->values + (size_t)row * (size_t)matrix->stride;
}
