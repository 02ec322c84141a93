// The prompt's commands that write and read files. None replaces a file without asking.
#pragma once

#include "gradfall/ui/app.h"

void save_weights_as(App *app, const char *path);
void save_run_as(App *app, const char *path);
void export_as(App *app, const char *words);
void load_run(App *app, const char *path);
void play_lesson(App *app, const char *name);

// Notes which file it is. A saved run opens with its first settings, which can look as if its
// changes were lost.
void announce_replay(App *app, const Lesson *saved);
