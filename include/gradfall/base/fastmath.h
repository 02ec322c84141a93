// exp, log and the normal distribution without branches or calls, so that loops over them
// vectorise. Each keeps its relative accuracy near 0 and in the tails, and passes NaN on.
#pragma once

#include "gradfall/base/vector.h"

#include <math.h>
#include <stdint.h>

typedef union {
    float number;
    uint32_t bits;
} FloatBits;

// e^x and e^x - 1 share nearly all of their work.
typedef struct {
    float value, minus_one;
} Exponential;

// For x ≤ 0. Gives 0 where e^x would be subnormal.
INLINE Exponential fast_exp(float x) {
    // x = n·ln 2 + r. Adding 1.5·2²³ rounds to the whole number n, and leaves it in the low bits.
    const float round = 12582912.0F;
    float bounded = x < -88.0F ? -88.0F : x;
    FloatBits shifted = {bounded * 1.44269504F + round};
    float n = shifted.number - round;
    float r = bounded - n * 0.693359375F + n * 2.12194440e-4F;
    float power = (FloatBits){.bits = (shifted.bits + 127U) << 23}.number;
    float series = 1.0F / 720 * r + 1.0F / 120;
    series = ((series * r + 1.0F / 24) * r + 1.0F / 6) * r + 0.5F;
    series = series * (r * r) + r;
    return (Exponential){power * series + power, power * series + (power - 1)};
}

// ln((1 + s)/(1 - s)), for |s| ≤ ⅓
INLINE float log_of_ratio(float s) {
    float q = s * s;
    float series = (2.0F / 11 * q + 2.0F / 9) * q + 2.0F / 7;
    return s * (((series * q + 2.0F / 5) * q + 2.0F / 3) * q + 2);
}

// ln(1 + x), for 0 ≤ x ≤ 1
INLINE float fast_log1p_small(float x) {
    return log_of_ratio(x / (2 + x));
}

// ln(1 + x), for x ≥ 0
INLINE float fast_log1p(float x) {
    FloatBits sum = {1 + x};
    float twos = (float)((int32_t)(sum.bits >> 23) - 127);
    float fraction = (FloatBits){.bits = (sum.bits & 0x7fffffU) | 0x3f800000U}.number - 1;
    return (x >= 1 ? twos * 0.693147181F : 0) + fast_log1p_small(x >= 1 ? fraction : x);
}

// The normal density φ(z).
INLINE float fast_normal_density(float z) {
    return 0.398942280F * fast_exp(-0.5F * z * z).value;
}

// The normal distribution function Φ(z). The tail is φ(z) times Mills' ratio, which is smooth
// enough in t for a least-squares polynomial to hold it to 2e-6, relative.
INLINE float fast_normal_below(float z) {
    float t = 1 / (1 + 0.25F * fabsf(z));
    float mills = ((-0.0799165836F * t + 0.136757359F) * t + 0.15399776F) * t + 0.057944874F;
    mills =
        ((((mills * t + 0.267398985F) * t + 0.214114916F) * t + 0.253220294F) * t + 0.249794636F) *
        t;
    float tail = fast_normal_density(z) * mills;
    return z < 0 ? tail : 1 - tail;
}

INLINE float fast_sigmoid(float z) {
    float small = fast_exp(-fabsf(z)).value;
    return (z < 0 ? small : 1) * (1 / (1 + small));
}

INLINE float fast_tanh(float z) {
    Exponential small = fast_exp(-2 * fabsf(z));
    return copysignf(small.minus_one * (1 / (1 + small.value)), z);
}

INLINE float fast_tanh_slope(float z) {
    float small = fast_exp(-2 * fabsf(z)).value;
    return 4 * small * (1 / (1 + small)) * (1 / (1 + small));
}

INLINE float fast_softplus(float z) {
    return (z < 0 ? 0 : z) + fast_log1p_small(fast_exp(-fabsf(z)).value);
}
