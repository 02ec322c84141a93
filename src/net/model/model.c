#include "gradfall/net/model/model.h"

#include "gradfall/net/builder.h"
#include "gradfall/net/model/kind.h"

static const Model *const models[] = {
    [MODEL_MLP] = &mlp_model, [MODEL_RNN] = &rnn_model, [MODEL_LSTM] = &lstm_model};

const Choice *model_choice(int index) {
    return index < COUNT(models) ? &models[index]->choice : NULL;
}

const Model *model_of(const NetSpec *spec) {
    return models[spec->model];
}

Graph *graph_build(const NetSpec *spec, Problem problem) {
    Graph *graph = model_of(spec)->build(spec, problem);
    graph->nouns = model_of(spec)->nouns;
    graph_finish(graph);
    return graph;
}

int model_add_activation(Graph *graph, int layer, int leak_module, const char *name, Node node) {
    node.activation = activation_of_layer(&graph->spec, layer);
    node.amount = graph->spec.slope;
    node.kink = (float)graph->spec.kink;
    if (!node.activation->learns_leak)
        return graph_add(graph, node);
    node.op = node.op == &activation_op ? &prelu_op : node.op;
    return graph_add_using(graph, leak_module, name, node);
}
