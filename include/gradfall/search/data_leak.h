// Finds a column that is the target over again. One that merely predicts it well is no leak.
#pragma once

#include "gradfall/search/data_sample.h"

typedef struct {
    int first, count; // the features: several where they are one-hot, and none without a leak
    Label evidence;
} Leak;

Leak data_leak_in(const DataSample *sample);
