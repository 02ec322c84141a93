// A run for each cell of a grid, made in the background.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/search/trial.h"
#include "gradfall/settings/grid.h"

typedef struct {
    Script *script;
    Grid grid;
    Trial *cells;
    Job job; // done once every cell is
    atomic_bool held, ending;
    atomic_bool halt; // gives up the cells in hand; only the job clears it
    Wakeup news;      // of `held` or `ending`
} Sweep;

// `axes` is as for grid_parse.
Sweep *sweep_new(const Script *script, const char *axes, int64_t steps, Error *error);
void sweep_start(Sweep *sweep);

// Neither of these waits. A cell that a hold interrupts is begun again afterwards.
void sweep_hold(Sweep *sweep, bool held);
void sweep_free(Sweep *sweep);

// Gives up the cells that are not done, and waits for the job's end.
void sweep_stop(Sweep *sweep);
