#include "gradfall/train/timeline.h"

#include "gradfall/train/score.h"

#include <stdlib.h>

static void hold_inputs(Timeline *timeline) {
    inputs_hold(&timeline->inputs, timeline->run, &timeline->script->digests);
}

Timeline *timeline_new(const Script *script, bool remember, const atomic_bool *cancel,
                       Error *error) {
    Run *run = script_check(script, error) ? run_new(&script->start, cancel, error) : NULL;
    if (!run)
        return NULL;
    Timeline *timeline = NEW(Timeline, 1);
    timeline->script = script_copy(script);
    timeline->run = run;
    timeline->cancel = cancel;
    hold_inputs(timeline);
    if (remember) {
        timeline->checkpoints = NEW(Checkpoints, 1);
        timeline->history = NEW(History, 1);
        timeline->old_future = NEW(Curve, 1);
    }
    return timeline;
}

static void forget_abandoned(Timeline *timeline) {
    changes_free(&timeline->abandoned.changes);
    free(timeline->abandoned.history);
    timeline->abandoned.history = NULL;
}

void timeline_free(Timeline *timeline) {
    if (!timeline)
        return;
    if (timeline->checkpoints)
        checkpoints_drop_after(timeline->checkpoints, -1, 0);
    free(timeline->checkpoints);
    free(timeline->history);
    free(timeline->old_future);
    forget_abandoned(timeline);
    inputs_release(&timeline->inputs);
    script_free(timeline->script);
    run_free(timeline->run);
    free(timeline);
}

Timeline *timeline_fork(const Timeline *timeline, Error *error) {
    const Run *run = timeline->run;
    Timeline *fork = timeline_new(timeline->script, true, run->cancel, error);
    if (!fork)
        return NULL;
    changes_truncate(&fork->script->changes, timeline->applied);
    *fork->history = *timeline->history;
    history_truncate(fork->history, run->clock.step);
    checkpoints_copy(fork->checkpoints, timeline->checkpoints, run->clock.step);
    return fork;
}

static bool make_due_changes(Timeline *timeline, Error *error) {
    Changes *changes = &timeline->script->changes;
    int due = 0;
    while (timeline->applied + due < changes->count &&
           changes->items[timeline->applied + due].step <= timeline->run->clock.step)
        due++;
    if (due == 0)
        return true;
    if (run_change(timeline->run, changes->items + timeline->applied, due, error)) {
        timeline->applied += due;
        hold_inputs(timeline);
        return true;
    }
    error_prefix(error, "at step %s", format_count(timeline->run->clock.step).text);
    changes_truncate(changes, timeline->applied);
    if (timeline->checkpoints)
        checkpoints_drop_after(timeline->checkpoints, timeline->run->clock.step, timeline->applied);
    return false;
}

Moment timeline_settle(Timeline *timeline, Error *error) {
    Run *run = timeline->run;
    if (!make_due_changes(timeline, error))
        return MOMENT_FAILED;
    if (run->clock.pretraining_left > 0)
        return MOMENT_PRETRAINING;
    if (!run_compute_gradient(run) || !score_look_if_due(run) ||
        (timeline->history && !history_record(timeline->history, run)))
        return MOMENT_CANCELLED;
    if (timeline->checkpoints)
        checkpoints_offer(timeline->checkpoints, run, timeline->applied);
    return MOMENT_READY;
}

Moment timeline_advance(Timeline *timeline, Error *error) {
    Moment moment = timeline_settle(timeline, error);
    if (moment == MOMENT_READY && !timeline->run->diverged)
        run_update(timeline->run);
    else if (moment != MOMENT_PRETRAINING)
        return moment;
    else if (!run_pretrain(timeline->run))
        return MOMENT_CANCELLED;
    return timeline_settle(timeline, error);
}

// With no checkpoint to go back to, the run starts again.
static bool restore(Timeline *timeline, const Checkpoint *checkpoint, Error *error) {
    if (checkpoint && checkpoint_restore(checkpoint, timeline->run, error)) {
        timeline->applied = checkpoint->applied;
        return true;
    }
    Run *run = run_new(&timeline->script->start, timeline->cancel, error);
    if (!run)
        return false;
    run_free(timeline->run);
    timeline->run = run;
    timeline->applied = 0;
    return true;
}

void timeline_park(Timeline *timeline, bool quickly) {
    run_free(timeline->run);
    timeline->run = NULL;
    if (!quickly)
        checkpoints_drop_after(timeline->checkpoints, -1, 0);
}

bool timeline_resume(Timeline *timeline, Error *error) {
    return timeline->run || restore(timeline, NULL, error);
}

