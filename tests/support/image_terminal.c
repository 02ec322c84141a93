#include "support/image_terminal.h"

#include <zlib.h>

enum { A_SIXEL = -1 };

static const uint32_t opaque = 0xff000000;

// Writing in a cell is what removes a sixel from it.
static int note_damage(VTermRect rect, void *context) {
    ImageTerminal *t = context;
    for (int y = rect.start_row; y < rect.end_row; y++)
        for (int x = rect.start_col; x < rect.end_col; x++)
            t->shown[y][x] = t->shown[y][x] == A_SIXEL ? 0 : t->shown[y][x];
    return 1;
}

static int note_scroll(VTermRect to, VTermRect from, void *context) {
    ck_assert_msg(cells_with_images(context) == 0, "text was scrolled among images");
    return 1;
}

// Blanks the cells at the cursor for an image of that size, and returns its first pixel.
static uint32_t *place(ImageTerminal *t, int id, int width, int height) {
    VTermPos at;
    vterm_state_get_cursorpos(vterm_obtain_state(t->pty->emulator), &at);
    ck_assert_msg(width % CELL_WIDTH == 0 && height % CELL_HEIGHT == 0, "%dx%d", width, height);
    ck_assert_int_le(at.col + width / CELL_WIDTH, MOST_COLUMNS);
    ck_assert_int_le(at.row + height / CELL_HEIGHT, t->height - (id == A_SIXEL));
    for (int y = 0; y < height; y++) {
        memset(&t->pixels[(ptrdiff_t)at.row * CELL_HEIGHT + y][(ptrdiff_t)at.col * CELL_WIDTH], 0,
               sizeof(uint32_t) * width);
        for (int x = 0; x < width / CELL_WIDTH; x++)
            t->shown[at.row + y / CELL_HEIGHT][at.col + x] = id;
    }
    t->images++;
    t->widest = MAX(t->widest, width);
    return &t->pixels[(ptrdiff_t)at.row * CELL_HEIGHT][(ptrdiff_t)at.col * CELL_WIDTH];
}

static int next_number(const char **at) {
    char *end = NULL;
    long number = strtol(*at + 1, &end, 10);
    *at = end;
    return (int)number;
}

static void take_sixel(ImageTerminal *t, const char *at) {
    static const char start[] = "0;1q\"1;1";
    ck_assert_msg(strncmp(at, start, strlen(start)) == 0, "%.20s", at);
    at += strlen(start);
    int width = next_number(&at);
    int height = next_number(&at);
    uint32_t *corner = place(t, A_SIXEL, width, height);
    uint32_t colours[256] = {0};
    for (int x = 0, top = 0, colour = 0; *at != '\033';) {
        if (*at == '#') {
            colour = next_number(&at);
            if (*at == ';' && next_number(&at) == 2)
                for (int shift = 16; shift >= 0; shift -= 8)
                    colours[colour] |= opaque | (next_number(&at) * 255 + 50) / 100 << shift;
        } else if (*at == '$' || *at == '-') {
            x = 0;
            top += *at++ == '-' ? 6 : 0;
        } else {
            int end = x + (*at == '!' ? next_number(&at) : 1);
            int bits = *at++ - '?';
            if (bits && (end > width || bits >> MIN(height - top, 6)))
                ck_abort_msg("a sixel spills over its cells");
            for (; x < end; x++)
                for (int bit = 0; bit < 6; bit++)
                    if (bits >> bit & 1)
                        corner[(top + bit) * COUNT(t->pixels[0]) + x] = colours[colour];
        }
    }
}

static int value_of(const char *keys, char key) {
    const char *found = strstr(keys, label(",%c=", key).text);
    return found ? (int)strtol(found + 3, NULL, 10) : 0;
}

static void delete_image(ImageTerminal *t, int id) {
    for (int y = 0; y < MOST_ROWS; y++)
        for (int x = 0; x < MOST_COLUMNS; x++)
            t->shown[y][x] = t->shown[y][x] == id ? 0 : t->shown[y][x];
}

