// Turns the bytes that a terminal sends into keys. Among them come pasted text, answers to queries
// and noise, in pieces of any size, and the letters in those must not be pressed.
#pragma once

#include "gradfall/ui/keys.h"

#include <wchar.h>

typedef enum { IN_KEYS, IN_ESCAPE, IN_SEQUENCE, IN_STRING, IN_PASTE, IN_OLD_MOUSE } DecoderState;

enum { ANSWER_LENGTH = 96 };

// All zero at first.
typedef struct {
    DecoderState state;
    char sequence[ANSWER_LENGTH]; // its start, after the ESC
    char answer[ANSWER_LENGTH];   // a sequence or string that the last byte ended, if it was no key
    size_t length;                // of `sequence`, or of as much of a paste's end as has come
    mbstate_t character;          // that is not yet whole
    double last_byte_at;
    MouseEvent mouse; // when the last byte gave PRESS_MOUSE
} Decoder;

// Whether ESC and then this byte begin a sequence. If not, the Esc key was pressed.
bool begins_sequence(int byte);

// The key that this byte completes, or PRESS_NONE.
int decoder_feed(Decoder *decoder, int byte, double now);

// The seconds for which the rest of a sequence or a paste is still expected, or 0.
double decoder_patience(const Decoder *decoder, double now);
