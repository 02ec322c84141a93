#pragma once

#include "gradfall/base/matrix.h"

// The number of units, which are the matrix's rows, whose incoming weights and bias differ.
int distinct_units(const Matrix *weights, const float *bias);
