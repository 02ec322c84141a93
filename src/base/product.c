#include "gradfall/base/product.h"

#include "gradfall/base/blas.h"
#include "gradfall/base/workers.h"

enum {

    SLAB_ROWS = 128, // at least, in each share of a product
    MOST_SLABS = 8,
    INNER_BLOCK = 128, // rows of b that stay in the fastest cache
};

typedef struct {
    Product product;
    int slab_rows;
    bool through_blas, b_transposed;
} SharedProduct;

// With AVX-512 the small kernel, which packs nothing, stays ahead of OpenBLAS at every width.
static bool is_large(const Matrix *weights) {
    return cpu_level != CPU_AVX512 && weights->rows > EXACT_TWIN_WIDTH &&
           weights->columns > EXACT_TWIN_WIDTH && blas_ready();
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
    if (!shared->through_blas) {
        multiply_in_blocks(slab);
        return;
    }
    if (slab.bias) {
        Product only_bias = slab;
        only_bias.inner = 0;
        kernels[cpu_level].multiply(&only_bias);
        slab.add = true;
    }
    blas_multiply(&slab, shared->b_transposed);
}

static void multiply(const Product *product, bool through_blas, bool b_transposed) {
    bool worth_sharing = (double)product->rows * product->columns * product->inner >= SHARED_WORK;
    if (!worth_sharing && !through_blas) {
        kernels[cpu_level].multiply(product);
        return;
    }
    int slabs = worth_sharing ? CLAMP(product->rows / SLAB_ROWS / 2 * 2, 2, MOST_SLABS) : 1;
    SharedProduct shared = {*product, (product->rows + slabs - 1) / slabs, through_blas,
                            b_transposed};
    workers_run((product->rows + shared.slab_rows - 1) / shared.slab_rows, multiply_slab, &shared);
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

void product_forward(Matrix *z, const Matrix *weights, const Matrix *a, const float *bias) {
    Product product = product_of(z, weights, a, false);
    product.bias = bias;
    multiply(&product, is_large(weights), false);
}

void product_backward(Matrix *upstream, const Matrix *weights, const Matrix *delta, bool add) {
    Product product = product_of(upstream, weights, delta, add);
    product.a_row_step = 1;
    product.a_inner_step = (size_t)weights->stride;
    product.inner = weights->rows;
    multiply(&product, is_large(weights), false);
}

size_t product_scratch(int rows, int columns) {
    return (size_t)columns * padded((size_t)rows);
}

void product_outer(Matrix *gradient, const Matrix *delta, const Matrix *a, bool add,
                   float *scratch) {
    bool large = is_large(gradient);
    Matrix turned = {scratch, a->columns, a->rows, gradient->stride};
    if (!large)
        transpose(&turned, a);
    Product product = product_of(gradient, delta, large ? a : &turned, add);
    multiply(&product, large, true);
}

void row_sums(float *sums, const Matrix *matrix) {
    kernels[cpu_level].row_sums(sums, matrix);
}

void transpose(Matrix *to, const Matrix *from) {
    kernels[cpu_level].transpose(to, from);
}
