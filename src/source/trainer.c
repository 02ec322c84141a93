#include "gradfall/source/trainer.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/job.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/data/input.h"
#include "gradfall/source/capture.h"
#include "gradfall/source/hinter.h"
#include "gradfall/source/searches.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

static const double frame_seconds = 1.0 / 15;
static const double most_time_looking = 0.05; // the share of time that snapshots may take
static const double burst_work = 2e7;         // multiplications between looks at the clock
static const double verdict_hold_seconds = 0.7;
static const double seconds_to_finish = 0.3;

static const CommandSet on_the_step_in_hand =
    CAN(DO_CHANGE) | CAN(DO_RESTART) | CAN(DO_UNDO) | CAN(DO_PIN) | CAN(DO_STEP);

// Keeps a verdict until another has lasted, so that it does not flicker.
typedef struct {
    Explanation shown;
    double agreed_at;
    int edits;
} Hold;

typedef struct {
    Source source;
    Searches searches; // the caller's thread alone touches these
    Saver *const *savers;
    Job job;
    pthread_mutex_t lock;
    // Under the lock:
    SourceCommand *queue;
    int queued;
    uint64_t sent;
    Snapshot *newest;
    int saves_waiting;
    bool obeying, stopping, giving_up;
    atomic_bool stop_reading;
    atomic_bool interrupt; // abandons the step in hand
    Wakeup command_waiting, snapshot_waiting;
    // The thread's own:
    Session session;
    uint64_t done;
    Request request;
    int64_t pace;
    double steps_owed, paced_at;
    double next_snapshot;
    bool unpublished;
    double counted_since, steps_counted, steps_per_second;
    Hold holds[MOST_LANES];
    KeptTheory theory;
    Hinter hinter;
} Trainer;

static void save(Trainer *trainer, const SourceCommand *command) {
    Error error;
    if (trainer->savers[command->save](&trainer->session, command->path, command->number, &error))
        session_notify(&trainer->session, false, "Saved %s.", command->path);
    else
        session_notify(&trainer->session, true, "%s", error.message);
    pthread_mutex_lock(&trainer->lock);
    trainer->saves_waiting--;
    pthread_mutex_unlock(&trainer->lock);
}

static void load(Session *session, Script *const *scripts) {
    Error error;
    int count = 1;
    while (count < MOST_LANES && scripts[count])
        count++;
    if (!session_load(session, scripts, count, &error))
        session_notify(session, true, "%s", error.message);
}

// A command acts on the step that the user saw or asked for, so a seek is finished first. Only
// quitting interrupts it: the same keys must give the same run however fast they come.
static void carry_out(Trainer *trainer, const SourceCommand *command) {
    Session *session = &trainer->session;
    if (session->goal >= 0 && (CAN(command->kind) & on_the_step_in_hand) &&
        !session_settle(session))
        return;
    switch (command->kind) {
    case DO_CHANGE:
        (command->number ? session_change_as_typed : session_change)(session, &command->changes);
        break;
    case DO_RESTART:
        session_restart(session, command->number != 0);
        break;
    case DO_UNDO:
        session_undo(session);
        break;
    case DO_PIN:
        session_pin(session);
        break;
    case DO_UNPIN:
        session_unpin(session);
        break;
    case DO_STEP:
        if (session_settle(session))
            session_step(session);
        break;
    case DO_PAUSE:
        session->paused = command->number != 0;
        session->blowup.active &= session->paused;
        break;
    case DO_PACE:
        trainer->pace = command->number;
        break;
    case DO_SEEK:
        session->goal = command->number;
        session->stop_at = -1;
        session->paused = true;
        break;
    case DO_PLAY_TO:
        session->stop_at = command->number;
        session->paused = session->blowup.active = false;
        break;
    case DO_LOAD:
        load(session, command->scripts);
        break;
    case DO_SAVE:
        save(trainer, command);
        break;
    case DO_MEASURE:
        trainer->request = command->request;
        break;
    default: // a search's, which is never queued
        break;
    }
}

static void restart_clocks(Trainer *trainer) {
    trainer->paced_at = trainer->counted_since = clock_seconds();
    trainer->steps_owed = trainer->steps_counted = trainer->steps_per_second = 0;
}

