// What the commands are, for the parser, the help, the manual and the completions.
#pragma once

#include "gradfall/cli/options.h"

typedef struct {
    Choice choice; // its title is what follows its name
    CommandMask mask;
    int most_words;
    ChoiceAt *words; // for completion
} Command;

// The first is the live screen, which has no name.
enum {
    COMMAND_LIVE,
    COMMAND_TRAIN,
    COMMAND_DIAGNOSE,
    COMMAND_SWEEP,
    COMMAND_LESSON,
    COMMAND_EXPORT,
    COMMAND_MANUAL,
    COMMAND_COUNT
};

extern const Command command_table[COMMAND_COUNT];
const Choice *command_choice(int index);

enum { MANUAL_PAGE, MANUAL_BASH, MANUAL_ZSH, MANUAL_FISH, MANUAL_COUNT };
const Choice *manual_choice(int index);
