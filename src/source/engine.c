#include "gradfall/source/engine.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/job.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/data/input.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

static const double frame_seconds = 1.0 / 15;
static const double most_time_looking = 0.05; // the share of time that snapshots may take
static const double burst_work = 2e7;         // multiplications between looks at the clock
static const double verdict_hold_seconds = 0.7;
static const double seconds_to_finish = 0.3;

// Keeps a verdict until another has lasted, so that it does not flicker.
typedef struct {
    Explanation shown;
    double agreed_at;
    int edits;
} Hold;

struct Engine {
    Job job;
    pthread_mutex_t lock;
    // Under the lock:
    EngineCommand *queue;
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
};

static void save(Engine *engine, const EngineCommand *command) {
    Error error;
    if (command->save(&engine->session, command->path, command->number, &error))
        session_notify(&engine->session, false, "Saved %s.", command->path);
    else
        session_notify(&engine->session, true, "%s", error.message);
    pthread_mutex_lock(&engine->lock);
    engine->saves_waiting--;
    pthread_mutex_unlock(&engine->lock);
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
static void carry_out(Engine *engine, const EngineCommand *command) {
    Session *session = &engine->session;
    if (session->goal >= 0 && command->kind <= DO_STEP && !session_settle(session))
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
        engine->pace = command->number;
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
        save(engine, command);
        break;
    case DO_MEASURE:
        engine->request = command->request;
        break;
    }
}

static void restart_clocks(Engine *engine) {
    engine->paced_at = engine->counted_since = clock_seconds();
    engine->steps_owed = engine->steps_counted = engine->steps_per_second = 0;
}

// Returns whether to go on.
static bool take_commands(Engine *engine) {
    wakeup_clear(&engine->command_waiting);
    for (;;) {
        pthread_mutex_lock(&engine->lock);
        EngineCommand *commands = engine->queue;
        int count = engine->queued;
        bool stopping = engine->stopping;
        engine->queue = NULL;
        engine->queued = 0;
        engine->obeying = count > 0;
        atomic_store(&engine->interrupt, engine->giving_up);
        if (count == 0)
            atomic_store(&engine->stop_reading, false);
        pthread_mutex_unlock(&engine->lock);
        if (count == 0)
            return !stopping;
        FOR_EACH (EngineCommand, command, commands, count) {
            bool was_paused = engine->session.paused;
            carry_out(engine, command);
            if (was_paused || command->kind == DO_PACE)
                restart_clocks(engine);
            changes_free(&command->changes);
            for (int i = 0; i < MOST_LANES; i++)
                script_free(command->scripts[i]);
            free(command->path);
        }
        free(commands);
        engine->done += (uint64_t)count;
        engine->unpublished = true;
        engine->next_snapshot = 0;
    }
}

static void hold_still(Hold *hold, Explanation *explanation, const Snapshot *snapshot, double now) {
    if (explanation->verdict == hold->shown.verdict || snapshot->paused ||
        snapshot->edits != hold->edits || now - hold->agreed_at > verdict_hold_seconds)
        *hold = (Hold){*explanation, now, snapshot->edits};
    *explanation = hold->shown;
}

static void publish(Engine *engine) {
    double start = clock_seconds();
    Snapshot *snapshot = snapshot_take(&engine->session, &engine->request);
    if (!snapshot)
        return;
    double now = clock_seconds();
    if (now - engine->counted_since >= 1) {
        engine->steps_per_second = engine->steps_counted / (now - engine->counted_since);
        engine->counted_since = now;
        engine->steps_counted = 0;
    }
    snapshot->commands_done = engine->done;
    snapshot->steps_per_second = engine->steps_per_second;
    for (int i = 0; i < snapshot->lane_count; i++)
        hold_still(&engine->holds[i], &snapshot->lanes[i].explanation, snapshot, now);
    // A slow snapshot comes less often, but never so seldom that the screen seems stuck.
    double cost = now - start;
    engine->next_snapshot =
        start + fmax(frame_seconds, fmin(cost / most_time_looking, 0.5 + 2 * cost));
    engine->unpublished = false;
    pthread_mutex_lock(&engine->lock);
    Snapshot *unseen = engine->newest;
    engine->newest = snapshot;
    pthread_mutex_unlock(&engine->lock);
    snapshot_free(unseen);
    wakeup_ring(&engine->snapshot_waiting);
}

static double progress_of(const Session *session) {
    const RunClock *clock = &session->lanes[0]->run->clock;
    return (double)(clock->step - clock->pretraining_left);
}

