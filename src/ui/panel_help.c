#include "gradfall/ui/actions.h"
#include "gradfall/ui/panels.h"
#include "gradfall/ui/views.h"

enum { MOST_COLUMNS = 116, KEY_COLUMN_WIDTH = 37, TERM_COLUMNS = 11 };

static const char *const guide[][2] = {
    {"", "A network learns by sending its error backwards, layer by layer. Each row of bars is a "
         "layer: 1 is next to the input, and out is the output. Every axis is logarithmic, so a "
         "straight staircase means that each layer multiplies by the same factor."},
    {"gradient", "How hard the loss pulls on a layer's weights. A layer with a short bar hardly "
                 "learns. It is the error times the signal."},
    {"error", "What reaches the layer on the way back. ×0.25 says that it got a quarter of what "
              "the layer after it had."},
    {"signal", "The spread of what the layer passes forward."},
    {"colours", "Blue is vanishing and orange exploding. A thin │ marks a bar's length before your "
                "last change, and ▒ the range of layers that share a row. f16 and f32 mark where "
                "those kinds of number end."},
    {"loss", "How wrong the network is, on its training batches and on test rows that it never "
             "trains on. Chance is the loss of guessing."},
    {"prediction",
     "The background is the network's answer at each place, and the dots are the data."},
};

// Drawing from above the area scrolls it. Returns the row after the last.
static int draw_guide(Area area, int y) {
    for (int i = 0; i < COUNT(guide); i++) {
        int indent = *guide[i][0] ? TERM_COLUMNS : 0;
        draw_text(area, 0, y, BOLD, guide[i][0]);
        Pen pen = {area_part(area, indent, 0, area.width - indent - 2, area.height), 0, y};
        pen_write(&pen, INK_PLAIN, guide[i][1]);
        y = pen_rows(&pen) + (i == 0);
    }
    return y + 1;
}

// Each group goes to the column that is shortest so far.
static int draw_keys(Area area, int y) {
    int ends[MOST_COLUMNS / KEY_COLUMN_WIDTH] = {y, y, y};
    int columns = CLAMP(area.width / KEY_COLUMN_WIDTH, 1, COUNT(ends));
    int last = y;
    for (int i = 0, column = 0; action_choice(i); i++) {
        if (choice_starts_group(action_choice, i)) {
            ends[column] += i > 0;
            for (int other = 0; other < columns; other++)
                column = ends[other] < ends[column] ? other : column;
            draw_text(area, column * KEY_COLUMN_WIDTH, ends[column]++, BOLD,
                      action_choice(i)->title);
        }
        draw_text_right(area, column * KEY_COLUMN_WIDTH + 5, ends[column], INK_KEY | BOLD,
                        key_label(action_table[i].key).text);
        draw_text(area, column * KEY_COLUMN_WIDTH + 7, ends[column]++, INK_PLAIN,
                  action_choice(i)->summary);
        last = MAX(last, ends[column]);
    }
    return last;
}

static void draw(Area screen, App *app) {
    int width = MIN(screen.width, MOST_COLUMNS);
    Area unseen = area_part(screen, 0, 0, width - 4, 0);
    int lines = draw_keys(unseen, draw_guide(unseen, 0));
    bool scrolls = lines + 2 > screen.height;
    Area inside = draw_dialog(screen, width, lines + 2, "help",
                              scrolls ? "↓ or PgDn for the keys  Esc close" : "Esc close");
    app->cursor = CLAMP(app->cursor, 0, lines - inside.height);
    draw_keys(inside, draw_guide(inside, -app->cursor));
    draw_scroll_marks(inside, app->cursor, lines);
}

// Any other key closes the help, and does what the help says.
static bool press(App *app, int key) {
    if (list_move(&app->cursor, 1000, key == PRESS_UP && app->cursor == 0 ? PRESS_HOME : key))
        return true;
    app->panel = NULL;
    return key == '?' || key == 'q' || key == PRESS_ENTER;
}

const Panel help_panel = {draw, press};
