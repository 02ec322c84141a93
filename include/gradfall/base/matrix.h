// Row-major matrices of floats. In a batch each column is one example, as in z = Wa + b.
#pragma once

#include "gradfall/base/matrix_type.h"
#include "gradfall/base/memory.h"
#include "gradfall/base/vector.h"

#include <stdbool.h>

typedef struct {
    double mean, deviation;
} Spread;

// With the padding, for loops that treat every entry alike.
INLINE size_t matrix_floats(const Matrix *matrix) {
    return (size_t)matrix->rows * (size_t)matrix->stride;
}

// Rows that are a multiple of 1 kB apart would all compete for the same few places in the cache.
INLINE size_t row_stride(int columns) {
    size_t stride = padded((size_t)columns);
    return stride + (stride % 256 == 0 ? VECTOR_FLOATS : 0);
}

Matrix matrix_take(Arena *arena, int rows, int columns);
Matrix matrix_new(int rows, int columns);      // free(matrix.values) releases it
Matrix matrix_duplicate(const Matrix *matrix); // the same, with zeros for padding
Matrix matrix_rows(const Matrix *matrix, int first, int count);

void matrix_clear(Matrix *matrix);
void matrix_copy(Matrix *to, const Matrix *from);
void matrix_scale(Matrix *matrix, float factor);
void matrix_add(Matrix *to, const Matrix *from, float factor); // to += factor·from
void matrix_multiply_entries(Matrix *to, const Matrix *left, const Matrix *right);

// The L2 norm, right even where a float's square is not. The padding must hold zeros.
double matrix_norm(const Matrix *matrix);
double floats_norm(const float *values, size_t count);
double matrix_dot(const Matrix *a, const Matrix *b); // Σ a·b over all entries

// The mean and population deviation of all entries.
Spread matrix_spread(const Matrix *matrix);
double matrix_size(const Matrix *matrix); // the L2 norm, whatever the padding holds
