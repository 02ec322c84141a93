#include "gradfall/draw/write.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int columns_of(uint32_t character) {
    int columns = wcwidth((wchar_t)character);
    return columns < 0 ? 1 : columns;
}

// Returns the column after it.
static int put_one(Area area, int x, int y, Style style, uint32_t character) {
    int columns = columns_of(character);
    Cell *before = area_cell(area, x - 1, y);
    if (columns == 0 && before)
        (before->character == CONTINUATION ? before - 1 : before)->accent = character;
    if (columns == 0 || x < 0 || x + columns > area.width)
        return x + columns;
    draw_cell(area, x, y, wcwidth((wchar_t)character) < 0 ? '?' : character, style);
    if (columns == 2)
        draw_cell(area, x + 1, y, CONTINUATION, style);
    return x + columns;
}

static int put(Area area, int x, int y, Style style, uint32_t character) {
    const char *stand_in = glyph_in_text(character, area.canvas->tier);
    if (!stand_in)
        return put_one(area, x, y, style, character);
    while (*stand_in)
        x = put_one(area, x, y, style, text_next(&stand_in));
    return x;
}

// Drawing on an empty area only measures.
static int measure(const Canvas *canvas, uint32_t character) {
    return put((Area){.canvas = (Canvas *)canvas}, 0, 0, INK_PLAIN, character);
}

int text_columns(const Canvas *canvas, const char *text) {
    int columns = 0;
    while (*text)
        columns += measure(canvas, text_next(&text));
    return columns;
}

int draw_text(Area area, int x, int y, Style style, const char *text) {
    int start = x;
    while (*text)
        x = put(area, x, y, style, text_next(&text));
    if (x > area.width && start < area.width - 1)
        draw_cell(area, area.width - 1, y, U'…', style);
    return x;
}

int draw_text_right(Area area, int right, int y, Style style, const char *text) {
    int x = MAX(0, right - text_columns(area.canvas, text));
    draw_text(area_part(area, 0, 0, right, area.height), x, y, style, text);
    return x;
}

void draw_text_centred(Area area, int y, Style style, const char *text) {
    draw_text(area, MAX(0, (area.width - text_columns(area.canvas, text)) / 2), y, style, text);
}

static bool is_free(Area area, int x, int y) {
    static const uint32_t lines[] = {' ', U'─', U'┊', U'╌'};
    const Cell *cell = area_cell(area, x, y);
    if (cell && cell->style & SKETCH && style_ink(cell->style) == INK_GRID)
        return true;
    for (int i = 0; cell && i < COUNT(lines); i++)
        if (cell->character == glyph_in_cell(lines[i], area.canvas->tier))
            return true;
    return !cell;
}

bool draw_text_if_free(Area area, int x, int y, Style style, const char *text) {
    int end = x + text_columns(area.canvas, text);
    if (x < 0 || end > area.width || y < 0 || y >= area.height)
        return false;
    for (int at = x - 1; at <= end; at++)
        if (!is_free(area, at, y))
            return false;
    draw_text(area, x, y, style, text);
    return true;
}

// Chinese and Japanese have no spaces, and may break after any wide character.
static int word_columns(const Canvas *canvas, const char *text, bool whole) {
    int columns = 0;
    while (*text && (whole || !strchr(" \n", *text))) {
        uint32_t character = text_next(&text);
        if (!whole && columns_of(character) == 2)
            return columns ? columns : 2;
        columns += character == '`' ? 0 : measure(canvas, character);
    }
    return columns;
}

void pen_new_line(Pen *pen) {
    pen->x = 0;
    pen->y++;
}

// The pen has just written the key, from `name` up to `end`.
static void report_key(const Pen *pen, const char *name, const char *end) {
    const Canvas *canvas = pen->area.canvas;
    if (!canvas->key_written || pen->y < 0)
        return;
    Label key = label("%.*s", (int)(end - name), name);
    int columns = text_columns(canvas, key.text);
    canvas->key_written(area_part(pen->area, pen->x - columns, pen->y, columns, 1), key.text);
}

void pen_write(Pen *pen, Style style, const char *text) {
    const Canvas *canvas = pen->area.canvas;
    const char *key = NULL; // that is being written
    bool may_break = true;
    while (*text) {
        if (*text == '\n') {
            text++;
            pen_new_line(pen);
            continue;
        }
        int needed = may_break ? word_columns(canvas, text, false) : 0;
        uint32_t character = text_next(&text);
        if (character != ' ' && pen->x > 0 &&
            pen->x + MAX(needed, character == '`' ? 0 : measure(canvas, character)) >
                pen->area.width)
            pen_new_line(pen);
        may_break = character == ' ' || columns_of(character) == 2;
        if (character == '`' && key)
            report_key(pen, key, text - 1);
        if (character == '`')
            key = key ? NULL : text;
        else
            pen->x = put(pen->area, pen->x, pen->y, key ? INK_KEY | BOLD : style, character);
    }
}

void pen_write_whole(Pen *pen, Style style, const char *text) {
    if (pen->x > 0 && pen->x + word_columns(pen->area.canvas, text, true) > pen->area.width) {
        pen_new_line(pen);
        text += strspn(text, " ");
    }
    pen_write(pen, style, text);
}

void pen_write_sentences(Pen *pen, Style style, const char *text) {
    while (*text) {
        const char *stop = strstr(text, ". ");
        size_t length = stop ? (size_t)(stop + 2 - text) : strlen(text);
        char *sentence = copy_string(text);
        sentence[length] = 0;
        if (!pen->area.canvas->for_print || !strchr(sentence, '`'))
            pen_write(pen, style, sentence);
        free(sentence);
        text += length;
    }
}

int pen_rows(const Pen *pen) {
    return pen->y + (pen->x > 0);
}

int draw_paragraph(Area area, Style style, const char *text) {
    Pen pen = {area, 0, 0};
    pen_write(&pen, style, text);
    return pen_rows(&pen);
}

int paragraph_rows(Area area, const char *text) {
    area.height = 0;
    return draw_paragraph(area, INK_PLAIN, text);
}
