// The RNN and the LSTM, unrolled: each time step is a row, and all of them share layer 0. So
// backpropagation through time is plain backpropagation.
#include "gradfall/net/builder.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/lstm.h"

enum { SHARED_LAYER, OUTPUT_LAYER };

// What a time step does after z = W[h; x] + b.
typedef struct {
    const Op *op;
    int gates;  // blocks of `width` units in z
    int states; // and in the state: h, and then any memory
} Cell;

// `next` is where in the data the target begins, or 0 for the batch's own.
static int add_answer(Graph *graph, int head, int state, int next) {
    int width = graph->spec.width;
    int h = graph->nodes[state].units == width
                ? state
                : graph_add(graph, (Node){&state_op, {state}, .units = width});
    int z = graph_add_using(graph, head, "head",
                            (Node){&linear_op, {h}, .units = graph->problem.outputs});
    graph_add(graph, (Node){&loss_op, {z, DATA_NODE}, .units = 1, .place = next});
    return z;
}

static Graph *unroll(const NetSpec *spec, Problem problem, Cell cell) {
    int width = spec->width;
    int units = cell.gates * width;
    Graph *graph = graph_new(spec, problem, spec->length * problem.inputs);
    int shared =
        graph_add_module(graph, &recurrence_op, SHARED_LAYER, units, width + problem.inputs);
    int leak = graph_add_module(graph, &prelu_op, SHARED_LAYER, width, width);
    int head = graph_add_module(graph, &linear_op, OUTPUT_LAYER, problem.outputs, width);
    Module *modules = graph->modules;
    modules[shared].shared = modules[leak].shared = modules[shared].takes_gain = true;
    modules[shared].gates = cell.gates;
    modules[shared].state_columns = width;
    modules[head].shared = problem.every_step;

    Node state_shape = {&input_op, .units = cell.states * width, .signal_units = width};
    int state = graph->first_state = graph_add(graph, state_shape);
    for (int step = 0; step < spec->length; step++) {
        int symbol = step * problem.inputs;
        int z = graph_add_using(
            graph, shared, "rnn",
            (Node){&recurrence_op, {state, DATA_NODE}, .units = units, .place = symbol});
        Node next = {cell.op,
                     {z, cell.states > 1 ? state : DATA_NODE},
                     .units = state_shape.units,
                     .signal_units = width};
        state = model_add_activation(graph, SHARED_LAYER, leak, "activation", next);
        if (problem.every_step && step + 1 < spec->length)
            add_answer(graph, head, state, symbol + problem.inputs);
        graph_add_row(graph,
                      (Row){.weighted = z, .activated = state, .erring = state, .output = state});
    }
    graph->last_state = state;
    int z = add_answer(graph, head, state, 0);
    graph_add_row(graph, (Row){.weighted = z, .activated = NO_NODE, .erring = z, .output = z});
    return graph;
}

static Graph *build_rnn(const NetSpec *spec, Problem problem) {
    return unroll(spec, problem, (Cell){&activation_op, 1, 1});
}

static Graph *build_lstm(const NetSpec *spec, Problem problem) {
    Graph *graph = unroll(spec, problem, (Cell){&lstm_op, LSTM_GATES, 2});
    graph->modules[graph->nodes[graph->rows[0].weighted].module].gate_biases[LSTM_FORGET] =
        spec->forget_bias;
    return graph;
}

static const Nouns nouns = {"time step", "Time step",  "time",         "state",
                            "‖∂L/∂h‖",   "on in time", "back in time", "times"};

const Model rnn_model = {
    {"rnn", "RNN", "one layer that is used again at each time step"}, build_rnn, &nouns, true};

const Model lstm_model = {
    {"lstm", "LSTM", "an RNN with gates, and a memory that they guard"}, build_lstm, &nouns, true};
