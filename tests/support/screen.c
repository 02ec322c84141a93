#include "support/screen.h"

#include "gradfall/base/clock.h"
#include "gradfall/report/savers.h"

#include <poll.h>

static void screen_close(void *context) {
    Screen *screen = context;
    app_free(screen->app);
    canvas_free(&screen->canvas);
    free(screen->text);
    free(screen);
}

Screen *screen_open(const char *assignments, int width, int height) {
    Script script = {.start = settings_of(assignments)};
    Error error = {0};
    Source *source = trainer_start(&(Script *){&script}, 1, true, savers, &error);
    ck_assert_msg(source, "%s", error.message);
    Screen *screen = until_the_end(NEW(Screen, 1), screen_close);
    screen->app = app_new(source, &script.start, true);
    screen->canvas = (Canvas){.width = width, .height = height, .colours = COLOURS_256};
    screen_settle(screen);
    return screen;
}

// Without the spaces at its end. Returns where it ends.
static char *write_row(char *out, const Cell *row, int width) {
    while (width > 0 && row[width - 1].character == ' ')
        width--;
    for (const Cell *cell = row; cell < row + width; cell++)
        out += wcstombs(out, (wchar_t[]){(wchar_t)cell->character, (wchar_t)cell->accent, 0}, 9);
    return stpcpy(out, "\n");
}

void screen_draw(Screen *screen) {
    Canvas *canvas = &screen->canvas;
    canvas->tier = screen->app->glyphs;
    app_draw(screen->app, canvas_reset(canvas, canvas->width, canvas->height), clock_seconds());
    size_t row_bytes = 8 * (size_t)canvas->width + 2;
    char *end = RESIZE(screen->text, char, row_bytes * canvas->height);
    for (int y = 0; y < canvas->height; y++)
        end = write_row(end, canvas->cells + (ptrdiff_t)y * canvas->width, canvas->width);
}

static void receive(Screen *screen) {
    while (!app_receive(screen->app))
        poll(&(struct pollfd){screen->app->source->descriptor, POLLIN, 0}, 1, -1);
}

const char *screen_settle(Screen *screen) {
    do {
        while (!app_is_current(screen->app))
            receive(screen);
        screen_draw(screen);
    } while (!app_is_current(screen->app));
    return screen->text;
}

const char *screen_press(Screen *screen, int key) {
    app_press(screen->app, key);
    return screen_settle(screen);
}

const char *screen_type(Screen *screen, const char *keys) {
    for (; *keys; keys++)
        app_press(screen->app, *keys);
    return screen_settle(screen);
}

void screen_finish_searches(Screen *screen) {
    while (app_follow_searches(screen->app))
        poll(NULL, 0, 5);
}

const char *screen_run_out(Screen *screen) {
    App *app = screen->app;
    app_send(app, (SourceCommand){DO_PACE, .number = FLAT_OUT});
    while (!app_is_current(app) || !app->scene.snapshot->paused)
        receive(screen);
    app_send(app, (SourceCommand){DO_PACE, .number = app->scene.pace});
    return screen_settle(screen);
}

const char *screen_train(Screen *screen, int64_t steps) {
    app_send(screen->app,
             (SourceCommand){DO_PLAY_TO, .number = scene_stats(&screen->app->scene)->step + steps});
    return screen_run_out(screen);
}

const char *screen_prose(const Screen *screen) {
    char *prose = until_the_end(copy_string(screen->text), free);
    char *out = prose;
    for (const char *in = screen->text; *in; in++)
        if (!strchr(" \n", *in) || (out > prose && out[-1] != ' '))
            *out++ = *in == '\n' ? ' ' : *in;
    *out = '\0';
    return prose;
}

const char *screen_hint(Screen *screen) {
    while (screen->app->scene.snapshot->hint.kind == HINT_TRYING)
        receive(screen);
    screen_settle(screen);
    return screen_prose(screen);
}
