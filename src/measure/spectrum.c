#include "gradfall/measure/spectrum.h"

#include "gradfall/base/random.h"

#include <math.h>
#include <stdlib.h>

static int affordable_rounds(const Matrix *matrix, int most) {
    return (int)fmax(30, fmin(most, 2e7 / ((double)matrix->rows * matrix->columns)));
}

static Matrix random_direction(int length) {
    Matrix vector = matrix_new(1, length);
    Random random = random_start(0, STREAM_INSPECTION, 0);
    for (int i = 0; i < length; i++)
        vector.values[i] = (float)random_normal(&random);
    matrix_scale(&vector, (float)(1 / matrix_norm(&vector)));
    return vector;
}

// v ← WᵀWv turns v towards the direction that W stretches most.
double largest_singular_value(const Matrix *matrix) {
    double size = matrix_spread(matrix).deviation + fabs(matrix_spread(matrix).mean);
    Matrix vector = random_direction(matrix->columns);
    Matrix next = matrix_new(1, matrix->columns);
    double stretch = size;
    for (int round = affordable_rounds(matrix, 150); round > 0 && size > 1e-30 && isfinite(size);
         round--) {
        double squares = 0;
        matrix_clear(&next);
        for (int i = 0; i < matrix->rows; i++) {
            Matrix row = matrix_rows(matrix, i, 1);
            double along = matrix_dot(&row, &vector);
            squares += along * along;
            matrix_add(&next, &row, (float)(along / size / size));
        }
        stretch = sqrt(squares);
        matrix_copy(&vector, &next);
        matrix_scale(&vector, (float)(1 / fmax(matrix_norm(&next), 1e-30)));
    }
    free(vector.values);
    free(next.values);
    return stretch;
}

// The first half of the rounds lets the other directions die away.
double spectral_radius(const Matrix *matrix) {
    Matrix vector = random_direction(matrix->columns);
    double *next = NEW(double, matrix->rows);
    int rounds = affordable_rounds(matrix, 300);
    double growth = 0;
    for (int round = -rounds; round < rounds && isfinite(growth); round++) {
        double squares = 0;
        for (int i = 0; i < matrix->rows; i++) {
            Matrix row = matrix_rows(matrix, i, 1);
            next[i] = matrix_dot(&row, &vector);
            squares += next[i] * next[i];
        }
        growth += round >= 0 || !isnormal(squares) ? log(squares) / 2 : 0;
        for (int i = 0; i < matrix->rows; i++)
            vector.values[i] = (float)(next[i] / sqrt(squares));
    }
    free(vector.values);
    free(next);
    return exp(growth / rounds);
}
