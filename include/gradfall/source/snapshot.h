// What the screen is drawn from: summaries of one moment, and no weights.
#pragma once

#include "gradfall/source/session.h"
#include "gradfall/stats/detail.h"

typedef struct {
    Script *script;
    Settings settings;
    Stats *stats;
    Explanation explanation;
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
    void *detail; // of the request's kind
    Curve old_future;
    int lane_count;
    Lane lanes[];
} Snapshot;

// NULL if cancelled.
Snapshot *snapshot_take(Session *session, const Request *request);
void snapshot_free(Snapshot *snapshot);
