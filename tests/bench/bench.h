// The benchmark. `make bench` runs every section, and `make bench ONLY=name` one.
#pragma once

#include "gradfall/base/clock.h"
#include "gradfall/train/timeline.h"

#include <stdio.h>

// From settings written as "activation=relu init=he".
Script *script_of(const char *assignments);

Timeline *timeline_of(const char *assignments, bool remember);
double seconds_a_step(const char *assignments);

void bench_steps(void);
void bench_views(void);
void bench_commands(void);
void bench_screen(void);
void bench_pixels(void);
void bench_agreement(void);
void bench_diagnose(void);
void bench_long_run(void);
