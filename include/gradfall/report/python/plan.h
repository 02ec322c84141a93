// A run as a list of phases, in each of which the settings stay the same.
#pragma once

#include "gradfall/train/run.h"

typedef struct {
    int64_t first, end;      // its steps are first to end - 1
    int64_t optimizer_since; // the step at which the optimizer's memory was last cleared
    bool draws;              // it begins with new weights, drawn or from a file
    bool data_in_unit_range;
    int batch, lsuv_rows;
    Settings settings;
    Graph *graph;
    WeightsFile *file; // or NULL
} Phase;

typedef struct {
    Phase *phases;
    int count;
    Run *run; // for its data; it is never trained
} Plan;

// Fails if PyTorch could not do what the run does up to `steps`. Free it either way.
bool plan_make(Plan *plan, const Script *script, int64_t steps, Error *error);
void plan_free(Plan *plan);
