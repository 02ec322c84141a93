#include "gradfall/search/sweep.h"

#include <math.h>
#include <stdlib.h>

Sweep *sweep_new(const Script *script, const char *axes, int64_t steps, Error *error) {
    Grid grid;
    if (!grid_parse(&grid, axes, error)) {
        grid_free(&grid);
        return NULL;
    }
    Sweep *sweep = NEW(Sweep, 1);
    sweep->script = script_new(&script->start, &script->changes);
    sweep->grid = grid;
    sweep->cells = NEW(Trial, grid.count);
    for (int cell = 0; cell < grid.count; cell++) {
        sweep->cells[cell].steps = steps;
        sweep->cells[cell].difference = grid_cell(&grid, cell);
    }
    wakeup_open(&sweep->news);
    return sweep;
}

// One thread lasts through every hold, so that nobody has to join it to go on.
static void work(void *context, const atomic_bool *unused) {
    Sweep *sweep = context;
    while (trials_done(sweep->cells, sweep->grid.count) < sweep->grid.count) {
        wakeup_clear(&sweep->news);
        atomic_store(&sweep->halt, false);
        if (atomic_load(&sweep->ending))
            return;
        if (atomic_load(&sweep->held))
            wakeup_wait(&sweep->news, HUGE_VAL);
        else
            trials_run(&(Origin){.script = sweep->script}, sweep->cells, sweep->grid.count,
                       &sweep->halt, NULL);
    }
}

void sweep_start(Sweep *sweep) {
    job_start(&sweep->job, work, sweep);
}

static void interrupt(Sweep *sweep) {
    atomic_store(&sweep->halt, true);
    wakeup_ring(&sweep->news);
}

void sweep_hold(Sweep *sweep, bool held) {
    if (atomic_exchange(&sweep->held, held) != held)
        interrupt(sweep);
}

void sweep_stop(Sweep *sweep) {
    atomic_store(&sweep->ending, true);
    interrupt(sweep);
    job_stop(&sweep->job);
}

static void destroy(void *context) {
    Sweep *sweep = context;
    for (int i = 0; i < sweep->grid.count; i++)
        trial_free(&sweep->cells[i]);
    grid_free(&sweep->grid);
    script_free(sweep->script);
    wakeup_close(&sweep->news);
    free(sweep->cells);
    free(sweep);
}

void sweep_free(Sweep *sweep) {
    if (!sweep)
        return;
    atomic_store(&sweep->ending, true);
    interrupt(sweep);
    job_abandon(&sweep->job, destroy, sweep);
}
