// Holds the answer against the target. This is where the error starts.
#include "gradfall/net/op/op.h"

enum { DERIVATIVE };

static void reserve(Context *c, Arena *arena) {
    c->saved[DERIVATIVE] = matrix_take(arena, c->in[0]->rows, c->out.columns);
}

// Within a text, the target is the next symbol of the data.
static Matrix target_of(const Context *c, const Batch *batch) {
    return c->node->place ? matrix_rows(c->in[1], c->node->place, c->in[0]->rows) : batch->target;
}

// L = the mean over the examples of loss(z, y), and ∂L/∂z comes out of the same work
static void forward(Context *c, Batch *batch) {
    Matrix target = target_of(c, batch);
    batch->loss += batch->loss_share * loss_and_error(batch->loss_function, &c->saved[DERIVATIVE],
                                                      c->in[0], &target, batch->scratch);
}

static void backward(Context *c, const Batch *batch) {
    matrix_copy(c->in_error[0], &c->saved[DERIVATIVE]);
    if (batch->loss_share != 1)
        matrix_scale(c->in_error[0], (float)batch->loss_share);
}

const Op loss_op = {
    .reserve = reserve,
    .forward = forward,
    .backward = backward,
    .words = {.symbol = "loss",
              .output = "loss",
              .forward =
                  "The answer is held against the label by {title}. Now the way back begins.",
              .backward = "The error starts here. The loss’s derivative by z is {formula}.",
              .torch = "{torch}"},
};
