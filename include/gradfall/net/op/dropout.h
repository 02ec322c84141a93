#pragma once

#include "gradfall/base/matrix.h"

#include <stdint.h>

// Sets each entry to 0 with probability `rate`, and the rest to 1/(1 - rate). The same key gives
// the same mask.
void dropout_mask(Matrix *mask, double rate, uint64_t key);
