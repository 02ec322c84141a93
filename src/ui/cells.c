#define NCURSES_WIDECHAR 1

#include "gradfall/ui/cells.h"

#include "gradfall/base/memory.h"

#include <curses.h>
#include <string.h>

enum { DIRECT_COLOURS = 1 << 24 };

// It stands under an image. Curses would take a space for something that it may erase at will.
enum { NO_BREAK_SPACE = 0xa0 };

static short pairs[INK_COUNT][INK_COUNT];
static short pairs_made;
static bool pairs_on_light;

static void define_pair(short pair, Ink ink, Ink paper, ColourDepth depth) {
    int front = palette_colour(ink, depth, pairs_on_light);
    int back = palette_colour(paper, depth, pairs_on_light);
#if NCURSES_VERSION_PATCH >= 20180127 && NCURSES_EXT_COLORS
    // Such a terminal's colour numbers are red, green and blue.
    if (COLORS == DIRECT_COLOURS) {
        init_extended_pair(pair, front < 0 ? -1 : (int)numbered_rgb(front),
                           back < 0 ? -1 : (int)numbered_rgb(back));
        return;
    }
#endif
    init_pair(pair, (short)front, (short)back);
}

// The terminal may tell its background only after the first frame.
static void follow_theme(Theme theme, ColourDepth depth) {
    if (pairs_on_light == theme_is_light(theme))
        return;
    pairs_on_light = !pairs_on_light;
    for (Ink ink = 0; ink < INK_COUNT; ink++)
        for (Ink paper = 0; paper < INK_COUNT; paper++)
            if (pairs[ink][paper] && MAX(ink, paper) >= INK_POINT)
                define_pair(pairs[ink][paper], ink, paper, depth);
}

static short pair_for(Style style, ColourDepth depth) {
    Ink ink = style_ink(style);
    Ink paper = style_paper(style);
    short *pair = &pairs[ink][paper];
    if (*pair == 0 && depth != COLOURS_NONE && pairs_made + 1 < COLOR_PAIRS) {
        *pair = ++pairs_made;
        define_pair(*pair, ink, paper, depth);
    }
    return *pair;
}

static attr_t attributes_of(Style style, ColourDepth depth) {
    bool dim = style_ink(style) == INK_FAINT && depth != COLOURS_256;
    return (style & BOLD ? A_BOLD : 0) | (style & REVERSE ? A_REVERSE : 0) | (dim ? A_DIM : 0);
}

// Returns whether that changes the cell.
static bool put_cell(int x, int y, Cell cell, ColourDepth depth) {
    cchar_t before = {0};
    cchar_t after = {0};
    cchar_t glyph;
    setcchar(&glyph, (wchar_t[]){(wchar_t)cell.character, (wchar_t)cell.accent, 0},
             attributes_of(cell.style, depth), pair_for(cell.style, depth), NULL);
    mvin_wch(y, x, &before);
    add_wch(&glyph);
    mvin_wch(y, x, &after);
    return memcmp(&before, &after, sizeof before) != 0;
}

// Given many changes at once, curses scrolls, and writes over what lies between them. Among images
// it is therefore given one stretch of a row at a time.
void cells_show(const Canvas *canvas, const Graphics *graphics) {
    follow_theme(graphics->pixels.theme, canvas->colours);
    bool among_images = graphics->images.count > 0;
    for (int y = 0; y < canvas->height; y++) {
        bool unsent = false;
        for (int x = 0; x < canvas->width; x++) {
            bool covered = image_covers(canvas, graphics->pixels.protocol, x, y);
            Cell cell = covered ? (Cell){NO_BREAK_SPACE, 0, INK_PLAIN}
                                : canvas->cells[y * canvas->width + x];
            bool changed = cell.character != CONTINUATION && put_cell(x, y, cell, canvas->colours);
            unsent |= changed;
            if (among_images && unsent && ((covered && !changed) || x + 1 == canvas->width)) {
                refresh();
                unsent = false;
            }
        }
    }
    refresh();
}

static bool stands_under_image(int x, int y) {
    cchar_t glyph;
    wchar_t characters[CCHARW_MAX + 1] = {0};
    mvin_wch(y, x, &glyph);
    getcchar(&glyph, characters, &(attr_t){0}, &(short){0}, NULL);
    return characters[0] == NO_BREAK_SPACE;
}

// Curses writes a cell again if its record of the screen is made to differ there.
void cells_write_again(CellBox box) {
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x, run = 0; x < box.x + box.width; x += run + 1) {
            for (run = 0; x + run < box.x + box.width && !stands_under_image(x + run, y);)
                run++;
            if (run > 0) {
                mvwchgat(curscr, y, x, run, A_BLINK, 0, NULL);
                refresh();
            }
        }
    }
}
