// Finds what is at fault, in the settings or the data, by trying fixes.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/search/finalists.h"

typedef struct {
    Script *script;
    int64_t steps; // at which it is judged
    SettingSet locked;
    // The fixes are for the settings that it ends with, and new weights. Otherwise they are options
    // to add to it.
    bool afresh;
    Job job;
    FixSearch search;
    // Once the job is done:
    bool failed;
    Error error;
    Verdict verdict;
    const char *cause; // a setting's name, "data", or NULL
    char explanation[1600];
    char heading[200]; // of the fixes
    Finalists found;
} Diagnosis;

// Works in the background.
Diagnosis *diagnosis_start(const Script *script, int64_t steps, SettingSet locked, bool afresh);
void diagnosis_free(Diagnosis *diagnosis);

// "init he: 99%"
Label fix_label(const Trial *fix);
