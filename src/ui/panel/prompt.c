#include "gradfall/ui/panel/prompt.h"
#include "gradfall/ui/command.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/panel.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { HINT_ROWS = 2 };

// Kept until the line changes, since a folder can take longer than a frame to list.
static const Completions *offers_for(Prompt *prompt) {
    if (!prompt->offers) {
        prompt->offers = NEW(Completions, 1);
        *prompt->offers = command_complete(prompt->line);
    }
    return prompt->offers;
}

static size_t before_cursor(const Prompt *prompt) {
    size_t start = 0;
    for (const char *next = prompt->line; next < prompt->line + prompt->cursor; text_next(&next))
        start = (size_t)(next - prompt->line);
    return start;
}

static size_t after_cursor(const Prompt *prompt) {
    const char *next = prompt->line + prompt->cursor;
    if (*next)
        text_next(&next);
    return (size_t)(next - prompt->line);
}

static size_t word_start(const Prompt *prompt) {
    size_t start = prompt->cursor;
    while (start > 0 && prompt->line[start - 1] == ' ')
        start--;
    while (start > 0 && prompt->line[start - 1] != ' ')
        start--;
    return start;
}

// Puts `text` in place of the bytes from `start` to `end`, if it fits.
static void splice(Prompt *prompt, size_t start, size_t end, const char *text, size_t length) {
    size_t rest = strlen(prompt->line + end) + 1;
    bool fits = start + length + rest <= sizeof prompt->line;
    // Only a deletion shows that the user has seen the line as it is.
    prompt->overflowed = !fits || (prompt->overflowed && (length > 0 || start == end));
    if (!fits)
        return;
    prompt_forget_offers(prompt);
    memmove(prompt->line + start + length, prompt->line + end, rest);
    memcpy(prompt->line + start, text, length);
    prompt->cursor = start + length;
}

// Types as much as every completion shares.
static void complete(App *app) {
    Prompt *prompt = &app->prompt;
    Completions found = command_complete(prompt->line);
    if (found.shared > 0 && found.start + found.shared >= strlen(prompt->line))
        splice(prompt, found.start, strlen(prompt->line), found.words[0], found.shared);
    if (found.count == 1 && found.start == 0)
        splice(prompt, prompt->cursor, prompt->cursor, " ", 1);
    completions_free(&found);
}

static void recall(Prompt *prompt, int direction) {
    int wanted = prompt->recalled + direction;
    if (wanted < -1 || wanted >= PROMPT_MEMORY || (wanted >= 0 && !*prompt->earlier[wanted]))
        return;
    prompt->recalled = wanted;
    prompt_set_line(prompt, wanted < 0 ? "" : prompt->earlier[wanted]);
}

static void submit(App *app) {
    Prompt *prompt = &app->prompt;
    app->panel = app->under_prompt;
    if (prompt->overflowed) {
        Error error;
        error_set(&error, STATUS_BAD_USAGE, "the line was not run: it is longer than %s bytes",
                  format_count(PROMPT_LENGTH - 1).text);
        app_complain(app, &error);
    }
    if (!*prompt->line || prompt->overflowed)
        return;
    memmove(prompt->earlier[1], prompt->earlier[0],
            sizeof prompt->earlier - sizeof prompt->earlier[0]);
    memcpy(prompt->earlier[0], prompt->line, sizeof prompt->line);
    command_run(app, prompt->earlier[0]);
}

static void type(Prompt *prompt, int key) {
    char bytes[8] = "";
    if (key >= ' ' && key < PRESS_UP && snprintf(bytes, sizeof bytes, "%lc", (wint_t)key) > 0)
        splice(prompt, prompt->cursor, prompt->cursor, bytes, strlen(bytes));
}

void prompt_paste(App *app, int character) {
    if (app->panel == PANEL_PROMPT)
        type(&app->prompt, iswspace((wint_t)character) && character < ' ' ? ' ' : character);
}

