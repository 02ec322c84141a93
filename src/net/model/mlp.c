// The multilayer perceptron. Modules are numbered as nn.Sequential would number them.
#include "gradfall/net/builder.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"

#include <math.h>

static Label next_name(int *modules) {
    return label("%d", (*modules)++);
}

static int add_linear(Graph *graph, int layer, int a, int units, int *modules) {
    int module = graph_add_module(graph, &linear_op, layer, units, graph->nodes[a].units);
    graph->modules[module].takes_gain = true;
    return graph_add_using(graph, module, next_name(modules).text,
                           (Node){&linear_op, {a}, .units = units});
}

static bool has_silenced_units(const NetSpec *spec, int layer) {
    FOR_EACH (const Unit, unit, spec->silenced.items, spec->silenced.count)
        if (unit->slot == layer)
            return true;
    return false;
}

// a + scale·dropout(f(norm(Wa + b)))
static int add_hidden_layer(Graph *graph, int layer, int a, int *modules) {
    const NetSpec *spec = &graph->spec;
    int units = spec_width(spec, layer);
    int z = add_linear(graph, layer, a, units, modules);
    int norm = graph_add_module(graph, &batch_norm_op, layer, units, units);
    int leak = graph_add_module(graph, &prelu_op, layer, units, units);
    int h = z;
    if (spec->norm != NORM_NONE)
        h = graph_add_using(graph, norm, next_name(modules).text,
                            (Node){norms[spec->norm].op, .inputs = {h}});
    int activated = h = model_add_activation(graph, layer, leak, next_name(modules).text,
                                             (Node){&activation_op, .inputs = {h}});
    if (spec->dropout > 0) {
        h = graph_add(graph, (Node){&dropout_op, {h}, .amount = spec->dropout, .place = layer});
        next_name(modules);
    }
    if (has_silenced_units(spec, layer))
        h = graph_add(graph, (Node){&silence_op, {h}, .place = layer, .silenced = &spec->silenced});
    bool skips = spec->residual && layer > 0 && units == graph->nodes[a].units;
    double scale = isnan(spec->branch_scale) ? 1 / sqrt(spec->depth) : spec->branch_scale;
    if (skips)
        h = graph_add(graph, (Node){&add_op, {h, a}, .amount = scale});
    graph_add_row(graph,
                  (Row){.weighted = z,
                        .activated = activated,
                        .erring = z,
                        .output = h,
                        .in_unit_range = activation_of_layer(spec, layer)->unit_range && !skips});
    return h;
}

static Graph *build(const NetSpec *spec, Problem problem) {
    Graph *graph = graph_new(spec, problem, problem.inputs);
    int modules = 0;
    int a = DATA_NODE;
    for (int layer = 0; layer < spec->depth; layer++)
        a = add_hidden_layer(graph, layer, a, &modules);
    int z = add_linear(graph, spec->depth, a, problem.outputs, &modules);
    graph_add(graph, (Node){&loss_op, {z}, .units = 1});
    graph_add_row(graph, (Row){.weighted = z, .activated = NO_NODE, .erring = z, .output = z});
    return graph;
}

static const Nouns nouns = {"layer", "Layer",         "layer",      "signal",
                            "‖δ‖",   "going forward", "going back", "layers"};

const Model mlp_model = {{"mlp", "MLP", "a stack of fully connected layers"}, build, &nouns, false};
