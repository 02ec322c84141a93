// A grid of cells. Everything draws on one, and the terminal, export and tests read it.
#pragma once

#include "gradfall/base/text.h"
#include "gradfall/draw/glyphs.h"
#include "gradfall/draw/palette.h"

// The cell under the right half of a wide character holds this.
enum { CONTINUATION = 0 };

typedef struct {
    uint32_t character;
    uint32_t accent; // a combining character, or 0
    Style style;
} Cell;

typedef struct Figure Figure;
typedef struct Area Area;

typedef struct {
    int width, height;
    GlyphTier tier;
    ColourDepth colours;
    bool in_pixels; // its figures will be painted, and are worth more detail
    bool for_print; // it will be a file, where there are no keys to press
    Cell *cells;
    Figure *figures;
    struct Hotspots *hotspots; // where the live screen notes what can be clicked, or NULL
    void (*key_written)(Area where, const char *name); // by a pen, between backticks; or NULL
} Canvas;

// A part of a canvas. Coordinates count from its corner, and nothing is drawn outside it.
struct Area {
    Canvas *canvas;
    int x, y, width, height;
};

// The part of that rectangle which lies within `area`, for x and y from 0.
Area area_part(Area area, int x, int y, int width, int height);

// Each takes a strip off `area`, and returns it.
Area area_cut_top(Area *area, int rows);
Area area_cut_bottom(Area *area, int rows);
Area area_cut_left(Area *area, int columns);
Area area_cut_right(Area *area, int columns);

Area area_centre(Area area, int width, int height);
Cell *area_cell(Area area, int x, int y); // NULL outside it

void draw_cell(Area area, int x, int y, uint32_t character, Style style);
void draw_fill(Area area, uint32_t character, Style style);
void area_restyle(Area area, Style style);
