// The two ways to put an image at a terminal's cursor.
#pragma once

#include "gradfall/ui/graphics/sixel_palette.h"

#include <stdio.h>

typedef struct {
    const uint32_t *pixels; // 0xAARRGGBB, each opaque or clear
    int width, height, stride;
} Bitmap;

// It fills `columns` cells of one row, and replaces an image with the same `id`. It lies over any
// text, since kitty 0.26 can garble the screen's colours when an image lies under it.
void kitty_write(FILE *out, Bitmap bitmap, int id, int columns);
void kitty_remove(FILE *out, int id);

// Clear pixels leave the screen as it is, and so does the rest of the last band of six rows.
void sixel_write(FILE *out, Bitmap bitmap, SixelPalette *palette);
