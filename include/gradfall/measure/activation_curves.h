#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/activation_curves.h"

// request->variant is the zoom.
Measure activation_curves_measure;
