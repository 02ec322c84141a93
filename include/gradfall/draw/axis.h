// Logarithmic axes, in whole decades.
#pragma once

#include "gradfall/draw/canvas.h"
#include "gradfall/draw/figure.h"

typedef struct {
    int low, high;
} Decades;

// An axis that holds still, so that a switch visibly moves the bars.
typedef struct {
    Decades shown;
    double needed_at; // when all of it was last in use
} SteadyAxis;

// Widens at once to hold `needed`, and narrows to it after a while. Returns the seconds until it
// will.
double axis_follow(SteadyAxis *axis, Decades needed, double now);

// The least range that holds both. A value that is not finite is passed over.
Decades decades_with(Decades range, double log10_value);

// Where a value lies: 0 at the low end and 1 at the high.
double decades_share(Decades range, double log10_value);

// Decades between ticks, so that there are at most `most` of them.
int decades_step(Decades range, int most);
Label decade_label(int decade);

// For a figure whose x is in decades: grid lines, and their labels along `row`.
void draw_decade_axis(Figure *figure, Area row);

// 1, 2 or 5 times a power of ten, so that `span` has at most `most` ticks.
double round_step(double span, int most);
