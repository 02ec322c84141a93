// A key is its Unicode character, or one of these.
#pragma once

#include "gradfall/base/text.h"

enum {
    PRESS_NONE = 0,
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACK_TAB,
    PRESS_DELETE,
    PRESS_MOUSE, // no key: there is a MouseEvent to fetch
};

// Of the left button, at a cell of the screen. The wheel comes as ↑ and ↓.
typedef struct {
    enum { MOUSE_DOWN, MOUSE_DRAG, MOUSE_UP } kind;
    int x, y;
} MouseEvent;

// Added to a character that was pasted, which is text and never a key.
enum { PASTED = 1 << 24 };

#define CONTROL(letter) ((letter)&0x1f)

Label key_label(int key);
int key_named(const char *name); // the other way, or PRESS_NONE
