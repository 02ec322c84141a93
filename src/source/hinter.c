#include "gradfall/source/hinter.h"

#include "gradfall/base/memory.h"

// Training changes the weights too, so a hint is tried again once they are this many times as old.
enum { AGEING = 4 };

void hinter_stop(Hinter *hinter) {
    hint_search_free(hinter->search);
    hinter->search = NULL;
}

bool hinter_has_news(const Hinter *hinter) {
    return hinter->search && atomic_load(&hinter->search->job.done);
}

static void start(Hinter *hinter, const Timeline *lane, const Snapshot *snapshot) {
    const Stats *stats = snapshot->lanes[0].stats;
    hinter_stop(hinter);
    hinter->edits = snapshot->edits;
    hinter->verdict = snapshot->lanes[0].explanation.verdict;
    hinter->locked = snapshot->request.locked;
    hinter->search = hint_search_start(lane, hinter->verdict, hinter->locked);
    hinter->from = stats->step;
    hinter->until = stats->step + MAX(USUAL_STEPS, (AGEING - 1) * stats->age);
}

void hinter_follow(Hinter *hinter, const Session *session, Snapshot *snapshot) {
    const Lane *lane = &snapshot->lanes[0];
    int64_t step = lane->stats->step;
    if (hinter_has_news(hinter)) {
        hinter->hint = hinter->search->hint;
        hinter_stop(hinter);
    }
    bool same_run = hinter->edits == snapshot->edits && hinter->locked == snapshot->request.locked;
    if (!same_run) {
        hinter_stop(hinter);
        hinter->hint.kind = HINT_NONE;
    }
    if (!snapshot->request.hint || lane->explanation.verdict == VERDICT_HEALTHY ||
        snapshot->pretraining_layer >= 0)
        return;
    // A change during a blow-up is made before it, which is where the run first stands.
    bool replaying = snapshot->blowup.active && step != snapshot->blowup.back_to;
    bool outdated = hinter->hint.kind == HINT_NONE ||
                    hinter->verdict != lane->explanation.verdict || step < hinter->from;
    if (outdated && replaying)
        return;
    if (outdated)
        hinter->hint.kind = HINT_TRYING;
    if (outdated || (!hinter->search && step >= hinter->until && !replaying))
        start(hinter, session->lanes[0], snapshot);
    snapshot->hint = hinter->hint;
}
