// Finds what is at fault, in the settings or the data, by trying fixes.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/search/finalists.h"

// What the explanation speaks of, in order.
typedef enum { TOPIC_RUN, TOPIC_SETTING, TOPIC_DATA, TOPIC_CHANGES, TOPIC_STOP, TOPICS } Topic;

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
    size_t topic_ends[TOPICS]; // in the explanation
    char heading[200];         // of the fixes
    Finalists found;
} Diagnosis;

// Works in the background.
Diagnosis *diagnosis_start(const Script *script, int64_t steps, SettingSet locked, bool afresh);
void diagnosis_free(Diagnosis *diagnosis);

// "init he: 99%"
Label fix_label(const Trial *fix);
