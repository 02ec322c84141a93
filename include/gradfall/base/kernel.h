// The small matrix kernel, for product.c alone.
#pragma once

#include "gradfall/base/matrix_type.h"
#include "gradfall/base/memory.h"

// c = a·b, on top of c itself if `add`, or else of one `bias` for each row, or else of 0.
typedef struct {
    float *c;
    const float *a, *b, *bias;
    size_t c_stride, b_stride;
    size_t a_row_step, a_inner_step; // swapping the two transposes a for free
    int rows, columns, inner;
    bool add;
} Product;

typedef struct {
    void (*multiply)(const Product *product);
    void (*transpose)(Matrix *to, const Matrix *from);
    void (*row_sums)(float *sums, const Matrix *matrix);
    // Of `scale` times the values in `rows` runs of whole vectors, `stride` floats apart.
    double (*sum_of_squares)(const float *values, size_t count, int rows, size_t stride,
                             float scale);
} Kernel;

// Indexed by CpuLevel.
extern const Kernel kernels[];
