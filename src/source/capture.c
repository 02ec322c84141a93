#include "gradfall/source/capture.h"

#include "gradfall/measure/detail.h"
#include "gradfall/measure/diagram.h"
#include "gradfall/measure/theory.h"
#include "gradfall/measure/wiring.h"
#include "gradfall/train/score.h"

#include <stdlib.h>
#include <string.h>

// Paused, there is time for every test row, up to this many multiplications.
static const double patient_work = 4e9;

static int test_rows_for(const Run *run, bool paused) {
    int all = run->dataset->test_rows;
    return paused && (double)all * (double)run->graph->work < patient_work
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
    lane->explanation = explain(lane->stats, paused);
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

static Theory *theory_of(const Lane *lane, KeptTheory *kept) {
    if (!kept->theory || *settings_difference(&kept->settings, &lane->settings).text) {
        free(kept->theory);
        kept->theory = theory_for(&lane->settings, lane->stats);
        kept->settings = lane->settings;
    }
    size_t size = sizeof(Theory) + (size_t)kept->theory->count * sizeof(Bars);
    return memcpy(allocate(1, size), kept->theory, size);
}

Snapshot *capture(Session *session, const Request *request, KeptTheory *kept) {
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
    if (whole && request->units > 0) {
        snapshot->wiring = wiring_measure(session->lanes[0]->run, request->units);
        whole = snapshot->wiring != NULL;
    }
    if (whole && request->window.columns > 0) {
        snapshot->diagram = diagram_measure(session->lanes[0]->run, request->window);
        whole = snapshot->diagram != NULL;
    }
    if (!whole) {
        snapshot_free(snapshot);
        return NULL;
    }
    if (request->theory)
        snapshot->theory = theory_of(&snapshot->lanes[0], kept);
    describe_moment(snapshot, session);
    return snapshot;
}
