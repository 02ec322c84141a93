// The changes that might cure a run.
#pragma once

#include "gradfall/search/trial.h"

enum { MOST_CANDIDATES = 48 };

typedef struct {
    Label texts[MOST_CANDIDATES]; // "init=he gain=1"
    int count;
} Candidates;

// Single changes, and a few that belong together. `redraw` offers the present init too.
Candidates simple_candidates(const Settings *settings, Verdict verdict, bool redraw);

// Everything doubtful changed at once, to be pared down afterwards.
Candidates sweeping_candidates(const Settings *settings);

// Lower is nearer the root: an odd setting put back comes before a cure that hides it.
int suspicion_rank(const Change *change, const Settings *settings);
