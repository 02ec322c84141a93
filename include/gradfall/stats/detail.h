// What a view can ask to have measured, beyond the Stats that every moment has.
#pragma once

#include "gradfall/stats/diagram.h"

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
    bool in_pixels;    // whether each of those cells is worth many samples
    int units;         // of each row, for the Wiring; or 0
    bool theory;       // whether that is wanted too
    bool hint;         // and that
    uint64_t locked;   // the settings that a hint may not change
    DiagramWindow window;
} Request;
