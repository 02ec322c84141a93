#include "gradfall/source/session.h"

#include "gradfall/base/workers.h"
#include "gradfall/data/source.h"
#include "gradfall/settings/value.h"
#include "gradfall/weights/architecture.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// The loss has begun to rise a little before it passes the mark that says so.
enum { STEPS_BEFORE_TAKE_OFF = 5 };

void session_notify(Session *session, bool is_error, const char *format, ...) {
    Notice *notice = &session->notice;
    notice->serial++;
    notice->is_error = is_error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
}

static void report(Session *session, const Error *error) {
    session_notify(session, true, "%s", error->message);
}

static Run *main_run(const Session *session) {
    return session->lanes[0]->run;
}

static int64_t session_step_now(const Session *session) {
    return main_run(session)->clock.step;
}

int64_t session_position(const Session *session) {
    return session->goal >= 0 ? session->goal : session_step_now(session);
}

// Says how the files were read that the run has, and had not before.
static void announce_files(Session *session, const Table *old_table,
                           const WeightsFile *old_weights) {
    const Run *run = main_run(session);
    const Table *table = run->dataset->table;
    bool of_data = table != old_table && *table->summary;
    bool of_weights = run->weights_file && run->weights_file != old_weights;
    if (of_data || of_weights)
        session_notify(session, false, "%s%s%s%s%s",
                       of_data ? source_name(&run->settings.data).text : "", of_data ? ": " : "",
                       of_data ? table->summary : "", of_data && of_weights ? " " : "",
                       of_weights ? architecture_summary(&run->settings).text : "");
}

static void warn_of_changed_files(Session *session) {
    for (int i = 0; i < session->lane_count; i++) {
        Error *warning = &session->lanes[i]->inputs.warning;
        if (*warning->message)
            report(session, warning);
        *warning->message = '\0';
    }
}

// A change is what a diverged run was waiting for.
static void note_edit(Session *session) {
    session->paused &= !session->blowup.active;
    session->blowup.active = false;
    session->goal = session->stop_at = -1;
    session->edits++;
}

static void free_lanes(Timeline **lanes, int count) {
    for (int i = 0; i < count; i++)
        timeline_free(lanes[i]);
}

static bool make_lanes(Timeline **lanes, Script *const *scripts, int count,
                       const atomic_bool *cancel, Error *error) {
    for (int i = 0; i < count; i++) {
        lanes[i] = timeline_new(scripts[i], true, cancel, error);
        if (!lanes[i]) {
            free_lanes(lanes, i);
            return false;
        }
    }
    return true;
}

static void add_lanes(Session *session, Timeline *const *lanes, int count) {
    for (int i = 0; i < count; i++)
        session->lanes[session->lane_count++] = lanes[i];
}

// Takes the lanes from `first` on out of the session. Only the newest keep their checkpoints.
static void set_aside(Session *session, int first) {
    SetAside *all = session->set_aside;
    if (session->set_aside_count == MOST_SET_ASIDE) {
        free_lanes(all->lanes, all->lane_count);
        memmove(all, all + 1, (size_t)--session->set_aside_count * sizeof *all);
    }
    SetAside *newest = &all[session->set_aside_count++];
    for (int i = 0; newest > all && i < newest[-1].lane_count; i++)
        timeline_park(newest[-1].lanes[i], false);
    *newest = (SetAside){.are_rivals = first > 0, .step = session_position(session)};
    for (int i = first; i < session->lane_count; i++) {
        timeline_park(session->lanes[i], true);
        newest->lanes[newest->lane_count++] = session->lanes[i];
    }
    session->lane_count = first;
}

static SetAside *newest_set_aside(Session *session) {
    return session->set_aside_count ? &session->set_aside[session->set_aside_count - 1] : NULL;
}

static bool bring_back(Session *session, Error *error) {
    const SetAside *newest = newest_set_aside(session);
    if (newest->are_rivals && session->lane_count + newest->lane_count > MOST_LANES)
        return FAIL_USAGE(error, "the race that was ended would not fit beside this one");
    for (int i = 0; i < newest->lane_count; i++)
        if (!timeline_resume(newest->lanes[i], error))
            return false;
    if (!newest->are_rivals) {
        free_lanes(session->lanes, session->lane_count);
        session->lane_count = 0;
        note_edit(session);
        session->goal = newest->step;
    }
    add_lanes(session, newest->lanes, newest->lane_count);
    session->set_aside_count--;
    return true;
}

