// Runs a lesson's claims, or marks an answer to an exercise, without a screen.
#pragma once

#include "gradfall/lesson/claim.h"
#include "gradfall/lesson/lesson.h"

typedef struct {
    const char *where; // "stage 3", "untouched", "model answer" or "answer"
    const Claim *claim;
    Finding finding;
    bool as_it_should; // an untouched exercise should miss its goal
} Result;

typedef void ResultHandler(const Result *result, void *context);

typedef struct {
    const atomic_bool *cancel;
    ResultHandler *handle;
    void *context;
    int failures;
} Checker;

// Each is false only on an error. A claim that does not hold counts in `failures`.
bool lesson_check(Checker *checker, const Lesson *lesson, Error *error);
bool exercise_mark(Checker *checker, const Lesson *exercise, const Lesson *answer, Error *error);

// Whether every one holds. One that cannot be judged does not.
bool claims_hold(const Claims *claims, const Facts *facts);
