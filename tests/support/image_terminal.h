// A pretend terminal that shows images, with the worst habits of real ones: a kitty image stays
// until it is deleted, and a sixel wipes out the text in all of its cells.
#pragma once

#include "gradfall/ui/graphics/abilities.h"
#include "support/pty.h"

// Not a multiple of sixel's six.
enum { CELL_WIDTH = 9, CELL_HEIGHT = 19, MOST_COLUMNS = 140, MOST_ROWS = 44 };

typedef struct {
    Pty *pty;
    const char *answers; // to the first questions; NULL for a terminal that says nothing
    const char *attributes;
    bool mid_frame;
    int images;                         // so far
    int widest;                         // in pixels
    int height;                         // in rows
    size_t parsed;                      // of the output
    int shown[MOST_ROWS][MOST_COLUMNS]; // the image in each cell, or 0
    uint32_t pixels[MOST_ROWS * CELL_HEIGHT][MOST_COLUMNS * CELL_WIDTH]; // 0xffRRGGBB, or 0
    struct {
        char keys[200];
        uint8_t bytes[1 << 20];
        size_t size;
    } arriving; // by kitty's protocol
} ImageTerminal;

ImageTerminal *image_terminal_open(const char *command, int width, int height);
int cells_with_images(const ImageTerminal *terminal);
