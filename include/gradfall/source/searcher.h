// One kind of background search. None of these waits for its thread.
#pragma once

#include "gradfall/source/source.h"

// A search's state begins with its findings, so the one pointer stands for both.
typedef struct {
    Progress *(*start)(const SourceCommand *command);
    void (*update)(Progress *search);          // copies in what is new
    void (*hold)(Progress *search, bool held); // NULL if it cannot be held
    void (*end)(Progress *search);
} Searcher;

extern const Searcher sweep_searcher, fix_searcher;
