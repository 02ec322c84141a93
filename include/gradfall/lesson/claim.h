// Claims that a program can check, such as "grad[1] < 1e-4 * grad[10]", and the same measures
// inside a lesson's text, as {grad[1]}.
#pragma once

#include "gradfall/judge/explanation.h"

// What a claim is held against.
typedef struct {
    const Stats *stats;
    Verdict verdict;
    int64_t step; // for a run that went back from a divergence, the step where it diverged
    bool exact;
} Facts;

typedef struct {
    bool holds;
    Label found; // the claim with the run's numbers in it
} Finding;

// With no facts, these only check the form. They fail on a mistake, or a layer that is not there.
bool claim_judge(const char *claim, const Facts *facts, Finding *finding, Error *error);

// Returns the text with its {measures} filled in, for free(), or NULL. {{ stands for a brace.
char *text_fill(const char *text, const Facts *facts, Error *error);
