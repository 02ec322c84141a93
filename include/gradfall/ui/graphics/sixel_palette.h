// Sixel's few colours. They depend on the theme alone, so the background is always among them, and
// a part of a picture that has not changed keeps its colours.
#pragma once

#include "gradfall/draw/palette.h"

enum { SIXEL_COLOURS = 255 }; // one more stands for clear

typedef struct {
    uint32_t colours[SIXEL_COLOURS];
    int count;
    uint32_t recent[1 << 16]; // by a hash of a colour: that colour, and then its nearest's index
} SixelPalette;

SixelPalette *sixel_palette_new(Theme theme);
uint8_t sixel_palette_nearest(SixelPalette *palette, uint32_t rgb);
