#include "gradfall/source/snapshot.h"

#include "gradfall/measure/detail.h"
#include "gradfall/train/score.h"

#include <stdlib.h>

// Paused, there is time for every test row, up to this many multiplications.
static const double patient_work = 4e9;

static int test_rows_for(const Run *run, bool paused) {
    int all = run->dataset->test_rows;
    return paused && (double)all * (double)network_work(run->network) < patient_work
               ? all
               : score_quick_test_rows(run);
}

static bool take_lane(Lane *lane, const Timeline *timeline, bool paused) {
    Run *run = timeline->run;
    lane->stats = run_compute_gradient(run) ? stats_take(run, test_rows_for(run, paused)) : NULL;
    if (!lane->stats)
        return false;
    lane->script = script_copy(timeline->script);
    lane->settings = run->settings;
    lane->explanation = explain(lane->stats, &run->settings, paused);
    lane->curve = timeline->history->curve;
    return true;
}

static void describe_moment(Snapshot *snapshot, const Session *session) {
    const Run *run = session->lanes[0]->run;
    snapshot->paused = session->paused;
    snapshot->edits = session->edits;
    snapshot->notice = session->notice;
    snapshot->blowup = session->blowup;
    snapshot->old_future = *session->lanes[0]->old_future;
    snapshot->pretraining_layer = -1;
    if (run->clock.pretraining_left > 0) {
        int each = run->settings.pretrain;
        snapshot->pretraining_layer = run_pretraining_layer(run);
        snapshot->pretraining_step = each - 1 - (int)((run->clock.pretraining_left - 1) % each);
        snapshot->pretraining_loss = run->pretraining_loss;
    }
    if (session->blowup.active && session->paused) {
        Explanation *explanation = &snapshot->lanes[0].explanation;
        *explanation = session->blowup.explanation;
        if (run->clock.step < session->blowup.step)
            append(explanation->text, sizeof explanation->text,
                   " Back at step %s, the `.` key replays it.", format_count(run->clock.step).text);
    }
}

Snapshot *snapshot_take(Session *session, const Request *request) {
    if (!session_settle(session))
        return NULL;
    Snapshot *snapshot = allocate(1, sizeof(Snapshot) + (size_t)session->lane_count * sizeof(Lane));
    snapshot->lane_count = session->lane_count;
    snapshot->request = *request;
    bool whole = true;
    for (int i = 0; i < session->lane_count && whole; i++)
        whole = take_lane(&snapshot->lanes[i], session->lanes[i], session->paused);
    if (whole && request->kind != DETAIL_NONE) {
        snapshot->request.layer = MIN(request->layer, snapshot->lanes[0].stats->count - 1);
        snapshot->detail = detail_measure(session->lanes[0], &snapshot->request);
        whole = snapshot->detail != NULL;
    }
    if (!whole) {
        snapshot_free(snapshot);
        return NULL;
    }
    describe_moment(snapshot, session);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot)
        return;
    for (int i = 0; i < snapshot->lane_count; i++) {
        free(snapshot->lanes[i].stats);
        script_free(snapshot->lanes[i].script);
    }
    free(snapshot->detail);
    free(snapshot);
}
