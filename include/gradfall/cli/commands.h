#pragma once

#include "gradfall/cli/options.h"
#include "gradfall/train/run.h"

typedef struct {
    Choice choice; // its title is what follows its name
    CommandMask mask;
    int most_words;
    bool (*run)(const Options *options, Error *error);
    ChoiceAt *words; // for completion
} Command;

// The first is the live screen, which has no name.
extern const Command command_table[];
const Choice *command_choice(int index);

// The whole program. Returns the exit status.
int gradfall_main(int count, char **arguments);

bool command_live(const Options *options, Error *error);
bool command_train(const Options *options, Error *error);
bool command_diagnose(const Options *options, Error *error);
bool command_sweep(const Options *options, Error *error);
bool command_lesson(const Options *options, Error *error);
bool command_manual(const Options *options, Error *error);
bool command_export(const Options *options, Error *error);

// An app on `script`, with the options' rivals, view and hints.
App *start_app(const Options *options, Script *script, bool paused, Error *error);

// The live screen. It takes the lesson over, which may be NULL.
bool play_live(const Options *options, Lesson *lesson, Error *error);

bool save_weights_at_end(Run *run, const Options *options, Error *error);
