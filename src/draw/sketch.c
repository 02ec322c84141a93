#include "gradfall/draw/sketch.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>

// How a cell is divided into dots.
typedef struct {
    int across, down;
} Dots;

// By their bits: 1 and 2 are the upper quarters, and 4 and 8 the lower.
static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

// A mark that is more faded than this would stand out too much in cells.
static const float most_fade = 0.8F;

static Ink ink_of(Brush brush) {
    return brush.fade > 0.6F ? INK_GRID : shade_ink(brush.shade);
}

// It keeps the colour of a picture beneath it.
static void put(Area area, int x, int y, uint32_t character, Style style) {
    const Cell *cell = area_cell(area, x, y);
    if (cell)
        draw_cell(area, x, y, character, style | ON(style_paper(cell->style)) | SKETCH);
}

static bool is_blank(Area area, int x, int y) {
    const Cell *cell = area_cell(area, x, y);
    return cell && cell->style & SKETCH &&
           (cell->character == ' ' || style_ink(cell->style) == INK_GRID);
}

static uint32_t bits_of(const uint32_t glyphs[16], uint32_t character) {
    for (uint32_t bits = 0; bits < 16; bits++)
        if (glyphs[bits] == character)
            return bits;
    return 0;
}

static Dots dots_for(const Canvas *canvas, bool solid) {
    return canvas->tier == GLYPHS_ASCII   ? (Dots){1, 1}
           : canvas->tier == GLYPHS_BLOCK ? (Dots){1, 2}
                                          : (Dots){2, solid ? 2 : 4};
}

// A cell has one ink, so only dots of that ink join up.
static void put_dot(Area area, Dots dots, int x, int y, Brush brush) {
    const Cell *cell = area_cell(area, x / dots.across, y / dots.down);
    Ink ink = ink_of(brush);
    uint32_t old = style_ink(cell->style) == ink ? cell->character : ' ';
    uint32_t quarters = (dots.across == 1 ? 3U : 1U << x % 2) << 2 * (y % 2);
    put(area, x / dots.across, y / dots.down,
        dots.down == 4   ? ((old & ~0xffU) == BRAILLE ? old : BRAILLE) | braille_bit(x, y)
        : dots.down == 2 ? quadrants[bits_of(quadrants, old) | quarters]
        : brush.ascii    ? (uint32_t)brush.ascii
                         : '*',
        ink);
}

static void sketch_segment(const Figure *figure, const Mark *mark, Place from, Place to) {
    Area area = figure->area;
    Dots dots = dots_for(area.canvas, mark->line == LINE_SOLID);
    int x = nearest_slot(figure_across(figure, from.x), area.width * dots.across);
    int y = nearest_slot(figure_down(figure, from.y), area.height * dots.down);
    int run = nearest_slot(figure_across(figure, to.x), area.width * dots.across) - x;
    int rise = nearest_slot(figure_down(figure, to.y), area.height * dots.down) - y;
    int length = MAX(MAX(abs(run), abs(rise)), 1);
    for (int i = 0; i <= length; i++) {
        int across = x + (int)lround((double)run * i / length);
        int down = y + (int)lround((double)rise * i / length);
        int column = across / dots.across;
        int row = down / dots.down;
        bool guide = mark->line >= LINE_GRID;
        if (guide && !is_blank(area, column, row))
            continue;
        // A level guide is in dots where there are any, since a row's middle can be a long way off.
        if (!guide || (from.x != to.x && dots.down == 4))
            put_dot(area, dots, across, down, mark->brush);
        else
            put(area, column, row,
                from.x != to.x              ? U'·'
                : mark->line == LINE_DASHED ? U'┊'
                                            : U'│',
                ink_of(mark->brush));
    }
}

enum { TO_LEFT = 1, TO_RIGHT = 2, TO_TOP = 4, TO_BOTTOM = 8, LEAST_ROWS_FOR_RULES = 6 };

// A rule's glyph, by the sides of the cell that it reaches.
static const uint32_t rules[] = U" ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋";

static void put_arm(Area area, int x, int y, uint32_t arm, Brush brush) {
    const Cell *cell = area_cell(area, x, y);
    uint32_t old = style_ink(cell->style) == ink_of(brush) ? bits_of(rules, cell->character) : 0;
    put(area, x, y, rules[old | arm], ink_of(brush));
}