static bool press(App *app, int key) {
    Prompt *prompt = &app->prompt;
    switch (key) {
    case PRESS_ENTER:
        submit(app);
        break;
    case PRESS_ESCAPE:
        app->panel = app->under_prompt;
        break;
    case PRESS_TAB:
        complete(app);
        break;
    case PRESS_UP:
        recall(prompt, 1);
        break;
    case PRESS_DOWN:
        recall(prompt, -1);
        break;
    case PRESS_LEFT:
        prompt->cursor = before_cursor(prompt);
        break;
    case PRESS_RIGHT:
        prompt->cursor = after_cursor(prompt);
        break;
    case PRESS_HOME:
    case CONTROL('a'):
        prompt->cursor = 0;
        break;
    case PRESS_END:
    case CONTROL('e'):
        prompt->cursor = strlen(prompt->line);
        break;
    case PRESS_BACKSPACE:
        splice(prompt, before_cursor(prompt), prompt->cursor, "", 0);
        break;
    case PRESS_DELETE:
        splice(prompt, prompt->cursor, after_cursor(prompt), "", 0);
        break;
    case CONTROL('w'):
        splice(prompt, word_start(prompt), prompt->cursor, "", 0);
        break;
    case CONTROL('u'):
        splice(prompt, 0, prompt->cursor, "", 0);
        break;
    default:
        type(prompt, key);
    }
    return true;
}

// A long line slides left, to keep the cursor in view.
static void draw_line(Area row, const Prompt *prompt) {
    int cursor = text_columns(row.canvas, prompt->line) -
                 text_columns(row.canvas, prompt->line + prompt->cursor);
    draw_text(area_cut_left(&row, 2), 1, 0, INK_KEY | BOLD, ":");
    int slide = MAX(0, cursor - (row.width - 2));
    draw_text(row, -slide, 0, BOLD, prompt->line);
    area_restyle(area_part(row, cursor - slide, 0, 1, 1), REVERSE);
}

static void click_offer(App *app, Click click) {
    Prompt *prompt = &app->prompt;
    Completions found = command_complete(prompt->line);
    if (click.index < found.count) {
        const char *word = found.words[click.index];
        splice(prompt, found.start, strlen(prompt->line), word, strlen(word));
        if (found.start == 0)
            splice(prompt, prompt->cursor, prompt->cursor, " ", 1);
    }
    completions_free(&found);
}

// They give way to a long line.
static void draw_keys(Area row, const Prompt *prompt) {
    static const char legend[] = "Enter run  Esc cancel";
    int x = row.width - 1 - text_columns(row.canvas, legend);
    if (x < text_columns(row.canvas, prompt->line) + 5)
        return;
    draw_text(row, x, 0, INK_KEY, legend);
    hotspot_legend(row, x, 0, legend);
}

static void draw(Area screen, App *app) {
    hotspot_cover(screen); // a stray click must not lose the line
    Area strip = area_cut_bottom(&screen, HINT_ROWS + 1);
    draw_fill(strip, ' ', INK_PLAIN);
    Area row = area_cut_bottom(&strip, 1);
    draw_line(row, &app->prompt);
    draw_keys(row, &app->prompt);
    const Completions *found = offers_for(&app->prompt);
    Pen pen = {area_part(strip, 1, 0, strip.width - 2, strip.height), 0, 0};
    pen_write(&pen, INK_PLAIN,
              app->prompt.overflowed ? "The line is too long."
                                     : command_about(app->prompt.line, &app->scene.settings).text);
    for (int i = 0; i < found->count; i++) {
        pen_write_whole(&pen, INK_KEY, label("%s%s", pen.x > 0 ? "  " : "", found->words[i]).text);
        int columns = MIN(text_columns(screen.canvas, found->words[i]), pen.x);
        hotspot_click(area_part(pen.area, pen.x - columns, pen.y, columns, 1), click_offer, i);
    }
}

const Panel prompt_panel = {draw, press};
