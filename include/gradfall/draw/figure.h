// A figure is a list of marks in data coordinates, on a part of a canvas. Each mark is sketched in
// cells as it is added, so that labels can find the free places. Where there are pixels, Cairo
// paints the same list in place of the sketch. Text is not a mark: it is written over the figure,
// and always stays in cells.
#pragma once

#include "gradfall/draw/canvas.h"

typedef struct {
    double x, y;
} Place;

typedef enum {
    LINE_SOLID, // the curve that matters
    LINE_FINE,
    LINE_GRID,   // in cells, these two keep behind whatever else is there
    LINE_DASHED, //
} LineKind;

typedef enum {
    DOT_POINT, // of data, among many
    DOT_DISC,
    DOT_RING,
    DOT_DIAMOND,
    DOT_TICK, // upright, across a bar
} DotKind;

typedef struct {
    Shade shade;
    float fade; // from 0 for solid to 1 for unseen
    char ascii; // its character where there is nothing finer, or 0 for the usual one
} Brush;

#define INKED(ink) ((Brush){.shade = (Shade)(ink)})

typedef enum { MARK_CURVE, MARK_BAND, MARK_BAR, MARK_COLUMN, MARK_DOT, MARK_RASTER } MarkKind;

typedef struct {
    MarkKind kind;
    Brush brush;
    LineKind line;
    DotKind dot;
    double size;    // of a dot, in rows
    Place from, to; // opposite corners, or the dot
    Place *places;  // along a curve, or round a band: along its top, and back along its bottom
    int count;
    Shade *shades; // of a raster, from the top left; NAN is left clear
    int columns, rows;
    bool smooth;
} Mark;

// The canvas owns it, until it is reset.
struct Figure {
    Area area;
    double left, right, bottom, top;
    Mark *marks;
    int count;
    Figure *next;
};

// Blanks the area. Figures must not overlap. `bottom` may be the greater, for y to run downwards.
Figure *figure_on(Area area, double left, double right, double bottom, double top);

// One whose coordinates are the area's own columns and rows.
Figure *figure_in_cells(Area area);
void figures_free(Figure *first);

// Where a value lies, from 0 at the left or top to 1.
double figure_across(const Figure *figure, double x);
double figure_down(const Figure *figure, double y);

// The cell that holds it, or the nearest.
int figure_column(const Figure *figure, double x);
int figure_row(const Figure *figure, double y);

// How many values are worth giving across or down an area, for a curve or a raster.
int samples_across(Area area);
int samples_down(Area area);

// A NAN breaks a curve. One that leaves by the top or bottom runs along that edge.
void figure_curve(Figure *figure, const Place *places, int count, LineKind line, Brush brush);
void figure_line(Figure *figure, Place from, Place to, LineKind line, Brush brush);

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
