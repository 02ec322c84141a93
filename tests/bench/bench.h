// The benchmark. `make bench` runs every section, and `make bench ONLY=name` one.
#pragma once

#include "gradfall/base/clock.h"
#include "gradfall/run/timeline.h"

#include <stdio.h>

// From settings written as "activation=relu init=he".
Script *script_of(const char *assignments);

void bench_diagnose(void);
