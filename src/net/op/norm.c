#include "gradfall/net/op/norm.h"

#include "gradfall/base/product.h"
#include "gradfall/net/op/op.h"

#include <math.h>
#include <string.h>

#define EPSILON 1e-5F
#define MOMENTUM 0.1F

enum { LANES = VECTOR_FLOATS };
enum { SCALE, SHIFT, RUNNING_MEAN, RUNNING_VARIANCE };
enum { STANDARD };

// What a norm keeps besides ẑ. The first two are by unit in batch norm, and else by example.
typedef struct {
    float *mean, *variance;
    float *of_scale, *of_shift; // the gradients of γ and β
} Moments;

const Norm norms[] = {
    [NORM_NONE] = {{"none", "no norm", "z goes straight to the activation"}, NULL},
    [NORM_BATCH] = {{"batch", "batch norm", "standardises each unit over the batch"},
                    &batch_norm_op},
    [NORM_LAYER] = {{"layer", "layer norm", "standardises each example over the layer"},
                    &layer_norm_op},
};

const Choice *norm_choice(int index) {
    return index < COUNT(norms) ? &norms[index].choice : NULL;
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
VECTORISED(batch_norm_back, (const Context *c, const Moments *moments, const float *scale),
           (c, moments, scale)) {
    float share = 1 / (float)c->error.columns;
    int columns = c->error.columns;
    for (int unit = 0; unit < c->error.rows; unit++) {
        float times = scale[unit] / sqrtf(moments->variance[unit] + EPSILON);
        float mean = share * moments->of_shift[unit];
        float along = share * moments->of_scale[unit];
        for (int first = 0; first < columns; first += LANES) {
            const float *e = matrix_row(&c->error, unit) + first;
            const float *z = matrix_row(&c->saved[STANDARD], unit) + first;
            float *out = matrix_row(c->in_error[0], unit) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                out[i] = first + i < columns ? times * (e[i] - mean - z[i] * along) : 0;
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

// Long enough for either kind of norm.
static size_t moment_floats(const Context *c) {
    return MAX(row_stride(c->out.rows), (size_t)c->out.stride);
}

static Moments moments_of(const Context *c) {
    size_t each = moment_floats(c);
    return (Moments){c->memory, c->memory + each, c->memory + 2 * each, c->memory + 3 * each};
}

static void reserve(Context *c, Arena *arena) {
    c->saved[STANDARD] = matrix_take(arena, c->out.rows, c->out.columns);
    c->memory = arena_take(arena, 4 * moment_floats(c));
}

// u = γ·ẑ + β
static void scale_and_shift(Context *c, const Batch *batch) {
    stretch_units(&c->out, &c->saved[STANDARD], parameter(c, batch->values, SCALE).values,
                  parameter(c, batch->values, SHIFT).values);
}

static void layer_forward(Context *c, Batch *batch) {
    standardise(&c->saved[STANDARD], c->in[0], moments_of(c).mean, moments_of(c).variance);
    scale_and_shift(c, batch);
}

static void standardise_as_trained(Context *c, const Batch *batch) {
    const float *mean = parameter(c, batch->values, RUNNING_MEAN).values;
    const float *variance = parameter(c, batch->values, RUNNING_VARIANCE).values;
    float *scale = moments_of(c).variance;
    float *shift = moments_of(c).mean;
    for (int unit = 0; unit < c->out.rows; unit++) {
        scale[unit] = 1 / sqrtf(variance[unit] + EPSILON);
        shift[unit] = -mean[unit] * scale[unit];
    }
    stretch_units(&c->saved[STANDARD], c->in[0], scale, shift);
}

static void batch_forward(Context *c, Batch *batch) {
    Matrix transposed = {batch->scratch, c->out.columns, c->out.rows,
                         (int)padded((size_t)c->out.rows)};
    if (batch->mode == MODE_TEST) {
        standardise_as_trained(c, batch);
    } else {
        transpose(&transposed, c->in[0]);
        standardise(&transposed, &transposed, moments_of(c).mean, moments_of(c).variance);
        transpose(&c->saved[STANDARD], &transposed);
    }
    scale_and_shift(c, batch);
}

// ∂L/∂β = Σ ∂L/∂u;  ∂L/∂γ = Σ ∂L/∂u·ẑ
static Moments sum_errors(const Context *c) {
    Moments moments = moments_of(c);
    matrix_multiply_entries(c->in_error[0], &c->error, &c->saved[STANDARD]);
    row_sums(moments.of_scale, c->in_error[0]);
    row_sums(moments.of_shift, &c->error);
    return moments;
}

// ∂L/∂ẑ = γ·∂L/∂u
static void layer_backward(Context *c, const Batch *batch) {
    Moments moments = sum_errors(c);
    stretch_units(c->in_error[0], &c->error, parameter(c, batch->values, SCALE).values, NULL);
    standardise_back(c->in_error[0], &c->saved[STANDARD], moments.variance);
}

static void batch_backward(Context *c, const Batch *batch) {
    Moments moments = sum_errors(c);
    batch_norm_back(c, &moments, parameter(c, batch->values, SCALE).values);
}

static double gradient(const Context *c, const Batch *batch, float *gradients) {
    size_t bytes = (size_t)c->out.rows * sizeof(float);
    memcpy(parameter(c, gradients, SCALE).values, moments_of(c).of_scale, bytes);
    memcpy(parameter(c, gradients, SHIFT).values, moments_of(c).of_shift, bytes);
    return 0;
}

// The running statistics, which stand in for a batch's own when testing.
static void track(const Context *c, float *values) {
    float unbiased = (float)c->out.columns / (float)(c->out.columns - 1);
    Moments batch = moments_of(c);
    float *mean = parameter(c, values, RUNNING_MEAN).values;
    float *variance = parameter(c, values, RUNNING_VARIANCE).values;
    SIMD
    for (int unit = 0; unit < c->out.rows; unit++) {
        mean[unit] += MOMENTUM * (batch.mean[unit] - mean[unit]);
        variance[unit] += MOMENTUM * (batch.variance[unit] * unbiased - variance[unit]);
    }
}

#define NORM_WORDS(over, module)                                                              \
    {                                                                                         \
        .symbol = "norm", .output = "after the norm", .factor = "× norm", .factors = "norms", \
        .forward = "z is brought to mean 0 and variance 1 over " over                         \
                   ", then scaled and shifted by two learned numbers.",                       \
        .backward = "Each z moved the mean and the variance, so the errors over " over        \
                    " are mixed on the way back.",                                            \
        .torch = (module)                                                                     \
    }

const Op batch_norm_op = {
    {{"weight", ROLE_SCALE, NULL},
     {"bias", ROLE_SHIFT, NULL},
     {"running_mean", ROLE_RUNNING_MEAN, NULL},
     {"running_var", ROLE_RUNNING_VARIANCE, NULL}},
    .reserve = reserve,
    .forward = batch_forward,
    .backward = batch_backward,
    .gradient = gradient,
    .track = track,
    .words = NORM_WORDS("the batch", "nn.BatchNorm1d({units})"),
};

const Op layer_norm_op = {
    {{"weight", ROLE_SCALE, NULL}, {"bias", ROLE_SHIFT, NULL}},
    .reserve = reserve,
    .forward = layer_forward,
    .backward = layer_backward,
    .gradient = gradient,
    .words = NORM_WORDS("the layer", "nn.LayerNorm({units})"),
};
