// A verdict in plain words, with the run's own numbers.
#pragma once

#include "gradfall/judge/verdict.h"

typedef struct {
    Verdict verdict;
    char text[400];
} Explanation;

// `exact` takes the numbers from this step alone, and not from the running averages.
Explanation explain(const Stats *stats, bool exact);

// "48% on the test rows, where guessing gets 50%", and how it does on any rare class.
Label score_beside_guessing(const Stats *stats);

// "only 2.0e-6 of the weights", of the next update, or "" if that is of a usual size.
Label odd_step_size(const Stats *stats);
