// An LSTM's cell: from the gates' z and the last state [h; c], the next state. The activation
// stands where the usual LSTM has tanh, and the gates are always sigmoids.
#include "gradfall/net/op/lstm.h"

#include "gradfall/net/op/op.h"

enum { Z, BEFORE };
enum { GATES, GATE_SLOPES, SQUASHED, SQUASHED_SLOPE };
enum { LEAK };

static Matrix gate_of(const Matrix *gates, LstmGate gate) {
    return matrix_rows(gates, (int)gate * gates->rows / LSTM_GATES, gates->rows / LSTM_GATES);
}

static Matrix hidden_of(const Matrix *state) {
    return matrix_rows(state, 0, state->rows / 2);
}

static Matrix memory_of(const Matrix *state) {
    return matrix_rows(state, state->rows / 2, state->rows / 2);
}

static void reserve(Context *c, Arena *arena) {
    c->saved[GATES] = matrix_take(arena, c->in[Z]->rows, c->out.columns);
    c->saved[GATE_SLOPES] = matrix_take(arena, c->in[Z]->rows, c->out.columns);
    c->saved[SQUASHED] = matrix_take(arena, c->node->signal_units, c->out.columns);
    c->saved[SQUASHED_SLOPE] = matrix_take(arena, c->node->signal_units, c->out.columns);
    c->memory = arena_take(arena, 1);
}

// c = forget ⊙ c_before + input ⊙ candidate
VECTORISED(update_memory, (float *memory, const float *before, const float *gates, size_t n),
           (memory, before, gates, n)) {
    SIMD
    for (size_t i = 0; i < n; i++)
        memory[i] = gates[LSTM_FORGET * n + i] * before[i] +
                    gates[LSTM_INPUT * n + i] * gates[LSTM_CANDIDATE * n + i];
}

static void forward(Context *c, Batch *batch) {
    ActivationOptions options = activation_options(c, batch);
    for (LstmGate gate = 0; gate < LSTM_GATES; gate++) {
        Matrix value = gate_of(&c->saved[GATES], gate);
        Matrix slope = gate_of(&c->saved[GATE_SLOPES], gate);
        Matrix z = gate_of(c->in[Z], gate);
        activate(gate == LSTM_CANDIDATE ? c->node->activation : &activations[ACTIVATION_SIGMOID],
                 &value, &slope, &z, options);
    }
    Matrix memory = memory_of(&c->out);
    update_memory(memory.values, memory_of(c->in[BEFORE]).values, c->saved[GATES].values,
                  matrix_floats(&memory));

    // h = output ⊙ f(c)
    Matrix hidden = hidden_of(&c->out);
    Matrix output_gate = gate_of(&c->saved[GATES], LSTM_OUTPUT);
    activate(c->node->activation, &c->saved[SQUASHED], &c->saved[SQUASHED_SLOPE], &memory, options);
    matrix_multiply_entries(&hidden, &output_gate, &c->saved[SQUASHED]);
}

// ∂L/∂c gathers what came from the step after and what comes through h. It goes on multiplied
// by the forget gate alone, and that is why it need not vanish.
VECTORISED(gate_errors, (const Context *c, size_t n), (c, n)) {
    const float *gates = c->saved[GATES].values;
    const float *squashed = c->saved[SQUASHED].values;
    const float *squashed_slope = c->saved[SQUASHED_SLOPE].values;
    const float *memory_before = c->in[BEFORE]->values + n;
    const float *of_state = c->error.values;
    float *of_gates = c->in_error[Z]->values;
    float *of_before = c->in_error[BEFORE]->values;
    SIMD
    for (size_t i = 0; i < n; i++) {
        float of_memory =
            of_state[n + i] + of_state[i] * gates[LSTM_OUTPUT * n + i] * squashed_slope[i];
        of_gates[LSTM_INPUT * n + i] = of_memory * gates[LSTM_CANDIDATE * n + i];
        of_gates[LSTM_FORGET * n + i] = of_memory * memory_before[i];
        of_gates[LSTM_CANDIDATE * n + i] = of_memory * gates[LSTM_INPUT * n + i];
        of_gates[LSTM_OUTPUT * n + i] = of_state[i] * squashed[i];
        of_before[i] = 0; // h acts through z alone
        of_before[n + i] = of_memory * gates[LSTM_FORGET * n + i];
    }
}

// PReLU acts twice in a step: on the candidate, and on c.
static float leak_gradients(const Context *c, const Batch *batch) {
    Matrix of_candidate = gate_of(c->in_error[Z], LSTM_CANDIDATE);
    Matrix candidate_z = gate_of(c->in[Z], LSTM_CANDIDATE);
    Matrix of_hidden = hidden_of(&c->error);
    Matrix output_gate = gate_of(&c->saved[GATES], LSTM_OUTPUT);
    Matrix memory = memory_of(&c->out);
    Matrix of_squashed = {batch->scratch, memory.rows, memory.columns, memory.stride};
    matrix_multiply_entries(&of_squashed, &of_hidden, &output_gate);
    return leak_gradient(&of_candidate, &candidate_z) + leak_gradient(&of_squashed, &memory);
}

static void backward(Context *c, const Batch *batch) {
    gate_errors(c, matrix_floats(&c->saved[SQUASHED]));
    if (c->module)
        *c->memory = leak_gradients(c, batch);
    matrix_multiply_entries(c->in_error[Z], c->in_error[Z], &c->saved[GATE_SLOPES]);
}

static double gradient(const Context *c, const Batch *batch, float *gradients) {
    *parameter(c, gradients, LEAK).values = *c->memory;
    return 0;
}

static ActivationSite site(const Context *c) {
    return (ActivationSite){gate_of(c->in[Z], LSTM_CANDIDATE),
                            gate_of(&c->saved[GATE_SLOPES], LSTM_CANDIDATE),
                            gate_of(&c->saved[GATES], LSTM_FORGET)};
}

static const char lstm_step[] =
    "def lstm_step(f: nn.Module, z: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:\n"
    "    enter, forget, candidate, leave = z.chunk(4, 1)\n"
    "    memory = forget.sigmoid() * memory + enter.sigmoid() * f(candidate)\n"
    "    return leave.sigmoid() * f(memory), memory\n\n\n";

const Op lstm_op = {
    {{"weight", ROLE_LEAK, NULL}},
    .reserve = reserve,
    .forward = forward,
    .backward = backward,
    .gradient = gradient,
    .site = site,
    .gradient_reads_input = true,
    .words = {.symbol = "cell",
              .output = "state",
              .factor = "× gates + memory",
              .factors = "cells",
              .torch = "{torch}",
              .torch_cell = {"nn.LSTM", "lstm_step", lstm_step}},
};
