// What is on the live screen: one run and its rivals, kept at the same step. It has no thread and
// no clock of its own.
#pragma once

#include "gradfall/measure/moment.h"
#include "gradfall/source/snapshot.h"
#include "gradfall/train/timeline.h"

enum { MOST_SET_ASIDE = 50 };

// The runs that a restart replaced, or the rivals of a race that was ended, for an undo.
typedef struct {
    Timeline *lanes[MOST_LANES]; // parked
    int lane_count;
    bool are_rivals;
    int64_t step;
    int changes_since; // which have to be undone first
} SetAside;

typedef struct {
    Timeline *lanes[MOST_LANES]; // the first is the one that keys change
    int lane_count;
    const atomic_bool *cancel;
    bool paused;
    int64_t stop_at;                    // pauses there, unless it is -1
    int64_t goal;                       // where a seek that was interrupted is going, or -1
    int edits;                          // goes up with each change, restart or undo
    SetAside set_aside[MOST_SET_ASIDE]; // the newest last
    int set_aside_count;
    Blowup blowup;
    Notice notice;
} Session;

// Takes on new runs, from step 0. On failure the old ones go on.
bool session_load(Session *session, Script *const *scripts, int count, Error *error);
void session_close(Session *session);

// Each of these reports its own failure as a notice.
bool session_change(Session *session, const Changes *changes);
bool session_change_as_typed(Session *session, const Changes *changes); // reads its files afresh
void session_restart(Session *session, bool new_seed);
void session_undo(Session *session);
void session_pin(Session *session);
void session_unpin(Session *session);
void session_step(Session *session);

// Makes up to `steps` updates. On divergence it pauses, and goes back to before the loss took off.
void session_play(Session *session, int64_t steps);

// Brings every lane to the goal, if there is one, and measures it. False if cancelled.
bool session_settle(Session *session);

// The step that it is at, or on its way to.
int64_t session_position(const Session *session);

// As session_settle, and past any pre-training, as a replay of that step is.
bool session_arrive(Session *session);

PRINTF_LIKE(3) void session_notify(Session *session, bool is_error, const char *format, ...);
