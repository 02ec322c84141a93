// What a figure is made of, as its back ends read it.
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
    double size;    // of a dot, or a stroke's thickness, in rows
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

// Where a value lies, from 0 at the left or top to 1.
double figure_across(const Figure *figure, double x);
double figure_down(const Figure *figure, double y);

// The cell that holds it, or the nearest.
int figure_column(const Figure *figure, double x);
int figure_row(const Figure *figure, double y);

// Which of `count` equal slots holds a share from 0 to 1, or is nearest to it.
int nearest_slot(double share, int count);
