// The search that hints and diagnose share: candidate changes, each tried against doing nothing.
#pragma once

#include "gradfall/search/candidates.h"
#include "gradfall/search/trial.h"

enum { MOST_TRIALS = 160 };

// Qualities run from 0 for guessing to 1 for perfect.
#define SOLVED 0.9
#define LEAST_GAIN 0.12

typedef struct {
    Origin origin;
    Patient patient;
    int64_t steps;    // of every trial
    int most_changes; // in one fix
    bool stops_early; // at the first few candidates that solve it, or if waiting does
    const atomic_bool *cancel;
    atomic_int tried, planned;
    Trial trials[MOST_TRIALS]; // the first changes nothing
    int count;
} FixSearch;

typedef struct {
    const Trial *trial;
    double quality;
    int rank;   // of its likeliest root
    bool works; // about as well as the best
} Attempt;

// Fills in the trials. Returns how many `attempts` help, in the order of attempts_rank.
int fix_search_run(FixSearch *search, Attempt attempts[MOST_TRIALS]);
void fix_search_free(FixSearch *search);

// Makes further trials, which are the caller's.
void fix_search_try(FixSearch *search, const Origin *origin, Trial *trials, int count);

// Among those that work, the smallest change nearest the root. Among the rest, the best result.
void attempts_rank(Attempt *attempts, int count);

// The change that is likeliest to have been at fault.
const Change *root_of(const Changes *changes, const Settings *settings);