// From cell to cell by their sides, which gives an unbroken line.
static void rule_segment(const Figure *figure, Brush brush, Place from, Place to) {
    int x = figure_column(figure, from.x);
    int y = figure_row(figure, from.y);
    int run = figure_column(figure, to.x) - x;
    int rise = figure_row(figure, to.y) - y;
    for (int across = 0, down = 0; across < abs(run) || down < abs(rise);) {
        bool sideways = (2 * across + 1) * abs(rise) <= (2 * down + 1) * abs(run);
        int way = (sideways ? run : rise) > 0 ? 1 : -1;
        uint32_t back = sideways ? TO_LEFT : TO_TOP;
        put_arm(figure->area, x, y, way > 0 ? 2 * back : back, brush);
        *(sideways ? &x : &y) += way;
        ++*(sideways ? &across : &down);
        put_arm(figure->area, x, y, way > 0 ? back : 2 * back, brush);
    }
}

// A rule has only one height in each row, so a low figure has half blocks instead.
static void sketch_curve(const Figure *figure, const Mark *mark) {
    bool ruled = mark->line == LINE_SOLID && figure->area.canvas->tier == GLYPHS_BRAILLE &&
                 figure->area.height >= LEAST_ROWS_FOR_RULES && mark->count > 1;
    for (int i = 0; i < mark->count && mark->brush.fade <= most_fade; i++) {
        Place last = mark->places[i > 0 && !isnan(mark->places[i - 1].y) ? i - 1 : i];
        bool alone = i + 1 == mark->count || isnan(mark->places[i + 1].y);
        if (!isnan(mark->places[i].y) && ruled)
            rule_segment(figure, mark->brush, last, mark->places[i]);
        else if (!isnan(mark->places[i].y) && (i > 0 || alone))
            sketch_segment(figure, mark, last, mark->places[i]);
    }
}

// The cells whose middles lie within it.
static void sketch_band(const Figure *figure, const Mark *mark) {
    Area area = figure->area;
    for (int i = 0; i < mark->count / 2; i++) {
        double top = figure_down(figure, mark->places[i].y) * area.height;
        double bottom = figure_down(figure, mark->places[mark->count - 1 - i].y) * area.height;
        int x = figure_column(figure, mark->places[i].x);
        for (int y = 0; y < area.height; y++)
            if (y + 0.5 >= top && y + 0.5 <= bottom && is_blank(area, x, y))
                put(area, x, y, U'░', ink_of(mark->brush));
    }
}

typedef struct {
    int first, end;
} Cells;

// At least one.
static Cells cells_between(double one, double other, int count) {
    int first = nearest_slot(fmin(one, other) + 0.5 / count, count);
    return (Cells){first, MAX(first + 1, nearest_slot(fmax(one, other) * count / (count + 1) +
                                                          0.5 / (count + 1),
                                                      count + 1))};
}

static Cells columns_of(const Figure *figure, const Mark *mark) {
    return cells_between(figure_across(figure, mark->from.x), figure_across(figure, mark->to.x),
                         figure->area.width);
}

static Cells rows_of(const Figure *figure, const Mark *mark) {
    return cells_between(figure_down(figure, mark->from.y), figure_down(figure, mark->to.y),
                         figure->area.height);
}

// Its top row is not full, which leaves the gap.
static void sketch_bar(const Figure *figure, const Mark *mark) {
    Cells columns = columns_of(figure, mark);
    Cells rows = rows_of(figure, mark);
    GlyphTier tier = figure->area.canvas->tier;
    bool thick = rows.end - rows.first > 1;
    uint32_t top = tier == GLYPHS_ASCII            ? (thick ? ' ' : '#')
                   : thick || tier == GLYPHS_BLOCK ? U'▄'
                                                   : U'▆';
    for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++)
            put(figure->area, x, y,
                mark->brush.fade > 0 ? U'▒'
                : y == rows.first    ? top
                                     : U'█',
                shade_ink(mark->brush.shade));
}

static void sketch_column(const Figure *figure, const Mark *mark) {
    Cells columns = columns_of(figure, mark);
    int height = figure->area.height;
    int base = (int)lround(fmax(0, fmin(figure_down(figure, mark->from.y), 1)) * height);
    double end = fmax(0, fmin(figure_down(figure, mark->to.y), 1)) * height;
    bool rises = end <= base;
    columns.end -= columns.end - columns.first > 2;
    int eighths = MAX(1, (int)lround(fabs(end - base) * 8));
    for (int y = base - rises; eighths > 0; y += rises ? -1 : 1, eighths -= 8)
        for (int x = columns.first; x < columns.end; x++)
            put(figure->area, x, y,
                rises         ? U'▁' + (uint32_t)(MIN(eighths, 8) - 1)
                : eighths > 5 ? U'█'
                              : U'▀',
                ink_of(mark->brush));
}

