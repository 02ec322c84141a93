#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/distributions.h"

// request->columns is the number of bins.
Measure distributions_measure;

// Up to `most` entries, spread over the matrix. Returns how many.
int sample_entries(float *values, int most, const Matrix *matrix);
