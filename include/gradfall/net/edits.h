// What has been done to a network by hand. Units and inputs count from 0, and a slot is a layer's
// place in a PerLayer.
#pragma once

#include <stdint.h>

enum { MOST_SILENCED = 256, MOST_WEIGHT_EDITS = 256 };
enum { BIAS_INPUT = -1 };

typedef struct {
    uint16_t slot, unit;
} Unit;

typedef struct {
    int count;
    Unit items[MOST_SILENCED];
} Units;

typedef struct {
    Unit to;
    int input; // or BIAS_INPUT
    float value;
    int later_nudges; // of its layer, which may have added to the value
} WeightEdit;

// Since the weights were drawn, oldest first.
typedef struct {
    int count;
    WeightEdit items[MOST_WEIGHT_EDITS];
} WeightEdits;

// Its place in the list, or -1.
static inline int units_find(const Units *units, int slot, int unit) {
    for (int i = 0; i < units->count; i++)
        if (units->items[i].slot == slot && units->items[i].unit == unit)
            return i;
    return -1;
}
