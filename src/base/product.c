#include "gradfall/base/product.h"

#include "gradfall/base/kernel.h"
#include "gradfall/base/workers.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    SLAB_ROWS = 128, // at least, in each share of a product
    MOST_SLABS = 8,
    STRIP_COLUMNS = 64, // of a gradient: the widest tile, and what the fastest cache holds of aᵀ
    MOST_STRIPS = 64,
    FEW_EXAMPLES = 3,
    LONGEST_ROW = 5120, // that is copied to the stack
    INNER_BLOCK = 128,  // rows of b that stay in the fastest cache
};

typedef struct {
    Product product;
    int slab_rows;
} SharedProduct;

static bool is_worth_sharing(const Product *product) {
    return (int64_t)product->rows * product->columns * product->inner >= SHARED_WORK;
}

// Each block goes on from the sums of the last, so blocking does not change a single bit.
static void multiply_in_blocks(Product block) {
    for (int left = block.inner; left > 0; left -= INNER_BLOCK) {
        block.inner = MIN(left, INNER_BLOCK);
        kernels[cpu_level].multiply(&block);
        block.a += (size_t)block.inner * block.a_inner_step;
        block.b += (size_t)block.inner * block.b_stride;
        block.add = true;
    }
}

static void multiply_slab(void *context, int index) {
    const SharedProduct *shared = context;
    Product slab = shared->product;
    int first = index * shared->slab_rows;
    slab.rows = MIN(shared->slab_rows, slab.rows - first);
    slab.a += (size_t)first * slab.a_row_step;
    slab.c += (size_t)first * slab.c_stride;
    if (slab.bias)
        slab.bias += first;
    multiply_in_blocks(slab);
}

static void multiply(const Product *product) {
    if (!is_worth_sharing(product)) {
        kernels[cpu_level].multiply(product);
        return;
    }
    int slab_rows =
        DIVIDE_UP(product->rows, CLAMP(product->rows / SLAB_ROWS / 2 * 2, 2, MOST_SLABS));
    workers_run(DIVIDE_UP(product->rows, slab_rows), multiply_slab,
                &(SharedProduct){*product, slab_rows});
}

static Product product_of(Matrix *c, const Matrix *a, const Matrix *b, bool add) {
    return (Product){.c = c->values,
                     .a = a->values,
                     .b = b->values,
                     .c_stride = (size_t)c->stride,
                     .b_stride = (size_t)b->stride,
                     .a_row_step = (size_t)a->stride,
                     .a_inner_step = 1,
                     .rows = c->rows,
                     .columns = c->columns,
                     .inner = a->columns,
                     .add = add};
}

// With so few examples the vectors would be nearly empty, so they run along W's rows instead.
static bool has_few_examples(const Matrix *weights, const Matrix *batch) {
    return batch->columns <= FEW_EXAMPLES &&
           weights->columns >= 3 * VECTOR_FLOATS * batch->columns &&
           weights->columns <= LONGEST_ROW;
}

VECTORISED(forward_one,
           (Matrix * z, const Matrix *weights, const Matrix *a, const float *bias, int example),
           (z, weights, a, bias, example)) {
    float input[LONGEST_ROW];
    size_t length = padded((size_t)a->rows);
    memset(input, 0, length * sizeof *input);
    for (int i = 0; i < a->rows; i++)
        input[i] = matrix_row(a, i)[example];
    for (int unit = 0; unit < z->rows; unit++) {
        const float *row = matrix_row(weights, unit);
        float sums[VECTOR_FLOATS] = {bias ? bias[unit] : 0};
        for (size_t first = 0; first < length; first += VECTOR_FLOATS) {
            SIMD
            for (size_t i = 0; i < VECTOR_FLOATS; i++)
                sums[i] += row[first + i] * input[first + i];
        }
        float sum = 0;
        SIMD
        for (int i = 0; i < 4; i++)
            sums[i] += sums[i + 4] + sums[i + 8] + sums[i + 12];
        for (int i = 0; i < 4; i++)
            sum += sums[i];
        matrix_row(z, unit)[example] = sum;
    }
}

