#include "gradfall/ui/decoder.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Alt-] looks like the start of an answer, and must not take the keyboard for good.
static const double seconds_for_sequence = 1;
static const double seconds_for_paste = 5;

// A mouse report is "[<" code ";" column ";" row, and "M", or "m" for a release. A terminal that
// lacks that form sends "[M" and those three numbers as bytes.
static const char mouse_start[] = "[<";
static const char old_mouse_start[] = "[M";
enum { OLD_MOUSE_OFFSET = 32, FARTHEST_CELL = 1 << 16 };

// The parts of a report's code.
enum {
    LEFT_BUTTON = 0,
    ANY_RELEASE = 3,
    WHEEL_UP = 64,
    WHEEL_DOWN = 65,
    MODIFIERS = 28,
    MOVED = 32
};

static const char paste_start[] = "[200~";
static const char paste_end[] = "\033[201~";

// Terminals send these whatever their descriptions say.
static const struct {
    const char *sequence;
    int key;
} known[] = {
    {"[A", PRESS_UP},       {"OA", PRESS_UP},         {"[B", PRESS_DOWN},    {"OB", PRESS_DOWN},
    {"[C", PRESS_RIGHT},    {"OC", PRESS_RIGHT},      {"[D", PRESS_LEFT},    {"OD", PRESS_LEFT},
    {"[H", PRESS_HOME},     {"OH", PRESS_HOME},       {"[1~", PRESS_HOME},   {"[F", PRESS_END},
    {"OF", PRESS_END},      {"[4~", PRESS_END},       {"[3~", PRESS_DELETE}, {"OM", PRESS_ENTER},
    {"[5~", PRESS_PAGE_UP}, {"[6~", PRESS_PAGE_DOWN}, {"OX", '='},
};

// OSC, DCS and APC
static bool begins_string(int byte) {
    return byte == ']' || byte == 'P' || byte == '_';
}

bool begins_sequence(int byte) {
    return byte == '[' || byte == 'O' || begins_string(byte);
}

static void enter(Decoder *decoder, DecoderState state) {
    *decoder = (Decoder){.state = state, .last_byte_at = decoder->last_byte_at};
}

static int character_of(Decoder *decoder, int byte) {
    // A byte that cannot go on a character begins a new one.
    if ((byte & 0xc0) != 0x80)
        decoder->character = (mbstate_t){0};
    wchar_t character = 0;
    size_t length = mbrtowc(&character, &(char){(char)byte}, 1, &decoder->character);
    if (length == (size_t)-1)
        decoder->character = (mbstate_t){0};
    return length == 1 && character < PRESS_UP ? (int)character : PRESS_NONE;
}

static int key_of(const char *sequence) {
    // The keypad's * + , - . / and digits, in the order that ASCII has them.
    if (sequence[0] == 'O' && sequence[1] >= 'j' && sequence[1] <= 'y')
        return '*' + sequence[1] - 'j';
    for (int i = 0; i < COUNT(known); i++)
        if (strcmp(sequence, known[i].sequence) == 0)
            return known[i].key;
    return PRESS_NONE;
}

static void keep(Decoder *decoder, int byte) {
    if (decoder->length + 1 < sizeof decoder->sequence)
        decoder->sequence[decoder->length++] = (char)byte;
}

static void end_answer(Decoder *decoder, DecoderState next) {
    Decoder ended = *decoder;
    enter(decoder, next);
    memcpy(decoder->answer, ended.sequence, sizeof decoder->answer);
}

// A string ends at BEL, or at ESC and a backslash, which is dropped like any unknown escape.
static int feed_string(Decoder *decoder, int byte) {
    if (byte == '\a' || byte == PRESS_ESCAPE)
        end_answer(decoder, byte == '\a' ? IN_KEYS : IN_ESCAPE);
    else
        keep(decoder, byte);
    return PRESS_NONE;
}

