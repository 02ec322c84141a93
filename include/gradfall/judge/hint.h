// What to try next, and what happened when it was tried.
#pragma once

#include "gradfall/base/text.h"
#include "gradfall/settings/script.h"

typedef enum {
    HINT_NONE,
    HINT_TRYING,
    HINT_TRIED,
    HINT_UNTRIED, // the network is too large for trials
    HINT_WAIT,    // doing nothing does as well
    HINT_NOTHING_HELPS,
} HintKind;

typedef struct {
    HintKind kind;
    char changes[200]; // "activation=relu init=he", if it is tried or untried
    char score[24];    // at the end of the trial
    int64_t steps;     // of each trial
    int tried;
} Hint;

static inline bool hint_has_changes(const Hint *hint) {
    return hint->kind == HINT_TRIED || hint->kind == HINT_UNTRIED;
}

// For changes_free.
Changes hint_changes(const Hint *hint);

// "Try `r` for ReLU: 98% in a trial." `key` makes the changes, and may be NULL.
Label hint_sentence(const Hint *hint, const char *key);
