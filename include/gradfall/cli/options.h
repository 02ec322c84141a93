// The command line: the options that are not settings, and the parser for all of it.
#pragma once

#include "gradfall/ui/app.h"

enum { MOST_RIVALS = 3 };

typedef enum {
    FOR_LIVE = 1,
    FOR_TRAIN = 2,
    FOR_DIAGNOSE = 4,
    FOR_SWEEP = 8,
    FOR_LESSON = 16,
    FOR_EXPORT = 32,
    FOR_MANUAL = 64,
    FOR_SCREEN = FOR_LIVE | FOR_LESSON,
    FOR_RUNS = 63, // all but the manual
} CommandMask;

typedef struct {
    Script *script;
    Changes assignments; // the settings given, in order
    Changes scheduled;   // by --at
    Changes
        rivals[MOST_RIVALS]; // what each has that is its own: those of --vs, and then a saved run's
    Script *rival_scripts[MOST_RIVALS];
    int rival_count, typed_rival_count;
    int64_t steps, every;
    bool steps_given;
    int format;
    int glyphs; // -1: decided by the terminal
    int graphics;
    int view, hints;
    int64_t layer;
    ScreenSize size;
    Lesson *config;
    bool advice, paused, mouse, check, help, version;
    char **words; // what is left when the options are taken out
    int word_count;
} Options;

typedef struct {
    Choice choice; // its title names its value, and is "" where it takes none
    CommandMask commands;
    bool (*take)(Options *options, const char *value, Error *error);
    ChoiceAt *choices;
} Option;

extern const Option option_table[];
const Choice *option_choice(int index);

// The options, and then the settings. One takes a value unless its title is empty.
const Choice *argument_choice(int index);
ChoiceAt *argument_values(int index); // or NULL
bool argument_takes_file(int index);

// Free the options whether or not this worked.
bool options_parse(Options *options, CommandMask command, int count, char **arguments,
                   Error *error);
void options_free(Options *options);

// The last part of parsing: the run and its rivals.
bool options_make_scripts(Options *options, CommandMask command, Error *error);

// Fails if a weights file was named, and the settings with `extra` leave its network in doubt.
bool options_check_weights(const Options *options, const Changes *extra, Error *error);

// Fails if --save-weights cannot be written, or would replace what `script` or the options read.
bool options_check_output(const Options *options, const Script *script, Error *error);