bool session_load(Session *session, Script *const *scripts, int count, Error *error) {
    Timeline *lanes[MOST_LANES] = {0};
    if (!make_lanes(lanes, scripts, count, session->cancel, error))
        return false;
    bool first = session->lane_count == 0;
    session_close(session);
    add_lanes(session, lanes, count);
    note_edit(session);
    if (first)
        announce_files(session, NULL, NULL);
    return true;
}

void session_close(Session *session) {
    free_lanes(session->lanes, session->lane_count);
    FOR_EACH (SetAside, old, session->set_aside, session->set_aside_count)
        free_lanes(old->lanes, old->lane_count);
    session->lane_count = session->set_aside_count = 0;
}

void session_restart(Session *session, bool new_seed) {
    Script *scripts[MOST_LANES] = {0};
    int count = session->lane_count;
    for (int i = 0; i < count; i++) {
        const Setting *seed = setting_named("seed");
        scripts[i] = script_new(&session->lanes[i]->run->settings, NULL);
        if (new_seed)
            settings_change(&scripts[i]->start, seed,
                            value_neighbour(&scripts[i]->start, seed, 1).text, &(Error){0});
    }
    Error error;
    Timeline *lanes[MOST_LANES] = {0};
    if (make_lanes(lanes, scripts, count, session->cancel, &error)) {
        set_aside(session, 0);
        add_lanes(session, lanes, count);
        note_edit(session);
    } else {
        report(session, &error);
    }
    for (int i = 0; i < count; i++)
        script_free(scripts[i]);
}

// A race is fair only on the same rows, so new data or a new seed goes to the rivals too.
static bool is_shared(const Change *change) {
    return change->setting->effect == LOADS_DATA || change->setting == setting_named("seed") ||
           change->setting == setting_named("add-point");
}

static void share_data_changes(Session *session, const Changes *changes, int64_t step) {
    Changes shared = {0};
    FOR_EACH (const Change, change, changes->items, changes->count)
        if (is_shared(change))
            changes_add(&shared, 0, change->setting, change->value, false);
    for (int i = session->lane_count - 1; i > 0 && shared.count > 0; i--) {
        Timeline *rival = session->lanes[i];
        Error error;
        if (timeline_seek(rival, step, &error) == MOMENT_READY && rival->run->clock.step == step &&
            timeline_change(rival, &shared, &error))
            continue;
        session_notify(session, false,
                       "A rival could not follow that change, and has left the race.");
        timeline_free(rival);
        session->lanes[i] = session->lanes[--session->lane_count];
    }
    changes_free(&shared);
}

// Weights from part of the way through a blow-up are beyond any change's help.
static bool leave_blowup(Session *session) {
    if (!session->blowup.active || session_step_now(session) <= session->blowup.back_to)
        return true;
    session->goal = session->blowup.back_to;
    return session_settle(session);
}

bool session_change(Session *session, const Changes *changes) {
    if (!leave_blowup(session))
        return false;
    Error error;
    int64_t step = session_step_now(session);
    const Table *old_table = main_run(session)->dataset->table;
    const WeightsFile *old_weights = main_run(session)->weights_file;
    if (!timeline_change(session->lanes[0], changes, &error)) {
        report(session, &error);
        return false;
    }
    announce_files(session, old_table, old_weights);
    share_data_changes(session, changes, step);
    note_edit(session);
    if (session_step_now(session) != step)
        session->goal = step;
    if (newest_set_aside(session))
        newest_set_aside(session)->changes_since++;
    return true;
}

bool session_change_as_typed(Session *session, const Changes *changes) {
    Error error;
    Timeline *lane = session->lanes[0];
    if (!leave_blowup(session))
        return false;
    inputs_forget(&lane->inputs, changes, lane->applied);
    if (!architecture_check_changes(&lane->run->settings, changes, &error))
        report(session, &error);
    else if (session_change(session, changes))
        return true;
    inputs_recall(&lane->inputs, lane->applied);
    return false;
}

// The step of the lane's last key, if that changed the data or the seed, or else -1.
static int64_t last_shared_step(const Timeline *lane) {
    const Change *changes = lane->script->changes.items;
    for (int i = lane->applied - 1; i >= 0; i = changes[i].joined ? i - 1 : -1)
        if (is_shared(&changes[i]))
            return changes[i].step;
    return -1;
}

static bool undo_change(Session *session, Error *error) {
    int64_t shared_at = last_shared_step(session->lanes[0]);
    int64_t step = 0;
    if (!timeline_undo(session->lanes[0], &step, error))
        return false;
    note_edit(session);
    session->goal = step;
    if (newest_set_aside(session))
        newest_set_aside(session)->changes_since--;
    for (int i = 1; shared_at >= 0 && i < session->lane_count; i++)
        if (last_shared_step(session->lanes[i]) == shared_at &&
            !timeline_undo(session->lanes[i], &step, error))
            return false;
    return true;
}

