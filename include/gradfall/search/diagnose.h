// Finds the setting at fault by trying fixes, and ranks them by what happened.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/search/trial.h"

enum { MOST_FIXES = 5, OTHER_SEEDS = 2 };

#define FIXES_HEADING                                                                            \
    "Fixes that were tried. The best over three seeds is first, or of near equals the smallest " \
    "change:"

typedef struct {
    Changes changes;
    Stats *stats;               // at the end of its trial, with the run's own seed
    Stats *others[OTHER_SEEDS]; // with other seeds, each NULL if it was not made
} Fix;

typedef struct {
    Script *script;
    int64_t steps;
    Job job;
    atomic_int tried, planned;
    // Once the job is done:
    bool failed;
    Error error;
    Verdict verdict;
    const Setting *cause; // NULL if none is to blame
    char explanation[900];
    int fix_count;
    Fix fixes[MOST_FIXES]; // the best first
} Diagnosis;

// Works in the background. The script is judged at `steps`.
Diagnosis *diagnosis_start(const Script *script, int64_t steps);
void diagnosis_free(Diagnosis *diagnosis);

// "init he: 99% after 2,000 steps (other seeds 98%, 72%)"
Label fix_label(const Fix *fix);
