#include "gradfall/ui/graphics/abilities.h"

#include "gradfall/base/memory.h"
#include "gradfall/ui/graphics/sixel_palette.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 32, SIXEL_ATTRIBUTE = 4, LEAST_CELL = 4, GREATEST_CELL = 128 };

// Small, since an image that is too large would spill over its cells.
static const CellSize guessed_cell = {8, 16};

static const Choice choices[] = {
    [GRAPHICS_AUTO] = {"auto", "auto", "pixels, if the terminal says that it has them"},
    [GRAPHICS_KITTY] = {"kitty", "kitty's protocol", "pixels, by kitty's protocol"},
    [GRAPHICS_SIXEL] = {"sixel", "sixel", "pixels, by sixel"},
    [GRAPHICS_OFF] = {"off", "off", "characters only"},
};

const Choice *graphics_choice(int index) {
    return index < COUNT(choices) ? &choices[index] : NULL;
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

// As in "62;4;22c". Returns how many there are, or 0 if the text is not of that form.
static int read_numbers(const char *text, char final, int numbers[MOST_NUMBERS]) {
    for (int count = 0; text && count < MOST_NUMBERS;) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        numbers[count++] = (int)CLAMP(number, 0, INT_MAX);
        if (*end == final)
            return count;
        text = after(end, ";");
    }
    return 0;
}

// As in "1010/1414/1818", with one to four digits each.
static bool read_colour(const char *text, uint32_t *colour) {
    uint32_t rgb = 0;
    for (int part = 0; part < 3; part++) {
        size_t digits = text ? strspn(text, "0123456789abcdefABCDEF") : 0;
        if (digits < 1 || digits > 4)
            return false;
        unsigned long level = strtoul(text, NULL, 16);
        rgb = rgb << 8 | (uint32_t)(digits == 1 ? level * 0x11 : level >> 4 * (digits - 2));
        text = after(text + digits, "/");
    }
    *colour = rgb;
    return true;
}

bool abilities_note(Abilities *abilities, const char *answer) {
    int numbers[MOST_NUMBERS] = {0};
    abilities->kitty |= strcmp(answer, "_Gi=1;OK") == 0;
    abilities->knows_paper |= read_colour(after(answer, "]11;rgb:"), &abilities->theme.paper) ||
                              read_colour(after(answer, "]11;rgba:"), &abilities->theme.paper);
    abilities->knows_text |= read_colour(after(answer, "]10;rgb:"), &abilities->theme.text);
    if (read_numbers(after(answer, "[6;"), 't', numbers) == 2)
        abilities->cell = (CellSize){numbers[1], numbers[0]};
    if (read_numbers(after(answer, "[?1;0;"), 'S', numbers) == 1)
        abilities->sixel_colours = numbers[0];
    if (read_numbers(after(answer, "[?2;0;"), 'S', numbers) == 2) {
        abilities->sixel_width = numbers[0];
        abilities->sixel_height = numbers[1];
    }
    int attributes = read_numbers(after(answer, "[?"), 'c', numbers);
    for (int i = 1; i < attributes; i++) // the first is the terminal's class
        abilities->sixel |= numbers[i] == SIXEL_ATTRIBUTE;
    abilities->answered |= attributes > 0;
    return attributes > 0;
}

static bool is_likely(CellSize cell) {
    return MIN(cell.width, cell.height) >= LEAST_CELL &&
           MAX(cell.width, cell.height) <= GREATEST_CELL;
}

static const char *obstacle(const Abilities *a) {
    if (!a->answered)
        return "The terminal has not said whether it shows images.";
    if (!a->kitty && !a->sixel)
        return "This terminal shows no images.";
    if (!a->kitty && a->sixel_colours > 0 && a->sixel_colours < SIXEL_COLOURS)
        return "This terminal's images have too few colours.";
    if (!is_likely(a->cell) && !is_likely(a->window_cell))
        return "Pixels need the size of the terminal's cells.";
    return a->knows_paper ? NULL : "Pixels need the terminal's background colour.";
}

static int cells_within(int pixels, int each) {
    return pixels > 0 ? MAX(1, pixels / each) : INT_MAX;
}

Pixels abilities_decide(const Abilities *a, GraphicsMode wanted) {
    Pixels pixels = {wanted, wanted == GRAPHICS_AUTO ? obstacle(a) : NULL, .theme = a->theme};
    if (wanted == GRAPHICS_AUTO)
        pixels.protocol = pixels.why_not ? GRAPHICS_OFF
                          : a->kitty     ? GRAPHICS_KITTY
                                         : GRAPHICS_SIXEL;
    pixels.cell = is_likely(a->cell)          ? a->cell
                  : is_likely(a->window_cell) ? a->window_cell
                                              : guessed_cell;
    if (!a->knows_text)
        pixels.theme.text = theme_is_light(a->theme) ? 0x000000 : 0xffffff;
    pixels.most_columns = cells_within(a->sixel_width, pixels.cell.width);
    pixels.most_rows = cells_within(a->sixel_height, pixels.cell.height);
    return pixels;
}
