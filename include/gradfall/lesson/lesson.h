// A lesson, an exercise and a saved run are one format: settings, and stages that change them and
// train. docs/teaching.md describes the file.
#pragma once

#include "gradfall/settings/script.h"

enum { LESSON_FORMAT = 2, MOST_LESSON_RIVALS = 3 };

typedef struct {
    char *text;
    int line;
} Claim;

typedef struct {
    Claim *items;
    int count;
} Claims;

typedef struct {
    int line;
    char *text, *question, *view; // each may be NULL
    Changes set;
    bool restart; // from the lesson's settings at step 0, with `set` on top
    int64_t steps;
    int64_t pace, explore;
    int64_t layer; // from 1; 0 keeps the one that is chosen
    bool theory;
    Claims claims;
} Stage;

typedef struct {
    Claims goal; // empty unless the lesson is an exercise
    SettingSet locked;
    Changes answer;
    int64_t steps;
} Exercise;

typedef struct Lesson Lesson;
struct Lesson {
    char *name; // of the built-in lesson, or the path
    char *title, *summary, *source;
    Settings settings;
    Stage *stages;
    int stage_count;
    Exercise exercise;
    Digests digests;
    Lesson *rivals[MOST_LESSON_RIVALS]; // each has settings and stages alone
    int rival_count;
};

void lesson_free(Lesson *lesson);

// The run as it stands in a stage, and the step at which that stage begins.
Script *lesson_script(const Lesson *lesson, int stage, int64_t *start);

// The run at the end of the last stage, and its length.
Script *lesson_whole_script(const Lesson *lesson, int64_t *steps);

// Whether it holds nothing that saving the run would not write again.
bool lesson_is_bare_run(const Lesson *lesson);

bool lesson_is_exercise(const Lesson *lesson);

bool exercise_locks(const Lesson *lesson, const Setting *setting);
SettingSet exercise_all_locks(const Lesson *lesson); // which may be NULL

// Fails, naming the setting, if one that the exercise locks is not as it was given.
bool exercise_allows(const Lesson *lesson, const Settings *settings, Error *error);
