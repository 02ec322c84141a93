// The part of a state that is passed on: h, without the memory that lies under it.
#include "gradfall/net/op/op.h"

static void forward(Context *c, Batch *batch) {
    Matrix hidden = matrix_rows(c->in[0], 0, c->out.rows);
    matrix_copy(&c->out, &hidden);
}

static void backward(Context *c, const Batch *batch) {
    matrix_clear(c->in_error[0]);
    matrix_copy(c->in_error[0], &c->error);
}

const Op state_op = {
    .forward = forward, .backward = backward, .words = {.symbol = "h", .output = "h"}};
