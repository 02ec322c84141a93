#pragma once

#include "gradfall/measure/detail.h"
#include "gradfall/stats/distributions.h"

// request->columns is the number of bins.
Measure distributions_measure;

Measure activation_inputs_measure;
