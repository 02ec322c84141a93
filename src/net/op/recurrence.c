// A time step's weighted sums: of the last state h, and of the new symbol x. Every time step has a
// node of its own, and all share one matrix.
#include "gradfall/base/product.h"
#include "gradfall/net/op/op.h"

enum { WEIGHTS, BIAS };
enum { STATE, DATA };
enum { JOINED };

static void reserve(Context *c, Arena *arena) {
    c->saved[JOINED] = matrix_take(arena, c->module->parameters[WEIGHTS].columns, c->out.columns);
}

// z = W·[h; x] + b
static void forward(Context *c, Batch *batch) {
    Matrix *joined = &c->saved[JOINED];
    int width = c->module->state_columns;
    Matrix state = matrix_rows(c->in[STATE], 0, width);
    Matrix symbol = matrix_rows(c->in[DATA], c->node->place, joined->rows - width);
    Matrix under_state = matrix_rows(joined, width, symbol.rows);
    matrix_copy(joined, &state);
    matrix_copy(&under_state, &symbol);
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    product_forward(&c->out, &weights, joined, parameter(c, batch->values, BIAS).values);
}

// ∂L/∂h = Wᵀ·δ: the same matrix, again and again
static void backward(Context *c, const Batch *batch) {
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    weights.columns = c->module->state_columns;
    Matrix of_state = matrix_rows(c->in_error[STATE], 0, weights.columns);
    product_backward(&of_state, &weights, &c->error, c->adds);
}

// This step's part:  ∂L/∂W = δ·[h; x]ᵀ;  ∂L/∂b = δ, summed over the examples
static double gradient(const Context *c, const Batch *batch, float *gradients) {
    Context as_linear = {.module = c->module, .in = {&c->saved[JOINED]}, .error = c->error};
    return linear_op.gradient(&as_linear, batch, gradients);
}

const Op recurrence_op = {
    {{"weight_hh_l0", ROLE_WEIGHTS, "weight_ih_l0"}, {"bias_ih_l0", ROLE_BIAS, "bias_hh_l0"}},
    .reserve = reserve,
    .forward = forward,
    .backward = backward,
    .gradient = gradient,
    .can_add = true,
    .words = {.symbol = "W", .output = "z", .factor = "× weights Wᵀ", .factors = "weights"},
};