static void sketch_dot(const Figure *figure, const Mark *mark) {
    static const uint32_t glyphs[] = {[DOT_POINT] = U'•',
                                      [DOT_DISC] = U'●',
                                      [DOT_RING] = U'○',
                                      [DOT_DIAMOND] = U'◆',
                                      [DOT_TICK] = U'│'};
    Area area = figure->area;
    int x = figure_column(figure, mark->from.x);
    int y = figure_row(figure, mark->from.y);
    bool on_picture = style_paper(area_cell(area, x, y)->style) != INK_PLAIN;
    bool lettered = mark->brush.ascii &&
                    (area.canvas->tier == GLYPHS_ASCII || area.canvas->colours == COLOURS_NONE);
    if (mark->dot == DOT_POINT && !lettered && area.canvas->tier == GLYPHS_BRAILLE) {
        Dots dots = dots_for(area.canvas, on_picture);
        put_dot(
            area, dots, nearest_slot(figure_across(figure, mark->from.x), dots.across * area.width),
            nearest_slot(figure_down(figure, mark->from.y), dots.down * area.height), mark->brush);
        return;
    }
    if (mark->dot == DOT_DISC && mark->brush.fade > 0.3F) { // cells cannot fade, so it shrinks
        put(area, x, y, mark->brush.fade > 0.6F ? U'·' : U'•', shade_ink(mark->brush.shade));
        return;
    }
    int rows = mark->dot == DOT_TICK ? MAX(1, (int)mark->size) : 1;
    y -= rows / 2;
    for (int row = 0; row < rows; row++)
        put(area, x, y + row, lettered ? (uint32_t)mark->brush.ascii : glyphs[mark->dot],
            ink_of(mark->brush) | (on_picture ? BOLD : 0));
}

// INK_PLAIN where it is clear. Both are shares of the raster.
static Ink raster_ink(const Mark *mark, double across, double down) {
    Shade shade = mark->shades[nearest_slot(down, mark->rows) * mark->columns +
                               nearest_slot(across, mark->columns)];
    return isnan(shade) ? INK_PLAIN : shade_ink(shade);
}

static int ink_distance(Ink one, Ink other) {
    static const Theme dark = {0x000000, 0xffffff};
    return rgb_distance(shade_rgb((Shade)one, dark), shade_rgb((Shade)other, dark));
}

// A cell has two colours: its last quarter's, and the one least like that.
static void put_quarters(Area area, int x, int y, const Ink quarters[4]) {
    Ink paper = quarters[3];
    Ink ink = paper;
    for (int i = 0; i < 3; i++)
        if (quarters[i] != paper &&
            (ink == paper || quarters[i] == INK_PLAIN ||
             (ink != INK_PLAIN && ink_distance(quarters[i], paper) > ink_distance(ink, paper))))
            ink = quarters[i];
    if (ink == INK_PLAIN) { // only paper can be clear
        ink = paper;
        paper = INK_PLAIN;
    }
    uint32_t bits = 0;
    for (int i = 0; i < 4 && ink != paper; i++) {
        bool inked = paper == INK_PLAIN
                         ? quarters[i] != paper
                         : ink_distance(quarters[i], ink) < ink_distance(quarters[i], paper);
        bits |= (uint32_t)inked << i;
    }
    draw_cell(area, x, y, quadrants[bits], (bits ? ink : INK_PLAIN) | ON(paper) | SKETCH);
}

static void sketch_raster(const Figure *figure, const Mark *mark) {
    Area area = figure->area;
    Cells columns = columns_of(figure, mark);
    Cells rows = rows_of(figure, mark);
    ColourDepth colours = area.canvas->colours;
    Dots dots = colours == COLOURS_256 ? dots_for(area.canvas, true) : (Dots){1, 1};
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            Ink quarters[4];
            for (int i = 0; i < 4; i++) {
                int lower = i / 2;
                double across = dots.across == 2 ? 0.25 + 0.5 * (i % 2) : 0.5;
                double down = dots.down == 2 ? 0.25 + 0.5 * lower : 0.5;
                quarters[i] =
                    raster_ink(mark, (x - columns.first + across) / (columns.end - columns.first),
                               (y - rows.first + down) / (rows.end - rows.first));
            }
            Ink ink = quarters[0];
            if (colours == COLOURS_256 ||
                (colours == COLOURS_8 && ink >= INK_REGION && ink < INK_SIGN))
                put_quarters(area, x, y, quarters);
            else if (ink != INK_PLAIN)
                put(area, x, y, (uint32_t)palette_texture(ink), ink);
        }
    }
}

void sketch_mark(const Figure *figure, const Mark *mark) {
    static void (*const sketchers[])(const Figure *, const Mark *) = {
        [MARK_CURVE] = sketch_curve,   [MARK_BAND] = sketch_band, [MARK_BAR] = sketch_bar,
        [MARK_COLUMN] = sketch_column, [MARK_DOT] = sketch_dot,   [MARK_RASTER] = sketch_raster,
    };
    sketchers[mark->kind](figure, mark);
}
