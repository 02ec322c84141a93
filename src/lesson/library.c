#include "gradfall/lesson/library.h"

#include "gradfall/lesson/reader.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Choice *lesson_choice(int index) {
    return builtin_lessons[index].text ? &builtin_lessons[index].choice : NULL;
}

// A test reads every one, so a mistake cannot ship.
Lesson *lesson_builtin(int index) {
    Error error;
    Lesson *lesson =
        lesson_parse(lesson_choice(index)->name, (const char *)builtin_lessons[index].text, &error);
    if (!lesson) {
        fprintf(stderr, "gradfall: %s\n", error.message);
        abort();
    }
    return lesson;
}

Lesson *lesson_open(const char *name, Error *error) {
    char *end = NULL;
    long number = strtol(name, &end, 10);
    int index = !*end && number >= 1 && number <= choice_count(lesson_choice)
                    ? (int)number - 1
                    : choice_find(lesson_choice, name);
    if (index >= 0)
        return lesson_builtin(index);
    if (strpbrk(name, "./") || strcmp(name, "-") == 0 || access(name, F_OK) == 0)
        return lesson_read(name, error);
    choice_parse(lesson_choice, "lesson", name, &index, error);
    return NULL;
}
