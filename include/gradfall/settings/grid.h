// Every combination of the values of some settings.
#pragma once

#include "gradfall/settings/script.h"

#define USUAL_SWEEP "activation=sigmoid,tanh,relu init=zero,constant,gaussian,xavier,he"

enum { MOST_SWEEP_AXES = 4, MOST_SWEEP_CELLS = 10000 };

typedef struct {
    int axis_count;
    Changes axes[MOST_SWEEP_AXES]; // each is one setting's values; the last varies fastest
    int count;                     // of cells
} Grid;

// `axes` is "activation=tanh,relu init=xavier,he". Values that hold commas are parted by slashes.
// Free the grid whether or not this worked.
bool grid_parse(Grid *grid, const char *axes, Error *error);
void grid_free(Grid *grid);

// One value from each axis. The caller frees them.
Changes grid_cell(const Grid *grid, int cell);

// Whether the two are the same, apart from the settings that the grid varies.
bool grid_covers_difference(const Grid *grid, const Settings *a, const Settings *b);
