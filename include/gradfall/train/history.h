// Keeps a History as a run goes.
#pragma once

#include "gradfall/stats/history.h"
#include "gradfall/train/run.h"

// Adds the run's measured step, unless it is already there. False if cancelled.
bool history_record(History *history, Run *run);

// Forgets the steps after `step`. A segment cannot be cut, so it may forget some before it too.
void history_truncate(History *history, int64_t step);
