// Holds chosen units at 0, in training and in testing, to show what the rest do without them.
#include "gradfall/net/op/op.h"

enum { MASK };

static void reserve(Context *c, Arena *arena) {
    c->saved[MASK] = matrix_take(arena, c->out.rows, c->out.columns);
}

// out = h ⊙ mask, whose entries are 0 for a silenced unit and otherwise 1
static void forward(Context *c, Batch *batch) {
    Matrix *mask = &c->saved[MASK];
    for (int unit = 0; unit < mask->rows; unit++) {
        float heard = units_find(c->node->silenced, c->node->place, unit) < 0 ? 1 : 0;
        for (int example = 0; example < mask->stride; example++)
            matrix_row(mask, unit)[example] = heard;
    }
    matrix_multiply_entries(&c->out, c->in[0], mask);
}

// ∂L/∂h = ∂L/∂out ⊙ mask
static void backward(Context *c, const Batch *batch) {
    matrix_multiply_entries(c->in_error[0], &c->error, &c->saved[MASK]);
}

const Op silence_op = {
    .reserve = reserve,
    .forward = forward,
    .backward = backward,
    .words = {.symbol = "mute",
              .output = "after silencing",
              .local = "silencing’s",
              .local_symbol = "mask",
              .factor = "× silencing",
              .factors = "silencing",
              .forward = "The units that you silenced give 0, and the rest pass as they are.",
              .backward = "upstream × local = downstream, and the local derivative is the mask. A "
                          "silenced unit gets no error."},
};
