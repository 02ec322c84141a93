#include "gradfall/ui/loop.h"

#include "gradfall/base/clock.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/panel/prompt.h"
#include "gradfall/ui/receive.h"
#include "gradfall/ui/terminal.h"

#include <math.h>
#include <stdlib.h>

static const double frame_seconds = 1.0 / 30;

// A change usually takes a millisecond. Waiting that long spares the screen a stale frame.
static const double patience_seconds = 0.012;

typedef struct {
    Canvas canvas;
    double allowance_at; // frames are earned at the frame rate, and one can be saved up
    double due;          // when the screen next needs drawing
    double patient_until;
} Frames;

static void draw_frame(Frames *frames, App *app, double now) {
    Display display = terminal_display();
    frames->canvas.colours = display.colours;
    frames->canvas.tier = app->glyphs;
    Area screen = canvas_reset(&frames->canvas, display.width, display.height);
    frames->due = now + app_draw(app, screen, now);
    frames->allowance_at = fmax(frames->allowance_at, now - frame_seconds) + frame_seconds;
    frames->patient_until = 0;
    terminal_show(&frames->canvas);
}

static double next_frame(const Frames *frames, const App *app) {
    return fmax(fmax(frames->due, frames->allowance_at),
                app_is_current(app) ? 0 : frames->patient_until);
}

void loop_run(App *app) {
    Frames frames = {.patient_until = clock_seconds() + patience_seconds};
    while (!app->quit && !terminal_ending()) {
        bool changed =
            terminal_wait(app->source->descriptor, next_frame(&frames, app) - clock_seconds());
        changed |= app_receive(app);
        // Every waiting key is applied before any drawing, so that a held key does not lag.
        for (int key = 0; !app->quit && (key = terminal_key()) != PRESS_NONE; changed = true) {
            if (key & PASTED)
                prompt_paste(app, key & ~PASTED);
            else
                app_press(app, key);
            if (frames.patient_until == 0)
                frames.patient_until = clock_seconds() + patience_seconds;
        }
        double now = clock_seconds();
        if (changed)
            frames.due = now;
        if (now >= next_frame(&frames, app))
            draw_frame(&frames, app, now);
    }
    canvas_free(&frames.canvas);
}
