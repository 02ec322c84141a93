#pragma once

#include "gradfall/base/matrix.h"

// The most that the matrix can stretch a vector, by power iteration. Good to about 1%.
double largest_singular_value(const Matrix *matrix);

// The greatest size among a square matrix's eigenvalues: what it multiplies by in the long run.
double spectral_radius(const Matrix *matrix);
