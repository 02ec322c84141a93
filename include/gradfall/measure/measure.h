#pragma once

#include "gradfall/stats/detail.h"
#include "gradfall/train/timeline.h"

// Works out what one view needs, as a block for free(). NULL if cancelled. It never changes the
// run.
typedef void *Measure(Timeline *timeline, const Request *request);
