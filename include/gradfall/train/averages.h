// What a run has done lately. One batch's gradient can be 30 times the next one's, so the screen
// and the verdict use running averages, begun afresh at each change.
#pragma once

#include "gradfall/net/pass.h"

enum { LOSS_BLOCKS = 16 };

typedef struct {
    Magnitude gradient, error, signal; // each a root mean square over about 50 steps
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
    LayerAverages layers[]; // one for each row
} Averages;

size_t averages_bytes(int rows);
void averages_restart(Averages *averages, int64_t step);

// Takes in the pass at `step`, unless it already has.
void averages_absorb(Averages *averages, int64_t step, const Pass *pass, double clip_factor,
                     double chance_loss);

// The share by which the loss fell over the later half of the time since the change, or NAN if it
// is too early to say.
double averages_improvement(const Averages *averages);
