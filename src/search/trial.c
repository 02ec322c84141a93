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

static const double work_for_a_trial = 8e9; // multiplications going forward
static const double work_of_a_row = 300;    // what an example costs in any layer, however narrow

// Right answers with a ruinous loss are only half a success.
static const double ruinous_loss = 20; // times that of guessing

int64_t trial_affordable_steps(const Run *run, int64_t most) {
    double each = ((double)run->graph->work + work_of_a_row * run->graph->row_count) *
                  (double)padded((size_t)run_batch_size(run));
    return (int64_t)fmin((double)most, 50 * floor(work_for_a_trial / each / 50));
}

double run_quality(Run *run) {
    const Dataset *dataset = run->dataset;
    Score score = {0};
    if (dataset->test_rows > 0)
        score_test(run, score_quick_test_rows(run), &score);
    else
        score_rows(run, dataset->rows, run_affordable_rows(run, MIN(dataset->train_rows, 1000)),
                   MODE_TEST, &score, NULL, NULL);
    bool ruinous = score.loss > ruinous_loss * fmax(run->chance_loss, 0.25);
    return run->diverged ? 0 : score.quality / (ruinous ? 2 : 1);
}

static bool play(Trial *trial, Timeline *timeline, const Origin *origin) {
    if (origin->checkpoint) {
        if (!checkpoint_restore(origin->checkpoint, timeline->run, &trial->error))
            return true;
        timeline->applied = origin->checkpoint->applied;
    }
    double qualities = 0;
    for (int look = LAST_LOOKS - 1; look >= 0; look--) {
        Moment moment = timeline_seek(
            timeline, origin->step + trial->steps - look * trial->steps / LOOKS_IN_RUN,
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
    const Origin *origin;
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

static Script *script_for(const Origin *origin, const Changes *difference) {
    if (!origin->at_step)
        return script_varied(origin->script, difference);
    Script *script = script_copy(origin->script);
    FOR_EACH (const Change, change, difference->items, difference->count)
        changes_add(&script->changes, origin->step, change->setting, change->value, change->joined);
    return script;
}

static void run_one(void *context, int index) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const TrialSet *set = context;
    Trial *trial = &set->trials[index];
    if (atomic_load(&trial->done) || atomic_load(set->cancel))
        return;
    input_cancel = set->cancel;
    Script *script = script_for(set->origin, &trial->difference);
    bool alone = needs_the_machine(script);
    if (alone)
        pthread_mutex_lock(&turn);
    Timeline *timeline = timeline_new(script, false, set->cancel, &trial->error);
    atomic_store(&trial->done,
                 timeline ? play(trial, timeline, set->origin) : !atomic_load(set->cancel));
    timeline_free(timeline);
    if (alone)
        pthread_mutex_unlock(&turn);
    script_free(script);
    if (set->finished)
        atomic_fetch_add(set->finished, 1);
}

void trials_run(const Origin *origin, Trial *trials, int count, const atomic_bool *cancel,
                atomic_int *finished) {
    workers_run_long(count, run_one, &(TrialSet){origin, trials, cancel, finished});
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
