// Colours are named for their roles. Each must read on a dark background and on a light one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CLASS_COLOURS = 6, LANE_COLOURS = 4 };
enum { FLOW_STEPS = 9, SIGN_STEPS = 9, GREY_STEPS = 8, REGION_STEPS = 3 };

typedef enum {
    INK_PLAIN, // the terminal's own
    INK_FAINT,
    INK_GRID,
    INK_KEY,
    INK_WARNING,
    INK_TEST,
    INK_LANE,
    INK_VANISHING = INK_LANE + LANE_COLOURS, // a ramp from blue, through green, to orange
    INK_HEALTHY = INK_VANISHING + FLOW_STEPS / 2,
    INK_GOOD = INK_HEALTHY,
    INK_EXPLODING = INK_VANISHING + FLOW_STEPS - 1,
    // For pictures, which paint their own background:
    INK_ON_PICTURE,
    INK_POINT,
    INK_REGION = INK_POINT + CLASS_COLOURS, // for each class, a ramp from undecided to sure
    // Papers for INK_ON_PICTURE, by how a run ended:
    INK_TILE_TOO_SMALL = INK_REGION + CLASS_COLOURS * REGION_STEPS,
    INK_TILE_LEARNED,
    INK_TILE_PARTLY,
    INK_TILE_UNSTABLE,
    INK_TILE_TOO_LARGE,
    INK_TILE_OVERFLOWED,
    INK_TILE_STUCK,
    INK_SIGN,                         // violet below 0, and gold above
    INK_GREY = INK_SIGN + SIGN_STEPS, // from black to white
    INK_COUNT = INK_GREY + GREY_STEPS,
} Ink;

// An Ink, or a place between two neighbours on a ramp. Pixels blend them, and cells take the
// nearer.
typedef float Shade;

Shade flow_shade(double trouble);  // from -1, vanishing, to 1, exploding
Shade size_shade(double gradient); // a layer's, as a log10, on the same ramp
Shade sign_shade(double value);    // from -1 to 1
Shade grey_shade(double value);    // from 0 to 1
Shade region_shade(int class, double confidence);
Ink shade_ink(Shade shade);

// An Ink, or'ed with any of these.
typedef uint32_t Style;
#define ON(ink) ((Style)(ink) << 8)
enum {
    BOLD = 1 << 16,
    REVERSE = 1 << 17,
    SKETCH = 1 << 18, // a figure drew this cell, and pixels may take its place
};

static inline Ink style_ink(Style style) {
    return (Ink)(style & 0xff);
}

static inline Ink style_paper(Style style) {
    return (Ink)(style >> 8 & 0xff);
}

typedef enum { COLOURS_NONE, COLOURS_8, COLOURS_256 } ColourDepth;

// The terminal's number for it, or -1 for its default.
int palette_colour(Ink ink, ColourDepth depth, bool on_light);

// What stands for a picture's ink where the terminal has too few colours.
char palette_texture(Ink ink);

// 0xRRGGBB, as xterm shows a colour from 16 to 255.
uint32_t numbered_rgb(int number);
int rgb_distance(uint32_t one, uint32_t other); // squared

// What pixels are drawn on, and the colour of plain text there, as 0xRRGGBB.
typedef struct {
    uint32_t paper, text;
} Theme;

bool theme_is_light(Theme theme);
uint32_t shade_rgb(Shade shade, Theme theme);
uint32_t rgb_blend(uint32_t from, uint32_t to, double share);
