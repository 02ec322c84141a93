// A grid of runs over the values of some settings.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/search/trial.h"

#define USUAL_SWEEP "activation=sigmoid,tanh,relu init=zero,constant,gaussian,xavier,he"

enum { MOST_SWEEP_AXES = 4, MOST_SWEEP_CELLS = 10000 };

typedef struct {
    Script *script;
    int axis_count;
    Changes axes[MOST_SWEEP_AXES]; // each is one setting's values; the last varies fastest
    int count;
    Trial *cells;
    Job job;
} Sweep;

// `axes` is "activation=tanh,relu init=xavier,he". Values that hold commas are parted by slashes.
Sweep *sweep_new(const Script *script, const char *axes, int64_t steps, Error *error);
void sweep_free(Sweep *sweep);

// Works in the background on the cells that are not done. Neither waits, so a start
// straight after a pause may have to be repeated.
void sweep_start(Sweep *sweep);
void sweep_pause(Sweep *sweep);

// Whether it starts from these settings, apart from those that it varies.
bool sweep_starts_from(const Sweep *sweep, const Settings *settings);
