// A fully connected layer: each unit is a weighted sum of all the inputs.
#include "gradfall/base/product.h"
#include "gradfall/net/op/op.h"

enum { WEIGHTS, BIAS };

// z = W·a + b
static void forward(Context *c, Batch *batch) {
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    product_forward(&c->out, &weights, c->in[0], parameter(c, batch->values, BIAS).values);
}

// ∂L/∂a = Wᵀ·δ, where δ = ∂L/∂z
static void backward(Context *c, const Batch *batch) {
    Matrix weights = parameter(c, batch->values, WEIGHTS);
    product_backward(c->in_error[0], &weights, &c->error, c->adds);
}

// ∂L/∂W = δ·aᵀ;  ∂L/∂b = δ, summed over the examples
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
