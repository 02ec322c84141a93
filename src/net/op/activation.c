// A function of each unit alone. activations.c has the functions.
#include "gradfall/net/op/op.h"

enum { SLOPE };
enum { LEAK };

static void reserve(Context *c, Arena *arena) {
    c->saved[SLOPE] = matrix_take(arena, c->out.rows, c->out.columns);
}

// h = f(z), and f′(z) is kept for the way back
static void forward(Context *c, Batch *batch) {
    activate(c->node->activation, &c->out, &c->saved[SLOPE], c->in[0],
             activation_options(c, batch));
}

// ∂L/∂z = ∂L/∂h ⊙ f′(z)
static void backward(Context *c, const Batch *batch) {
    matrix_multiply_entries(c->in_error[0], &c->error, &c->saved[SLOPE]);
}

// PReLU learns its slope below 0:  ∂L/∂leak = Σ ∂L/∂h · min(z, 0)
static double gradient(const Context *c, const Batch *batch, float *gradients) {
    *parameter(c, gradients, LEAK).values = leak_gradient(&c->error, c->in[0]);
    return 0;
}

static ActivationSite site(const Context *c) {
    return (ActivationSite){.input = *c->in[0], .slope = c->saved[SLOPE]};
}

static const char rnn_step[] =
    "def rnn_step(f: nn.Module, z: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:\n"
    "    return f(z), memory\n\n\n";

#define ACTIVATION                                                                                 \
    .reserve = reserve, .forward = forward, .backward = backward, .site = site,                    \
    .words = {.symbol = "f",                                                                       \
              .output = "output",                                                                  \
              .local = "slope",                                                                    \
              .local_symbol = "f′",                                                                \
              .factor = "× slope f′",                                                              \
              .factors = "slopes",                                                                 \
              .forward = "Each z goes through {title}: {formula}. The slope there is kept for "    \
                         "the way back.",                                                          \
              .backward = "upstream × local = downstream, unit by unit. The local derivative is " \
                          "the slope.",                                                            \
              .torch = "{torch}",                                                                  \
              .torch_cell = {"nn.RNN", "rnn_step", rnn_step}}

const Op activation_op = {ACTIVATION};

const Op prelu_op = {
    {{"weight", ROLE_LEAK, NULL}}, ACTIVATION, .gradient = gradient, .gradient_reads_input = true};
