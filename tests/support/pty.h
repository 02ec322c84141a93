// A shell command in a pseudo-terminal, whose output a terminal emulator turns back into a screen.
#pragma once

#include "support/program.h"

#include <sys/types.h>
#include <vterm.h>

typedef struct {
    pid_t child;
    int master;
    VTerm *emulator;
    char *text; // the screen, a line a row
    char *raw;  // every byte that was sent
    size_t raw_size;
    // If set, it stands before the emulator, and is told how much of `raw` there is.
    void (*take_output)(void *context, size_t size);
    void *context;
} Pty;

Pty *pty_open(const char *command, int width, int height);
void pty_send(Pty *pty, const char *bytes);
void pty_resize(Pty *pty, int width, int height);

// Each reads until the screen is so, and fails the test if the output ends first.
const char *pty_wait_for(Pty *pty, const char *text);
const char *pty_wait_until_gone(Pty *pty, const char *text);

// Reads one more piece of output. False at its end.
bool pty_read(Pty *pty);

// Reads to the end. Returns the exit status, or 128 plus the signal.
int pty_finish(Pty *pty);

enum { MOUSE_REPORTS = 1002, BRACKETED_PASTE = 2004 };

// Whether the program last set that private mode, or reset it.
bool pty_mode_is_on(const Pty *pty, int mode);