// Returns whether to go on.
static bool take_commands(Trainer *trainer) {
    wakeup_clear(&trainer->command_waiting);
    for (;;) {
        pthread_mutex_lock(&trainer->lock);
        SourceCommand *commands = trainer->queue;
        int count = trainer->queued;
        bool stopping = trainer->stopping;
        trainer->queue = NULL;
        trainer->queued = 0;
        trainer->obeying = count > 0;
        atomic_store(&trainer->interrupt, trainer->giving_up);
        if (count == 0)
            atomic_store(&trainer->stop_reading, false);
        pthread_mutex_unlock(&trainer->lock);
        if (count == 0)
            return !stopping;
        FOR_EACH (SourceCommand, command, commands, count) {
            bool was_paused = trainer->session.paused;
            carry_out(trainer, command);
            if (was_paused || command->kind == DO_PACE)
                restart_clocks(trainer);
            source_command_free(command);
        }
        free(commands);
        trainer->done += (uint64_t)count;
        trainer->unpublished = true;
        trainer->next_snapshot = 0;
    }
}

static void hold_still(Hold *hold, Explanation *explanation, const Snapshot *snapshot, double now) {
    if (explanation->verdict == hold->shown.verdict || snapshot->paused ||
        snapshot->edits != hold->edits || now - hold->agreed_at > verdict_hold_seconds)
        *hold = (Hold){*explanation, now, snapshot->edits};
    *explanation = hold->shown;
}

static void publish(Trainer *trainer) {
    double start = clock_seconds();
    Snapshot *snapshot = capture(&trainer->session, &trainer->request, &trainer->theory);
    if (!snapshot)
        return;
    double now = clock_seconds();
    if (now - trainer->counted_since >= 1) {
        trainer->steps_per_second = trainer->steps_counted / (now - trainer->counted_since);
        trainer->counted_since = now;
        trainer->steps_counted = 0;
    }
    snapshot->commands_done = trainer->done;
    snapshot->steps_per_second = trainer->steps_per_second;
    for (int i = 0; i < snapshot->lane_count; i++)
        hold_still(&trainer->holds[i], &snapshot->lanes[i].explanation, snapshot, now);
    hinter_follow(&trainer->hinter, &trainer->session, snapshot);

    // A slow snapshot comes less often, but never so seldom that the screen seems stuck.
    double cost = now - start;
    trainer->next_snapshot =
        start + fmax(frame_seconds, fmin(cost / most_time_looking, 0.5 + 2 * cost));
    trainer->unpublished = false;
    pthread_mutex_lock(&trainer->lock);
    Snapshot *unseen = trainer->newest;
    trainer->newest = snapshot;
    pthread_mutex_unlock(&trainer->lock);
    snapshot_free(unseen);
    wakeup_ring(&trainer->snapshot_waiting);
}

static double progress_of(const Session *session) {
    const RunClock *clock = &session->lanes[0]->run->clock;
    return (double)(clock->step - clock->pretraining_left);
}

// Trains what the pace owes. Returns the seconds until there is more to do.
static double train(Trainer *trainer) {
    Session *session = &trainer->session;
    const Run *run = session->lanes[0]->run;
    double now = clock_seconds();
    double pace = trainer->pace == FLAT_OUT ? 1e12 : (double)trainer->pace;
    trainer->steps_owed =
        fmin(trainer->steps_owed + (now - trainer->paced_at) * pace, 1 + pace / 2);
    trainer->paced_at = now;
    if (trainer->steps_owed < 1)
        return fmax(trainer->next_snapshot - now, (1 - trainer->steps_owed) / pace);
    double burst = fmin(floor(trainer->steps_owed),
                        1 + floor(burst_work / (double)run->graph->work / run_batch_size(run)));
    double before = progress_of(session);
    session_play(session, (int64_t)burst);
    trainer->steps_counted += fmax(0, progress_of(session) - before);
    trainer->steps_owed -= burst;
    trainer->unpublished = true;
    return trainer->steps_owed >= 1 || session->paused ? 0
                                                       : trainer->next_snapshot - clock_seconds();
}

static void trainer_main(void *context, const atomic_bool *unused) {
    Trainer *trainer = context;
    input_cancel = &trainer->stop_reading;
    restart_clocks(trainer);
    while (take_commands(trainer)) {
        // What a command did is shown before any more training.
        double idle = trainer->session.paused       ? HUGE_VAL
                      : trainer->next_snapshot == 0 ? 0
                                                    : train(trainer);
        trainer->unpublished |= hinter_has_news(&trainer->hinter);
        if (trainer->unpublished &&
            (trainer->session.paused || clock_seconds() >= trainer->next_snapshot)) {
            publish(trainer);
            idle = trainer->pace == FLAT_OUT || trainer->steps_owed >= 1
                       ? 0
                       : trainer->next_snapshot - clock_seconds();
        }
        if (idle > 0)
            wakeup_wait(&trainer->command_waiting,
                        trainer->hinter.search ? fmin(idle, frame_seconds / 2) : idle);
    }
}

