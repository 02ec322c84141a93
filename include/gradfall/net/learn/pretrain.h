// Greedy pre-training: one hidden layer learns to rebuild its own input, as an autoencoder whose
// decoder is the same weights, transposed.
#pragma once

#include "gradfall/net/pass.h"

typedef struct Autoencoder Autoencoder;

// `data_in_unit_range` says whether the network's inputs lie in 0–1.
Autoencoder *autoencoder_new(const Network *network, const Pass *pass, int layer,
                             bool data_in_unit_range);
void autoencoder_free(Autoencoder *autoencoder);

// One update on the batch in `pass`. `loss` is that of rebuilding, before it. False if cancelled.
bool autoencoder_step(Autoencoder *autoencoder, Network *network, Pass *pass, double *loss);
