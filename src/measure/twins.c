#include "gradfall/measure/twins.h"

#include "gradfall/base/product.h"
#include "gradfall/base/random.h"

#include <math.h>
#include <stdlib.h>

// In a wide layer, units whose weights agree to this share count as twins.
static const double twin_tolerance = 1e-3;

typedef struct {
    double key; // a random mix of the unit's weights, which sorts twins together
    int unit;
} Signature;

static int compare_signatures(const void *a, const void *b) {
    double left = ((const Signature *)a)->key;
    double right = ((const Signature *)b)->key;
    return (left > right) - (left < right);
}

static bool are_twins(const Matrix *weights, const float *bias, int a, int b) {
    double tolerance = weights->rows > EXACT_TWIN_WIDTH ? twin_tolerance : 0;
    const float *left = matrix_row(weights, a);
    const float *right = matrix_row(weights, b);
    double size = hypot(floats_norm(left, (size_t)weights->stride), bias[a]);
    double limit = tolerance * size / sqrt(weights->columns);
    for (int i = 0; i < weights->columns; i++)
        if (!(fabsf(left[i] - right[i]) <= limit))
            return false;
    return fabsf(bias[a] - bias[b]) <= tolerance * size;
}

int distinct_units(const Matrix *weights, const float *bias) {
    Matrix mix = matrix_new(1, weights->columns);
    Random random = random_start(0, STREAM_INSPECTION, 0);
    for (int i = 0; i < weights->columns; i++)
        mix.values[i] = (float)(0.5 + random_uniform(&random));
    Signature *signatures = NEW(Signature, weights->rows);
    for (int unit = 0; unit < weights->rows; unit++) {
        Matrix row = matrix_rows(weights, unit, 1);
        double key = matrix_dot(&row, &mix) + bias[unit];
        signatures[unit] = (Signature){isnan(key) ? 0 : key, unit};
    }
    qsort(signatures, (size_t)weights->rows, sizeof *signatures, compare_signatures);
    int distinct = 1;
    for (int i = 1; i < weights->rows; i++)
        distinct += !are_twins(weights, bias, signatures[i - 1].unit, signatures[i].unit);
    free(signatures);
    free(mix.values);
    return distinct;
}
