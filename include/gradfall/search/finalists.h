// The fixes that diagnose lists. They are chosen on validation rows, over three seeds, and only
// then run as their options would run them, for a score on the test rows.
#pragma once

#include "gradfall/search/fixes.h"

enum { MOST_FIXES = 5 };

typedef struct {
    Trial if_left;           // the run itself, for as many steps
    Trial fixes[MOST_FIXES]; // by their test score, the best first
    int count;
    const Setting *cause; // which the first of them changes, or NULL
} Finalists;

// The search's origin is a script with its own test rows.
void finalists_find(Finalists *finalists, FixSearch *search);
void finalists_free(Finalists *finalists);
