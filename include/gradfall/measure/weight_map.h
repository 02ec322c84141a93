#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/weight_map.h"

// An odd request->variant asks for the gradient.
Measure weight_map_measure;

// To within ±1. The values keep their signs, and the one nearest to 0 becomes 0, so that small
// changes show.
void map_stretch(float *values, int count);

// One unit's weights on a square image, thinned out to `kept` a side and scaled to within ±1.
void map_as_image(float *map, int kept, const Matrix *row, int side);
