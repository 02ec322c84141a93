// What lets a figure be read: round numbers along its sides, and a key to its colours.
#pragma once

#include "gradfall/draw/figure.h"

// Along a row under the figure, or down a column to its left.
void draw_x_labels(const Figure *figure, Area row);
void draw_y_labels(const Figure *figure, Area column);

// A ramp between two words, on the area's first row from column x. Returns the column after it.
int draw_ramp_key(Area area, int x, Shade from, Shade to, const char *low, const char *high);
