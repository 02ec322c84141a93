// A non-negative number of any magnitude: 1,000 sigmoid layers take a gradient to 1e-600.
#pragma once

typedef struct {
    double value;
    int exponent; // the size is value × 2^exponent
} Size;

double size_to_double(Size size);

// -INFINITY for an exact zero, and INFINITY for what has overflowed.
double size_log10(Size size);

// Moves a running root mean square towards `sample`, which gets `weight` of the say.
void size_blend(Size *rms, Size sample, double weight);