// The latest step from which the way to `step` leaves no gap in the history.
static int64_t latest_start(const Timeline *timeline, int64_t step) {
    return timeline->history ? MIN(step, curve_end(&timeline->history->curve) + 1) : step;
}

Moment timeline_seek(Timeline *timeline, int64_t step, Error *error) {
    int64_t start = latest_start(timeline, step);
    const Checkpoint *nearest =
        timeline->checkpoints ? checkpoints_before(timeline->checkpoints, start) : NULL;
    int64_t now = timeline->run->clock.step;
    if ((start < now || (nearest && nearest->clock.step > now)) &&
        !restore(timeline, nearest, error))
        return MOMENT_FAILED;
    Moment moment = timeline_settle(timeline, error);
    while (moment == MOMENT_PRETRAINING ||
           (moment == MOMENT_READY && timeline->run->clock.step < step && !timeline->run->diverged))
        moment = timeline_advance(timeline, error);
    return moment;
}

// From `step` on, the run will go another way. What was scheduled, and has not yet been reached, is
// still to come.
static void branch(Timeline *timeline, int64_t step, int changes_kept) {
    Changes *changes = &timeline->script->changes;
    int64_t reached = MAX(timeline->run->clock.step,
                          timeline->history ? curve_end(&timeline->history->curve) : 0);
    int count = changes_kept;
    for (int i = changes_kept; i < changes->count; i++) {
        if (changes->items[i].step > reached)
            changes->items[count++] = changes->items[i];
        else
            free(changes->items[i].value);
    }
    changes->count = count;
    if (!timeline->history)
        return;
    checkpoints_drop_after(timeline->checkpoints, step, changes_kept);
    const Curve *curve = &timeline->history->curve;
    if (curve_end(curve) > step) {
        timeline->old_future->count = 0;
        FOR_EACH (const Segment, segment, curve->segments, curve->count)
            if (segment->last >= step)
                timeline->old_future->segments[timeline->old_future->count++] = *segment;
    }
    history_truncate(timeline->history, step - 1);
}

static void keep_abandoned(Timeline *timeline) {
    forget_abandoned(timeline);
    timeline->abandoned =
        (Abandoned){changes_copy(&timeline->script->changes), NEW(History, 1), timeline->applied};
    *timeline->abandoned.history = *timeline->history;
}

static void take_up_abandoned(Timeline *timeline) {
    Changes replaced = timeline->script->changes;
    timeline->script->changes = timeline->abandoned.changes;
    timeline->abandoned.changes = replaced;
    *timeline->history = *timeline->abandoned.history;
}

bool timeline_change(Timeline *timeline, const Changes *changes, Error *error) {
    Run *run = timeline->run;
    int64_t step = run->clock.step;
    if (!make_due_changes(timeline, error) ||
        !run_change(run, changes->items, changes->count, error))
        return false;
    if (timeline->history && curve_end(&timeline->history->curve) > step)
        keep_abandoned(timeline);
    branch(timeline, step, timeline->applied);
    for (int i = 0; i < changes->count; i++)
        changes_add(&timeline->script->changes, step, changes->items[i].setting,
                    changes->items[i].value, i > 0);
    timeline->applied += changes->count;
    hold_inputs(timeline);
    if (timeline->old_future && run->clock.data_since == step)
        timeline->old_future->count = 0;
    if (latest_start(timeline, step) < step)
        timeline_seek(timeline, step, error);
    return true;
}

bool timeline_undo(Timeline *timeline, int64_t *step, Error *error) {
    const Change *changes = timeline->script->changes.items;
    int kept = timeline->applied - 1;
    if (kept < 0)
        return FAIL_USAGE(error, "there is no change to undo");
    while (kept > 0 && changes[kept].joined)
        kept--;
    *step = changes[kept].step;
    // The rows may change back under the same name, and a checkpoint would keep those in hand.
    bool afresh = false;
    for (int i = kept; i < timeline->applied; i++)
        afresh |= setting_names_file(changes[i].setting, changes[i].value);
    inputs_recall(&timeline->inputs, kept);
    branch(timeline, *step, kept);
    // New data began a new history, so the old one will be played again from its start.
    if (timeline->run->clock.data_since == *step)
        timeline->old_future->count = 0;
    if (timeline->abandoned.history && kept == timeline->abandoned.applied)
        take_up_abandoned(timeline);
    if (kept <= timeline->abandoned.applied)
        forget_abandoned(timeline);
    int64_t start = latest_start(timeline, *step);
    return restore(timeline, afresh ? NULL : checkpoints_before(timeline->checkpoints, start),
                   error);
}
