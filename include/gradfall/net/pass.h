// One batch on its way through a network and back.
#pragma once

#include "gradfall/net/network.h"

#include <stdatomic.h>

// What one layer computed. Each matrix is units × examples.
typedef struct {
    Matrix z;          // Wa + b
    Matrix standard;   // with a norm: z at mean 0 and variance 1
    Matrix transposed; // with batch norm: the same, transposed
    float *mean, *variance;
    Matrix u;        // what the activation sees: z, or norm(z)
    Matrix slope;    // f′(u)
    Matrix mask;     // with dropout: 0 or 1/(1 - p)
    Matrix output;   // what the next layer sees
    Matrix upstream; // ∂L/∂output ÷ 2^upstream_exponent
    Matrix delta;    // ∂L/∂z ÷ 2^error.exponent
    int upstream_exponent;
    Magnitude error;    // ‖∂L/∂z‖
    Magnitude gradient; // ‖∂L/∂W‖
                        // In a recurrent network, where `error` is ‖∂L/∂h‖:
    Matrix gates, gate_slopes, cell, squashed, squashed_slope; // an LSTM's
    Matrix answer_error;                                       // the output's δ at this step
    Magnitude from_answer, from_next, whole_error; // ∂L/∂h for the update, and its two parts
    Magnitude gradient_part;                       // this step's part of the update's gradient
} Trace;

typedef enum {
    MODE_TRAIN, // the batch's own statistics, and dropout
    MODE_PROBE, // the batch's own statistics, without dropout
    MODE_TEST,  // running statistics, without dropout
} PassMode;

// How long whole steps have taken with the pipeline and without it.
typedef struct {
    int64_t passes;
    double last_began, least_seconds[2];
    bool piped;
} PipelineRace;

typedef struct {
    int capacity; // examples
    // Unless detailed, the layers share z, upstream and delta, so that a step stays in the cache.
    bool detailed;
    PassMode mode;
    uint64_t dropout_key;
    const atomic_bool *cancel; // when it is set, the pass stops between layers
    Matrix input, target;
    int trace_count;
    Trace *traces;
    Matrix spare;          // as large as any layer's
    float *scratch;        // for transposing
    size_t worker_scratch; // if not 0, this many floats more follow for each worker
    // In a recurrent network:
    Trace start;         // the state before the first step
    Matrix carried;      // the error on its way back
    float *own_gradient; // one step's part of a layer's gradient
    PipelineRace race;
    double loss;
    float *block;
} Pass;

size_t pass_floats(const NetSpec *spec, Problem problem, int capacity, bool detailed);

// NULL when there is no room. A pass fits the spec that it was made for, and no other.
Pass *pass_new(const NetSpec *spec, Problem problem, int capacity, bool detailed);
void pass_free(Pass *pass);

// For passes that only go forward: uses the first `count` columns.
void pass_set_examples(Pass *pass, int count);

// Both return false if cancelled. Going forward also sets the loss and the output's error.
bool pass_forward(Pass *pass, const Network *network);
bool pass_backward(Pass *pass, Network *network);

bool pass_cancelled(const Pass *pass);
const Matrix *pass_answer(const Pass *pass); // the output layer's z

// Measures `error`, and keeps it within float32's range by moving powers of two into its exponent.
Magnitude carry_exponent(Matrix *error, int exponent);

// For laying a pass out: a matrix of the layer's own if it must be kept, or else the shared one.
Matrix pass_keep(bool keep, Arena *arena, const Matrix *shared, int rows);

// Lays out the last trace, which is the output layer's.
void pass_lay_out_answer(Pass *pass, Arena *arena);
