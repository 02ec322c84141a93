// Tries the likely keys on a fork of a run, against doing nothing. The same moment gives the same
// hint on every machine.
#pragma once

#include "gradfall/base/job.h"
#include "gradfall/judge/hint.h"
#include "gradfall/search/fixes.h"
#include "gradfall/train/timeline.h"

typedef struct {
    Job job;
    Hint hint;      // once the job is done
    double quality; // of the run, at the fork
    Script *script;
    Checkpoint *checkpoint;
    FixSearch search;
} HintSearch;

// Works in the background, behind every other thread, and needs nothing of the timeline afterwards.
// The changes are for the step in hand or, if that has diverged, for step 0.
HintSearch *hint_search_start(const Timeline *timeline, Verdict verdict, SettingSet locked);

// Without waiting. It may be NULL.
void hint_search_free(HintSearch *search);
