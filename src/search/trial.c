#include "gradfall/search/trial.h"

#include "gradfall/base/workers.h"
#include "gradfall/data/input.h"
#include "gradfall/net/model/model.h"
#include "gradfall/train/score.h"
#include "gradfall/train/timeline.h"
#include "gradfall/weights/architecture.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum { LAST_LOOKS = 3, LOOKS_IN_RUN = 20 };

static double quality_of(const Score *score, double chance_accuracy) {
    double quality = isnan(chance_accuracy)
                         ? score->r2
                         : (score->accuracy - chance_accuracy) / (1 - chance_accuracy);
    return isfinite(quality) ? fmax(0, quality) : 0;
}

double run_quality(Run *run) {
    const Dataset *dataset = run->dataset;
    Score score = {0};
    if (dataset->test_rows > 0)
        score_test(run, score_quick_test_rows(run), &score);
    else
        score_rows(run, dataset->rows, run_affordable_rows(run, MIN(dataset->train_rows, 1000)),
                   MODE_TEST, &score, NULL, NULL);
    return run->diverged ? 0 : quality_of(&score, dataset_chance_accuracy(dataset));
}

static bool play(Trial *trial, Timeline *timeline) {
    double qualities = 0;
    for (int look = LAST_LOOKS - 1; look >= 0; look--) {
        Moment moment = timeline_seek(timeline, trial->steps - look * trial->steps / LOOKS_IN_RUN,
                                      &trial->error);
        if (moment != MOMENT_READY)
            return moment == MOMENT_FAILED;
        qualities += run_quality(timeline->run);
    }
    trial->quality = timeline->run->diverged ? 0 : qualities / (double)LAST_LOOKS;
    trial->stats = stats_take(timeline->run, timeline->run->dataset->test_rows);
    return trial->stats != NULL;
}

typedef struct {
    const Script *script;
    Trial *trials;
    const atomic_bool *cancel;
    atomic_int *finished;
} TrialSet;

// Networks so large that one for each core would not fit in memory take turns.
static bool needs_the_machine(const Script *script) {
    Graph *graph = graph_build(&script->start.net, (Problem){.inputs = 1, .outputs = 1});
    double bytes = 8.0 * sizeof(float) * (double)graph->floats;
    graph_free(graph);
    return bytes * workers_count() > memory_available();
}

static void run_one(void *context, int index) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const TrialSet *set = context;
    Trial *trial = &set->trials[index];
    if (atomic_load(&trial->done) || atomic_load(set->cancel))
        return;
    input_cancel = set->cancel;
    Script *script = script_varied(set->script, &trial->difference);
    bool alone = needs_the_machine(script);
    if (alone)
        pthread_mutex_lock(&turn);
    Timeline *timeline = timeline_new(script, false, set->cancel, &trial->error);
    atomic_store(&trial->done, timeline ? play(trial, timeline) : !atomic_load(set->cancel));
    timeline_free(timeline);
    if (alone)
        pthread_mutex_unlock(&turn);
    script_free(script);
    if (set->finished)
        atomic_fetch_add(set->finished, 1);
}

void trials_run(const Script *script, Trial *trials, int count, const atomic_bool *cancel,
                atomic_int *finished) {
    workers_run_long(count, run_one, &(TrialSet){script, trials, cancel, finished});
}

int trials_done(const Trial *trials, int count) {
    int done = 0;
    for (int i = 0; i < count; i++)
        done += atomic_load(&trials[i].done);
    return done;
}

void trial_free(Trial *trial) {
    changes_free(&trial->difference);
    free(trial->stats);
}
