#include "support/reference.h"

enum { TRAIN_ROWS = 80, STEPS = 12, MOST_PARAMETERS = REFERENCE_WIDTH * (REFERENCE_WIDTH + 2) };

typedef struct {
    Reference *reference;
    int layer;
    double decoder_bias[REFERENCE_WIDTH];
} Coder;

// Squared error on the data, and cross-entropy on a sigmoid layer's outputs.
static double rebuilding_loss(const Coder *coder) {
    const ReferenceLayer *layer = &coder->reference->layers[coder->layer];
    double loss = 0;
    for (int row = 0; row < TRAIN_ROWS; row++) {
        ReferenceValues below = reference_values(coder->reference, row, MAX(coder->layer - 1, 0));
        const double *inputs = coder->layer ? below.h : coder->reference->rows[row].inputs;
        ReferenceValues code = reference_layer(layer, inputs);
        for (int input = 0; input < layer->inputs; input++) {
            double z = coder->decoder_bias[input];
            for (int unit = 0; unit < layer->units; unit++)
                z += layer->weights[unit][input] * code.h[unit];
            loss +=
                coder->layer ? log1p(exp(z)) - inputs[input] * z : pow(z - inputs[input], 2) / 2;
        }
    }
    return loss / TRAIN_ROWS;
}

// By differences, which cannot forget that a tied weight is used twice.
static double slope_along(const Coder *coder, double *parameter) {
    const double step = 1e-5;
    double kept = *parameter;
    *parameter = kept + step;
    double above = rebuilding_loss(coder);
    *parameter = kept - step;
    double below = rebuilding_loss(coder);
    *parameter = kept;
    return (above - below) / (2 * step);
}

static int list_parameters(Coder *coder, double **parameters) {
    ReferenceLayer *layer = &coder->reference->layers[coder->layer];
    int count = 0;
    for (int input = 0; input < layer->inputs; input++)
        parameters[count++] = &coder->decoder_bias[input];
    for (int unit = 0; unit < layer->units; unit++) {
        parameters[count++] = &layer->bias[unit];
        for (int input = 0; input < layer->inputs; input++)
            parameters[count++] = &layer->weights[unit][input];
    }
    return count;
}

static void train_with_adam(Coder *coder) {
    double *parameters[MOST_PARAMETERS];
    double first[MOST_PARAMETERS] = {0};
    double second[MOST_PARAMETERS] = {0};
    int count = list_parameters(coder, parameters);
    for (int step = 1; step <= STEPS; step++) {
        for (int i = 0; i < count; i++) {
            double slope = slope_along(coder, parameters[i]);
            first[i] = 0.9 * first[i] + 0.1 * slope;
            second[i] = 0.999 * second[i] + 0.001 * slope * slope;
        }
        for (int i = 0; i < count; i++)
            *parameters[i] -= 0.01 * first[i] / (1 - pow(0.9, step)) /
                              (sqrt(second[i] / (1 - pow(0.999, step))) + 1e-8);
    }
}

TEST(pretraining_descends_the_loss_of_a_tied_autoencoder) {
    const char *settings = "layers=4,3 samples=100 batch=all bias-sigma=0.5";
    Reference *want = reference_after(settings, 0);
    const Reference *got = reference_after(label("%s pretrain=%d", settings, STEPS).text, 0);
    for (int layer = 0; layer < 2; layer++)
        train_with_adam(&(Coder){want, layer, {0}});
    for (int layer = 0; layer < 3; layer++) {
        const ReferenceLayer *own = &got->layers[layer];
        for (int unit = 0; unit < own->units; unit++) {
            assert_close(own->bias[unit], want->layers[layer].bias[unit], 1e-3);
            for (int input = 0; input < own->inputs; input++)
                assert_close(own->weights[unit][input], want->layers[layer].weights[unit][input],
                             1e-3);
        }
    }
}
