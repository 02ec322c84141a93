// A non-negative number of any magnitude: 1,000 sigmoid layers take a gradient to 1e-600.
#pragma once

typedef struct {
    double value;
    int exponent; // the size is value × 2^exponent
} Magnitude;

double magnitude_value(Magnitude size);

// -INFINITY for an exact zero, and INFINITY for what has overflowed.
double magnitude_log10(Magnitude size);

// Moves a running root mean square towards `sample`, which gets `weight` of the say.
void magnitude_blend(Magnitude *rms, Magnitude sample, double weight);
