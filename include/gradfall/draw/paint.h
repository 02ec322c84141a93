// The back end that paints a figure's marks with Cairo, for a terminal's pixels or for a file.
#pragma once

#include "gradfall/draw/figure.h"

#include <cairo.h>

typedef struct {
    int width, height;
} CellSize;

void paint_use_rgb(cairo_t *cairo, uint32_t rgb, double opacity);

// With its top left corner at the origin, over what is there. Cells in which text or a panel has
// taken the sketch's place are left as they are.
void paint_figure(cairo_t *cairo, const Figure *figure, CellSize cell, Theme theme);
