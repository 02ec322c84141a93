// How well a network does on rows that it is not, just now, training on.
#pragma once

#include "gradfall/stats/stats.h"
#include "gradfall/train/run.h"

// Called after each part of the rows has gone forward. `first` is the index of its first column.
typedef void Visitor(const Pass *pass, int first, void *context);

// The run's pass for looking, set for `examples` columns, of at most PROBE_CAPACITY.
Pass *score_probe(Run *run, PassMode mode, int examples);

// False if cancelled. `visit` may be NULL.
bool score_rows(Run *run, const int *rows, int count, PassMode mode, Score *score, Visitor *visit,
                void *context);

// On the first `count` test rows.
bool score_test(Run *run, int count, Score *score);

int score_quick_test_rows(const Run *run);

// Now and then, notes the test score in the run's averages. False if cancelled.
bool score_look_if_due(Run *run);

// The class that has far less than its share of the training rows, or -1.
int rare_class_of(const Dataset *dataset);

int best_class(const Matrix *scores, int example);
double pass_accuracy(const Pass *pass);
