#include "gradfall/net/learn/orthogonal.h"

#include "gradfall/base/job.h"
#include "gradfall/base/product.h"

#include <stdlib.h>

enum { BLOCK_ROWS = 32 };

// Gram-Schmidt: from each row take its part along every earlier one, then make its length 1.
static void orthonormalise_rows_in_turn(const Matrix *block) {
    for (int i = 0; i < block->rows; i++) {
        Matrix row = matrix_rows(block, i, 1);
        for (int j = 0; j < i; j++) {
            Matrix earlier = matrix_rows(block, j, 1);
            matrix_add(&row, &earlier, (float)-matrix_dot(&row, &earlier));
        }
        double length = matrix_norm(&row);
        matrix_scale(&row, length > 0 ? (float)(1 / length) : 0);
    }
}

// The same for a whole block at once, as two matrix products.
static void remove_parts_along(Matrix *block, const Matrix *earlier) {
    Matrix transposed = matrix_new(block->columns, block->rows);
    Matrix parts = matrix_new(earlier->rows, block->rows);
    transpose(&transposed, block);
    product_forward(&parts, earlier, &transposed, NULL);
    matrix_scale(&parts, -1);
    product_backward(&transposed, earlier, &parts, true);
    transpose(block, &transposed);
    free(transposed.values);
    free(parts.values);
}

static void orthonormalise_rows(const Matrix *matrix, const atomic_bool *cancel) {
    for (int first = 0; first < matrix->rows && !is_cancelled(cancel); first += BLOCK_ROWS) {
        Matrix earlier = matrix_rows(matrix, 0, first);
        Matrix block = matrix_rows(matrix, first, MIN(BLOCK_ROWS, matrix->rows - first));
        // The second round takes out what rounding left of the first.
        for (int round = 0; round < 2; round++) {
            if (first > 0)
                remove_parts_along(&block, &earlier);
            orthonormalise_rows_in_turn(&block);
        }
    }
}

void orthonormalise(Matrix *matrix, const atomic_bool *cancel) {
    if (matrix->rows <= matrix->columns) {
        orthonormalise_rows(matrix, cancel);
        return;
    }
    Matrix transposed = matrix_new(matrix->columns, matrix->rows);
    transpose(&transposed, matrix);
    orthonormalise_rows(&transposed, cancel);
    transpose(matrix, &transposed);
    free(transposed.values);
}
