#include "gradfall/base/matrix.h"

#include "gradfall/base/kernel.h"
#include "gradfall/base/workers.h"

#include <math.h>
#include <string.h>

Matrix matrix_take(Arena *arena, int rows, int columns) {
    Matrix matrix = {NULL, rows, columns, (int)row_stride(columns)};
    matrix.values = arena_take(arena, matrix_floats(&matrix));
    return matrix;
}

Matrix matrix_new(int rows, int columns) {
    Arena arena = {allocate_floats((size_t)rows * row_stride(columns)), 0};
    if (!arena.block)
        out_of_memory();
    return matrix_take(&arena, rows, columns);
}

Matrix matrix_rows(const Matrix *matrix, int first, int count) {
    return (Matrix){matrix_row(matrix, first), count, matrix->columns, matrix->stride};
}

void matrix_clear(Matrix *matrix) {
    memset(matrix->values, 0, matrix_floats(matrix) * sizeof(float));
}

void matrix_copy(Matrix *to, const Matrix *from) {
    memcpy(to->values, from->values, matrix_floats(from) * sizeof(float));
}

VECTORISED(scale, (float *values, float factor, size_t count), (values, factor, count)) {
    SIMD
    for (size_t i = 0; i < count; i++)
        values[i] *= factor;
}

void matrix_scale(Matrix *matrix, float factor) {
    scale(matrix->values, factor, matrix_floats(matrix));
}

VECTORISED(add, (float *to, const float *from, float factor, size_t count),
           (to, from, factor, count)) {
    SIMD
    for (size_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

void matrix_add(Matrix *to, const Matrix *from, float factor) {
    add(to->values, from->values, factor, matrix_floats(to));
}

VECTORISED(multiply, (float *to, const float *left, const float *right, size_t count),
           (to, left, right, count)) {
    SIMD
    for (size_t i = 0; i < count; i++)
        to[i] = left[i] * right[i];
}

typedef struct {
    float *to;
    const float *left, *right;
} Operands;

static void multiply_stretch(void *context, size_t first, size_t count) {
    const Operands *operands = context;
    multiply(operands->to + first, operands->left + first, operands->right + first, count);
}

void matrix_multiply_entries(Matrix *to, const Matrix *left, const Matrix *right) {
    workers_stretch(matrix_floats(to), multiply_stretch,
                    &(Operands){to->values, left->values, right->values});
}

VECTORISED(sum_products, (double *total, const float *a, const float *b, size_t count),
           (total, a, b, count)) {
    double sum = 0;
    SIMD_SUM(sum)
    for (size_t i = 0; i < count; i++)
        sum += (double)a[i] * (double)b[i];
    *total = sum;
}

double matrix_dot(const Matrix *a, const Matrix *b) {
    double total = 0;
    sum_products(&total, a->values, b->values, matrix_floats(a));
    return total;
}

// Where the squares leave float's range, a power of two brings all that matter back into it.
INLINE double norm_of_rows(const float *values, size_t count, int rows, size_t stride) {
    double sum = kernels[cpu_level].sum_of_squares(values, count, rows, stride, 1);
    if (sum > 1e-28 && sum < 1e36)
        return sqrt(sum);
    float scale = sum < 1 ? 0x1p90F : 0x1p-90F;
    return sqrt(kernels[cpu_level].sum_of_squares(values, count, rows, stride, scale)) /
           (double)scale;
}

double floats_norm(const float *values, size_t count) {
    return norm_of_rows(values, count, 1, 0);
}

double matrix_norm(const Matrix *matrix) {
    size_t length = padded((size_t)matrix->columns);
    return length == (size_t)matrix->stride
               ? floats_norm(matrix->values, matrix_floats(matrix))
               : norm_of_rows(matrix->values, length, matrix->rows, (size_t)matrix->stride);
}

// Sums about the first entry, so that a small spread round a large mean is not lost.
VECTORISED(find_spread, (Spread * spread, const Matrix *matrix), (spread, matrix)) {
    bool dense = matrix->columns == matrix->stride;
    size_t length = dense ? matrix_floats(matrix) : (size_t)matrix->columns;
    double origin = (double)matrix->values[0];
    double sum = 0;
    double squares = 0;
    for (int row = 0; row < (dense ? 1 : matrix->rows); row++) {
        const float *values = matrix_row(matrix, row);
        SIMD_SUM(sum, squares)
        for (size_t i = 0; i < length; i++) {
            double offset = (double)values[i] - origin;
            sum += offset;
            squares += offset * offset;
        }
    }
    double count = (double)matrix->rows * matrix->columns;
    double variance = squares / count - (sum / count) * (sum / count);
    *spread = (Spread){origin + sum / count, variance < 0 ? 0 : sqrt(variance)};
}

Spread matrix_spread(const Matrix *matrix) {
    Spread spread;
    find_spread(&spread, matrix);
    return spread;
}

double matrix_size(const Matrix *matrix) {
    Spread spread = matrix_spread(matrix);
    double size =
        hypot(spread.mean, spread.deviation) * sqrt((double)matrix->rows * matrix->columns);
    return isnan(size) ? HUGE_VAL : size;
}

Matrix matrix_duplicate(const Matrix *matrix) {
    Matrix copy = matrix_new(matrix->rows, matrix->columns);
    for (int row = 0; row < copy.rows; row++)
        memcpy(matrix_row(&copy, row), matrix_row(matrix, row),
               (size_t)copy.columns * sizeof(float));
    return copy;
}
