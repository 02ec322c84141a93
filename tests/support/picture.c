#include "support/picture.h"

#include <ctype.h>

static Cell cell_at(const Screen *screen, int x, int y) {
    const Canvas *canvas = &screen->canvas;
    bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? canvas->cells[y * canvas->width + x] : (Cell){.character = ' '};
}

static bool joins_a_word(uint32_t character) {
    return character < 128 && (isalnum((int)character) || character == '.' || character == '-');
}

Spot find_word(const Screen *screen, const char *word, int top) {
    for (int y = top; y < screen->canvas.height; y++) {
        for (int x = 0; x < screen->canvas.width; x++) {
            int same = 0;
            while (word[same] && cell_at(screen, x + same, y).character == (uint32_t)word[same])
                same++;
            if (!word[same] && !joins_a_word(cell_at(screen, x - 1, y).character) &&
                !joins_a_word(cell_at(screen, x + same, y).character))
                return (Spot){x, y};
        }
    }
    ck_abort_msg("no %s from row %d of\n%.3500s", word, top, screen->text);
    return (Spot){0};
}

// How much of its cell's width a block fills.
static double block_width(uint32_t character) {
    if (character < U'▀' || character > U'▏')
        return 0;
    return character <= U'█' ? 1 : (U'▏' + 1 - character) / 8.0;
}

double bar_length(const Screen *screen, int y, int index) {
    double length = 0;
    for (int x = 0; x <= screen->canvas.width; x++) {
        double width = block_width(cell_at(screen, x, y).character);
        if (width == 0 && length > 0 && index-- == 0)
            return length;
        length = width > 0 ? length + width : 0;
    }
    return 0;
}

int column_height(const Screen *screen, int x, int y) {
    int eighths = 0;
    for (; cell_at(screen, x, y).character == U'█'; y--)
        eighths += 8;
    uint32_t top = cell_at(screen, x, y).character;
    return eighths + (top >= U'▁' && top < U'█' ? (int)(top - U'▁') + 1 : 0);
}
