#include "gradfall/net/learn/pretrain.h"

#include "gradfall/base/product.h"
#include "gradfall/net/backprop.h"
#include "gradfall/net/learn/optimizer.h"

#include <stdlib.h>

static const double pretraining_rate = 0.01;

struct Autoencoder {
    int layer;
    const Loss *loss;
    int64_t updates;
    Matrix rebuilt, error; // inputs × examples
    float *memory;         // Adam's two, for the stretch of the flat vector that is the layer's
    size_t offset, floats;
    Span decoder_bias;
};

Autoencoder *autoencoder_new(const Network *network, const Pass *pass, int layer,
                             bool data_in_unit_range) {
    const Graph *graph = network->graph;
    const Module *own = graph_row_module(graph, layer);
    int inputs = own->parameters->columns;
    size_t length = padded((size_t)inputs);
    size_t floats = graph_row_module(graph, layer + 1)->offset - own->offset;
    float *bias = NEW(float, 4 * length);
    bool binary = layer == 0 ? data_in_unit_range : graph->rows[layer - 1].in_unit_range;
    Autoencoder *autoencoder = NEW(Autoencoder, 1);
    *autoencoder = (Autoencoder){
        .layer = layer,
        .loss = binary ? &losses[LOSS_BINARY_CROSS_ENTROPY] : &regression_loss,
        .rebuilt = matrix_new(inputs, pass->capacity),
        .error = matrix_new(inputs, pass->capacity),
        .memory = NEW(float, 2 * floats),
        .offset = own->offset,
        .floats = floats,
        .decoder_bias = {bias, bias + length, bias + 2 * length, bias + 3 * length, length},
    };
    return autoencoder;
}

void autoencoder_free(Autoencoder *autoencoder) {
    if (!autoencoder)
        return;
    free(autoencoder->rebuilt.values);
    free(autoencoder->error.values);
    free(autoencoder->memory);
    free(autoencoder->decoder_bias.values);
    free(autoencoder);
}

static void update(Autoencoder *coder, Network *network, const Pass *pass, const Row *row) {
    const Optimizer *adam = &optimizers[choice_find(optimizer_choice, "adam")];
    Rates rates = optimizer_rates(adam, pretraining_rate, ++coder->updates);
    for (int n = row->first; n <= row->last; n++) {
        const Module *module = pass->contexts[n].module;
        if (!module || module->frozen)
            continue;
        float *memory = coder->memory + (module->offset - coder->offset);
        adam->update(&(Span){network->values + module->offset,
                             network->gradient.values + module->offset, memory,
                             memory + coder->floats, module->trained_floats},
                     rates);
    }
    adam->update(&coder->decoder_bias, rates);
}

bool autoencoder_step(Autoencoder *coder, Network *network, Pass *pass, double *loss) {
    const Row *row = &pass->graph->rows[coder->layer];
    Context *encoder = &pass->contexts[row->weighted];
    Context *code = &pass->contexts[row->output];
    if (!forward_through(pass, network->values, DATA_NODE + 1, row->last))
        return false;

    // rebuilt = Wᵀh + c
    Matrix weights = parameter(encoder, network->values, 0);
    for (int input = 0; input < weights.columns; input++)
        for (int example = 0; example < coder->rebuilt.stride; example++)
            matrix_row(&coder->rebuilt, input)[example] = coder->decoder_bias.values[input];
    product_backward(&coder->rebuilt, &weights, &code->out, true);
    *loss = loss_and_error(coder->loss, &coder->error, &coder->rebuilt, encoder->in[0],
                           pass->batch.scratch);

    product_forward(&code->error, &weights, &coder->error, NULL);
    for (Context *c = code; c >= encoder; c--) {
        if (c > encoder)
            send_error_back(pass, c, false);
        if (c->module)
            take_gradient(pass, c, &network->gradient);
    }
    // W is used twice, so its gradient is the encoder's plus the decoder's, h·errorᵀ.
    Matrix of_weights = parameter(encoder, network->gradient.values, 0);
    product_outer(&of_weights, &code->out, &coder->error, true, pass->batch.scratch);
    row_sums(coder->decoder_bias.gradients, &coder->error);
    update(coder, network, pass, row);
    return true;
}
