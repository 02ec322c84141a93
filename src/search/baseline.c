#include "gradfall/search/baseline.h"

#include "gradfall/base/memory.h"
#include "gradfall/train/score.h"
#include "gradfall/train/timeline.h"

#include <math.h>

enum { LOOKS = 20, LATE_LOOKS = 3, LEAST_TRIAL_STEPS = 150 };

static const double good_quality = 0.8;

static void look_at_test_loss(Baseline *baseline, Run *run) {
    Score score;
    score_test(run, score_quick_test_rows(run), &score);
    if (score.loss < baseline->least_test_loss) {
        baseline->least_test_loss = score.loss;
        baseline->least_test_loss_at = run->clock.step;
    }
}

static bool follow(Baseline *baseline, Timeline *timeline, int64_t steps, Error *error) {
    Run *run = timeline->run;
    baseline->first_settings = run->settings;
    if (timeline_seek(timeline, 0, error) != MOMENT_READY)
        return false;
    baseline->first = stats_take(run, 0);
    const Changes *changes = &timeline->script->changes;
    int64_t start = changes->count ? MIN(changes->items[changes->count - 1].step, steps) : 0;
    for (int look = 1; look <= LOOKS && !run->diverged; look++) {
        if (timeline_seek(timeline, start + (steps - start) * look / LOOKS, error) != MOMENT_READY)
            return false;
        double quality = run_quality(run);
        baseline->best_quality = fmax(baseline->best_quality, quality);
        // The best of the last few, so that a sound run is not blamed for one bad step.
        baseline->quality =
            look > LOOKS - LATE_LOOKS + 1 ? fmax(baseline->quality, quality) : quality;
        look_at_test_loss(baseline, run);
    }
    if (run->diverged)
        baseline->quality = 0;
    baseline->trial_steps =
        MIN(steps, start + MAX(LEAST_TRIAL_STEPS, trial_affordable_steps(run, steps)));
    baseline->last_settings = run->settings;
    baseline->last = stats_take(run, run->dataset->test_rows);
    baseline->data = data_faults_of(run->dataset);
    return baseline->first && baseline->last;
}

bool baseline_run(Baseline *baseline, const Script *script, int64_t steps,
                  const atomic_bool *cancel, Error *error) {
    Timeline *timeline = timeline_new(script, false, cancel, error);
    baseline->least_test_loss = HUGE_VAL;
    bool followed = timeline && follow(baseline, timeline, steps, error);
    timeline_free(timeline);
    baseline->learns_well = followed && verdict_of(baseline->last) == VERDICT_HEALTHY &&
                            baseline->quality >= good_quality;
    return followed;
}
