#include "gradfall/net/graph.h"

#include <stdlib.h>

void graph_free(Graph *graph) {
    if (!graph)
        return;
    free(graph->nodes);
    free(graph->modules);
    free(graph->rows);
    free(graph);
}

bool graph_has_layout_of(const Graph *graph, const Graph *other) {
    bool same = graph->module_count == other->module_count && graph->floats == other->floats;
    for (int i = 0; same && i < graph->module_count; i++) {
        const Parameter *a = graph->modules[i].parameters;
        const Parameter *b = other->modules[i].parameters;
        same = a->kind == b->kind && a->rows == b->rows && a->columns == b->columns;
    }
    return same;
}

const Parameter *graph_parameter(const Graph *graph, int layer, Role role) {
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        for (int i = 0; module->layer == layer && i < MOST_PARAMETERS; i++)
            if (module->parameters[i].kind && module->parameters[i].kind->role == role)
                return &module->parameters[i];
    return NULL;
}
