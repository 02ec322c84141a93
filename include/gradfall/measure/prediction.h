#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/prediction.h"
#include "gradfall/train/score.h"

Measure prediction_measure;

// Round the scaled training inputs of data with one or two features.
Bounds input_bounds(const Dataset *dataset);

// Sends the centres of a grid's cells forward, row by row from the top left.
bool visit_grid(Run *run, Bounds bounds, int columns, int rows, Visitor *visit, void *context);
