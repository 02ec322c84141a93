// The figures that verdicts rest on, and that their sentences give.
#pragma once

#include "gradfall/stats/stats.h"

// How the loss has moved since the last change.
typedef enum { COURSE_TOO_NEW, COURSE_LEVEL, COURSE_CREEPING, COURSE_FALLING } Course;

typedef struct {
    int last_hidden;      // -1 with no hidden layer
    double gradient_tilt; // log10 of the first hidden layer's over the last's
    double error_tilt;

    double signal_tilt;                        // of the last's over the first's
    double top_gradient;                       // the greatest among the hidden layers, as a log10
    int most_alike, most_dead, most_saturated; // layers
    double mean_dead, mean_saturated;
    double progress, test_progress; // 0 at the loss of guessing, and 1 at a loss of 0
    double quality;                 // of the score, lately
    Course course;
    bool fits;             // the training rows
    bool learned;          // and does well on the test rows
    bool output_saturated; // the answers are wrong, and yet send back almost no error
    bool overconfident;    // its loss is many times that of guessing
    bool fell;             // this step scores far below the last few looks
    double norm_lag; // the quality that batch norm's running statistics lose on the training rows
} Evidence;

// `exact` takes the bars from this step alone, and not from the running averages.
Evidence evidence_of(const Stats *stats, bool exact);

// With the settled bars, for the verdict itself.
Evidence settled_evidence(const Stats *stats);

// 0 where all of a layer's units are one, and nearly 1 where all differ.
double distinct_share(const LayerStats *layer);
