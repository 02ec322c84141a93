#pragma once

#include "gradfall/draw/canvas.h"

// Fills `share` of the area's width. A bar is never so short that it cannot be seen.
void draw_bar(Area area, double share, Style style);

// Solid up to `from`, and shaded on to `share`.
void draw_bar_range(Area area, double from, double share, Style style);

// A mark across the area, which shows on a bar and off it.
void draw_bar_tick(Area area, double share, uint32_t mark, Style style);

// Upright bars, one a column, each `heights[x]` of the area's height.
void draw_columns(Area area, const double *heights, const Style *styles);

// The same with two values, one above the other, where the terminal can.
void draw_heat_pair(Area area, int x, int y, double upper, double lower);

// The colours from `low` to `high`, on the area's first row. Returns the column after it.
int draw_heat_legend(Area area, int x, const char *low, const char *high);

// Left or right from a line in the middle, for a value from -1 to 1.
void draw_signed_bar(Area area, double value, Style below, Style above);
