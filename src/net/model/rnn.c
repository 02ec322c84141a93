#include "gradfall/net/model/recurrent.h"

static void lay_out(Trace *t, Arena *arena) {
    t->u = t->z;
    t->slope = matrix_take(arena, t->z.rows, t->z.columns);
}

// h = f(z)
static void forward(Trace *t, const Trace *before, const Network *network) {
    activate(activation_of_layer(&network->spec, 0), &t->output, &t->slope, &t->z,
             network_activation_options(network, 0));
}

// δ = ∂L/∂h ⊙ f′(z)
static float backward(Trace *t, const Trace *before, Matrix *carried, const Network *network) {
    matrix_multiply_entries(&t->delta, carried, &t->slope);
    return activation_of_layer(&network->spec, 0)->learns_leak ? leak_gradient(carried, &t->z) : 0;
}

const RecurrentCell rnn_cell = {1, 1, lay_out, forward, backward};
