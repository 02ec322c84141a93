// Where the screen's data comes from. Commands go in, snapshots come out, and no call waits.
#pragma once

#include "gradfall/source/findings.h"
#include "gradfall/source/snapshot.h"

enum { FLAT_OUT = 0, DEFAULT_PACE = 200 };

typedef enum {
    DO_CHANGE,  // changes; number: whether the user typed them
    DO_RESTART, // number: whether with a new seed
    DO_UNDO,
    DO_PIN,
    DO_UNPIN,
    DO_STEP,
    DO_PAUSE,       // number: whether paused
    DO_PACE,        // number: steps a second
    DO_SEEK,        // number: the step
    DO_PLAY_TO,     // number: the step to pause at
    DO_LOAD,        // scripts
    DO_SAVE,        // save and path; number: the kind of export
    DO_MEASURE,     // request
    DO_SEARCH,      // search, from scripts[0], in place of the last of its kind; number: the steps
    DO_HOLD_SEARCH, // search; number: whether held
    DO_END_SEARCH,  // search
    COMMAND_KINDS
} CommandKind;

// A set of kinds of command.
typedef uint64_t CommandSet;
#define CAN(kind) (1U << (kind))

// These take effect before `send` returns, and no snapshot waits for them.
#define SEARCH_COMMANDS (CAN(DO_SEARCH) | CAN(DO_HOLD_SEARCH) | CAN(DO_END_SEARCH))

typedef enum { SAVE_RUN, SAVE_WEIGHTS, SAVE_EXPORT, SAVE_KINDS } SaveKind;

// The source takes over what a command points to.
typedef struct {
    CommandKind kind;
    int64_t number;
    Changes changes;
    Script *scripts[MOST_LANES]; // the run and any rivals
    SaveKind save;
    char *path;
    Request request;
    SearchKind search;
    SettingSet locked;        // that no fix may change
    char *axes;               // of a sweep, which grid_parse has passed
    bool about_critical_gain; // adds an axis of gains to them
} SourceCommand;

void source_command_free(SourceCommand *command);

// Each kind of source begins with this. One thread makes all of the calls.
typedef struct Source Source;
struct Source {
    CommandSet abilities; // it is sent no others
    int descriptor;       // readable when there is a snapshot to take

    // Returns the count that a snapshot's commands_done reaches once it shows the command's effect.
    uint64_t (*send)(Source *source, SourceCommand command);

    // The newest snapshot, or NULL if it has been taken.
    Snapshot *(*take)(Source *source);

    // NULL without such a search. They last until it is ended or replaced, and change only here.
    const Progress *(*findings)(Source *source, SearchKind search);

    // Gives up the reading of a file, which a pipe can make last for ever.
    void (*stop_reading)(Source *source);

    // The one call that waits, for when the screen has closed.
    void (*close)(Source *source);
};
