#include "gradfall/data/features.h"

#include "gradfall/base/memory.h"

#include <math.h>

static float first(float x1, float x2) {
    return x1;
}

static float second(float x1, float x2) {
    return x2;
}

static float first_squared(float x1, float x2) {
    return x1 * x1;
}

static float second_squared(float x1, float x2) {
    return x2 * x2;
}

static float both_multiplied(float x1, float x2) {
    return x1 * x2;
}

static float sine_of_first(float x1, float x2) {
    return sinf(x1);
}

static float sine_of_second(float x1, float x2) {
    return sinf(x2);
}

static const struct {
    Choice choice;
    float (*value)(float x1, float x2);
} features[FEATURE_KINDS] = {
    {{"x1", "x₁", "the first input"}, first},
    {{"x2", "x₂", "the second input"}, second},
    {{"x1^2", "x₁²", "the first input, squared"}, first_squared},
    {{"x2^2", "x₂²", "the second input, squared"}, second_squared},
    {{"x1*x2", "x₁x₂", "the product of the two"}, both_multiplied},
    {{"sin-x1", "sin x₁", "the sine of the first"}, sine_of_first},
    {{"sin-x2", "sin x₂", "the sine of the second"}, sine_of_second},
};

const Choice *feature_choice(int index) {
    return index < COUNT(features) ? &features[index].choice : NULL;
}

int features_count(FeatureSet set) {
    return __builtin_popcount(set);
}

int features_row(FeatureSet set, int input) {
    for (int i = 0; i < input; i++)
        set &= set - 1; // clears the lowest bit
    return __builtin_ctz(set);
}

float features_value(FeatureSet set, int input, float x1, float x2) {
    return features[features_row(set, input)].value(x1, x2);
}
