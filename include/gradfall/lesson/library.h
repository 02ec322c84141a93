// The built-in lessons. Each file in src/lesson/builtin/ is one, in the order of the file names.
#pragma once

#include "gradfall/lesson/lesson.h"

typedef struct {
    Choice choice; // its name alone
    const unsigned char *text;
} BuiltinLesson;

extern const BuiltinLesson builtin_lessons[]; // made by the Makefile; ends with a row of NULLs

const Choice *lesson_choice(int index);
Lesson *lesson_builtin(int index);

// By name, by number from 1, or from a file.
Lesson *lesson_open(const char *name, Error *error);
