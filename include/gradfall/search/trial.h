// Whole runs made in the background, on every core: the cells of a sweep, and fixes to try.
#pragma once

#include "gradfall/judge/explanation.h"
#include "gradfall/measure/moment.h"
#include "gradfall/settings/script.h"
#include "gradfall/train/checkpoint.h"

// Where trials part from a script.
typedef struct {
    const Script *script;
    bool at_step; // their differences are changes at `step`, and not other starting values
    int64_t step;
    const Checkpoint *checkpoint; // of that step, or NULL to get there by training
} Origin;

typedef struct {
    Changes difference;
    int64_t steps;  // after the origin's
    Stats *stats;   // the last, or NULL if the run was refused
    double quality; // over the last few looks, so that one bad step does not decide
    Error error;
    atomic_bool done; // the rest may be read once this is set
} Trial;

// Makes those that are not done yet, in order. A cancelled one stays not done.
// `finished`, unless it is NULL, goes up by one for each.
void trials_run(const Origin *origin, Trial *trials, int count, const atomic_bool *cancel,
                atomic_int *finished);
int trials_done(const Trial *trials, int count);
void trial_free(Trial *trial);

// 0 for guessing or worse, and 1 for perfect: on the test rows, if there are any.

double run_quality(Run *run);

// The steps, up to `most`, that a trial of such a run can afford. Its shape alone decides.
int64_t trial_affordable_steps(const Run *run, int64_t most);
