// How a run goes when nothing is done about it.
#pragma once

#include "gradfall/search/trial.h"

typedef struct {
    Settings settings; // as they are at the end
    Stats *first, *last;
    double quality, best_quality; // lately, and at any time
    bool learns_well;
    int64_t trial_steps;  // what a fix gets: fewer than the run had, for a large network
    double rival_quality; // the run's own, after as many
} Baseline;

// The caller frees the readings.
bool baseline_run(Baseline *baseline, const Script *script, int64_t steps,
                  const atomic_bool *cancel, Error *error);
