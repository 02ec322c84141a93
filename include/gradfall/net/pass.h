// One batch on its way through a graph and back: a Context for each node.
#pragma once

#include "gradfall/net/network.h"
#include "gradfall/net/op/op.h"

#include <stdatomic.h>

typedef enum {
    PASS_FORWARD, // has no errors
    PASS_TRAINING,
    PASS_DETAILED, // keeps every node's matrices, where the others share them to stay in the cache
} PassKind;

// How long whole steps have taken with the pipeline and without it.
typedef struct {
    int64_t passes;
    double last_began, least_seconds[2];
    bool piped;
} PipelineTiming;

typedef struct {
    const Graph *graph;
    Context *contexts;
    Batch batch;
    const atomic_bool *cancel; // when it is set, the pass stops between nodes
    int capacity;              // examples
    int exponent;              // of the errors that are on their way
    Matrix spare;              // as large as any node's
    float *parts;              // a flat vector for one node's part of a shared gradient
    PipelineTiming timing;
    float *block;
} Pass;

static inline Matrix *pass_input(const Pass *pass) {
    return &pass->contexts[DATA_NODE].out;
}

// What a row passes on, without any memory.
static inline Matrix pass_signal(const Pass *pass, int row) {
    const Context *c = &pass->contexts[pass->graph->rows[row].output];
    return (Matrix){c->out.values, c->node->signal_units, c->out.columns, c->out.stride};
}

// The output layer's z.
static inline const Matrix *pass_answer(const Pass *pass) {
    return &pass->contexts[pass->graph->rows[pass->graph->row_count - 1].output].out;
}

// The row must have an activation. Only a detailed pass keeps its input.
static inline ActivationSite pass_site(const Pass *pass, int row) {
    const Context *c = &pass->contexts[pass->graph->rows[row].activated];
    return c->node->op->site(c);
}

// A row's two bars, once the pass has gone back.
static inline Magnitude pass_error(const Pass *pass, int row) {
    const Context *c = &pass->contexts[pass->graph->rows[row].erring];
    return (Magnitude){c->error_norm, c->exponent};
}

static inline Magnitude pass_gradient(const Pass *pass, int row) {
    const Context *c = &pass->contexts[pass->graph->rows[row].weighted];
    return (Magnitude){c->gradient_norm, c->exponent};
}
