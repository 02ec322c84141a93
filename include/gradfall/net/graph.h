// A network is a flat list of nodes, in the order that they run. The graph holds no numbers: its
// parameters are places in a flat vector, and what flows through it is in a Pass.
#pragma once

#include "gradfall/base/nouns.h"
#include "gradfall/base/text.h"
#include "gradfall/net/learn/loss.h"
#include "gradfall/net/op/activations.h"

enum { MOST_INPUTS = 2, MOST_PARAMETERS = 4, MOST_GATES = 4 };
enum { DATA_NODE = 0, NO_NODE = -1 };

typedef struct Op Op;
typedef struct Context Context;

// Those before ROLE_RUNNING_MEAN are trained.
typedef enum {
    ROLE_WEIGHTS,
    ROLE_BIAS,
    ROLE_SCALE,
    ROLE_SHIFT,
    ROLE_LEAK,
    ROLE_RUNNING_MEAN,
    ROLE_RUNNING_VARIANCE,
} Role;

typedef struct {
    const char *name; // PyTorch's
    Role role;
    // Where PyTorch holds it as two: a matrix's columns after the state's, or a bias to be added.
    const char *second_name;
} ParameterName;

typedef struct {
    const ParameterName *kind;
    size_t offset;
    int rows, columns, stride; // a matrix's rows are its fan-out and its columns its fan-in
} Parameter;

// The parameters of one op, which lie together in the flat vector.
typedef struct {
    char name[24];
    const Op *op; // NULL while it only keeps a place, so that switching it on keeps the weights
    int layer;
    Parameter parameters[MOST_PARAMETERS];
    int count; // of those that `op` uses
    size_t offset, trained_floats;
    int first_node, last_node; // that use it
    bool shared;               // its gradient is a sum over them
    bool frozen;
    // For a matrix's init:
    bool takes_gain;
    int gates;         // blocks of rows that are drawn apart
    int state_columns; // the same for its first columns, which alone take the gain; or 0
    double gate_biases[MOST_GATES];
} Module;

typedef struct {
    const Op *op;
    int inputs[MOST_INPUTS]; // the error's main way back is to the first; DATA_NODE takes none
    int units;               // 0 in graph_add: as many as its first input
    int signal_units;        // the first ones, where the rest are a memory; 0 in graph_add: all
    const Activation *activation;
    float kink;
    double amount; // a leak, a dropout rate or a branch's scale
    int place;     // which layer's mask, or where in the data its symbols or its target begin
    const Units *silenced; // in the graph's spec, for the op that silences them
    int module;            // or -1
    int row;
    int bypassed; // a node whose error is on its way round this one, or NO_NODE
    bool aside;   // it leads only to an earlier loss than the last
} Node;

// A row of the screen: a span of nodes, and those that its figures are of.
typedef struct {
    int first, last;
    int weighted;  // its matrix's gradient is the bar, and its output is z
    int activated; // or NO_NODE
    int erring;    // its error is the bar
    int output;
    int layer;
    bool in_unit_range; // its output lies in 0–1
} Row;

typedef struct {
    NetSpec spec;
    Problem problem;
    const Loss *loss;
    const Nouns *nouns;
    Node *nodes;
    Module *modules;
    Row *rows; // the last is the output layer's
    int node_count, module_count, row_count, layer_count, loss_count;
    int first_state, last_state; // that a sequence starts from and reaches, or NO_NODE
    size_t floats;               // in the flat vector
    int64_t work;                // multiplications for one example, going forward
} Graph;

void graph_free(Graph *graph);

// Whether one flat vector serves both.
bool graph_has_layout_of(const Graph *graph, const Graph *other);

// A layer's parameter, whether or not it is in use, or NULL if it has no place for one.
const Parameter *graph_parameter(const Graph *graph, int layer, Role role);

// A layer's place in a PerLayer.
static inline int graph_slot(const Graph *graph, int layer) {
    return layer == graph->layer_count - 1 ? MAX_DEPTH : layer;
}

static inline const Module *graph_row_module(const Graph *graph, int row) {
    return &graph->modules[graph->nodes[graph->rows[row].weighted].module];
}

static inline bool module_has_matrix(const Module *module) {
    return module->parameters[0].kind->role == ROLE_WEIGHTS;
}

static inline Matrix parameter_in(const float *vector, const Parameter *p) {
    return (Matrix){(float *)vector + p->offset, p->rows, p->columns, p->stride};
}
