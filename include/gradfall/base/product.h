// The three products of a layer. The shape of W alone decides which kernel runs and how the work
// is divided, so results do not depend on the number of threads.
#pragma once

#include "gradfall/base/matrix.h"

// Up to this width every unit is summed in the same order, and twin units stay bit-identical.
enum { EXACT_TWIN_WIDTH = 128 };

// A product of this many multiplications is divided among the cores.
enum { SHARED_WORK = 1 << 21 };

// z = W·a + b. `bias` may be NULL.
void product_forward(Matrix *z, const Matrix *weights, const Matrix *a, const float *bias);

// upstream = Wᵀ·δ, or upstream += Wᵀ·δ.
void product_backward(Matrix *upstream, const Matrix *weights, const Matrix *delta, bool add);

// gradient = δ·aᵀ, or gradient += δ·aᵀ. `scratch` holds product_scratch(a) floats. Returns the
// gradient's norm.
double product_outer(Matrix *gradient, const Matrix *delta, const Matrix *a, bool add,
                     float *scratch);
size_t product_scratch(int rows, int columns);

// One sum for each row, in an array padded to whole vectors. The padding must hold zeros.
void row_sums(float *sums, const Matrix *matrix);

// to = fromᵀ
void transpose(Matrix *to, const Matrix *from);
