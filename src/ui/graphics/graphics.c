#include "gradfall/ui/graphics/graphics.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/memory.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double seconds_for_full_output = 0.01;

void graphics_ask(Graphics *graphics, const char *questions) {
    printf("%s" ASK_ATTRIBUTES, questions);
    link_asked(&graphics->link, 0, clock_seconds());
    fflush(stdout);
}

bool graphics_decide(Graphics *graphics) {
    Pixels old = graphics->pixels;
    Pixels *now = &graphics->pixels;
    *now = abilities_decide(&graphics->abilities, graphics->wanted);
    if (graphics->wanted == GRAPHICS_OFF)
        now->why_not = graphics->why_off;
    bool looks_same = memcmp(&now->cell, &old.cell, sizeof old.cell) == 0 &&
                      memcmp(&now->theme, &old.theme, sizeof old.theme) == 0;
    return now->protocol != old.protocol ||
           theme_is_light(now->theme) != theme_is_light(old.theme) ||
           (now->protocol != GRAPHICS_OFF && !looks_same);
}

bool graphics_hear(Graphics *graphics, const char *answer) {
    if (!abilities_note(&graphics->abilities, answer))
        return false;
    link_answered(&graphics->link, clock_seconds());
    return graphics_decide(graphics);
}

double graphics_busy_for(const Graphics *graphics) {
    if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) == 0)
        return seconds_for_full_output;
    return graphics->pixels.protocol != GRAPHICS_OFF
               ? link_patience(&graphics->link, clock_seconds())
               : 0;
}

void graphics_send(Graphics *graphics, void (*mend_text)(CellBox box)) {
    if (graphics_busy_for(graphics) > 0)
        return;
    size_t batch = link_batch(&graphics->link);
    size_t sent = 0;
    double began = clock_seconds();
    while (images_waiting(&graphics->images) && sent < batch * 3 / 4) {
        char *text = NULL;
        size_t size = 0;
        FILE *stream = string_stream(&text, &size);
        CellBox box = images_write_next(&graphics->images, batch - sent, stream);
        fclose(stream);
        // The cursor is put back, so that curses needs no telling.
        printf("\0337\033[%d;%dH%s\0338", box.y + 1, box.x + 1, text);
        fflush(stdout);
        free(text);
        sent += size;
        mend_text(box);
    }
    if (sent > 0 && graphics->abilities.answered) {
        fputs(ASK_ATTRIBUTES, stdout);
        link_asked(&graphics->link, sent, began);
    }
}

void graphics_hold_screen(bool on) {
    fputs(on ? "\033[?2026h" : "\033[?2026l", stdout);
    fflush(stdout);
}
