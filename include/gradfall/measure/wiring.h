#pragma once

#include "gradfall/stats/wiring.h"
#include "gradfall/train/run.h"

// Of up to `units` units in each row. NULL if cancelled.
Wiring *wiring_measure(Run *run, int units);
