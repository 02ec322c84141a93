#include "gradfall/run/examination.h"

#include "gradfall/run/timeline.h"

#include <math.h>

enum { LOOKS = 20, LATE_LOOKS = 4, LEAST_TRIAL_STEPS = 150 };

static const double work_for_a_trial = 1.2e10; // multiplications going forward
static const double good_quality = 0.8;

static bool follow(Examination *exam, Timeline *timeline, int64_t steps, Error *error) {
    Run *run = timeline->run;
    if (timeline_seek(timeline, 0, error) != MOMENT_READY)
        return false;
    exam->first = reading_take(run, 0);
    const Changes *changes = &timeline->script->changes;
    int64_t start = changes->count ? MIN(changes->items[changes->count - 1].step, steps) : 0;
    for (int look = 1; look <= LOOKS && !run->diverged; look++) {
        if (timeline_seek(timeline, start + (steps - start) * look / LOOKS, error) != MOMENT_READY)
            return false;
        double affordable =
            work_for_a_trial / (double)network_work(run->network) / run_batch_size(run);
        exam->trial_steps = MIN(MAX(steps - start, LEAST_TRIAL_STEPS),
                                (int64_t)fmax(LEAST_TRIAL_STEPS, 50 * round(affordable / 50)));
        double quality = run_quality(run);
        exam->best_quality = fmax(exam->best_quality, quality);
        // The best of the last few, so that a sound run is not blamed for one bad step.
        exam->quality = look > LOOKS - LATE_LOOKS + 1 ? fmax(exam->quality, quality) : quality;
        if (look == 1 || run->clock.step - start <= exam->trial_steps)
            exam->rival_quality = exam->quality;
    }
    if (run->diverged)
        exam->quality = 0;
    exam->rival_quality = fmin(exam->rival_quality, exam->quality);
    exam->settings = run->settings;
    exam->last = reading_take(run, run->dataset->test_rows);
    return exam->first && exam->last;
}

bool examine(Examination *exam, const Script *script, int64_t steps, const atomic_bool *cancel,
             Error *error) {
    Timeline *timeline = timeline_new(script, false, cancel, error);
    exam->trial_steps = MAX(steps, LEAST_TRIAL_STEPS);
    bool followed = timeline && follow(exam, timeline, steps, error);
    timeline_free(timeline);
    exam->learns_well = followed && verdict_of(exam->last) == VERDICT_HEALTHY &&
                        (exam->quality >= good_quality || exam->last->classes == 1);
    return followed;
}
