#include "gradfall/draw/palette.h"

enum { DEFAULT = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

// Blue against orange, which colour-blind eyes tell apart. With eight colours, cyan stands for blue
// in text, since their blue is too dark to read on black.
static const struct {
    short of_256, of_8;
} colours[INK_COUNT] = {
    [INK_PLAIN] = {DEFAULT, DEFAULT},
    [INK_FAINT] = {244, DEFAULT},
    [INK_KEY] = {36, GREEN},
    [INK_VANISHING] = {33, CYAN},
    [INK_HEALTHY] = {247, DEFAULT},
    [INK_EXPLODING] = {202, RED},
    [INK_WARNING] = {172, MAGENTA},
    [INK_GOOD] = {35, GREEN},
    [INK_TEST] = {170, MAGENTA},
    [INK_LANE] = {DEFAULT, DEFAULT},
    {99, MAGENTA},
    {37, CYAN},
    {136, GREEN},
    [INK_UNDECIDED] = {237, BLACK},
    [INK_ON_PICTURE] = {231, WHITE},
    [INK_POINT] = {123, CYAN},
    {222, YELLOW},
    {157, GREEN},
    {219, MAGENTA},
    {231, WHITE},
    {210, RED},
    [INK_LEANING] = {24, BLACK},
    {94, BLACK},
    {22, BLACK},
    {53, BLACK},
    {240, BLACK},
    {52, BLACK},
    [INK_REGION] = {25, BLUE},
    {130, RED},
    {28, GREEN},
    {90, MAGENTA},
    {243, CYAN},
    {124, YELLOW},
    [INK_HEAT] = {117, CYAN},
    {39, CYAN},
    {33, CYAN},
    {26, BLUE},
    {25, BLUE},
    {60, BLUE},
    {239, BLACK},
    {95, RED},
    {130, RED},
    {166, RED},
    {202, YELLOW},
    {214, YELLOW},
    {222, YELLOW},
};

int palette_colour(Ink ink, ColourDepth depth) {
    if (depth == COLOURS_NONE)
        return DEFAULT;
    return depth == COLOURS_256 ? colours[ink].of_256 : colours[ink].of_8;
}

static uint32_t cube_level(int step) {
    return step == 0 ? 0 : (uint32_t)(55 + 40 * step);
}

// Numbers 16 to 231 are a 6×6×6 cube, and the rest a ramp of greys.
uint32_t palette_rgb(Ink ink) {
    int cube = colours[ink].of_256 - 16;
    if (cube >= 216)
        return (uint32_t)(8 + 10 * (cube - 216)) * 0x010101U;
    return cube_level(cube / 36) << 16 | cube_level(cube / 6 % 6) << 8 | cube_level(cube % 6);
}
