// The files that a run reads. They are held in memory, so that going back, a rival or a fix finds
// them as they were, and no output may replace one.
#pragma once

#include "gradfall/settings/reads.h"
#include "gradfall/train/run.h"

typedef struct {
    char *path;
    Table *table; // one of these two is NULL
    WeightsFile *weights;
} HeldFile;

typedef struct {
    char *path;
    int change; // its place in the script
} Rereading;

typedef struct {
    HeldFile *held;
    int count;
    Rereading *rereadings; // the newest last
    int rereading_count;
    Error warning; // that a file is not what the saved run had; whoever shows it clears it
} Inputs;

// Holds the files that the run now uses, and compares them with the digests or adds them there.
void inputs_hold(Inputs *inputs, const Run *run, Digests *digests);
void inputs_release(Inputs *inputs);

// Makes the files that `changes` name be read afresh. `first` is the place that they will have in
// the script.
void inputs_forget(Inputs *inputs, const Changes *changes, int first);

// For changes from `first` on that were refused or undone: their files are as they were before.
void inputs_recall(Inputs *inputs, int first);
