// A run is its settings and a list of (step, change). Keys, --at, undo and saved runs are all this.
#pragma once

#include "gradfall/settings/settings.h"

enum { USUAL_STEPS = 2000, USUAL_EVERY = 100 };

#define MAX_STEP INT64_C(1000000000000)

typedef struct {
    int64_t step;
    const Setting *setting;
    char *value;
    bool joined; // made by the same key as the change before it, and undone with it
} Change;

typedef struct {
    Change *items;
    int count;
} Changes;

// What a file held when the run read it.
typedef struct {
    char *path;
    uint32_t crc;
} Digest;

typedef struct {
    Digest *items;
    int count;
} Digests;

typedef struct {
    Settings start;
    Changes changes; // in order of step
    Digests digests;
} Script;

// NULL if the path has none.
Digest *digests_find(const Digests *digests, const char *path);
void digests_set(Digests *digests, const char *path, uint32_t crc);
void digests_add_all(Digests *digests, const Digests *from);
void digests_free(Digests *digests);

// Keeps the list in order of step, and a step's changes in the order that they came.
void changes_add(Changes *changes, int64_t step, const Setting *setting, const char *value,
                 bool joined);

// Reads "activation=relu init=he". A value runs on to the next "name=", so it may hold spaces.
bool changes_parse(Changes *changes, int64_t step, const char *text, Error *error);

// Reads "300:activation=relu".
bool changes_parse_at(Changes *changes, const char *text, Error *error);

bool parse_step(const char *what, const char *text, int64_t *step, Error *error);

bool changes_name(const Changes *changes, const Setting *setting);

Changes changes_copy(const Changes *changes);
void changes_truncate(Changes *changes, int count);
void changes_free(Changes *changes);

// Sets each as a starting value.
bool changes_set(const Changes *changes, Settings *settings, Error *error);

// Whether the settings make sense at the start and after each step's changes.
bool script_check(const Script *script, Error *error);

Script *script_new(const Settings *start, const Changes *changes); // `changes` may be NULL
Script *script_copy(const Script *script);
void script_free(Script *script);

Settings script_last_settings(const Script *script); // once every change is made

// Without the changes that come after `step`.
Script *script_until(const Script *script, int64_t step);

// Ends the first assignment at the separator before the next "name=". Returns that, or NULL.
char *cut_assignment(char *text);

// What has to be written down for `settings` to be made again.
Changes settings_as_changes(const Settings *settings);
