// A figure is a list of marks in data coordinates, on a part of a canvas. Each mark is sketched in
// cells as it is added, so that labels can find the free places. Where there are pixels, Cairo
// paints the same list in place of the sketch. Text is not a mark: it is written over the figure,
// and always stays in cells.
#pragma once

#include "gradfall/draw/mark.h"

// Makes it this size, blank and without figures.
Area canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

// Blanks the area. Figures must not overlap. `bottom` may be the greater, for y to run downwards.
Figure *figure_on(Area area, double left, double right, double bottom, double top);

// One whose coordinates are the area's own columns and rows.
Figure *figure_in_cells(Area area);

// How many values are worth giving across or down an area, for a curve or a raster.
int samples_across(Area area);
int samples_down(Area area);

// A NAN breaks a curve. One that leaves by the top or bottom runs along that edge.
void figure_curve(Figure *figure, const Place *places, int count, LineKind line, Brush brush);
void figure_line(Figure *figure, Place from, Place to, LineKind line, Brush brush);

// As many rows thick, where there are pixels. In cells it is a fine curve.
void figure_stroke(Figure *figure, const Place *places, int count, double thickness, Brush brush);

// Right across the figure, if they lie within it.
void figure_level(Figure *figure, double y, LineKind line, Brush brush);
void figure_upright(Figure *figure, double x, LineKind line, Brush brush);

// Between two curves that have the same x.
void figure_band(Figure *figure, const Place *upper, const Place *lower, int count, Brush brush);

// From its base to its end, in x for a bar and in y for a column. The other two coordinates give
// its slot, in which it leaves a gap. Neither is ever too short to be seen.
void figure_bar(Figure *figure, Place base, Place end, Brush brush);
void figure_column_bar(Figure *figure, Place base, Place end, Brush brush);

// Nothing is drawn for one outside the figure.
void figure_dot(Figure *figure, Place place, DotKind dot, double size, Brush brush);

typedef struct {
    const Shade *shades; // from the top left
    int columns, rows;
    bool smooth; // samples of something continuous, as against a table of values
} Raster;

void figure_raster(Figure *figure, Place top_left, Place bottom_right, Raster raster);
