// Batch norm standardises each unit over the examples; layer norm, each example over the units.
#pragma once

#include "gradfall/net/graph.h"

enum { NORM_NONE, NORM_BATCH, NORM_LAYER };

typedef struct {
    Choice choice;
    const Op *op;
} Norm;

extern const Norm norms[];
const Choice *norm_choice(int index);
