// A fully connected layer: each unit is a weighted sum of all the inputs.
//
//     a   c->in[0]   inputs × examples
//     W   weights    units × inputs
//     z   c->out     units × examples
//     δ   c->error   units × examples: ∂L/∂z, the textbook's delta
//
// Each column is one example, so one product does the whole batch.
#include "gradfall/base/product.h"
#include "gradfall/net/op/op.h"

enum { WEIGHTS, BIAS };

// z = W·a + b
static void forward(Context *c, Batch *batch) {
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    product_forward(&c->out, &weights, c->in[0], parameter(c, batch->values, BIAS).values);
}

// ∂L/∂a = Wᵀ·δ. With `adds`, it is added to the error that a already has from another node.
static void backward(Context *c, const Batch *batch) {
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    product_backward(c->in_error[0], &weights, &c->error, c->adds);
}

// ∂L/∂W = δ·aᵀ;  ∂L/∂b = δ, summed over the examples
// The product sums over the examples too. The 1/n of their mean is already in δ: loss_and_error, in
// learn/loss.c, put it there. Both results go into `gradients`, and the norm of ∂L/∂W is returned.
static double gradient(const Context *c, const Batch *batch, float *gradients) {
    Matrix of_weights = parameter(c, gradients, WEIGHTS);
    row_sums(parameter(c, gradients, BIAS).values, &c->error);
    return product_outer(&of_weights, &c->error, c->in[0], false, gradient_scratch(batch));
}

const Op linear_op = {
    {{"weight", ROLE_WEIGHTS, NULL}, {"bias", ROLE_BIAS, NULL}},
    .forward = forward,
    .backward = backward,
    .gradient = gradient,
    .gradient_reads_input = true,
    .can_add = true,
    .words = {.symbol = "W",
              .output = "z",
              .factor = "× weights Wᵀ",
              .factors = "weights",
              .forward = "Each unit multiplies the inputs by its weights, adds them up, and adds "
                         "its bias: z = Wa + b.",
              .backward = "upstream × local = downstream, and the local derivative is the weight. "
                          "Input 1 feeds every unit, so it gets the sum.",
              .torch = "nn.Linear({inputs}, {units})"},
};
