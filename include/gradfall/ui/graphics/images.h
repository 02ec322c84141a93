// A canvas's figures in pixels, and which parts of them the terminal has yet to be sent.
#pragma once

#include "gradfall/ui/graphics/abilities.h"
#include "gradfall/ui/graphics/sixel_palette.h"

#include <stdio.h>

typedef struct {
    int x, y, width, height;
} CellBox;

// Neighbouring cells of one figure in one row, with no text among them.
typedef struct {
    CellBox box;
    int figure;
    uint32_t checksum;
    bool sent;   // as it is now
    bool placed; // as it is now, or as it was
} Strip;

// All zero at first.
typedef struct {
    Pixels pixels;
    int width; // in cells
    cairo_surface_t *surface;
    Strip *strips; // figure by figure, from the top
    int count;
    SixelPalette *palette;
} Images;

// Whether an image takes this cell's place.
bool image_covers(const Canvas *canvas, GraphicsMode protocol, int x, int y);

// Takes a new frame. What it writes removes the images that have no place in it.
void images_paint(Images *images, const Canvas *canvas, Pixels pixels, FILE *out);

bool images_waiting(const Images *images);

// Writes one image that is waiting, and keeps it to about `bytes`. Returns its cells: the cursor
// must be at their corner, and some terminals will lose any text in them.
CellBox images_write_next(Images *images, size_t bytes, FILE *out);

// For when the screen is about to be cleared, which is what removes a sixel.
void images_remove(Images *images, FILE *out);