// upstreamᵀ = δᵀ·W
static void backward_one(Matrix *upstream, const Matrix *weights, const Matrix *delta, bool add,
                         int example) {
    float sums[LONGEST_ROW];
    kernels[cpu_level].multiply(&(Product){.c = sums,
                                           .a = delta->values + example,
                                           .b = weights->values,
                                           .b_stride = (size_t)weights->stride,
                                           .a_inner_step = (size_t)delta->stride,
                                           .rows = 1,
                                           .columns = weights->columns,
                                           .inner = weights->rows});
    for (int i = 0; i < upstream->rows; i++)
        matrix_row(upstream, i)[example] = sums[i] + (add ? matrix_row(upstream, i)[example] : 0);
}

void product_forward(Matrix *z, const Matrix *weights, const Matrix *a, const float *bias) {
    if (has_few_examples(weights, a)) {
        for (int example = 0; example < a->columns; example++)
            forward_one(z, weights, a, bias, example);
        return;
    }
    Product product = product_of(z, weights, a, false);
    product.bias = bias;
    multiply(&product);
}

void product_backward(Matrix *upstream, const Matrix *weights, const Matrix *delta, bool add) {
    if (has_few_examples(weights, delta)) {
        for (int example = 0; example < delta->columns; example++)
            backward_one(upstream, weights, delta, add, example);
        return;
    }
    Product product = product_of(upstream, weights, delta, add);
    product.a_row_step = 1;
    product.a_inner_step = (size_t)weights->stride;
    product.inner = weights->rows;
    multiply(&product);
}

size_t product_scratch(int rows, int columns) {
    return row_stride(columns) * row_stride(rows);
}

typedef struct {
    Product product;
    const Matrix *a;
    float *scratch;
    int strip_columns;
    double *norms; // of each strip, taken while it is in its core's cache
} SharedGradient;

// A strip of the gradient's columns needs only its own rows of a, so each core turns what it uses.
static void multiply_strip(void *context, int index) {
    const SharedGradient *shared = context;
    Product strip = shared->product;
    int first = index * shared->strip_columns;
    strip.columns = MIN(shared->strip_columns, strip.columns - first);
    strip.c += first;
    Matrix inputs = matrix_rows(shared->a, first, strip.columns);
    Matrix transposed = {shared->scratch + (size_t)first * (size_t)strip.inner, strip.inner,
                         strip.columns, (int)padded((size_t)strip.columns)};
    strip.b = transposed.values;
    strip.b_stride = (size_t)transposed.stride;
    transpose(&transposed, &inputs);
    multiply_in_blocks(strip);
    shared->norms[index] =
        matrix_norm(&(Matrix){strip.c, strip.rows, strip.columns, (int)strip.c_stride});
}

static int strip_columns_for(const Product *product) {
    int strips = CLAMP(DIVIDE_UP(product->columns, STRIP_COLUMNS), 2, MOST_STRIPS);
    return (int)padded((size_t)DIVIDE_UP(product->columns, strips));
}

static double multiply_in_strips(SharedGradient shared) {
    double norms[MOST_STRIPS];
    shared.norms = norms;
    shared.strip_columns = strip_columns_for(&shared.product);
    int strips = DIVIDE_UP(shared.product.columns, shared.strip_columns);
    workers_run(strips, multiply_strip, &shared);
    double squares = 0;
    for (int i = 0; i < strips; i++)
        squares += norms[i] * norms[i];
    return sqrt(squares);
}

double product_outer(Matrix *gradient, const Matrix *delta, const Matrix *a, bool add,
                     float *scratch) {
    Matrix transposed = {scratch, a->columns, a->rows, gradient->stride};
    Product product = product_of(gradient, delta, &transposed, add);
    if (is_worth_sharing(&product))
        return multiply_in_strips((SharedGradient){.product = product, .a = a, .scratch = scratch});
    transpose(&transposed, a);
    kernels[cpu_level].multiply(&product);
    return matrix_norm(gradient);
}

void row_sums(float *sums, const Matrix *matrix) {
    kernels[cpu_level].row_sums(sums, matrix);
}

void transpose(Matrix *to, const Matrix *from) {
    kernels[cpu_level].transpose(to, from);
}
