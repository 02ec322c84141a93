// Some rows of a table of values, held by column and ranked, few enough to test in a moment.
#pragma once

#include "gradfall/data/dataset.h"

typedef struct {
    float *values; // for each row, with NAN for an empty cell
    float *sorted; // the `filled` values that are there
    float *ranks;  // for each row, between 0 and 1; ties share one, and an empty cell has 0
    int *levels;   // for each row, its place among the distinct values; an empty cell's is last
    int filled, distinct;
    double origin; // what to add to a value to get the file's
} Series;

typedef struct {
    const Table *table;
    int rows, features; // of a very wide table, only the first features
    Series target;
    Series inputs[];
} DataSample;

DataSample *data_sample_new(const Dataset *dataset);
void data_sample_free(DataSample *sample);
