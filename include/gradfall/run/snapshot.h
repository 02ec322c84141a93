// What the screen is drawn from: summaries of one moment, and no weights.
#pragma once

#include "gradfall/run/session.h"

typedef struct Request Request;

// Works out what one view needs, as a block for free(). NULL if cancelled. It never changes the
// run.
typedef void *Measure(Timeline *timeline, const Request *request);

// Only the view that is open is measured for, so that a hidden one costs nothing.
struct Request {
    Measure *measure; // may be NULL
    int layer, variant;
    int columns, rows; // of the picture that will be drawn
};

typedef struct {
    Script *script;
    Settings settings;
    Reading *reading;
    Advice advice;
    Curve curve;
} Lane;

typedef struct {
    uint64_t commands_done;
    bool paused;
    double steps_per_second; // as measured
    int edits;
    Notice notice;
    Blowup blowup;
    int pretraining_layer; // or -1
    int pretraining_step;
    double pretraining_loss;
    Request request;
    void *detail; // from request.measure
    Curve old_future;
    int lane_count;
    Lane lanes[];
} Snapshot;

// NULL if cancelled.
Snapshot *snapshot_take(Session *session, const Request *request);
void snapshot_free(Snapshot *snapshot);
