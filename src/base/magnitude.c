#include "gradfall/base/magnitude.h"

#include <math.h>

double magnitude_value(Magnitude size) {
    return size.exponent == 0 ? size.value : ldexp(size.value, size.exponent);
}

double magnitude_log10(Magnitude size) {
    if (!isfinite(size.value))
        return HUGE_VAL;
    return log10(size.value) + size.exponent * (M_LN2 / M_LN10);
}

void magnitude_blend(Magnitude *rms, Magnitude sample, double weight) {
    if (weight >= 1 || rms->value == 0)
        *rms = (Magnitude){0, sample.exponent};
    // Both are brought to the greater exponent, so that neither overflows.
    if (sample.value != 0 && sample.exponent > rms->exponent)
        *rms = (Magnitude){ldexp(rms->value, rms->exponent - sample.exponent), sample.exponent};
    double value = magnitude_value((Magnitude){sample.value, sample.exponent - rms->exponent});
    rms->value = sqrt((1 - weight) * rms->value * rms->value + weight * value * value);
    if (rms->value < 0x1p-300 && rms->value > 0)
        *rms = (Magnitude){rms->value * 0x1p300, rms->exponent - 300};
}
