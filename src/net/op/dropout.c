// Silences units at random while training, and makes the rest louder to keep the mean.
#include "gradfall/base/random.h"
#include "gradfall/net/op/op.h"

enum { MASK };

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

static void reserve(Context *c, Arena *arena) {
    c->saved[MASK] = matrix_take(arena, c->out.rows, c->out.columns);
}

static void apply_mask(Matrix *to, const Matrix *from, const Context *c, const Batch *batch) {
    if (batch->mode == MODE_TRAIN)
        matrix_multiply_entries(to, from, &c->saved[MASK]);
    else
        matrix_copy(to, from);
}

// out = h ⊙ mask, whose entries are 0 with probability p and otherwise 1/(1 - p)
static void forward(Context *c, Batch *batch) {
    double rate = c->node->amount;
    Random random = {batch->dropout_key + (uint64_t)c->node->place};
    if (batch->mode == MODE_TRAIN)
        fill(c->saved[MASK].values, (uint32_t)matrix_floats(&c->out),
             (uint32_t)random_next(&random), (int32_t)(rate * 0x1p24),
             rate < 1 ? (float)(1 / (1 - rate)) : 0);
    apply_mask(&c->out, c->in[0], c, batch);
}

// ∂L/∂h = ∂L/∂out ⊙ mask
static void backward(Context *c, const Batch *batch) {
    apply_mask(c->in_error[0], &c->error, c, batch);
}

const Op dropout_op = {
    .reserve = reserve,
    .forward = forward,
    .backward = backward,
    .words = {.symbol = "drop",
              .output = "after dropout",
              .local = "dropout’s",
              .local_symbol = "mask",
              .factor = "× dropout",
              .factors = "dropout",
              .forward = "Each unit is silenced with probability {amount}, and the rest are scaled "
                         "up to keep the mean.",
              .backward = "upstream × local = downstream, and the local derivative is the mask. A "
                          "silenced unit gets no error.",
              .torch = "nn.Dropout({amount})"},
};
