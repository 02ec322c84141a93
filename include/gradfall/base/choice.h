// Every table of things that the user picks by name begins its rows with a Choice.
#pragma once

#include "gradfall/base/error.h"

#include <stddef.h>

typedef struct {
    const char *name;    // as typed
    const char *title;   // as shown
    const char *summary; // one line of help
} Choice;

// Row `index` of a table, or NULL past its end.
typedef const Choice *ChoiceAt(int index);

int choice_count(ChoiceAt *choices);

// The index of `name`, or -1. Letter case does not count, and '_' or ' ' may stand for '-'.
int choice_find(ChoiceAt *choices, const char *name);

// The name that `typed` is probably a slip or another word for, or NULL.
const char *choice_nearest(ChoiceAt *choices, const char *typed);

void choice_list(ChoiceAt *choices, const char *separator, char *buffer, size_t size);

// As choice_find, with an error that calls the thing `what` and lists the choices.
bool choice_parse(ChoiceAt *choices, const char *what, const char *name, int *index, Error *error);

// In a table whose rows' titles name their groups.
bool choice_starts_group(ChoiceAt *choices, int index);
