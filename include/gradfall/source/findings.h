// What the searches that go on in the background have found so far, as plain data.
#pragma once

#include "gradfall/judge/verdict.h"
#include "gradfall/settings/grid.h"
#include "gradfall/stats/theory.h"

typedef enum { SEARCH_SWEEP, SEARCH_FIXES, SEARCH_KINDS } SearchKind;

// The first member of each search's findings.
typedef struct {
    int done, planned; // runs
    bool at_work;      // neither finished nor held
} Progress;

// Steps of √2, half of them on each side of the critical gain.
enum { CRITICAL_GAINS = 6 };

typedef struct {
    bool done, refused, overflowed;
    Verdict verdict;
    double quality; // 0 for guessing, and 1 for perfect
    int64_t last_step;
    char score[24];
} SweepCell;

typedef struct {
    Progress progress;
    const Grid *grid;
    const Settings *start;
    int64_t steps;
    CriticalGain critical; // its gain is NAN unless the gains lie about it
    SweepCell *cells;
} SweepFindings;

typedef struct {
    const Changes *changes;
    Label score;
    double quality; // 0 for guessing, and 1 for perfect
} FoundFix;

typedef struct {
    const char *topic;
    char *text;
    bool to_act_on; // it is the cause, or says what to do
} Remark;

typedef struct {
    Progress progress;
    // Once it is finished:
    int remark_count;
    Remark *remarks;
    const char *heading; // of the fixes
    FoundFix if_left;    // with no changes
    int count;
    FoundFix *fixes; // the best first
} FixFindings;
