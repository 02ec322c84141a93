// The changes that might cure a run. These rules only put them in order: trials decide.
#pragma once

#include "gradfall/judge/verdict.h"
#include "gradfall/settings/script.h"

enum { MOST_CANDIDATES = 64 };

typedef struct {
    Label texts[MOST_CANDIDATES]; // "init=he gain=1"
    int count;
} Candidates;

// The run that they are for.
typedef struct {
    Settings settings;
    const Settings *later; // what those become, whose values are not offered either; or NULL
    Verdict verdict;
    SettingSet locked;
    bool may_redraw; // the init in use is worth offering: its weights have been trained since
} Patient;

// Single changes, and a few that belong together. The likeliest, and those that teach, come first.
Candidates simple_candidates(const Patient *patient);

// Everything doubtful changed at once, to be pared down afterwards.
Candidates sweeping_candidates(const Patient *patient);

// Lower is nearer the root: an odd setting put back comes before a cure that hides it.
enum { RANK_PLAIN_SUSPECT, RANK_FAR_OFF, RANK_FIRST_CURE };
int suspicion_rank(const Change *change, const Settings *settings);
