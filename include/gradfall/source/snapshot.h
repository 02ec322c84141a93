// What the screen is drawn from: summaries of one moment, and no weights.
#pragma once

#include "gradfall/judge/explanation.h"
#include "gradfall/judge/hint.h"
#include "gradfall/settings/script.h"
#include "gradfall/stats/detail.h"
#include "gradfall/stats/history.h"
#include "gradfall/stats/theory.h"
#include "gradfall/stats/wiring.h"

enum { MOST_LANES = 4 };

// A divergence that the session has gone back from.
typedef struct {
    bool active;
    int64_t step, back_to;
    Explanation explanation;
} Blowup;

typedef struct {
    int serial; // goes up with each new one
    bool is_error;
    char text[700];
} Notice;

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
    double steps_per_second; // the pace that it really keeps
    int edits;
    Notice notice;
    Blowup blowup;
    Hint hint;             // for the first lane, if the request is for it
    int pretraining_layer; // or -1
    int pretraining_step;
    double pretraining_loss;
    Request request;
    void *detail;     // of the request's kind
    Theory *theory;   // of the first lane, if the request is for it
    Wiring *wiring;   // likewise
    Diagram *diagram; // likewise
    Curve old_future;
    int lane_count;
    Lane lanes[];
} Snapshot;

void snapshot_free(Snapshot *snapshot);
