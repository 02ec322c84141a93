// The thread that trains. It takes commands and publishes snapshots, so the screen never waits.
#pragma once

#include "gradfall/run/snapshot.h"

enum { FLAT_OUT = 0, DEFAULT_PACE = 200 };

typedef enum {
    // These act on the step in hand:
    DO_CHANGE,  // changes
    DO_RESTART, // number: whether with a new seed
    DO_UNDO,
    DO_PIN,
    DO_STEP,
    DO_SAVE, // path and save, to which number is passed on
    // These do not:
    DO_UNPIN,
    DO_PAUSE,   // number: whether paused
    DO_PACE,    // number: steps a second
    DO_SEEK,    // number: the step
    DO_PLAY_TO, // number: the step to pause at
    DO_LOAD,    // script
    DO_MEASURE, // request
} CommandKind;

// The engine takes over what a command points to.
typedef struct {
    CommandKind kind;
    int64_t number;
    Changes changes;
    Script *script;
    char *path;
    bool (*save)(const Timeline *timeline, const char *path, int64_t number, Error *error);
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

// Carries out the waiting commands, or gives them up if they take long, and stops. The session
// lasts until engine_free.
Session *engine_stop(Engine *engine);
void engine_free(Engine *engine);
