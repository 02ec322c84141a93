// Copies of a run's state. Any step can be reached by replay, so they only make that quicker.
#pragma once

#include "gradfall/train/run.h"

enum { MOST_CHECKPOINTS = 96 };

typedef struct {
    Settings settings;
    RunClock clock;
    int applied; // how many of the script's changes it has had
    int64_t updates;
    Averages *averages;
    size_t averages_bytes, floats;
    float values[]; // the parameters, then the optimizer's memories
} Checkpoint;

typedef struct {
    Checkpoint *items[MOST_CHECKPOINTS + 1]; // oldest first
    int count;
} Checkpoints;

// Keeps this moment if it follows a change or the last one is far back, and thins the rest to a
// budget.
void checkpoints_offer(Checkpoints *all, const Run *run, int applied);

// The latest at or before `step`, or NULL.
const Checkpoint *checkpoints_before(const Checkpoints *all, int64_t step);

// Drops those after `step`, and those that have had more than `applied` changes.
void checkpoints_drop_after(Checkpoints *all, int64_t step, int applied);

// Copies those up to `step` into an empty list.
void checkpoints_copy(Checkpoints *to, const Checkpoints *from, int64_t step);

// NULL when there is no room.
Checkpoint *checkpoint_take(const Run *run, int applied);
void checkpoint_free(Checkpoint *checkpoint);

bool checkpoint_restore(const Checkpoint *checkpoint, Run *run, Error *error);
