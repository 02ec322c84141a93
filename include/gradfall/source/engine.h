// The thread that trains. It takes commands and publishes snapshots, so the screen never waits.
#pragma once

#include "gradfall/source/snapshot.h"

enum { FLAT_OUT = 0, DEFAULT_PACE = 200 };

typedef enum {
    // These act on the step in hand:
    DO_CHANGE,  // changes; number: whether the user typed them
    DO_RESTART, // number: whether with a new seed
    DO_UNDO,
    DO_PIN,
    DO_STEP,
    // These do not:
    DO_SAVE, // path and save, to which number is passed on
    DO_UNPIN,
    DO_PAUSE,   // number: whether paused
    DO_PACE,    // number: steps a second
    DO_SEEK,    // number: the step
    DO_PLAY_TO, // number: the step to pause at
    DO_LOAD,    // scripts
    DO_MEASURE, // request
} CommandKind;

// The engine takes over what a command points to.
typedef struct {
    CommandKind kind;
    int64_t number;
    Changes changes;
    Script *scripts[MOST_LANES]; // the run and any rivals
    char *path;
    bool (*save)(Session *session, const char *path, int64_t number, Error *error);
    Request request;
} EngineCommand;

typedef struct Engine Engine;

// The runs are made before it returns, so that a bad setting or file is an error here.
Engine *engine_start(Script *const *scripts, int count, bool paused, Error *error);

// Returns the count that a snapshot's commands_done reaches once it shows this command's effect.
uint64_t engine_send(Engine *engine, EngineCommand command);

// The newest snapshot, or NULL if it has been taken. The descriptor is readable when there is one.
Snapshot *engine_take(Engine *engine);
int engine_descriptor(const Engine *engine);

// Gives up the reading of a file, which a pipe can make last for ever.
void engine_stop_reading(Engine *engine);

// Asks it to stop, and gives the waiting commands a moment. Returns false if it is still at work,
// which is only for a save.
bool engine_wind_down(Engine *engine);

// The same, and waits for any save. The session lasts until engine_free.
Session *engine_stop(Engine *engine);
void engine_free(Engine *engine);
