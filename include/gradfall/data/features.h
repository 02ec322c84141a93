// What a network is given of data with two inputs: the inputs, or functions of them.
#pragma once

#include "gradfall/base/choice.h"

#include <stdbool.h>

// A bit for each row of feature_choice. The network's inputs are in the rows' order.
typedef unsigned FeatureSet;

enum { FEATURE_KINDS = 7, PLAIN_FEATURES = 3 }; // x1 and x2

const Choice *feature_choice(int index); // its title is for the screen: x₁²

// Whether the data's own inputs go in as they are, however many it has.
static inline bool features_are_plain(FeatureSet set) {
    return set == PLAIN_FEATURES || set == 0;
}

int features_count(FeatureSet set);

// The row of feature_choice that is the network's `input`th, from 0.
int features_row(FeatureSet set, int input);

// The network's `input`th at a point whose inputs have been scaled.
float features_value(FeatureSet set, int input, float x1, float x2);
