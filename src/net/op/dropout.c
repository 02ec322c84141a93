#include "gradfall/net/op/dropout.h"

#include "gradfall/base/random.h"

// Hashes each entry's position, which vectorises where drawing numbers in turn would not.
VECTORISED(fill, (float *mask, uint32_t count, uint32_t key, int32_t threshold, float kept),
           (mask, count, key, threshold, kept)) {
    SIMD
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)i * 0x9e3779b9U + key;
        bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
        mask[i] = (int32_t)(bits >> 8) < threshold ? 0 : kept;
    }
}

void dropout_mask(Matrix *mask, double rate, uint64_t key) {
    fill(mask->values, (uint32_t)matrix_floats(mask), (uint32_t)random_next(&(Random){key}),
         (int32_t)(rate * 0x1p24), rate < 1 ? (float)(1 / (1 - rate)) : 0);
}
