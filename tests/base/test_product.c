#include "gradfall/base/product.h"
#include "gradfall/base/random.h"
#include "support/test.h"

static const int sizes[] = {1, 2, 7, 16, 33, 64, 100, 150, 290};

// Positive entries, so that no sum cancels and a relative tolerance is fair.
static Matrix random_matrix(int rows, int columns, Random *random) {
    Matrix matrix = matrix_new(rows, columns);
    until_the_end(matrix.values, free);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            matrix_row(&matrix, row)[column] = 0.1 + random_uniform(random);
    return matrix;
}

static double entry(const Matrix *matrix, bool transposed, int row, int column) {
    return transposed ? matrix_row(matrix, column)[row] : matrix_row(matrix, row)[column];
}

static void assert_product(const Matrix *c, const Matrix *a, bool turn_a, const Matrix *b,
                           bool turn_b, double times, const float *bias) {
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            double sum = 0;
            for (int k = 0; k < (turn_a ? a->rows : a->columns); k++)
                sum += entry(a, turn_a, row, k) * entry(b, turn_b, k, column);
            assert_close(matrix_row(c, row)[column], times * sum + (bias ? bias[row] : 0), 1e-5);
        }
    }
}

TEST_EACH(products_match_a_plain_loop_on_every_cpu_level, 45) {
    cpu_level = MIN(cpu_level, (CpuLevel)(i % 3));
    Random random = {i};
    int units = i < 3 ? 290 : sizes[random_below(&random, COUNT(sizes))];
    int inputs = i < 3 ? 150 : sizes[random_below(&random, COUNT(sizes))];
    int examples = i < 3 ? 100 : i < 15 ? 1 + i % 2 : sizes[random_below(&random, COUNT(sizes))];
    Matrix w = random_matrix(units, inputs, &random);
    Matrix a = random_matrix(inputs, examples, &random);
    Matrix delta = random_matrix(units, examples, &random);
    Matrix bias = random_matrix(1, units, &random);
    Matrix z = random_matrix(units, examples, &random);
    Matrix back = random_matrix(inputs, examples, &random);
    Matrix gradient = random_matrix(units, inputs, &random);
    float *scratch = until_the_end(allocate_floats(product_scratch(inputs, examples)), free);

    product_forward(&z, &w, &a, bias.values);
    assert_product(&z, &w, false, &a, false, 1, bias.values);
    for (int times = 1; times <= 2; times++) {
        product_backward(&back, &w, &delta, times > 1);
        assert_product(&back, &w, true, &delta, false, times, NULL);
        double norm = product_outer(&gradient, &delta, &a, times > 1, scratch);
        assert_close(norm, matrix_size(&gradient), 1e-5);
        assert_product(&gradient, &delta, false, &a, true, times, NULL);
    }
    row_sums(bias.values, &delta);
    for (int unit = 0; unit < units; unit++)
        assert_close(
            bias.values[unit],
            matrix_spread(&(Matrix){matrix_row(&delta, unit), 1, examples, delta.stride}).mean *
                examples,
            1e-5);
}

#ifdef __x86_64__
TEST(a_wide_product_is_summed_in_order_without_avx512) {
    cpu_level = MIN(cpu_level, CPU_AVX2);
    Random random = {0};
    Matrix w = random_matrix(256, 1024, &random);
    Matrix a = random_matrix(1024, 32, &random);
    Matrix z = random_matrix(256, 32, &random);
    product_forward(&z, &w, &a, NULL);
    for (int unit = 0; unit < w.rows && cpu_level == CPU_AVX2; unit++) {
        float sum = 0;
        for (int k = 0; k < w.columns; k++)
            sum = fmaf(matrix_row(&w, unit)[k], matrix_row(&a, k)[0], sum);
        assert_close(matrix_row(&z, unit)[0], sum, 0);
    }
}
#endif

TEST_THREADS(work_that_is_divided_among_the_cores_reaches_every_entry) {
    Random random = {0};
    Matrix left = random_matrix(333, 70, &random);
    Matrix right = random_matrix(333, 70, &random);
    Matrix product = random_matrix(333, 70, &random);
    matrix_multiply_entries(&product, &left, &right);
    for (size_t i = 0; i < matrix_floats(&product); i++)
        assert_close(product.values[i], left.values[i] * right.values[i], 0);
}

TEST(a_norm_is_right_where_squares_leave_float32) {
    Matrix matrix = random_matrix(1, 2, &(Random){0});
    for (int decade = -40; decade <= 37; decade++) {
        matrix.values[0] = 3 * pow(10, decade);
        matrix.values[1] = -4 * pow(10, decade);
        assert_close(matrix_norm(&matrix), 5 * pow(10, decade), 1e-4);
    }
}
