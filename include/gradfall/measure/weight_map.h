#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/weight_map.h"

// An odd request->variant asks for the gradient.
Measure weight_map_measure;
