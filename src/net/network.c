#include "gradfall/net/network.h"

#include <stdlib.h>

Network *network_new(const Graph *graph) {
    Network *network = NEW(Network, 1);
    *network = (Network){graph,
                         allocate_floats(graph->floats),
                         {allocate_floats(graph->floats), NEW(Magnitude, graph->module_count)},
                         graph->floats};
    if (network->values && network->gradient.values)
        return network;
    network_free(network);
    return NULL;
}

void network_free(Network *network) {
    if (!network)
        return;
    free(network->values);
    free(network->gradient.values);
    free(network->gradient.modules);
    free(network);
}

Matrix network_parameter(const Network *network, int layer, Role role) {
    return parameter_in(network->values, graph_parameter(network->graph, layer, role));
}

Magnitude network_gradient_norm(const Network *network, const Module *module, int parameter) {
    Magnitude whole = network->gradient.modules[module - network->graph->modules];
    const Parameter *own = &module->parameters[parameter];
    if (own->kind->role != ROLE_WEIGHTS)
        whole.value = floats_norm(network->gradient.values + own->offset, (size_t)own->stride);
    return whole;
}
