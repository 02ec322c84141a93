// Plays a script: makes each change when its step comes, and can go back to any step.
#pragma once

#include "gradfall/train/checkpoint.h"
#include "gradfall/train/history.h"
#include "gradfall/train/inputs.h"

// What a change in the past replaced, for an undo to bring back.
typedef struct {
    Changes changes;
    History *history; // NULL if there is nothing
    int applied;      // where the new way parts from it
} Abandoned;

typedef struct {
    Script *script;
    int applied; // of the script's changes
    Run *run;    // NULL while it is parked
    const atomic_bool *cancel;
    Inputs inputs;
    // NULL for a run that only goes forward:
    Checkpoints *checkpoints;
    History *history;
    Curve *old_future; // what followed, before the last branch
    Abandoned abandoned;
} Timeline;

typedef enum {
    MOMENT_READY, // the step is measured, though it may have diverged
    MOMENT_PRETRAINING,
    MOMENT_CANCELLED,
    MOMENT_FAILED, // a scheduled change could not be made, and has been dropped
} Moment;

Timeline *timeline_new(const Script *script, bool remember, const atomic_bool *cancel,
                       Error *error);
void timeline_free(Timeline *timeline);

// The same past, and no future.
Timeline *timeline_fork(const Timeline *timeline, Error *error);

// Makes the changes that are due, and measures the step.
Moment timeline_settle(Timeline *timeline, Error *error);

// One update, or one step of pre-training. A diverged run stays where it is.
Moment timeline_advance(Timeline *timeline, Error *error);

// Goes to `step`, or to where the run diverges before it.
Moment timeline_seek(Timeline *timeline, int64_t step, Error *error);

// Frees the run, and keeps what can make it again: `quickly` says whether that includes the
// checkpoints. Only timeline_resume and timeline_free may follow.
void timeline_park(Timeline *timeline, bool quickly);
bool timeline_resume(Timeline *timeline, Error *error); // at step 0

// Makes changes now. Whatever lay ahead becomes the old future. On failure nothing is changed. A
// change in the past replays the steps before it, so if that is cancelled, the run is left short.
bool timeline_change(Timeline *timeline, const Changes *changes, Error *error);

// Drops the last change that was made. If it was made in the past, what lay ahead then lies ahead
// again. The run is left at or before `*step`, which is the change's, and is to be sought next.
bool timeline_undo(Timeline *timeline, int64_t *step, Error *error);
