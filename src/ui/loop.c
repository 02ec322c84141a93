#include "gradfall/ui/loop.h"

#include "gradfall/base/clock.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/panel/prompt.h"
#include "gradfall/ui/receive.h"
#include "gradfall/ui/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static const double frame_seconds = 1.0 / 30;

// A change usually takes a millisecond. Waiting that long spares the screen a stale frame.
static const double patience_seconds = 0.012;

// Pixels cost more, so frames that no key has asked for are fewer, and keep to a share of a core.
static const double pixel_frame_seconds = 1.0 / 10;
static const double pixel_share = 0.07;
static const double longest_rest_seconds = 1;

typedef struct {
    Canvas canvas;
    double allowance_at; // frames are earned at the frame rate, and one can be saved up
    double due;          // when the screen next needs drawing
    double patient_until;
    bool prompted; // by a key whose effect has not been shown yet
    double drawn_at;
    double work_before; // this thread's processor time, when the last frame began
} Frames;

static double thread_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void draw_frame(Frames *frames, App *app, double now) {
    Display display = terminal_display();
    frames->canvas.colours = display.colours;
    frames->canvas.tier = app->glyphs;
    frames->canvas.in_pixels = app_in_pixels(app);
    frames->drawn_at = now;
    frames->work_before = thread_seconds();
    Area screen = canvas_reset(&frames->canvas, display.width, display.height);
    frames->due = now + app_draw(app, screen, now);
    frames->allowance_at = fmax(frames->allowance_at, now - frame_seconds) + frame_seconds;
    frames->patient_until = 0;
    frames->prompted &= !app_is_current(app);
    terminal_show(&frames->canvas);
}

static double rested_at(const Frames *frames, const App *app) {
    double backlog = terminal_backlog();
    if (backlog > 0)
        return clock_seconds() + backlog;
    bool animated = app->scene.view == VIEW_NETWORK && app->scene.network.pulsing;
    if (!frames->canvas.in_pixels || animated)
        return 0;
    double rest = (thread_seconds() - frames->work_before) / pixel_share;
    return frames->drawn_at + fmin(fmax(rest, pixel_frame_seconds), longest_rest_seconds);
}

static double next_frame(const Frames *frames, const App *app) {
    return fmax(fmax(fmax(frames->due, frames->allowance_at),
                     frames->prompted ? 0 : rested_at(frames, app)),
                app_is_current(app) ? 0 : frames->patient_until);
}

void loop_run(App *app) {
    Frames frames = {.patient_until = clock_seconds() + patience_seconds, .prompted = true};
    while (!app->quit && !terminal_ending()) {
        bool changed =
            terminal_wait(app->source->descriptor, next_frame(&frames, app) - clock_seconds());
        frames.prompted |= changed;
        changed |= app_receive(app);
        // Every waiting key is applied before any drawing, so that a held key does not lag.
        for (int key = 0; !app->quit && (key = terminal_key()) != PRESS_NONE; changed = true) {
            app->pixels = terminal_display().pixels; // answers come among the keys
            if (key & PASTED)
                prompt_paste(app, key & ~PASTED);
            else if (key == PRESS_MOUSE)
                app_point(app, terminal_mouse());
            else
                app_press(app, key);
            frames.prompted = true;
            if (frames.patient_until == 0)
                frames.patient_until = clock_seconds() + patience_seconds;
        }
        if (terminal_carry_on())
            changed = frames.prompted = true;
        app->pixels = terminal_display().pixels;
        double now = clock_seconds();
        if (changed)
            frames.due = now;
        if (now >= next_frame(&frames, app))
            draw_frame(&frames, app, now);
    }
    canvas_free(&frames.canvas);
}
