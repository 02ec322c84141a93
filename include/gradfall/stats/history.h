// The whole of a run in a fixed space. Old steps are merged, keeping their extremes.
#pragma once

#include <stdint.h>

enum { MOST_SEGMENTS = 768, MOST_BANDS = 64 };

typedef struct {
    int64_t first, last;     // steps
    float least, most, mean; // of the training loss; INFINITY where it overflowed
    float accuracy;          // the mean over its batches, or NAN
    float test;              // the test loss at `first`, or NAN
    float test_score;        // the accuracy or R² there
} Segment;

typedef struct {
    int count;
    Segment segments[MOST_SEGMENTS];
} Curve;

// The layers' gradients during a segment. Past MOST_BANDS layers, a band pools neighbours.
typedef struct {
    int count;
    float gradients[MOST_BANDS]; // log10
} Bands;

typedef struct {
    Curve curve;
    Bands bands[MOST_SEGMENTS];
    int64_t tested_at;
    Segment before_newest; // the last segment without its last step, which a change replaces
} History;

// The last step recorded, or -1.
static inline int64_t curve_end(const Curve *curve) {
    return curve->count ? curve->segments[curve->count - 1].last : -1;
}
