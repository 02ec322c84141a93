// The live screen with no terminal: keys go in, and cells come out.
#pragma once

#include "gradfall/ui/app.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/picture.h"
#include "gradfall/ui/receive.h"
#include "support/runs.h"

typedef struct {
    App *app;
    Canvas canvas;
    char *text; // the last frame, a line a row
} Screen;

// Paused at step 0.
Screen *screen_open(const char *assignments, int width, int height);

void screen_draw(Screen *screen);

// Draws until the frame shows the effect of everything so far, and returns it.
const char *screen_settle(Screen *screen);

const char *screen_press(Screen *screen, int key);
const char *screen_type(Screen *screen, const char *keys);

// Waits for the sweep in view, or the search for a fix.
void screen_finish_searches(Screen *screen);

// Goes flat out until the run pauses by itself.
const char *screen_run_out(Screen *screen);

// Trains that many steps, or to a divergence.
const char *screen_train(Screen *screen, int64_t steps);

// Waits for the hint's trials, and returns the frame as prose.
const char *screen_hint(Screen *screen);

// The frame with each run of spaces and line ends made one space, for text that wraps.
const char *screen_prose(const Screen *screen);
