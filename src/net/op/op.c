#include "gradfall/net/op/op.h"

#include "gradfall/base/workers.h"

// To add an op, write its file and give it a row here.
const Op *const ops[] = {&input_op,      &linear_op,  &activation_op, &prelu_op, &batch_norm_op,
                         &layer_norm_op, &dropout_op, &silence_op,    &add_op,   &recurrence_op,
                         &lstm_op,       &state_op,   &loss_op,       NULL};

// Whoever makes the pass fills it in.
const Op input_op = {.words = {.symbol = "x", .output = "input"}};

float *gradient_scratch(const Batch *batch) {
    return batch->scratch +
           (batch->worker_scratch ? batch->worker_scratch * (size_t)(1 + workers_index()) : 0);
}

Label op_text(const Graph *graph, const Node *node, const char *words) {
    const Activation *f = node->activation;
    const TextBlank blanks[] = {
        {"{units}", label("%d", node->units)},
        {"{inputs}", label("%d", graph->nodes[node->inputs[0]].units)},
        {"{amount}", format_exact(node->amount)},
        {"{title}", label("%s", f ? f->choice.title : graph->loss->choice.title)},
        {"{formula}", label("%s", f ? f->choice.summary : graph->loss->derivative)},
        {"{torch}",
         f ? label("%s(%s)", f->torch, f->takes_slope ? format_exact(node->amount).text : "")
           : label("%s", graph->loss->torch)},
    };
    return label_filled(words, blanks, COUNT(blanks));
}
