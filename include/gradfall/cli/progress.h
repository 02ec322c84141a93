// What a command without a screen says on standard error, and how it is interrupted.
#pragma once

#include "gradfall/train/run.h"
#include "gradfall/train/timeline.h"

#define PROGRESS_SECONDS 0.1

// Set by Ctrl-C and SIGTERM once progress_start has been called.
extern atomic_bool interrupted;

// From now on, the reading of a large file shows a bar.
void progress_watch_reading(void);

// The same, and catches the signals.
void progress_start(void);

// Draws only on a terminal, and only for a job that has taken a while.
void progress_show(const char *what, double share);
void progress_clear(void);

// If a signal came, ends the program as that signal would have.
void progress_finish(void);

// Reads the user's data and weights that the script starts with, and says how each was read.
bool announce_inputs(const Script *script, Error *error);

// Says, once, that a file is not what the saved run had.
void warn_of_changed_file(Timeline *timeline);