// Columns and rows count from 1.
static int end_mouse_report(Decoder *decoder, long code, long column, long row, bool released) {
    enter(decoder, IN_KEYS);
    long button = code & ~(MODIFIERS | MOVED);
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return released ? PRESS_NONE : button == WHEEL_UP ? PRESS_UP : PRESS_DOWN;
    if ((button != LEFT_BUTTON && button != ANY_RELEASE) || column < 1 || row < 1)
        return PRESS_NONE;
    released |= button == ANY_RELEASE;
    decoder->mouse =
        (MouseEvent){released       ? MOUSE_UP
                     : code & MOVED ? MOUSE_DRAG
                                    : MOUSE_DOWN,
                     (int)MIN(column, FARTHEST_CELL) - 1, (int)MIN(row, FARTHEST_CELL) - 1};
    return PRESS_MOUSE;
}

static int read_mouse_report(Decoder *decoder) {
    char *at = decoder->sequence + strlen(mouse_start);
    long code = strtol(at, &at, 10);
    long column = *at == ';' ? strtol(at + 1, &at, 10) : 0;
    long row = *at == ';' ? strtol(at + 1, &at, 10) : 0;
    return end_mouse_report(decoder, code, column, row, *at != 'M');
}

static int feed_old_mouse(Decoder *decoder, int byte) {
    keep(decoder, byte);
    const unsigned char *bytes = (unsigned char *)decoder->sequence;
    return decoder->length < 3
               ? PRESS_NONE
               : end_mouse_report(decoder, bytes[0] - OLD_MOUSE_OFFSET, bytes[1] - OLD_MOUSE_OFFSET,
                                  bytes[2] - OLD_MOUSE_OFFSET, false);
}

static int feed_sequence(Decoder *decoder, int byte) {
    keep(decoder, byte);
    if (decoder->length == 1 || (byte >= ' ' && byte < '@'))
        return PRESS_NONE;
    if (strncmp(decoder->sequence, mouse_start, strlen(mouse_start)) == 0)
        return read_mouse_report(decoder);
    if (strcmp(decoder->sequence, old_mouse_start) == 0) {
        enter(decoder, IN_OLD_MOUSE);
        return PRESS_NONE;
    }
    int key = key_of(decoder->sequence);
    if (key != PRESS_NONE)
        enter(decoder, IN_KEYS);
    else
        end_answer(decoder, strcmp(decoder->sequence, paste_start) == 0 ? IN_PASTE : IN_KEYS);
    return key;
}

static int feed_paste(Decoder *decoder, int byte) {
    decoder->length = byte == paste_end[decoder->length] ? decoder->length + 1 : byte == *paste_end;
    int character = decoder->length == 0 ? character_of(decoder, byte) : PRESS_NONE;
    if (!paste_end[decoder->length])
        enter(decoder, IN_KEYS);
    return character == PRESS_NONE ? PRESS_NONE : character | PASTED;
}

int decoder_feed(Decoder *decoder, int byte, double now) {
    if (decoder->state != IN_KEYS && decoder_patience(decoder, now) == 0)
        enter(decoder, IN_KEYS);
    decoder->last_byte_at = now;
    decoder->answer[0] = '\0';
    if (decoder->state == IN_PASTE)
        return feed_paste(decoder, byte);
    if (decoder->state == IN_STRING)
        return feed_string(decoder, byte);
    if (decoder->state == IN_OLD_MOUSE)
        return feed_old_mouse(decoder, byte);
    if (byte == PRESS_ESCAPE)
        enter(decoder, IN_ESCAPE);
    else if (decoder->state == IN_KEYS)
        return byte == '\b' ? PRESS_BACKSPACE : character_of(decoder, byte);
    else if (decoder->state == IN_ESCAPE)
        enter(decoder, begins_string(byte)     ? IN_STRING
                       : begins_sequence(byte) ? IN_SEQUENCE
                                               : IN_KEYS);
    if (decoder->state == IN_STRING)
        return feed_string(decoder, byte);
    return decoder->state == IN_SEQUENCE ? feed_sequence(decoder, byte) : PRESS_NONE;
}

double decoder_patience(const Decoder *decoder, double now) {
    double allowed = decoder->state == IN_PASTE ? seconds_for_paste : seconds_for_sequence;
    return decoder->state == IN_KEYS ? 0 : fmax(0, decoder->last_byte_at + allowed - now);
}
