#pragma once

#include "gradfall/cli/options.h"

typedef struct {
    Choice choice; // its title is what follows its name
    CommandMask mask;
    int most_words;
    bool (*run)(const Options *options, Error *error);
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