static void call_attention(Trainer *trainer) {
    atomic_store(&trainer->interrupt, !trainer->obeying || trainer->giving_up);
    pthread_mutex_unlock(&trainer->lock);
    wakeup_ring(&trainer->command_waiting);
}

static uint64_t send_command(Source *source, SourceCommand command) {
    Trainer *trainer = (Trainer *)source;
    if (CAN(command.kind) & SEARCH_COMMANDS) {
        searches_obey(&trainer->searches, &command);
        source_command_free(&command);
        return trainer->sent;
    }
    pthread_mutex_lock(&trainer->lock);
    RESIZE(trainer->queue, SourceCommand, trainer->queued + 1);
    trainer->queue[trainer->queued++] = command;
    trainer->saves_waiting += command.kind == DO_SAVE;
    uint64_t sent = ++trainer->sent;
    call_attention(trainer);
    return sent;
}

static Snapshot *take(Source *source) {
    Trainer *trainer = (Trainer *)source;
    wakeup_clear(&trainer->snapshot_waiting);
    pthread_mutex_lock(&trainer->lock);
    Snapshot *snapshot = trainer->newest;
    trainer->newest = NULL;
    pthread_mutex_unlock(&trainer->lock);
    return snapshot;
}

static const Progress *findings(Source *source, SearchKind search) {
    return searches_findings(&((Trainer *)source)->searches, search);
}

static void stop_reading(Source *source) {
    Trainer *trainer = (Trainer *)source;
    atomic_store(&trainer->stop_reading, true);
    wakeup_ring(&trainer->command_waiting);
}

bool trainer_wind_down(Source *source) {
    Trainer *trainer = (Trainer *)source;
    pthread_mutex_lock(&trainer->lock);
    trainer->stopping = true;
    call_attention(trainer);
    if (job_wait(&trainer->job, seconds_to_finish))
        return true;
    stop_reading(source);
    pthread_mutex_lock(&trainer->lock);
    bool giving_up = trainer->giving_up = trainer->saves_waiting == 0;
    call_attention(trainer);
    return giving_up;
}

Session *trainer_stop(Source *source) {
    Trainer *trainer = (Trainer *)source;
    while (!trainer_wind_down(source))
        continue;
    job_stop(&trainer->job);
    atomic_store(&trainer->interrupt, false);
    return &trainer->session;
}

static void trainer_free(Trainer *trainer) {
    searches_end(&trainer->searches);
    hinter_stop(&trainer->hinter);
    free(trainer->theory.theory);
    session_close(&trainer->session);
    snapshot_free(trainer->newest);
    wakeup_close(&trainer->command_waiting);
    wakeup_close(&trainer->snapshot_waiting);
    pthread_mutex_destroy(&trainer->lock);
    free(trainer);
}

static void close_source(Source *source) {
    trainer_stop(source);
    trainer_free((Trainer *)source);
}

Source *trainer_start(Script *const *scripts, int count, bool paused, Saver *const *savers,
                      Error *error) {
    Trainer *trainer = NEW(Trainer, 1);
    trainer->session = (Session){.cancel = &trainer->interrupt, .paused = paused};
    trainer->pace = DEFAULT_PACE;
    trainer->unpublished = true;
    pthread_mutex_init(&trainer->lock, NULL);
    wakeup_open(&trainer->command_waiting);
    wakeup_open(&trainer->snapshot_waiting);
    trainer->savers = savers;
    trainer->source = (Source){.abilities = CAN(COMMAND_KINDS) - 1,
                               .descriptor = trainer->snapshot_waiting.read_end,
                               .send = send_command,
                               .take = take,
                               .findings = findings,
                               .stop_reading = stop_reading,
                               .close = close_source};
    if (!session_load(&trainer->session, scripts, count, error)) {
        trainer_free(trainer);
        return NULL;
    }
    job_start(&trainer->job, trainer_main, trainer);
    return &trainer->source;
}
