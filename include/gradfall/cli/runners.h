// What carries each command out.
#pragma once

#include "gradfall/cli/options.h"
#include "gradfall/train/run.h"

typedef bool CommandRunner(const Options *options, Error *error);

CommandRunner command_live, command_train, command_diagnose, command_sweep, command_lesson,
    command_export, command_manual;

// An app on `script`, with the options' rivals, view and hints.
App *start_app(const Options *options, Script *script, bool paused, Error *error);

// The live screen. It takes the lesson over, which may be NULL.
bool play_live(const Options *options, Lesson *lesson, Error *error);

bool save_weights_at_end(Run *run, const Options *options, Error *error);
