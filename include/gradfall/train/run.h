// One network training on one data set. Each step is measured first, and then updated.
#pragma once

#include "gradfall/data/dataset.h"
#include "gradfall/net/backprop.h"
#include "gradfall/net/learn/pretrain.h"
#include "gradfall/net/learn/update.h"
#include "gradfall/settings/script.h"
#include "gradfall/train/averages.h"
#include "gradfall/weights/weights_file.h"

enum { PROBE_CAPACITY = 64 }; // examples in the pass for looking at a run

typedef struct {
    int64_t step;
    int64_t drawn_at;         // the step at which the weights were drawn
    int64_t data_since;       // and at which the data came
    int drawn_activation;     // the activation that they were drawn under
    int64_t switched_at;      // the step at which the activation last changed
    int64_t pretraining_left; // steps, over all layers
} RunClock;

typedef struct {
    Settings settings;
    RunClock clock;
    Dataset *dataset;
    WeightsFile *weights_file; // that it started from, or NULL
    Graph *graph;
    Network *network;
    OptimizerState optimizer;
    Averages *averages;
    Pass *pass;
    Pass *probe; // for looking at the run, made at first use
    Autoencoder *autoencoder;
    const atomic_bool *cancel;
    double chance_loss;
    bool undrawn; // the weights will be drawn when they are first needed
    // Of the step in hand, once it is measured:
    bool has_gradient, diverged;
    double clip_factor, pretraining_loss;
} Run;

// `cancel` may be NULL.
Run *run_new(const Settings *settings, const atomic_bool *cancel, Error *error);
void run_free(Run *run);

// On failure the run is as it was.
bool run_change(Run *run, const Change *changes, int count, Error *error);

// Forward and back on this step's batch. False if cancelled; it can then be called again.
bool run_compute_gradient(Run *run);

// The same step again, in a pass that keeps every node's matrices and touches nothing of the run's.
// NULL if cancelled.
Pass *run_in_detail(Run *run);

// Needs the step's gradient.
UpdatePreview run_preview_update(const Run *run, const Module *module);

// Needs the gradient of a step that has not diverged.
void run_update(Run *run);

// One step of pre-training, while clock.pretraining_left says that there is any. False if
// cancelled.
bool run_pretrain(Run *run);
int run_pretraining_layer(const Run *run);

bool run_save_weights(Run *run, const char *path, Error *error);

int run_batch_size(const Run *run);

// How many of `most` rows a quick look can afford. The network's shape alone decides it.
int run_affordable_rows(const Run *run, int most);

size_t run_optimizer_floats(const Run *run);

// For checkpoints: takes on other settings, and leaves the parameters and clock to the caller.
bool run_reshape(Run *run, const Settings *settings, Error *error);
