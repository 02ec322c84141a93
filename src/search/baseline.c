#include "gradfall/search/baseline.h"

#include "gradfall/train/timeline.h"

#include <math.h>

enum { LOOKS = 20, LATE_LOOKS = 4, LEAST_TRIAL_STEPS = 150 };

static const double work_for_a_trial = 1.2e10; // multiplications going forward
static const double good_quality = 0.8;

static bool follow(Baseline *baseline, Timeline *timeline, int64_t steps, Error *error) {
    Run *run = timeline->run;
    if (timeline_seek(timeline, 0, error) != MOMENT_READY)
        return false;
    baseline->first = stats_take(run, 0);
    const Changes *changes = &timeline->script->changes;
    int64_t start = changes->count ? MIN(changes->items[changes->count - 1].step, steps) : 0;
    for (int look = 1; look <= LOOKS && !run->diverged; look++) {
        if (timeline_seek(timeline, start + (steps - start) * look / LOOKS, error) != MOMENT_READY)
            return false;
        double affordable = work_for_a_trial / (double)run->graph->work / run_batch_size(run);
        baseline->trial_steps = MIN(MAX(steps - start, LEAST_TRIAL_STEPS),
                                    (int64_t)fmax(LEAST_TRIAL_STEPS, 50 * round(affordable / 50)));
        double quality = run_quality(run);
        baseline->best_quality = fmax(baseline->best_quality, quality);
        // The best of the last few, so that a sound run is not blamed for one bad step.
        baseline->quality =
            look > LOOKS - LATE_LOOKS + 1 ? fmax(baseline->quality, quality) : quality;
        if (look == 1 || run->clock.step - start <= baseline->trial_steps)
            baseline->rival_quality = baseline->quality;
    }
    if (run->diverged)
        baseline->quality = 0;
    baseline->rival_quality = fmin(baseline->rival_quality, baseline->quality);
    baseline->settings = run->settings;
    baseline->last = stats_take(run, run->dataset->test_rows);
    return baseline->first && baseline->last;
}

bool baseline_run(Baseline *baseline, const Script *script, int64_t steps,
                  const atomic_bool *cancel, Error *error) {
    Timeline *timeline = timeline_new(script, false, cancel, error);
    baseline->trial_steps = MAX(steps, LEAST_TRIAL_STEPS);
    bool followed = timeline && follow(baseline, timeline, steps, error);
    timeline_free(timeline);
    baseline->learns_well = followed && verdict_of(baseline->last) == VERDICT_HEALTHY &&
                            (baseline->quality >= good_quality || baseline->last->classes == 1);
    return followed;
}
