#include "gradfall/draw/palette.h"

#include <math.h>

enum { DEFAULT = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

// Blue against orange, and violet against gold, which colour-blind eyes tell apart. With eight
// colours, cyan stands for blue in text, since their blue is too dark to read on black.
static const struct {
    short of_256, of_8;
    uint32_t on_dark, on_light; // in pixels
    char texture;
} colours[INK_COUNT] = {
    [INK_PLAIN] = {DEFAULT, DEFAULT, 0, 0, '#'},
    [INK_FAINT] = {244, DEFAULT, 0x7c8694, 0x7a828c, '.'},
    [INK_GRID] = {242, DEFAULT, 0x39414c, 0xd0d5db, ' '},
    [INK_KEY] = {37, GREEN, 0x5fd0c5, 0x008f8f, '#'},
    [INK_WARNING] = {172, MAGENTA, 0xe0a030, 0xc07800, '#'},
    [INK_TEST] = {170, MAGENTA, 0xf878c0, 0xd03890, '#'},
    [INK_LANE] = {DEFAULT, DEFAULT, 0, 0, '#'},
    {135, MAGENTA, 0xb482ff, 0x8a45e6, '#'},
    {136, YELLOW, 0xe6b422, 0xaf8700, '#'},
    {168, RED, 0xf0709a, 0xd0406f, '#'},
    [INK_VANISHING] = {33, CYAN, 0x4d96ff, 0x1f74f0, ' '},
    {32, CYAN, 0x48a2e8, 0x1b84d8, '.'},
    {38, CYAN, 0x43adcc, 0x1893b8, ','},
    {37, GREEN, 0x3fb6ad, 0x159c94, ':'},
    {36, GREEN, 0x3fbd8f, 0x16a070, '-'},
    {71, GREEN, 0x7fb862, 0x5c9c3c, '+'},
    {142, YELLOW, 0xb8ac3c, 0x9c9010, '*'},
    {172, RED, 0xe6982e, 0xd07c0c, '%'},
    {202, RED, 0xff7a33, 0xf05a14, '@'},
    [INK_ON_PICTURE] = {231, WHITE, 0xffffff, 0x101010, '#'},
    [INK_POINT] = {220, YELLOW, 0xffcf40, 0xe09c00, 'o'},
    {189, WHITE, 0xa585ff, 0x6a3fe0, 'o'},
    {123, CYAN, 0x60e0e8, 0x0898a8, 'o'},
    {218, RED, 0xff8fb8, 0xe0407c, 'o'},
    {231, WHITE, 0xf0f0f0, 0x505860, 'o'},
    {155, GREEN, 0xb0e860, 0x5c9c10, 'o'},
    [INK_REGION] = {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {58, BLACK, 0x4a412b, 0xf7eccc, ' '},
    {94, RED, 0x7a6530, 0xf8e2a0, ' '},
    {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {60, BLACK, 0x322c54, 0xe2dcf7, '.'},
    {61, BLUE, 0x4a3c82, 0xcfc2f7, '.'},
    {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {23, BLACK, 0x1f4049, 0xd3eef2, ':'},
    {30, CYAN, 0x24646c, 0xb0e6ec, ':'},
    {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {52, BLACK, 0x4b2a3c, 0xf7dde8, '\''},
    {89, MAGENTA, 0x7c3852, 0xf8c4d8, '\''},
    {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {239, BLACK, 0x3b3f49, 0xe3e5e8, '`'},
    {242, BLACK, 0x5c626c, 0xd0d4d8, '`'},
    {235, BLACK, 0x1b1d26, 0xf6f6f8, ' '},
    {22, BLACK, 0x314227, 0xe3f1d2, ','},
    {28, GREEN, 0x486828, 0xd0ecac, ','},
    [INK_TILE_TOO_SMALL] = {26, BLUE, 0x005fd7, 0x005fd7, ' '},
    [INK_TILE_LEARNED] = {29, GREEN, 0x00875f, 0x00875f, ' '},
    [INK_TILE_PARTLY] = {65, BLACK, 0x5f875f, 0x5f875f, ' '},
    [INK_TILE_UNSTABLE] = {100, MAGENTA, 0x878700, 0x878700, ' '},
    [INK_TILE_TOO_LARGE] = {166, RED, 0xd75f00, 0xd75f00, ' '},
    [INK_TILE_OVERFLOWED] = {124, RED, 0xaf0000, 0xaf0000, ' '},
    [INK_TILE_STUCK] = {240, BLACK, 0x585858, 0x585858, ' '},
    [INK_SIGN] = {183, MAGENTA, 0xbfa6ff, 0x5a30c8, '='},
    {141, MAGENTA, 0x9c7cf4, 0x8060e0, '~'},
    {98, MAGENTA, 0x7059bc, 0xa890ee, '-'},
    {61, MAGENTA, 0x463a74, 0xd0c4f6, ','},
    {236, DEFAULT, 0x1f2128, 0xf4f4f6, ' '},
    {94, YELLOW, 0x54441e, 0xf0d898, '.'},
    {136, YELLOW, 0x8c6c20, 0xd8ac48, '+'},
    {178, YELLOW, 0xc49628, 0xac7c10, '*'},
    {221, YELLOW, 0xf6c444, 0x7c5400, '#'},
    [INK_GREY] = {232, DEFAULT, 0x000000, 0x000000, ' '},
    {235, DEFAULT, 0x242424, 0x242424, '.'},
    {239, DEFAULT, 0x494949, 0x494949, ':'},
    {242, DEFAULT, 0x6d6d6d, 0x6d6d6d, '-'},
    {245, DEFAULT, 0x929292, 0x929292, '+'},
    {248, DEFAULT, 0xb6b6b6, 0xb6b6b6, '*'},
    {252, DEFAULT, 0xdbdbdb, 0xdbdbdb, '#'},
    {255, DEFAULT, 0xffffff, 0xffffff, '@'},
};

static uint32_t cube_level(int step) {
    return step == 0 ? 0 : (uint32_t)(55 + 40 * step);
}

// Numbers 16 to 231 are a 6×6×6 cube, and the rest a ramp of greys.
uint32_t numbered_rgb(int number) {
    int cube = number - 16;
    if (cube >= 216)
        return (uint32_t)(8 + 10 * (cube - 216)) * 0x010101U;
    return cube_level(cube / 36) << 16 | cube_level(cube / 6 % 6) << 8 | cube_level(cube % 6);
}

int rgb_distance(uint32_t one, uint32_t other) {
    int distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int apart = (int)(one >> shift & 0xff) - (int)(other >> shift & 0xff);
        distance += apart * apart;
    }
    return distance;
}

// A picture's ramps start from the paper's own shade, so on light paper they run the other way.
int palette_colour(Ink ink, ColourDepth depth, bool on_light) {
    if (depth != COLOURS_256)
        return depth == COLOURS_8 ? colours[ink].of_8 : DEFAULT;
    if (!on_light || ink < INK_POINT || ink >= INK_GREY ||
        (ink >= INK_TILE_TOO_SMALL && ink < INK_SIGN))
        return colours[ink].of_256;
    int nearest = 16;
    for (int number = 17; number < 256; number++)
        if (rgb_distance(numbered_rgb(number), colours[ink].on_light) <
            rgb_distance(numbered_rgb(nearest), colours[ink].on_light))
            nearest = number;
    return nearest;
}

char palette_texture(Ink ink) {
    return colours[ink].texture;
}

static Shade along(int first, int steps, double share) {
    return (Shade)(first + fmax(0, fmin(share, 1)) * (steps - 1));
}

Shade flow_shade(double trouble) {
    return along(INK_VANISHING, FLOW_STEPS, (trouble + 1) / 2);
}

// Green at 0.1. It is wholly blue by 1e-7, and wholly orange by 1,000.
Shade size_shade(double gradient) {
    return flow_shade((gradient + 1) / (gradient < -1 ? 6 : 4));
}

Shade sign_shade(double value) {
    return along(INK_SIGN, SIGN_STEPS, (value + 1) / 2);
}

Shade grey_shade(double value) {
    return along(INK_GREY, GREY_STEPS, value);
}

Shade region_shade(int class, double confidence) {
    return along(INK_REGION + class % CLASS_COLOURS * REGION_STEPS, REGION_STEPS, confidence);
}

Ink shade_ink(Shade shade) {
    return (Ink)(shade + 0.5F);
}

bool theme_is_light(Theme theme) {
    uint32_t rgb = theme.paper;
    return 2 * (rgb >> 16) + 5 * (rgb >> 8 & 0xff) + (rgb & 0xff) > 8 * 128;
}

uint32_t rgb_blend(uint32_t from, uint32_t to, double share) {
    uint32_t blend = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blend |=
            (uint32_t)((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share + 0.5)
            << shift;
    return blend;
}

static uint32_t ink_rgb(int ink, Theme theme) {
    return colours[ink].of_256 == DEFAULT ? theme.text
           : theme_is_light(theme)        ? colours[ink].on_light
                                          : colours[ink].on_dark;
}

uint32_t shade_rgb(Shade shade, Theme theme) {
    int ink = (int)shade;
    float beyond = shade - (float)ink;
    return beyond > 0 ? rgb_blend(ink_rgb(ink, theme), ink_rgb(ink + 1, theme), beyond)
                      : ink_rgb(ink, theme);
}
