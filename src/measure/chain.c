#include "gradfall/measure/chain.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A skip is a sum: the error that went round, plus what came through the branch.
static const FactorKind skip_kind = {"× (1 + branch)", "skips"};

static double size_of(const Matrix *error, int units, int exponent) {
    Matrix of_signal = matrix_rows(error, 0, units);
    return magnitude_log10((Magnitude){matrix_norm(&of_signal), exponent});
}

static double error_at(const Pass *pass, int node) {
    const Context *c = &pass->contexts[node];
    return size_of(&c->error, c->node->signal_units, c->exponent);
}

// What one node alone sends back to its input.
static double error_sent(Pass *pass, int node) {
    Context alone = pass->contexts[node];
    const Node *input = &pass->graph->nodes[alone.node->inputs[0]];
    Matrix sent = matrix_rows(&pass->spare, 0, input->units);
    alone.in_error[0] = &sent;
    alone.adds = false;
    alone.node->op->backward(&alone, &pass->batch);
    return size_of(&sent, input->signal_units, alone.exponent);
}

static double ratio(double after, double before) {
    return isfinite(before) ? after - before : (double)NAN;
}

static int kind_index(Chain *chain, FactorKind kind) {
    int index = 0;
    while (index < chain->kind_count && strcmp(chain->kinds[index].name, kind.name) != 0)
        index++;
    if (index == chain->kind_count)
        chain->kinds[chain->kind_count++] = kind;
    return index;
}

static FactorKind kind_of(const Node *node) {
    return (FactorKind){node->op->words.factor, node->op->words.factors};
}

// The output layer's comes first, and then those of the layer that has the most.
static void order_kinds(Chain *chain, const Graph *graph) {
    const Row *longest = graph->rows;
    FOR_EACH (const Row, row, graph->rows, chain->count)
        longest = row->output - row->weighted > longest->output - longest->weighted ? row : longest;
    kind_index(chain, kind_of(&graph->nodes[graph->rows[chain->count].weighted]));
    for (int n = longest->output; n > longest->weighted; n--) {
        if (graph->nodes[n].op == &add_op)
            kind_index(chain, skip_kind);
        kind_index(chain, kind_of(&graph->nodes[n]));
    }
}

// The link of the layer whose node gets the error.
static Link *link_to(Chain *chain, const Graph *graph, int node) {
    return &chain->links[MIN(graph->nodes[node].row, chain->count - 1)];
}

static void note_factor(Chain *chain, Link *link, FactorKind kind, double factor, bool on_path) {
    int index = kind_index(chain, kind);
    link->factors[index] = factor;
    link->uses[index] = on_path ? FACTOR_ON_PATH : FACTOR_ASIDE;
}

static void measure_factors(Chain *chain, Pass *pass) {
    const Graph *graph = pass->graph;
    int goal = graph->rows[chain->layer].weighted;
    int skipped_to = graph->node_count; // the nodes after this one are in a branch
    for (int n = graph->rows[chain->count].weighted; n > graph->rows[0].weighted; n--) {
        const Node *node = &graph->nodes[n];
        if (node->aside || !node->op->words.factor)
            continue;
        double own = error_at(pass, n);
        if (n <= skipped_to)
            skipped_to = graph->node_count;
        if (node->op == &add_op) {
            skipped_to = node->inputs[1];
            note_factor(chain, link_to(chain, graph, skipped_to), skip_kind,
                        ratio(error_at(pass, skipped_to), own), skipped_to >= goal);
            chain->has_skips = true;
        }
        int input = node->inputs[0];
        bool passed_by = n > skipped_to && skipped_to >= goal;
        double next = input == skipped_to ? error_sent(pass, n) : error_at(pass, input);
        note_factor(chain, link_to(chain, graph, input), kind_of(node), ratio(next, own),
                    n > goal && !passed_by);
    }
}

// False if cancelled.
static bool measure_time_steps(Chain *chain, Pass *pass) {
    const Graph *graph = pass->graph;
    if (chain->every_step && !backward(pass, EVERY_LOSS, NULL))
        return false;
    for (int step = 0; step < chain->count; step++) {
        Link *link = &chain->links[step];
        link->whole_error = magnitude_log10(pass_error(pass, step));
        link->gradient = magnitude_log10(pass_gradient(pass, step));
        link->from_answer = -HUGE_VAL;
        link->from_next =
            step + 1 < chain->count ? error_sent(pass, graph->rows[step + 1].weighted) : -HUGE_VAL;
    }
    const Module *head = graph_row_module(graph, chain->count);
    for (int n = head->first_node; n <= head->last_node; n++)
        if (pass->contexts[n].module == head)
            link_to(chain, graph, n)->from_answer = error_sent(pass, n);
    return true;
}

void *chain_measure(Timeline *timeline, const Request *request) {
    Run *run = timeline->run;
    const Graph *graph = run->graph;
    Pass *pass = run_in_detail(run);
    if (!pass)
        return NULL;
    int hidden = graph->row_count - 1;
    int goal = graph->rows[request->layer].weighted;
    const Context *chosen = &pass->contexts[goal];
    const Module *first = graph_row_module(graph, 0);
    Chain *chain = allocate(1, sizeof(Chain) + (size_t)hidden * sizeof(Link));
    *chain = (Chain){
        .layer = request->layer,
        .examples = pass->capacity,
        .loss_derivative = magnitude_log10(pass_error(pass, hidden)),
        // An op that does not read its input for the gradient has saved what it multiplied.
        .input = log10(
            matrix_size(chosen->node->op->gradient_reads_input ? chosen->in[0] : chosen->saved)),
        .gradient = magnitude_log10(pass_gradient(run->pass, request->layer)),
        .whole_gradient = magnitude_log10(network_gradient_norm(run->network, first, 0)),
        .count = hidden,
        .every_step = graph->loss_count > 1,
    };
    // ‖δaᵀ‖ = ‖δ‖·‖a‖ for one example. In a batch, examples that pull different ways cancel.
    chain->agreement = ratio(chain->gradient, error_at(pass, goal) + chain->input);
    for (int layer = 0; layer < hidden; layer++)
        chain->links[layer].error = error_at(pass, graph->rows[layer].weighted);
    order_kinds(chain, graph);
    measure_factors(chain, pass);
    bool whole = !first->shared || measure_time_steps(chain, pass);
    pass_free(pass);
    if (whole)
        return chain;
    free(chain);
    return NULL;
}
