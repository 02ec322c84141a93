// The activation stands where the usual LSTM has tanh. The gates are always sigmoids.
#include "gradfall/net/model/recurrent.h"

// PyTorch's order.
enum { INPUT, FORGET = LSTM_FORGET_GATE, CANDIDATE, OUTPUT, GATES };

static Matrix block(const Matrix *matrix, int gate) {
    return matrix_rows(matrix, gate * matrix->rows / GATES, matrix->rows / GATES);
}

static void lay_out(Trace *t, Arena *arena) {
    int width = t->output.rows;
    int examples = t->z.columns;
    t->gates = matrix_take(arena, GATES * width, examples);
    t->gate_slopes = matrix_take(arena, GATES * width, examples);
    t->cell = matrix_take(arena, width, examples);
    t->squashed = matrix_take(arena, width, examples);
    t->squashed_slope = matrix_take(arena, width, examples);
    if (arena->block) {
        t->u = block(&t->z, CANDIDATE);
        t->slope = block(&t->gate_slopes, CANDIDATE);
    }
}

// c = forget ⊙ c_before + input ⊙ candidate
VECTORISED(update_cell, (float *cell, const float *before, const float *gates, size_t n),
           (cell, before, gates, n)) {
    SIMD
    for (size_t i = 0; i < n; i++)
        cell[i] =
            gates[FORGET * n + i] * before[i] + gates[INPUT * n + i] * gates[CANDIDATE * n + i];
}

static void forward(Trace *t, const Trace *before, const Network *network) {
    const Activation *squash = activation_of_layer(&network->spec, 0);
    ActivationOptions options = network_activation_options(network, 0);
    for (int gate = 0; gate < GATES; gate++) {
        Matrix value = block(&t->gates, gate);
        Matrix slope = block(&t->gate_slopes, gate);
        Matrix z = block(&t->z, gate);
        activate(gate == CANDIDATE ? squash : &activations[ACTIVATION_SIGMOID], &value, &slope, &z,
                 options);
    }
    update_cell(t->cell.values, before->cell.values, t->gates.values, matrix_floats(&t->cell));

    // h = output ⊙ f(c)
    Matrix output_gate = block(&t->gates, OUTPUT);
    activate(squash, &t->squashed, &t->squashed_slope, &t->cell, options);
    matrix_multiply_entries(&t->output, &output_gate, &t->squashed);
}

// ∂L/∂c gathers what came from the step after and what comes through h. It goes on multiplied
// by the forget gate alone, and that is why it need not vanish.
VECTORISED(gate_errors, (const Trace *t, const float *cell_before, float *carried, size_t n),
           (t, cell_before, carried, n)) {
    const float *gates = t->gates.values;
    const float *squashed = t->squashed.values;
    const float *squashed_slope = t->squashed_slope.values;
    float *error = t->delta.values;
    SIMD
    for (size_t i = 0; i < n; i++) {
        float of_cell = carried[n + i] + carried[i] * gates[OUTPUT * n + i] * squashed_slope[i];
        error[INPUT * n + i] = of_cell * gates[CANDIDATE * n + i];
        error[FORGET * n + i] = of_cell * cell_before[i];
        error[CANDIDATE * n + i] = of_cell * gates[INPUT * n + i];
        error[OUTPUT * n + i] = carried[i] * squashed[i];
        carried[n + i] = of_cell * gates[FORGET * n + i];
    }
}

// PReLU acts twice in a step: on the candidate, and on c. The error at h is used up here.
static float leak_gradients(const Trace *t, const Matrix *carried) {
    Matrix of_candidate = block(&t->delta, CANDIDATE);
    Matrix of_squashed = matrix_rows(carried, 0, t->output.rows);
    Matrix output_gate = block(&t->gates, OUTPUT);
    matrix_multiply_entries(&of_squashed, &of_squashed, &output_gate);
    return leak_gradient(&of_candidate, &t->u) + leak_gradient(&of_squashed, &t->cell);
}

static float backward(Trace *t, const Trace *before, Matrix *carried, const Network *network) {
    gate_errors(t, before->cell.values, carried->values, matrix_floats(&t->cell));
    float leak =
        activation_of_layer(&network->spec, 0)->learns_leak ? leak_gradients(t, carried) : 0;
    matrix_multiply_entries(&t->delta, &t->delta, &t->gate_slopes);
    return leak;
}

const RecurrentCell lstm_cell = {GATES, 2, lay_out, forward, backward};
