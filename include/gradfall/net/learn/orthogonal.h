#pragma once

#include "gradfall/base/matrix.h"

#include <stdatomic.h>

// Makes the rows orthonormal, or the columns if there are fewer of them. Applied to normal random
// entries, it gives every such matrix the same chance. It stops part of the way once `cancel`,
// which may be NULL, is set.
void orthonormalise(Matrix *matrix, const atomic_bool *cancel);
