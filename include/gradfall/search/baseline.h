// How a run goes when nothing is done about it.
#pragma once

#include "gradfall/search/data_faults.h"
#include "gradfall/search/trial.h"

typedef struct {
    Settings first_settings, last_settings;
    Stats *first, *last;
    double quality, best_quality; // lately, and at any time
    double least_test_loss;
    int64_t least_test_loss_at;
    bool learns_well;
    int64_t trial_steps; // what a fix gets: fewer than the run had, for a large network
    DataFaults data;
} Baseline;

// The caller frees the stats.
bool baseline_run(Baseline *baseline, const Script *script, int64_t steps,
                  const atomic_bool *cancel, Error *error);
