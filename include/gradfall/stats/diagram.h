// A window onto a network: some of its columns of units, and the edges between them. Column 0 is
// the input, or a sequence's starting state, and column n is row n - 1 of the Stats.
#pragma once

#include "gradfall/base/magnitude.h"
#include "gradfall/stats/weight_map.h"

#include <math.h>

enum { MOST_DIAGRAM_COLUMNS = 16, MOST_DIAGRAM_UNITS = 12, LARGE_MAP_SIDE = 48, NO_UNIT = -1 };

// A unit, or the edge into it from a unit of the column before.
typedef struct {
    int column;
    int unit; // NO_UNIT where nothing is meant
    int from; // NO_UNIT for the unit itself
} DiagramPart;

typedef struct {
    int first_column, columns; // no columns: no diagram is wanted
    int first_unit, units;     // a column with fewer shows its last ones
    DiagramPart chosen;        // always within the window
} DiagramWindow;

// value × 2^exponent, since a gradient can be too small for a double.
typedef struct {
    double value;
    int exponent;
} Derivative;

typedef struct {
    bool exists;
    float weight;
    Derivative gradient; // on this step's batch; of a shared weight, this column's part
    int row, input;      // its place in the layer's matrix
    const char *gate;    // where a unit has several, the one with the greatest weight; or NULL
} DiagramEdge;

typedef struct {
    const char *name; // of an input that can be switched, or NULL
    bool off;         // switched off, or silenced
    bool dead;
    Spread output;                            // over the training rows
    double saturated;                         // the share of those rows
    double bias;                              // NAN unless it has just one
    float value;                              // for the batch's first example
    Derivative error;                         // likewise
    float map[MOST_MAP_SIDE * MOST_MAP_SIDE]; // from -1 to 1
    DiagramEdge edges[MOST_DIAGRAM_UNITS];    // from the units that the column before shows
} DiagramUnit;

typedef enum {
    TILE_ACTIVITY, // its output for each of the first few training rows
    TILE_PLANE,    // its output at each place, where the data has two inputs
    TILE_WEIGHTS,  // laid out as the image that it reads
    TILE_IMAGE,    // the batch's first example, which stands for all of the inputs
} TileKind;

typedef struct {
    int all;          // units that it has
    int first, count; // that are described here
    TileKind tiles;
    int map_side;
    FeatureSet features; // that are on, where its units are all that could be; or 0
    bool skipped;        // the column before is added to its output
    char symbol[16];     // that it reads in the batch's first example, if it is a time step
    DiagramUnit units[MOST_DIAGRAM_UNITS];
} DiagramColumn;

typedef struct {
    DiagramWindow window; // as far as the network has it
    // The sizes that are drawn at full strength, anywhere in the network. Each is a log10.
    double full_weight, full_gradient, full_error;
    int large_side; // of the chosen unit's map, or 0 if it has none
    float large_map[LARGE_MAP_SIDE * LARGE_MAP_SIDE];
    DiagramColumn columns[]; // from the window's first
} Diagram;

static inline double derivative_log10(Derivative derivative) {
    return magnitude_log10((Magnitude){fabs(derivative.value), derivative.exponent});
}

// Where a window of `count` starts, when it has moved no further from `first` than it must to hold
// `wanted`.
static inline int window_start(int first, int count, int all, int wanted) {
    return MAX(0, MIN(CLAMP(first, wanted - count + 1, wanted), all - count));
}

// Each is NULL outside the window.
const DiagramColumn *diagram_column(const Diagram *diagram, int column);
const DiagramUnit *diagram_unit(const Diagram *diagram, int column, int unit);
const DiagramEdge *diagram_edge(const Diagram *diagram, DiagramPart part);
