// Keeps the screen's hint up to date: one search at a time, and none while nothing has changed.
#pragma once

#include "gradfall/search/hint_search.h"
#include "gradfall/source/session.h"

typedef struct {
    HintSearch *search; // while one is under way
    Hint hint;
    // What it is for:
    int edits;
    Verdict verdict;
    SettingSet locked;
    int64_t from, until; // steps
} Hinter;

// Sets the snapshot's hint, for the verdict that it shows.
void hinter_follow(Hinter *hinter, const Session *session, Snapshot *snapshot);

bool hinter_has_news(const Hinter *hinter);
void hinter_stop(Hinter *hinter);
