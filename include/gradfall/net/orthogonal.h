#pragma once

#include "gradfall/base/matrix.h"

// Makes the rows orthonormal, or the columns if there are fewer of them. Applied to normal random
// entries, it gives every such matrix the same chance.
void orthonormalise(Matrix *matrix);
