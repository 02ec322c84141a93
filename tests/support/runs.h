// Runs for tests, from settings written as "activation=relu init=he". All are freed at the end.
#pragma once

#include "gradfall/judge/explanation.h"
#include "gradfall/measure/moment.h"
#include "gradfall/train/timeline.h"
#include "support/test.h"

Settings settings_of(const char *assignments);

// Measured at step 0.
Timeline *start_run(const char *assignments);

void change_run(Timeline *timeline, const char *assignments);
void undo_run(Timeline *timeline);
void train_to(Timeline *timeline, int64_t step);
const Stats *read_run(Timeline *timeline);
const Stats *trained(const char *assignments, int64_t steps);

// The median over seeds 1 to 5, with a diverged run counting as 0.
double median_accuracy(const char *assignments, int64_t steps);

// It points into the run's own values.
Matrix *parameter_of(const Run *run, int layer, Role role);

// Whether two runs' parameters agree bit for bit.
bool same_weights(const Timeline *a, const Timeline *b);
