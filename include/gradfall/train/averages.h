// What a run has done lately. One batch's gradient can be 30 times the next one's, so the screen
// and the verdict use running averages, begun afresh at each change.
#pragma once

#include "gradfall/net/pass.h"
#include "gradfall/stats/stats.h"

enum { LOSS_BLOCKS = 16, KEPT_LOOKS = 12 };

// At the test rows.
typedef struct {
    float score, quality, loss;
} Look;

typedef struct {
    Magnitude gradient, error, signal;      // each a root mean square over about 50 steps
    double settled_gradient, settled_error; // log10
} LayerAverages;

typedef struct {
    int64_t since; // the step of the last change
    int64_t steps; // taken in since then
    int samples;   // of the layers
    double loss, first_loss;
    int64_t calm_step; // the last before the loss took off
    double clipped_share,
        clipped_to_log10; // how often clipping cuts, and to what part when it does
    // The losses since the change, summed in blocks whose length doubles when they are full.
    double block_sums[LOSS_BLOCKS];
    int64_t block_length;
    double last_loss,
        jitter_sums[LOSS_BLOCKS]; // of half the squared step from one loss to the next
    Look looks[KEPT_LOOKS];       // the newest first
    int look_count;
    int64_t looked_at;
    Trend settled;
    double settled_update;  // the first layer's
    int64_t settled_at;     // in `steps`, or 0 while the run is too new
    LayerAverages layers[]; // one for each row
} Averages;

size_t averages_bytes(int rows);
void averages_restart(Averages *averages, int64_t step);

// Takes in the pass at `step`, unless it already has.
void averages_absorb(Averages *averages, int64_t step, const Pass *pass, double clip_factor,
                     double chance_loss);

void averages_note_look(Averages *averages, int64_t step, const Score *score);

// Whether the step that it last took in was one at which the settled figures move.
bool averages_just_settled(const Averages *averages);
void averages_note_update(Averages *averages, double ratio);

Trend averages_trend(const Averages *averages);
