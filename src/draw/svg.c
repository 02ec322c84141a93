#include "gradfall/draw/svg.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/canvas.h"

#include <wchar.h>

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20, BASELINE = 15, PAPER = 0xffffff, TEXT = 0x1a1a1a };
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8 };

static const struct {
    uint32_t character;
    int arms;
} lines[] = {
    {U'─', LEFT | RIGHT},      {U'│', UP | DOWN},           {U'┃', UP | DOWN},
    {U'╭', RIGHT | DOWN},      {U'╮', LEFT | DOWN},         {U'╰', RIGHT | UP},
    {U'╯', LEFT | UP},         {U'┬', LEFT | RIGHT | DOWN}, {U'┴', LEFT | RIGHT | UP},
    {U'├', UP | DOWN | RIGHT}, {U'┤', UP | DOWN | LEFT},
};

static uint32_t colour_of(Style style, bool paper) {
    Ink ink = paper != ((style & REVERSE) != 0) ? style_paper(style) : style_ink(style);
    if (ink != INK_PLAIN)
        return palette_rgb(ink);
    return paper != ((style & REVERSE) != 0) ? PAPER : TEXT;
}

// In eighths of a cell. A gap under a bar parts it from the next.
static void write_block(FILE *out, int x, int y, int left, int top, int width, int height,
                        uint32_t colour, double opacity, int gap) {
    fprintf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"",
            (x + left / 8.0) * CELL_WIDTH, (y + top / 8.0) * CELL_HEIGHT, width / 8.0 * CELL_WIDTH,
            height / 8.0 * CELL_HEIGHT - gap, colour);
    fprintf(out, opacity < 1 ? " opacity=\"%g\"/>\n" : "/>\n", opacity);
}

static void write_braille(FILE *out, int x, int y, uint32_t character, uint32_t colour) {
    fprintf(out, "<path class=\"dots\" stroke=\"#%06x\" d=\"", colour);
    for (int dot = 0; dot < 8; dot++) {
        int row = dot / 2;
        if (character & braille_bit(dot % 2, row))
            fprintf(out, "M%g %gh0", (x + 0.25 + dot % 2 * 0.5) * CELL_WIDTH,
                    (y + 0.125 + row * 0.25) * CELL_HEIGHT);
    }
    fputs("\"/>\n", out);
}

static void write_arms(FILE *out, int x, int y, int count, int arms, uint32_t colour) {
    int middle_x = x * CELL_WIDTH + CELL_WIDTH / 2;
    int middle_y = y * CELL_HEIGHT + CELL_HEIGHT / 2;
    fprintf(out, "<path stroke=\"#%06x\" d=\"M%d %dH%d", colour,
            middle_x - (arms & LEFT ? CELL_WIDTH / 2 : 0), middle_y,
            middle_x + (count - 1) * CELL_WIDTH + (arms & RIGHT ? CELL_WIDTH / 2 : 0));
    fprintf(out, "M%d %dV%d\"/>\n", middle_x, middle_y - (arms & UP ? CELL_HEIGHT / 2 : 0),
            middle_y + (arms & DOWN ? CELL_HEIGHT / 2 : 0));
}

static int arms_of(uint32_t character) {
    for (int i = 0; i < COUNT(lines); i++)
        if (lines[i].character == character)
            return lines[i].arms;
    return 0;
}

static bool is_shape(uint32_t c) {
    return (c >= U'▀' && c <= U'▓') || (c & ~0xffU) == BRAILLE || arms_of(c);
}

// `count` equal cells in a row, where it is a shape that joins up.
static void write_shape(FILE *out, int x, int y, int count, const Cell *cell) {
    uint32_t c = cell->character;
    uint32_t colour = colour_of(cell->style, false);
    if (arms_of(c))
        write_arms(out, x, y, count, arms_of(c), colour);
    else if (c >= BRAILLE)
        write_braille(out, x, y, c, colour);
    else if (c >= U'░')
        write_block(out, x, y, 0, 0, 8 * count, 8, colour, (c - U'░' + 1) / 4.0, 1);
    else if (c > U'█')
        write_block(out, x, y, c == U'▐' ? 4 : 0, 0, c == U'▐' ? 4 : 8 - (int)(c - U'█'), 8, colour,
                    1, 1);
    else
        write_block(out, x, y, 0, c == U'▀' ? 0 : (int)(U'█' - c), 8 * count,
                    c == U'▀' ? 4 : (int)(c - U'▀'), colour, 1, c == U'█');
}

static void write_character(FILE *out, uint32_t c) {
    const char *entity = c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : NULL;
    if (entity)
        fputs(entity, out);
    else if (c >= ' ' && (c & 0xfffe) != 0xfffe)
        fprintf(out, "%lc", (wint_t)c);
}

// Each character is placed on its cell, whatever its width in the reader's font.
static void write_words(FILE *out, int x, int y, int count, const Cell *cells) {
    fputs("<text x=\"", out);
    for (int i = 0; i < count; i++)
        for (int part = 0; part < (cells[i].character != CONTINUATION) + (cells[i].accent != 0);
             part++)
            fprintf(out, i || part ? " %d" : "%d", (x + i) * CELL_WIDTH);
    fprintf(out, "\" y=\"%d\" fill=\"#%06x\"%s>", y * CELL_HEIGHT + BASELINE,
            colour_of(cells->style, false), cells->style & BOLD ? " font-weight=\"bold\"" : "");
    for (int i = 0; i < count; i++) {
        write_character(out, cells[i].character);
        write_character(out, cells[i].accent);
    }
    fputs("</text>\n", out);
}

// How many cells from this one on can be written as one element.
static int run_length(const Cell *cells, int most) {
    uint32_t first = cells->character;
    bool joins =
        first == U'─' || (first >= U'▀' && first <= U'█') || (first >= U'░' && first <= U'▓');
    int count = 1;
    for (; count < most && cells[count].style == cells->style; count++) {
        uint32_t next = cells[count].character;
        bool gap = next == ' ' && (count + 1 == most || cells[count + 1].character == ' ');
        if (is_shape(first) ? !joins || next != first : is_shape(next) || gap)
            break;
    }
    return count;
}

static void write_row(FILE *out, const Cell *row, int y, int width) {
    for (int x = 0, count = 1; x < width; x += count) {
        uint32_t paper = colour_of(row[x].style, true);
        for (count = 1; x + count < width && colour_of(row[x + count].style, true) == paper;)
            count++;
        if (paper != PAPER)
            write_block(out, x, y, 0, 0, 8 * count, 8, paper, 1, 0);
    }
    for (int x = 0, count = 1; x < width; x += count) {
        count = row[x].character == ' ' ? 1 : run_length(&row[x], width - x);
        if (row[x].character != ' ')
            (is_shape(row[x].character) ? write_shape : write_words)(out, x, y, count, &row[x]);
    }
}

void write_svg(FILE *out, const void *context) {
    const Canvas *canvas = context;
    int width = canvas->width * CELL_WIDTH;
    int height = canvas->height * CELL_HEIGHT;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" xml:space=\"preserve\" font-family=\"'DejaVu Sans Mono', Menlo, Consolas, "
            "monospace\" font-size=\"16\">\n",
            width, height, width, height);
    fprintf(out,
            "<style>rect{shape-rendering:crispEdges}.dots{stroke-width:3.5;stroke-linecap:round}</"
            "style>\n<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
            width, height, PAPER);
    for (int y = 0; y < canvas->height; y++)
        write_row(out, canvas->cells + (ptrdiff_t)y * canvas->width, y, canvas->width);
    fputs("</svg>\n", out);
}
