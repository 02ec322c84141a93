// Curves and points, in dots: 2×4 a cell in braille, 1×2 in blocks, and one in ASCII.
#pragma once

#include "gradfall/draw/canvas.h"

typedef struct {
    Area area;
    double left, right, bottom, top;
} Plot;

typedef struct {
    Style style;
    char mark; // in ASCII
} Stroke;

int plot_dot_columns(const Plot *plot);
int plot_column(const Plot *plot, double x); // of cells
int plot_row(const Plot *plot, double y);

// Nothing is drawn for a point outside the plot.
void plot_point(const Plot *plot, double x, double y, Stroke stroke);

// A line that leaves by the top or bottom runs along that edge.
void plot_line(const Plot *plot, double x0, double y0, double x1, double y1, Stroke stroke);

// Faint guides, in the cells that are still blank.
void plot_level(const Plot *plot, double y, Style style);
void plot_upright(const Plot *plot, double x, uint32_t mark, Style style);

// Round numbers along a row under the plot, or down a column to its left.
void plot_x_labels(const Plot *plot, Area row);
void plot_y_labels(const Plot *plot, Area column);
