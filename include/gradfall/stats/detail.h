// What a view can ask to have measured, beyond the Stats that every moment has.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Each is named for the structure that it gives.
typedef enum {
    DETAIL_NONE,
    DETAIL_PREDICTION,
    DETAIL_CHAIN,
    DETAIL_WALK,
    DETAIL_DISTRIBUTIONS,
    DETAIL_ACTIVATION_CURVES,
    DETAIL_WEIGHT_MAP,
    DETAIL_HISTORY,
} DetailKind;

// Only the view that is open is measured for, so that a hidden one costs nothing.
typedef struct {
    DetailKind kind;
    int layer, variant;
    int columns, rows; // of the picture that will be drawn
    bool theory;       // whether that is wanted too
    bool hint;         // and that
    uint64_t locked;   // the settings that a hint may not change
} Request;
