#include "gradfall/net/op/norm.h"

#include "gradfall/base/product.h"

#include <math.h>

#define EPSILON 1e-5F
#define MOMENTUM 0.1F

enum { LANES = VECTOR_FLOATS };

static const Choice norms[] = {
    [NORM_NONE] = {"none", "no norm", "z goes straight to the activation"},
    [NORM_BATCH] = {"batch", "batch norm", "standardises each unit over the batch"},
    [NORM_LAYER] = {"layer", "layer norm", "standardises each example over the layer"},
};

const Choice *norm_choice(int index) {
    return index < COUNT(norms) ? &norms[index] : NULL;
}

// ẑ = (z - mean)/√(variance + ε), down each column. Batch norm is the same on the transpose.
VECTORISED(standardise, (Matrix * standard, const Matrix *z, float *means, float *variances),
           (standard, z, means, variances)) {
    float share = 1 / (float)z->rows;
    for (int first = 0; first < z->stride; first += LANES) {
        float mean[LANES] = {0};
        float variance[LANES] = {0};
        float shrink[LANES];
        for (int row = 0; row < z->rows; row++) {
            const float *in = matrix_row(z, row) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                mean[i] += in[i];
        }
        SIMD
        for (int i = 0; i < LANES; i++)
            mean[i] *= share;
        for (int row = 0; row < z->rows; row++) {
            const float *in = matrix_row(z, row) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                variance[i] += (in[i] - mean[i]) * (in[i] - mean[i]);
        }
        SIMD
        for (int i = 0; i < LANES; i++) {
            means[first + i] = mean[i];
            variances[first + i] = variance[i] * share;
            shrink[i] = 1 / sqrtf(variance[i] * share + EPSILON);
        }
        for (int row = 0; row < z->rows; row++) {
            const float *in = matrix_row(z, row) + first;
            float *out = matrix_row(standard, row) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                out[i] = (in[i] - mean[i]) * shrink[i];
        }
    }
}

// ∂L/∂z = (e - mean(e) - ẑ·mean(e·ẑ))/√(variance + ε), where e = ∂L/∂ẑ
VECTORISED(standardise_back, (Matrix * error, const Matrix *standard, const float *variances),
           (error, standard, variances)) {
    float share = 1 / (float)error->rows;
    for (int first = 0; first < error->stride; first += LANES) {
        float sum[LANES] = {0};
        float along[LANES] = {0};
        float shrink[LANES];
        for (int row = 0; row < error->rows; row++) {
            const float *e = matrix_row(error, row) + first;
            const float *z = matrix_row(standard, row) + first;
            SIMD
            for (int i = 0; i < LANES; i++) {
                sum[i] += e[i];
                along[i] += e[i] * z[i];
            }
        }
        SIMD
        for (int i = 0; i < LANES; i++)
            shrink[i] = 1 / sqrtf(variances[first + i] + EPSILON);
        for (int row = 0; row < error->rows; row++) {
            float *e = matrix_row(error, row) + first;
            const float *z = matrix_row(standard, row) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                e[i] = (e[i] - share * (sum[i] + z[i] * along[i])) * shrink[i];
        }
    }
}

// The same along each row, where the two sums are already known: they are β's and γ's gradients.
VECTORISED(batch_norm_back, (Trace * t, const Layer *layer), (t, layer)) {
    float share = 1 / (float)t->delta.columns;
    int columns = t->delta.columns;
    for (int unit = 0; unit < layer->units; unit++) {
        float times = layer->value.scale[unit] / sqrtf(t->variance[unit] + EPSILON);
        float mean = share * layer->gradient.shift[unit];
        float along = share * layer->gradient.scale[unit];
        for (int first = 0; first < columns; first += LANES) {
            float *e = matrix_row(&t->delta, unit) + first;
            const float *z = matrix_row(&t->standard, unit) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                e[i] = first + i < columns ? times * (e[i] - mean - z[i] * along) : 0;
        }
    }
}

// to = scale·from + shift, with one scale and shift for each unit. `shift` may be NULL.
VECTORISED(stretch_units, (Matrix * to, const Matrix *from, const float *scale, const float *shift),
           (to, from, scale, shift)) {
    for (int unit = 0; unit < from->rows; unit++) {
        float times = scale[unit];
        float plus = shift ? shift[unit] : 0;
        for (int first = 0; first < from->stride; first += LANES) {
            const float *in = matrix_row(from, unit) + first;
            float *out = matrix_row(to, unit) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                out[i] = times * in[i] + plus;
        }
    }
}

static void standardise_as_trained(Trace *t, const Layer *layer) {
    float *scale = t->variance;
    float *shift = t->mean;
    for (int unit = 0; unit < layer->units; unit++) {
        scale[unit] = 1 / sqrtf(layer->running_variance[unit] + EPSILON);
        shift[unit] = -layer->running_mean[unit] * scale[unit];
    }
    stretch_units(&t->standard, &t->z, scale, shift);
}

void norm_forward(Pass *pass, Trace *t, const Layer *layer, int norm) {
    if (norm == NORM_LAYER) {
        standardise(&t->standard, &t->z, t->mean, t->variance);
    } else if (pass->mode == MODE_TEST) {
        standardise_as_trained(t, layer);
    } else {
        transpose(&t->transposed, &t->z);
        standardise(&t->transposed, &t->transposed, t->mean, t->variance);
        transpose(&t->standard, &t->transposed);
    }
    stretch_units(&t->u, &t->standard, layer->value.scale, layer->value.shift);
}

void norm_backward(Pass *pass, Trace *t, Layer *layer, int norm) {
    // ∂L/∂β = Σ ∂L/∂u;  ∂L/∂γ = Σ ∂L/∂u·ẑ;  ∂L/∂ẑ = γ·∂L/∂u
    Matrix products = matrix_rows(&pass->spare, 0, layer->units);
    matrix_multiply_entries(&products, &t->delta, &t->standard);
    row_sums(layer->gradient.scale, &products);
    row_sums(layer->gradient.shift, &t->delta);
    if (norm == NORM_BATCH) {
        batch_norm_back(t, layer);
        return;
    }
    stretch_units(&t->delta, &t->delta, layer->value.scale, NULL);
    standardise_back(&t->delta, &t->standard, t->variance);
}

void norm_track_batch(Network *network, const Pass *pass) {
    float unbiased = (float)pass->capacity / (float)(pass->capacity - 1);
    for (int i = 0; i < network->layer_count - 1; i++) {
        const Trace *t = &pass->traces[i];
        float *mean = network->layers[i].running_mean;
        float *variance = network->layers[i].running_variance;
        SIMD
        for (size_t unit = 0; unit < padded((size_t)t->z.rows); unit++) {
            mean[unit] += MOMENTUM * (t->mean[unit] - mean[unit]);
            variance[unit] += MOMENTUM * (t->variance[unit] * unbiased - variance[unit]);
        }
    }
}

void norm_lay_out(Trace *t, Arena *arena, int norm, bool keep_z) {
    int units = t->z.rows;
    int examples = t->z.columns;
    t->u = pass_keep(keep_z, arena, &t->z, units);
    t->standard = matrix_take(arena, units, examples);
    if (norm == NORM_BATCH)
        t->transposed = matrix_take(arena, examples, units);
    t->mean = arena_take(arena, row_stride(norm == NORM_BATCH ? units : examples));
    t->variance = arena_take(arena, row_stride(norm == NORM_BATCH ? units : examples));
}
