// Start here. A network is a list of nodes, each computed from earlier ones. Going forward gives
// the loss L. Going back gives each node its error, ∂L/∂(its output), by the chain rule:
//
//     an input's error = the node's error × the node's own derivative by that input
//
// and a parameter's gradient is the same product, with the derivative by that parameter. An op
// knows only its own derivatives; op/linear.c is the one to read next.
//
// A Context is one node's numbers in this pass: its `out`, and its `error`, the textbook's δ. Each
// is a matrix with a row for each unit and a column for each example of the batch.
//
// At first reading, follow `forward` and `backward`, and skip `exponent`, `note_error` and
// `may_rescale`. They only keep a very small or very large error within float32's range.
#include "gradfall/net/backprop.h"

#include "gradfall/base/job.h"
#include "gradfall/net/exponent.h"

bool forward_through(Pass *pass, const float *values, int first, int last) {
    pass->batch.values = values;
    for (Context *c = pass->contexts + first; c <= pass->contexts + last; c++) {
        if (is_cancelled(pass->cancel))
            return false;
        if (c->node->op->forward)
            c->node->op->forward(c, &pass->batch);
    }
    return true;
}

// Most networks have one loss. One that reads a text has one at each time step, and L is the mean.
bool forward(Pass *pass, const float *values) {
    pass->batch.loss = 0;
    pass->batch.loss_share = 1.0 / pass->graph->loss_count;
    return forward_through(pass, values, DATA_NODE + 1, pass->graph->node_count - 1);
}

// A value that was used twice gets the sum of the two errors that come back to it.
static void add_to_error(Pass *pass, Context *c) {
    Matrix *total = c->in_error[0];
    Matrix own = matrix_rows(&pass->spare, 0, total->rows);
    c->in_error[0] = &own;
    c->node->op->backward(c, &pass->batch);
    c->in_error[0] = total;
    matrix_add(total, &own, 1);
}

// This node's error is complete: every node that used it came later, and has sent its share.
// `adds` says that the input already holds a share from another node, as it does under a skip.
// Some ops can add to that themselves.
void send_error_back(Pass *pass, Context *c, bool may_rescale) {
    note_error(pass, c, may_rescale);
    if (c->node->inputs[0] == DATA_NODE)
        return;
    if (c->adds && !c->node->op->can_add)
        add_to_error(pass, c);
    else
        c->node->op->backward(c, &pass->batch);
}

// Parameters that many nodes share, as an RNN's time steps do, get the sum of those nodes'
// gradients: each writes its own into `parts`, which is then added on. The op returns only its
// gradient's norm, for the screen's bar.
void take_gradient(Pass *pass, Context *c, Gradient *gradient) {
    if (c->module->shared) {
        c->gradient_norm = c->node->op->gradient(c, &pass->batch, pass->parts);
        if (gradient)
            add_to_gradient(gradient, pass, c);
    } else if (gradient) {
        c->gradient_norm = c->node->op->gradient(c, &pass->batch, gradient->values);
        gradient->modules[c->node->module] = (Magnitude){c->gradient_norm, c->exponent};
    }
}

// The last node is the loss, which needs no error of its own: op/loss.c starts the error, ∂L/∂z.
// A node is `aside` if it leads only to an earlier time step's loss. An MLP has none.
bool backward(Pass *pass, Losses from, Gradient *gradient) {
    int losses_used = from == EVERY_LOSS ? pass->graph->loss_count : 1;
    pass->batch.loss_share = 1.0 / losses_used;
    pass->exponent = 0;
    for (Context *c = pass->contexts + pass->graph->node_count - 1; c > pass->contexts; c--) {
        if (is_cancelled(pass->cancel))
            return false;
        if (from == LAST_LOSS && c->node->aside)
            continue;
        send_error_back(pass, c, losses_used == 1);
        if (c->module)
            take_gradient(pass, c, gradient);
    }
    return true;
}
