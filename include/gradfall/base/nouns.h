// What a network's parts are called, so that no sentence need know which kind of network it is.
#pragma once

typedef struct {
    const char *row, *row_capital; // "layer", "Layer"
    const char *axis;              // over a column of rows' numbers: "layer"
    const char *signal;            // what a row passes on: "signal"
    const char *error;             // the size that a row's error bar shows: "‖δ‖"
    const char *forward, *back;    // "going forward", "going back"
    const char *record_key;        // the rows' list in a JSON record: "layers"
} Nouns;