void session_undo(Session *session) {
    Error error;
    const SetAside *newest = newest_set_aside(session);
    bool came_last = newest && (newest->changes_since <= 0 || session->lanes[0]->applied == 0);
    if (!(came_last ? bring_back : undo_change)(session, &error))
        report(session, &error);
}

void session_pin(Session *session) {
    Error error;
    if (session->lane_count == MOST_LANES) {
        session_notify(session, false, "A race has four runs at most. `P` ends this one.");
        return;
    }
    Timeline *fork = timeline_fork(session->lanes[0], &error);
    if (!fork) {
        report(session, &error);
        return;
    }
    session->lanes[session->lane_count++] = fork;
    session_notify(session, false, "Pinned as a rival. Now change a setting, and watch them race.");
}

void session_unpin(Session *session) {
    if (session->lane_count > 1)
        set_aside(session, 1);
}

typedef struct {
    Session *session;
    int64_t step;
    Moment moments[MOST_LANES];
    Error errors[MOST_LANES];
} Journey;

static void move_lane(void *context, int index) {
    Journey *journey = context;
    Timeline *lane = journey->session->lanes[index];
    // The first lane's pre-training is there to be watched, so it is not hurried through.
    bool stays = index == 0 && journey->session->goal < 0 && lane->run->clock.step == journey->step;
    journey->moments[index] = stays ? timeline_settle(lane, &journey->errors[index])
                                    : timeline_seek(lane, journey->step, &journey->errors[index]);
}

// False if cancelled.
static bool move_lanes(Session *session, int64_t step) {
    Journey journey = {.session = session, .step = step};
    workers_run(session->lane_count, move_lane, &journey);
    bool arrived = true;
    for (int i = 0; i < session->lane_count; i++) {
        arrived &= journey.moments[i] != MOMENT_CANCELLED;
        if (journey.moments[i] == MOMENT_FAILED) {
            report(session, &journey.errors[i]);
            arrived &= timeline_settle(session->lanes[i], &journey.errors[i]) != MOMENT_CANCELLED;
        }
    }
    warn_of_changed_files(session);
    return arrived;
}

static bool has_diverged(const Session *session) {
    const Run *run = main_run(session);
    return run->has_gradient && run->diverged && run->clock.pretraining_left == 0;
}

// The last finite weights are of no use, so the way back goes to before the loss took off.
static bool go_back_from_blowup(Session *session) {
    Run *run = main_run(session);
    Stats *stats = stats_take(run, 0);
    if (!stats)
        return false;
    session->goal = MAX(run->averages->since, run->averages->calm_step - STEPS_BEFORE_TAKE_OFF);
    session->blowup = (Blowup){true, run->clock.step, session->goal, explain(stats, true)};
    free(stats);
    session->paused = true;
    session->stop_at = -1;
    return true;
}

static bool reach_goal(Session *session) {
    if (!move_lanes(session, session_position(session)))
        return false;
    session->goal = -1;
    return true;
}

bool session_settle(Session *session) {
    if (!reach_goal(session))
        return false;
    bool just_diverged = has_diverged(session) && !(session->blowup.active && session->paused);
    return !just_diverged || (go_back_from_blowup(session) && reach_goal(session));
}

bool session_arrive(Session *session) {
    session->goal = session_position(session);
    return session_settle(session);
}

static void advance(Session *session, int64_t steps) {
    Timeline *lane = session->lanes[0];
    if (lane->run->clock.pretraining_left == 0) {
        move_lanes(session, session_step_now(session) + steps);
        return;
    }
    Error error;
    for (int64_t i = 0; i < steps && lane->run->clock.pretraining_left > 0; i++)
        timeline_advance(lane, &error);
}

void session_play(Session *session, int64_t steps) {
    if (!session_settle(session) || session->paused)
        return;
    bool limited = session->stop_at >= 0 && main_run(session)->clock.pretraining_left == 0;
    advance(session,
            limited ? CLAMP(session->stop_at - session_step_now(session), 0, steps) : steps);
    if (limited && session_step_now(session) >= session->stop_at) {
        session->paused = true;
        session->stop_at = -1;
    }
}

void session_step(Session *session) {
    session->paused = true;
    if (has_diverged(session))
        go_back_from_blowup(session);
    else
        advance(session, 1);
}
