#include "gradfall/base/size.h"

#include <math.h>

double size_to_double(Size size) {
    return size.exponent == 0 ? size.value : ldexp(size.value, size.exponent);
}

double size_log10(Size size) {
    if (!isfinite(size.value))
        return HUGE_VAL;
    return log10(size.value) + size.exponent * (M_LN2 / M_LN10);
}

void size_blend(Size *rms, Size sample, double weight) {
    if (weight >= 1 || rms->value == 0)
        *rms = (Size){0, sample.exponent};
    // Both are brought to the greater exponent, so that neither overflows.
    if (sample.value != 0 && sample.exponent > rms->exponent)
        *rms = (Size){ldexp(rms->value, rms->exponent - sample.exponent), sample.exponent};
    double value = size_to_double((Size){sample.value, sample.exponent - rms->exponent});
    rms->value = sqrt((1 - weight) * rms->value * rms->value + weight * value * value);
    if (rms->value < 0x1p-300 && rms->value > 0)
        *rms = (Size){rms->value * 0x1p300, rms->exponent - 300};
}
