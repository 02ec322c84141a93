// Colours are named for their roles. Each must read on a dark background and on a light one.
#pragma once

#include <stdint.h>

enum { CLASS_COLOURS = 6, HEAT_STEPS = 13, LANE_COLOURS = 4 };

typedef enum {
    INK_PLAIN, // the terminal's own
    INK_FAINT,
    INK_KEY,
    INK_VANISHING,
    INK_HEALTHY,
    INK_EXPLODING,
    INK_WARNING,
    INK_GOOD,
    INK_TEST,
    INK_LANE,
    // For pictures, which paint their own background:
    INK_UNDECIDED = INK_LANE + LANE_COLOURS,
    INK_ON_PICTURE,
    INK_POINT,
    INK_LEANING = INK_POINT + CLASS_COLOURS,
    INK_REGION = INK_LEANING + CLASS_COLOURS,
    INK_HEAT = INK_REGION + CLASS_COLOURS, // from blue, through grey, to orange
    INK_COUNT = INK_HEAT + HEAT_STEPS,
} Ink;

// An Ink, or'ed with any of these.
typedef uint32_t Style;
#define ON(ink) ((Style)(ink) << 8)
enum { BOLD = 1 << 16, REVERSE = 1 << 17 };

static inline Ink style_ink(Style style) {
    return (Ink)(style & 0xff);
}

static inline Ink style_paper(Style style) {
    return (Ink)(style >> 8 & 0xff);
}

typedef enum { COLOURS_NONE, COLOURS_8, COLOURS_256 } ColourDepth;

// The terminal's number for it, or -1 for its default.
int palette_colour(Ink ink, ColourDepth depth);

// 0xRRGGBB, as xterm shows that number. Not for INK_PLAIN.
uint32_t palette_rgb(Ink ink);
