#include "gradfall/net/learn/set_weight.h"

#include "gradfall/net/learn/init.h"

int set_weight_layer(const Graph *graph, const WeightEdit *edit) {
    return edit->to.slot == MAX_DEPTH ? graph->layer_count - 1 : edit->to.slot;
}

static bool check_edit(const Graph *graph, const WeightEdit *edit, Error *error) {
    int layer = set_weight_layer(graph, edit);
    bool is_output = edit->to.slot == MAX_DEPTH;
    if (!is_output && layer >= graph->layer_count - 1)
        return FAIL_USAGE(error, "set-weight names layer %d, but the network has %s, and then out",
                          layer + 1, format_counted(graph->layer_count - 1, "hidden layer").text);
    const Parameter *weights = graph_parameter(graph, layer, ROLE_WEIGHTS);
    Label name = is_output ? label("the output layer") : label("layer %d", layer + 1);
    if (edit->to.unit >= weights->rows)
        return FAIL_USAGE(error, "set-weight names unit %d, but %s has %d", edit->to.unit + 1,
                          name.text, weights->rows);
    return edit->input < weights->columns ||
           FAIL_USAGE(error, "set-weight names input %d, but %s has %d", edit->input + 1, name.text,
                      weights->columns);
}

bool set_weights_check(const Graph *graph, Error *error) {
    const WeightEdits *edits = &graph->spec.set_weights;
    FOR_EACH (const WeightEdit, edit, edits->items, edits->count)
        if (!check_edit(graph, edit, error))
            return false;
    return true;
}

float set_weight_value(const Graph *graph, const WeightEdit *edit) {
    int units = graph_parameter(graph, set_weight_layer(graph, edit), ROLE_WEIGHTS)->rows;
    int nudges = graph->spec.nudges[edit->to.slot];
    float value = edit->value;
    for (int count = nudges - edit->later_nudges; count < nudges; count++)
        if (edit->input == 0 && count % units == edit->to.unit)
            value += NUDGE;
    return value;
}

void set_weights_apply(Network *network, int first) {
    const Graph *graph = network->graph;
    for (int i = first; i < graph->spec.set_weights.count; i++) {
        const WeightEdit *edit = &graph->spec.set_weights.items[i];
        int layer = set_weight_layer(graph, edit);
        Matrix weights = network_parameter(network, layer, ROLE_WEIGHTS);
        float *place = edit->input == BIAS_INPUT
                           ? network_parameter(network, layer, ROLE_BIAS).values + edit->to.unit
                           : matrix_row(&weights, edit->to.unit) + edit->input;
        *place = set_weight_value(graph, edit);
    }
}