static void show_kitty_image(ImageTerminal *t, const char *keys) {
    int width = value_of(keys, 's');
    int height = value_of(keys, 'v');
    ck_assert(strstr(keys, ",a=T") && strstr(keys, ",o=z") && value_of(keys, 'f') == 24);
    ck_assert(value_of(keys, 'C') == 1 && value_of(keys, 'q') == 2);
    ck_assert(value_of(keys, 'c') * CELL_WIDTH == width &&
              value_of(keys, 'r') * CELL_HEIGHT == height);
    uLongf size = 3L * width * height;
    uint8_t *plain = NEW(uint8_t, size);
    ck_assert(uncompress(plain, &size, t->arriving.bytes, t->arriving.size) == Z_OK);
    delete_image(t, value_of(keys, 'i'));
    uint32_t *corner = place(t, value_of(keys, 'i'), width, height);
    const uint8_t *rgb = plain;
    for (int i = 0; i < width * height; i++, rgb += 3)
        corner[i / width * COUNT(t->pixels[0]) + i % width] =
            opaque | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    free(plain);
}

static void take_kitty(ImageTerminal *t, const char *at) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Label keys = label(",%.*s", (int)strcspn(at, ";\033"), at);
    if (strstr(keys.text, ",a=d,d=I"))
        delete_image(t, value_of(keys.text, 'i'));
    if (strstr(keys.text, ",a=d") || strstr(keys.text, ",a=q"))
        return;
    if (t->arriving.size == 0)
        memcpy(t->arriving.keys, keys.text, sizeof t->arriving.keys);
    at = strchr(at, ';') + 1;
    ck_assert_int_le(strcspn(at, "\033"), 4096);
    for (uint32_t group = 0, bits = 0; *at != '\033' && *at != '='; at++) {
        group = group << 6 | (strchr(digits, *at) - digits);
        if ((bits += 6) >= 8)
            t->arriving.bytes[t->arriving.size++] = group >> (bits -= 8);
    }
    if (value_of(keys.text, 'm') == 0) {
        show_kitty_image(t, t->arriving.keys);
        t->arriving.size = 0;
    }
}

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Where the piece that begins at `at` ends, or NULL if it is not whole yet.
static const char *end_of_piece(const char *at, const char *end) {
    if (*at != '\033') {
        const char *escape = memchr(at, '\033', end - at);
        return escape ? escape : end;
    }
    if (at[1] && strchr("P_]", at[1])) {
        const char *last = strpbrk(at + 1, "\a\033");
        return !last ? NULL : *last == '\a' ? last + 1 : last + 1 < end ? last + 2 : NULL;
    }
    const char *last = at[1] == '[' ? at + 2 + strspn(at + 2, "0123456789;?") : at + 1;
    return last < end ? last + 1 : NULL;
}

static void take_piece(ImageTerminal *t, const char *at, size_t size) {
    if (begins(at, "\033P"))
        take_sixel(t, at + 2);
    else if (begins(at, "\033_G"))
        take_kitty(t, at + 3);
    else
        vterm_input_write(t->pty->emulator, at, size);
    if (begins(at, "\033[?2026"))
        t->mid_frame = at[size - 1] == 'h';
    if (begins(at, "\033]11;?") && t->answers)
        pty_send(t->pty, t->answers);
    if (begins(at, ASK_ATTRIBUTES) && t->attributes)
        pty_send(t->pty, t->attributes);
}

static void take_output(void *context, size_t size) {
    ImageTerminal *t = context;
    const char *end = t->pty->raw + size;
    for (const char *at = t->pty->raw + t->parsed, *next = NULL;
         at < end && (next = end_of_piece(at, end)); at = next) {
        take_piece(t, at, next - at);
        t->parsed = next - t->pty->raw;
    }
}

ImageTerminal *image_terminal_open(const char *command, int width, int height) {
    static const VTermScreenCallbacks callbacks = {.damage = note_damage, .moverect = note_scroll};
    ImageTerminal *t = until_the_end(NEW(ImageTerminal, 1), free);
    t->height = height;
    t->pty = pty_open(label("unset TMUX STY; %s", command).text, width, height);
    t->pty->take_output = take_output;
    t->pty->context = t;
    vterm_screen_set_callbacks(vterm_obtain_screen(t->pty->emulator), &callbacks, t);
    return t;
}

int cells_with_images(const ImageTerminal *t) {
    int count = 0;
    for (int y = 0; y < MOST_ROWS; y++)
        for (int x = 0; x < MOST_COLUMNS; x++)
            count += t->shown[y][x] != 0;
    return count;
}
