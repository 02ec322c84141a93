// Finds the setting at fault by trying fixes, and ranks them by what happened.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/run/trial.h"

enum { MOST_FIXES = 5 };

typedef struct {
    Changes changes;
    Reading *reading; // at the end of its trial, with the run's own seed
    Reading *worst;   // of its trials with other seeds, or NULL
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

// "init he: 99% after 2,000 steps (other seeds ≥ 72%)"
Label fix_label(const Fix *fix);
