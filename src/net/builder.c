#include "gradfall/net/builder.h"

#include "gradfall/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

// Doubles the list whenever its length reaches a power of two.
static void *with_room(void *items, int count, size_t size) {
    return count & (count - 1) ? items : reallocate(items, 2 * (size_t)count, size);
}

Graph *graph_new(const NetSpec *spec, Problem problem, int inputs) {
    Graph *graph = NEW(Graph, 1);
    graph->spec = *spec;
    graph->problem = problem;
    graph->loss = problem.regression ? &regression_loss : &losses[spec->loss];
    graph->first_state = graph->last_state = NO_NODE;
    graph_add(graph, (Node){&input_op, .units = inputs, .signal_units = inputs});
    return graph;
}

static int parameter_count(const Op *op) {
    int count = 0;
    while (count < MOST_PARAMETERS && op->parameters[count].name)
        count++;
    return count;
}

static Parameter shape_of(const ParameterName *kind, int units, int inputs) {
    if (kind->role == ROLE_WEIGHTS)
        return (Parameter){kind, 0, units, inputs, (int)row_stride(inputs)};
    int length = kind->role == ROLE_LEAK ? 1 : units;
    return (Parameter){kind, 0, 1, length, (int)padded((size_t)length)};
}

int graph_add_module(Graph *graph, const Op *op, int layer, int units, int inputs) {
    graph->modules = with_room(graph->modules, graph->module_count, sizeof(Module));
    Module *module = &graph->modules[graph->module_count++];
    *module = (Module){.layer = layer,
                       .offset = graph->floats,

                       .gates = 1};
    for (int i = 0; i < parameter_count(op); i++) {
        Parameter *p = &module->parameters[i];
        *p = shape_of(&op->parameters[i], units, inputs);
        p->offset = graph->floats;
        graph->floats += (size_t)p->rows * (size_t)p->stride;
        if (p->kind->role < ROLE_RUNNING_MEAN)
            module->trained_floats = graph->floats - module->offset;
    }
    graph->layer_count = MAX(graph->layer_count, layer + 1);
    return graph->module_count - 1;
}

int graph_add(Graph *graph, Node node) {
    if (node.units == 0)
        node.units = graph->nodes[node.inputs[0]].units;
    if (node.signal_units == 0)
        node.signal_units = node.units;
    node.module = -1;
    node.row = graph->row_count;
    node.bypassed = NO_NODE;
    graph->loss_count += node.op == &loss_op;
    graph->nodes = with_room(graph->nodes, graph->node_count, sizeof node);
    graph->nodes[graph->node_count] = node;
    return graph->node_count++;
}

int graph_add_using(Graph *graph, int module, const char *name, Node node) {
    int index = graph_add(graph, node);
    Module *used = &graph->modules[module];
    graph->nodes[index].module = module;
    if (!used->op) {
        snprintf(used->name, sizeof used->name, "%s", name);
        used->op = node.op;
        used->count = parameter_count(node.op);
        used->first_node = index;
    }
    used->last_node = index;
    return index;
}

void graph_add_row(Graph *graph, Row row) {
    row.first = graph->row_count ? graph->rows[graph->row_count - 1].last + 1 : row.weighted;
    row.last = graph->node_count - 1;
    const Module *module = &graph->modules[graph->nodes[row.weighted].module];
    row.layer = module->layer;
    graph->work += (int64_t)module->parameters[0].rows * module->parameters[0].columns;
    graph->rows = with_room(graph->rows, graph->row_count, sizeof row);
    graph->rows[graph->row_count++] = row;
}

void graph_finish(Graph *graph) {
    FOR_EACH (Module, module, graph->modules, graph->module_count)
        module->frozen = graph->spec.frozen[graph_slot(graph, module->layer)] != 0;
    Node *nodes = graph->nodes;
    for (int n = 0; n < graph->node_count - 1; n++)
        nodes[n].aside = true;
    for (int n = graph->node_count - 1; n > DATA_NODE; n--) {
        for (int i = 0; i < MOST_INPUTS; i++) {
            int from = nodes[n].inputs[i];
            nodes[from].aside &= nodes[n].aside;
            for (int between = from + 1; from != DATA_NODE && between < n; between++)
                nodes[between].bypassed = from;
        }
    }
}
