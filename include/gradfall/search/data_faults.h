// What is wrong with a table itself, found without training.
#pragma once

#include "gradfall/data/dataset.h"

typedef enum {
    DATA_LEAK,
    DATA_SENTINEL,
    DATA_HEAVY_TAILS,
    DATA_RARE_CLASS,
    DATA_UNPREDICTABLE, // by simple tests, so it means little unless training fails too
    DATA_FAULT_KINDS
} DataFaultKind;

typedef struct {
    bool found[DATA_FAULT_KINDS];
    char text[DATA_FAULT_KINDS][300]; // the first case of each kind, and what to do about it
} DataFaults;

DataFaults data_faults_of(const Dataset *dataset);
