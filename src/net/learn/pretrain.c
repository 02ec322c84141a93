#include "gradfall/net/learn/pretrain.h"

#include "gradfall/base/product.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/mlp.h"

#include <stdlib.h>

static const double pretraining_rate = 0.01;

struct Autoencoder {
    int layer;
    const Loss *loss;
    int64_t updates;
    Matrix rebuilt, error; // inputs × examples
    Span encoder;          // the layer's own parameters
    Span decoder_bias;
};

static bool input_in_unit_range(const NetSpec *spec, int layer, bool data_in_unit_range) {
    if (layer == 0)
        return data_in_unit_range;
    return activation_of_layer(spec, layer - 1)->unit_range && !mlp_skips(spec, layer - 1);
}

static Span span_with_memory(float *values, float *gradients, size_t count) {
    float *memory = NEW(float, 2 * count);
    return (Span){values, gradients, memory, memory + count, count};
}

Autoencoder *autoencoder_new(const Network *network, const Pass *pass, int layer,
                             bool data_in_unit_range) {
    const Layer *own = &network->layers[layer];
    size_t inputs = padded((size_t)own->inputs);
    float *bias = NEW(float, 2 * inputs);
    bool binary = input_in_unit_range(&network->spec, layer, data_in_unit_range);
    Autoencoder *autoencoder = NEW(Autoencoder, 1);
    *autoencoder = (Autoencoder){
        .layer = layer,
        .loss = binary ? &losses[LOSS_BINARY_CROSS_ENTROPY] : &regression_loss,
        .rebuilt = matrix_new(own->inputs, pass->capacity),
        .error = matrix_new(own->inputs, pass->capacity),
        .encoder = span_with_memory(own->value.weights.values, own->gradient.weights.values,
                                    layer_linear_floats(own) + layer_extra_floats(own)),
        .decoder_bias = span_with_memory(bias, bias + inputs, inputs),
    };
    return autoencoder;
}

void autoencoder_free(Autoencoder *autoencoder) {
    if (!autoencoder)
        return;
    free(autoencoder->rebuilt.values);
    free(autoencoder->error.values);
    free(autoencoder->encoder.first);
    free(autoencoder->decoder_bias.values);
    free(autoencoder->decoder_bias.first);
    free(autoencoder);
}

double autoencoder_step(Autoencoder *coder, Network *network, Pass *pass) {
    int layer = coder->layer;
    Layer *own = &network->layers[layer];
    Trace *t = &pass->traces[layer];
    for (int below = 0; below <= layer; below++)
        mlp_layer_forward(pass, network, below);

    // rebuilt = Wᵀh + c
    for (int input = 0; input < own->inputs; input++)
        for (int example = 0; example < coder->rebuilt.stride; example++)
            matrix_row(&coder->rebuilt, input)[example] = coder->decoder_bias.values[input];
    product_backward(&coder->rebuilt, &own->value.weights, &t->output, true);
    double loss = loss_and_error(coder->loss, &coder->error, &coder->rebuilt,
                                 mlp_layer_input(pass, layer), pass->scratch);

    // W is used twice, so its gradient is the encoder's plus the decoder's, h·errorᵀ.
    product_forward(&t->upstream, &own->value.weights, &coder->error, NULL);
    mlp_layer_error(pass, network, layer);
    mlp_layer_gradient(pass, network, layer);
    product_outer(&own->gradient.weights, &t->output, &coder->error, true, pass->scratch);
    row_sums(coder->decoder_bias.gradients, &coder->error);

    const Optimizer *adam = &optimizers[choice_find(optimizer_choice, "adam")];
    Rates rates = optimizer_rates(adam, pretraining_rate, ++coder->updates);
    if (!spec_frozen(&network->spec, layer))
        adam->update(&coder->encoder, rates);
    adam->update(&coder->decoder_bias, rates);
    return loss;
}
