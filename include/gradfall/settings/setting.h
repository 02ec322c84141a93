// The settings' values, and what describes one setting.
#pragma once

#include "gradfall/data/table.h"
#include "gradfall/net/spec.h"

#include <stdio.h>

// A bit for each row of the setting table.
typedef uint64_t SettingSet;

typedef struct {
    DataSpec data;
    NetSpec net;
    UpdateSpec update;
    int batch; // 0: all of the training rows
    int pretrain, seed;
    char weights[PATH_LENGTH], save_weights[PATH_LENGTH];
    bool validates;   // for choosing fixes: some training rows stand in for the test rows, which go
                      // unseen
    SettingSet given; // those that were assigned
} Settings;

// What changing a setting does to a run. Each does all that the one before it does.
typedef enum { KEEPS_WEIGHTS, CLEARS_OPTIMIZER, DRAWS_WEIGHTS, LOADS_DATA } Effect;

typedef enum {
    VALUE_CHOICE,
    VALUE_COUNT,
    VALUE_REAL,
    VALUE_TEXT,
    VALUE_WIDTHS,            // 64,32,16
    VALUE_LAYERS,            // 1,3-5,out
    VALUE_LAYER_ACTIVATIONS, // 3:relu,5:tanh
    VALUE_FEATURES,          // x1,x2^2
    VALUE_UNITS,             // 2:3,4:1
    VALUE_WEIGHT_EDITS,      // 2:3:1=0.5,out:1:bias=0
    VALUE_POINTS,            // 0.5,-1:2
} ValueKind;

typedef struct {
    Choice choice; // its title is the group that it is listed in
    const char *fallback;
    Effect effect;
    ValueKind kind;
    size_t offset;
    double least, most;
    const char *word; // stands for a count of 0, a real that is worked out, or an empty text
    ChoiceAt *choices;
    const char *stops; // the values that arrow keys move through, in rising order
} Setting;
