// The kernel for one width of vector. kernel.c includes it once for each, having defined:
//   NAME(x)         x with this width's suffix
//   TARGET          the attribute that switches its instructions on
//   LANES           floats in a vector
//   LOW, HIGH       the shuffles that interleave the low and the high halves of two vectors
//   WIDE_VECTORS, WIDE_ROWS, NARROW_ROWS    tile shapes that fill the registers

typedef float NAME(Vector)
    __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int NAME(Order) __attribute__((vector_size(LANES * sizeof(int))));
#define Vector NAME(Vector)

// Every entry is summed from k = 0 upwards whatever tile it falls in, so twin units get the same
// bits.
TARGET INLINE void NAME(tile)(const Product *p, int row, int column, const int rows,
                              const int vectors) {
    Vector sums[8][4];
    float *c = p->c + (size_t)row * p->c_stride + column;
    UNROLL
    for (int r = 0; r < rows; r++) {
        UNROLL
        for (int v = 0; v < vectors; v++) {
            if (p->add)
                sums[r][v] = ((Vector *)(c + (size_t)r * p->c_stride))[v];
            else
                sums[r][v] = (p->bias ? p->bias[row + r] : 0) - (Vector){0};
        }
    }
    const float *a = p->a + (size_t)row * p->a_row_step;
    const float *b = p->b + column;
    for (int k = p->inner; k > 0; k--, a += p->a_inner_step, b += p->b_stride) {
        // Wide weights come from memory in pieces too short for the CPU to foresee.
        if (vectors == 4)
            __builtin_prefetch(
                a + (p->a_row_step == 1 ? 32 : (size_t)(rows + (k & 7)) * p->a_row_step), 0, 2);
        UNROLL
        for (int r = 0; r < rows; r++) {
            UNROLL
            for (int v = 0; v < vectors; v++)
                sums[r][v] += a[(size_t)r * p->a_row_step] * ((const Vector *)b)[v];
        }
    }
    size_t c_stride = p->c_stride;
    UNROLL
    for (int r = 0; r < rows; r++) {
        UNROLL
        for (int v = 0; v < vectors; v++)
            ((Vector *)(c + (size_t)r * c_stride))[v] = sums[r][v];
    }
}

TARGET INLINE void NAME(panel)(const Product *p, int column, const int rows, const int vectors) {
    int row = 0;
    for (; row + rows <= p->rows; row += rows)
        NAME(tile)(p, row, column, rows, vectors);
    for (; row + 2 <= p->rows; row += 2)
        NAME(tile)(p, row, column, 2, vectors);
    if (row < p->rows)
        NAME(tile)(p, row, column, 1, vectors);
}

TARGET static void NAME(multiply)(const Product *p) {
    int column = 0;
    for (; p->columns - column > (WIDE_VECTORS - 1) * LANES; column += WIDE_VECTORS * LANES)
        NAME(panel)(p, column, WIDE_ROWS, WIDE_VECTORS);
    for (; WIDE_VECTORS > 2 && p->columns - column > LANES; column += 2 * LANES)
        NAME(panel)(p, column, NARROW_ROWS, 2);
    if (column < p->columns)
        NAME(panel)(p, column, 8, 1);
}

// Loads LANES rows, with zeros for those past the last.
TARGET INLINE void NAME(load_block)(Vector *block, const Matrix *matrix, int row, int column) {
    const float *values = matrix_row(matrix, row) + column;
    UNROLL
    for (int r = 0; r < LANES; r++) {
        block[r] = (Vector){0};
        if (row + r < matrix->rows)
            block[r] = *(const Vector *)(values + (size_t)r * (size_t)matrix->stride);
    }
}

TARGET static void NAME(transpose)(Matrix *destination, const Matrix *source) {
    const Matrix to = *destination;
    const Matrix from = *source;
    for (int row = 0; row < from.rows; row += LANES) {
        for (int column = 0; column < from.columns; column += LANES) {
            Vector block[LANES];
            NAME(load_block)(block, &from, row, column);
            // Interleaving the two halves log₂(LANES) times transposes a square.
            UNROLL
            for (int round = 0; round < __builtin_ctz(LANES); round++) {
                Vector mixed[LANES];
                UNROLL
                for (size_t r = 0; r < LANES / 2; r++) {
                    mixed[2 * r] = SHUFFLE(block[r], block[r + LANES / 2], LOW);
                    mixed[2 * r + 1] = SHUFFLE(block[r], block[r + LANES / 2], HIGH);
                }
                UNROLL
                for (int r = 0; r < LANES; r++)
                    block[r] = mixed[r];
            }
            UNROLL
            for (int r = 0; r < LANES; r++)
                if (column + r < from.columns)
                    *(Vector *)(matrix_row(&to, column + r) + row) = block[r];
        }
    }
}

TARGET static void NAME(row_sums)(float *sums, const Matrix *matrix) {
    for (int row = 0; row < matrix->rows; row += LANES) {
        Vector totals[LANES];
        NAME(load_block)(totals, matrix, row, 0);
        for (int column = LANES; column < matrix->columns; column += LANES) {
            Vector block[LANES];
            NAME(load_block)(block, matrix, row, column);
            UNROLL
            for (int r = 0; r < LANES; r++)
                totals[r] += block[r];
        }
        // As in the transposition, but adding the two halves, until one vector holds every sum.
        UNROLL
        for (int round = 1; round <= __builtin_ctz(LANES); round++) {
            int half = LANES >> round;
            UNROLL
            for (int r = 0; r < half; r++)
                totals[r] = SHUFFLE(totals[r], totals[r + half], LOW) +
                            SHUFFLE(totals[r], totals[r + half], HIGH);
        }
        *(Vector *)(sums + row) = totals[0];
    }
}

TARGET static double NAME(sum_of_squares)(const float *values, size_t count, int rows,
                                          size_t stride, float scale) {
    Vector sums[4] = {{0}};
    for (int row = 0; row < rows; row++) {
        const Vector *vectors = (const Vector *)(values + (size_t)row * stride);
        size_t i = 0;
        for (; i + 4 <= count / LANES; i += 4) {
            UNROLL
            for (size_t s = 0; s < 4; s++)
                sums[s] += (scale * vectors[i + s]) * (scale * vectors[i + s]);
        }
        for (; i < count / LANES; i++)
            sums[0] += (scale * vectors[i]) * (scale * vectors[i]);
    }
    Vector sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    UNROLL
    for (int round = 0; round < __builtin_ctz(LANES); round++)
        sum = SHUFFLE(sum, sum, LOW) + SHUFFLE(sum, sum, HIGH);
    return (double)sum[0];
}

#undef Vector
#undef NAME
#undef TARGET
#undef LANES
#undef LOW
#undef HIGH
#undef WIDE_VECTORS
#undef WIDE_ROWS
#undef NARROW_ROWS
