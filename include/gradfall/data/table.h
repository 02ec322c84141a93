// Rows as they were made or read: not yet split or scaled, and never changed, so runs share them.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/base/text.h"
#include "gradfall/data/features.h"

#include <stdatomic.h>
#include <stdint.h>

enum { PATH_LENGTH = 1024, DEFAULT_SAMPLES = 1000, MAX_CLASSES = 1000, MAX_ROWS = 20000000 };
enum { TASK_AUTO, TASK_CLASSIFY, TASK_REGRESS };

enum { MOST_ADDED_POINTS = 500 };

// A training row that was added by hand. Its inputs are as the network sees them: already scaled.
typedef struct {
    float x1, x2;
    int class;
} AddedPoint;

typedef struct {
    int count;
    AddedPoint items[MOST_ADDED_POINTS];
} AddedPoints;

typedef struct {
    char source[PATH_LENGTH]; // the name of a built-in set, a path, or "-"
    int samples;              // 0: 1,000 of a generated set, or all of a file
    double noise, test_split;
    char target[PATH_LENGTH];
    char drop[PATH_LENGTH], keep[PATH_LENGTH]; // columns, by name or from 1, with commas between
    int task, scale;
    FeatureSet features;
    AddedPoints added;
} DataSpec;

typedef struct Table {
    int rows, features;
    int classes;     // 0 for regression
    float *values;   // rows × features, with NAN for an empty cell
    uint8_t *pixels; // in place of values, for images
    // Or, for sequences, `length` symbols for each row, with a feature for each kind of symbol:
    uint16_t *symbols;
    bool is_text;         // each symbol is also the answer to those before it
    int length, row_step; // rows overlap where the step is less than the length
    float *targets;       // a class's index, or a number
    // What has been taken from each feature and from the target, to keep their last digits:
    double *origins; // or NULL
    double target_origin;
    int *columns; // each feature's column in the file, from 0; NULL where there are no columns
    char **class_names;
    char **feature_names; // as in "mass" or "island=Dream"; NULL where the source has none
    char *target_name;    // likewise
    uint32_t digest;      // the CRC-32 of the bytes that were read, unpacked; 0 for a built-in set
    struct Table *whole;  // what a sample was drawn from, which owns its names and origins
    char summary[1200];   // what was read, filled and left out; empty for a built-in set
    atomic_int references;
} Table;

const Choice *task_choice(int index);

Table *table_new(void);
Table *table_keep(Table *table);
void table_release(Table *table);

// `rows` of a table of values, drawn at random and left in their order. They are the same every
// time, so that runs with different seeds can be compared.
Table *table_sample(Table *whole, int rows);

// A copy of a table of values, with `more` rows of zeros at its end for the caller to fill in.
Table *table_extend(Table *table, int more);

// Makes each distinct number among the targets a class, in order. Fails past MAX_CLASSES.
bool table_number_classes(Table *table, Error *error);

// The number of distinct targets, counted no further than MAX_CLASSES + 1.
int table_distinct_targets(const Table *table);

int compare_floats(const void *a, const void *b); // for qsort