// Trains what the pace owes. Returns the seconds until there is more to do.
static double train(Engine *engine) {
    Session *session = &engine->session;
    const Run *run = session->lanes[0]->run;
    double now = clock_seconds();
    double pace = engine->pace == FLAT_OUT ? 1e12 : (double)engine->pace;
    engine->steps_owed = fmin(engine->steps_owed + (now - engine->paced_at) * pace, 1 + pace / 2);
    engine->paced_at = now;
    if (engine->steps_owed < 1)
        return fmax(engine->next_snapshot - now, (1 - engine->steps_owed) / pace);
    double burst =
        fmin(floor(engine->steps_owed),
             1 + floor(burst_work / (double)network_work(run->network) / run_batch_size(run)));
    double before = progress_of(session);
    session_play(session, (int64_t)burst);
    engine->steps_counted += fmax(0, progress_of(session) - before);
    engine->steps_owed -= burst;
    engine->unpublished = true;
    return engine->steps_owed >= 1 || session->paused ? 0 : engine->next_snapshot - clock_seconds();
}

static void engine_main(void *context, const atomic_bool *unused) {
    Engine *engine = context;
    input_cancel = &engine->stop_reading;
    restart_clocks(engine);
    while (take_commands(engine)) {
        // What a command did is shown before any more training.
        double idle = engine->session.paused       ? HUGE_VAL
                      : engine->next_snapshot == 0 ? 0
                                                   : train(engine);
        if (engine->unpublished &&
            (engine->session.paused || clock_seconds() >= engine->next_snapshot)) {
            publish(engine);
            idle = engine->pace == FLAT_OUT || engine->steps_owed >= 1
                       ? 0
                       : engine->next_snapshot - clock_seconds();
        }
        if (idle > 0)
            wakeup_wait(&engine->command_waiting, idle);
    }
}

Engine *engine_start(Script *const *scripts, int count, bool paused, Error *error) {
    Engine *engine = NEW(Engine, 1);
    engine->session = (Session){.cancel = &engine->interrupt, .paused = paused};
    engine->pace = DEFAULT_PACE;
    engine->unpublished = true;
    pthread_mutex_init(&engine->lock, NULL);
    wakeup_open(&engine->command_waiting);
    wakeup_open(&engine->snapshot_waiting);
    if (!session_load(&engine->session, scripts, count, error)) {
        engine_free(engine);
        return NULL;
    }
    job_start(&engine->job, engine_main, engine);
    return engine;
}

static void call_attention(Engine *engine) {
    atomic_store(&engine->interrupt, !engine->obeying || engine->giving_up);
    pthread_mutex_unlock(&engine->lock);
    wakeup_ring(&engine->command_waiting);
}

uint64_t engine_send(Engine *engine, EngineCommand command) {
    pthread_mutex_lock(&engine->lock);
    RESIZE(engine->queue, EngineCommand, engine->queued + 1);
    engine->queue[engine->queued++] = command;
    engine->saves_waiting += command.kind == DO_SAVE;
    uint64_t sent = ++engine->sent;
    call_attention(engine);
    return sent;
}

Snapshot *engine_take(Engine *engine) {
    wakeup_clear(&engine->snapshot_waiting);
    pthread_mutex_lock(&engine->lock);
    Snapshot *snapshot = engine->newest;
    engine->newest = NULL;
    pthread_mutex_unlock(&engine->lock);
    return snapshot;
}

int engine_descriptor(const Engine *engine) {
    return engine->snapshot_waiting.read_end;
}

void engine_stop_reading(Engine *engine) {
    atomic_store(&engine->stop_reading, true);
    wakeup_ring(&engine->command_waiting);
}

bool engine_wind_down(Engine *engine) {
    pthread_mutex_lock(&engine->lock);
    engine->stopping = true;
    call_attention(engine);
    if (job_wait(&engine->job, seconds_to_finish))
        return true;
    engine_stop_reading(engine);
    pthread_mutex_lock(&engine->lock);
    bool giving_up = engine->giving_up = engine->saves_waiting == 0;
    call_attention(engine);
    return giving_up;
}

Session *engine_stop(Engine *engine) {
    while (!engine_wind_down(engine))
        continue;
    job_stop(&engine->job);
    atomic_store(&engine->interrupt, false);
    return &engine->session;
}

void engine_free(Engine *engine) {
    session_close(&engine->session);
    snapshot_free(engine->newest);
    wakeup_close(&engine->command_waiting);
    wakeup_close(&engine->snapshot_waiting);
    pthread_mutex_destroy(&engine->lock);
    free(engine);
}
