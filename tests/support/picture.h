// Reads figures back from a screen's cells, wherever on it they were put.
#pragma once

#include "support/screen.h"

typedef struct {
    int x, y;
} Spot;

// The first place, from row `top` down, where that ASCII text stands as a whole number or word.
Spot find_word(const Screen *screen, const char *word, int top);

// In cells, of the row's first bar, or its second for an `index` of 1.
double bar_length(const Screen *screen, int y, int index);

// In eighths of a cell, of the upright bar that stands on that cell.
int column_height(const Screen *screen, int x, int y);
