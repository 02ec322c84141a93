#pragma once

#include "gradfall/lesson/lesson.h"

enum { MOST_LESSON_BYTES = 16000000 };

// How a saved run begins.
#define RUN_FILE_HEADING "# A gradfall run. Give its stages a text, and it is a lesson.\n"

// Which names a stage's `view` may have. Until it is set, any passes.
extern ChoiceAt *lesson_view_choice;

// Paths in the text are taken from the folder of `name`. A mistake is reported with its line.
Lesson *lesson_parse(const char *name, const char *text, Error *error);
Lesson *lesson_read(const char *path, Error *error);
