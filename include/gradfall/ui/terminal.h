// The real terminal. This is the one place that calls curses.
#pragma once

#include "gradfall/draw/canvas.h"
#include "gradfall/ui/graphics/abilities.h"
#include "gradfall/ui/keys.h"

typedef struct {
    int width, height;
    ColourDepth colours;
    GlyphTier glyphs; // what the locale and TERM promise
    Pixels pixels;    // what its answers so far promise
} Display;

// Whether there is a terminal to use. `data_on_stdin` says that keys must come from elsewhere.
bool terminal_check(bool data_on_stdin, Error *error);
bool terminal_open(bool mouse, GraphicsMode graphics, Error *error);
void terminal_close(void);

Display terminal_display(void);

// Sends only what has changed.
void terminal_show(const Canvas *canvas);

// Sends more of the last frame's images, if the terminal is ready for them. Returns whether its
// answers have changed the display.
bool terminal_carry_on(void);

// 0 once the last frame has reached the terminal. Until then, the seconds after which to ask again.
double terminal_backlog(void);

// Blocks until a key, a signal, `descriptor` or the time. Returns whether the screen needs drawing.
bool terminal_wait(int descriptor, double seconds);

// A key or a PASTED character, or PRESS_NONE when no more are waiting.
int terminal_key(void);
MouseEvent terminal_mouse(void); // once that has given PRESS_MOUSE

// The signal that asks the program to end, SIGHUP if the terminal has gone, or 0.
int terminal_ending(void);
