// An op is one kind of node: its forward pass, and its two derivatives. Every matrix is
// units × examples.
#pragma once

#include "gradfall/net/graph.h"

#include <stdint.h>

enum { MOST_SAVED = 4 };

typedef enum {
    MODE_TRAIN, // the batch's own statistics, and dropout
    MODE_PROBE, // the batch's own statistics, without dropout
    MODE_TEST,  // running statistics, without dropout
} PassMode;

// What all the nodes of a pass have in common.
typedef struct {
    const float *values; // every parameter, as one flat vector
    PassMode mode;
    uint64_t dropout_key;
    Matrix target;
    const Loss *loss_function;
    double loss;           // the sum so far
    double loss_share;     // of each loss in that sum
    float *scratch;        // for whoever goes through the nodes in turn
    size_t worker_scratch; // if not 0, this many floats more follow for each worker
} Batch;

// One node in one pass.
struct Context {
    const Node *node;
    const Module *module; // or NULL
    const Matrix *in[MOST_INPUTS];
    Matrix out;
    Matrix saved[MOST_SAVED]; // by the way forward, for the way back
    float *memory;            // the same, for what is not by example
    Matrix error;             // ∂L/∂out ÷ 2^exponent
    Matrix *in_error[MOST_INPUTS];
    bool adds; // in_error[0] already holds what a later node sent; no later node reads the others
    int exponent;
    double error_norm, gradient_norm; // as stored, and only for the nodes that rows name
};

// Where an op applies an activation function.
typedef struct {
    Matrix input, slope;
    Matrix forget_gate; // with no values, unless it has one
} ActivationSite;

// For an op that ends a time step, in an exported script.
typedef struct {
    const char *module;            // that holds the weights
    const char *step, *definition; // a function from z to the next state
} CellWords;

// In an op's words, {units}, {inputs} and {amount} stand for its node's. {title}, {formula} and
// {torch} stand for its activation's or its loss's.
typedef struct {
    const char *symbol;               // in a picture of the graph
    const char *output;               // what it gives
    const char *local, *local_symbol; // what saved[0] is, if backward only multiplies by that
    const char *factor, *factors;     // in the chain rule: "× slope f′" and "slopes"
    const char *forward, *backward;
    // Its module in an exported script. An op that also takes its layer's input contains the
    // modules before it, and so leaves its bracket open.
    const char *torch;
    const char *torch_class; // the definition, where PyTorch has no such module
    CellWords torch_cell;
} OpWords;

struct Op {
    ParameterName parameters[MOST_PARAMETERS];
    void (*reserve)(Context *c, Arena *arena); // sets `saved` and `memory`; may be NULL
    void (*forward)(Context *c, Batch *batch);
    // Sets the inputs' errors from the output's.
    void (*backward)(Context *c, const Batch *batch);
    // Sets its parameters' part of the flat `gradient`. Returns the norm of its matrix's, or 0.
    double (*gradient)(const Context *c, const Batch *batch, float *gradient);
    // Part of an update, not of a pass, so that looking at a run never changes it. May be NULL.
    void (*track)(const Context *c, float *values);
    ActivationSite (*site)(const Context *c); // may be NULL
    bool gradient_reads_input;
    bool can_add; // its backward heeds `adds`
    OpWords words;
};

extern const Op input_op, linear_op, activation_op, prelu_op, batch_norm_op, layer_norm_op,
    dropout_op, silence_op, add_op, recurrence_op, lstm_op, state_op, loss_op;

// All of them, and then NULL.
extern const Op *const ops[];

// The module's `index`th parameter, within a flat vector of values or of gradients.
static inline Matrix parameter(const Context *c, const float *vector, int index) {
    return parameter_in(vector, &c->module->parameters[index]);
}

// For a node with an activation. If it has a module, that is its learned leak.
static inline ActivationOptions activation_options(const Context *c, const Batch *batch) {
    return (ActivationOptions){
        c->module ? *parameter(c, batch->values, 0).values : (float)c->node->amount, c->node->kink};
}

// Room of this thread's own for product_outer.
float *gradient_scratch(const Batch *batch);

// An op's words, with its node's figures and names filled in.
Label op_text(const Graph *graph, const Node *node, const char *words);
