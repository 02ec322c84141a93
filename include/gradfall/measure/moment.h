#pragma once

#include "gradfall/stats/stats.h"
#include "gradfall/train/run.h"

// Needs the step's gradient, and never changes the run. NULL if cancelled. The caller frees it.
Stats *stats_take(Run *run, int test_rows);

// Dead and saturated units are judged on at most this many training rows.
enum { PROBE_ROWS = 1024 };
