#include "gradfall/ui/actions.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"
#include "gradfall/ui/view/views.h"

enum { MOST_COLUMNS = 116, KEY_COLUMN_WIDTH = 37, TERM_COLUMNS = 11 };

// Drawing from above the area scrolls it. Returns the row after the last.
static int draw_terms(Area area, const Term *terms, int y) {
    for (const Term *term = terms; term->meaning; term++) {
        int indent = *term->word ? TERM_COLUMNS : 0;
        draw_text(area, 0, y, BOLD, term->word);
        Pen pen = {area_part(area, indent, 0, area.width - indent - 2, area.height), 0, y};
        pen_write(&pen, INK_PLAIN, term->meaning);
        y = pen_rows(&pen) + (indent == 0);
    }
    return y;
}

static const Term mouse_guide[] = {
    {"mouse", "Click a key, a choice or a layer, and drag along the loss to move through time. "
              "Shift-drag selects text."},
    {0},
};

// Returns the row after the last.
static int draw_guides(Area area, const View *view, int y) {
    const Term summary[] = {{"", view->choice.summary}, {0}};
    return draw_terms(area, mouse_guide, draw_terms(area, view->guide ? view->guide : summary, y)) +
           1;
}

// Each group goes to the column that is shortest so far.
static int draw_keys(Area area, const Scene *scene, int y) {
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
        if (!action_is_offered(scene, &action_table[i]))
            continue;
        if (ends[column] >= 0)
            hotspot_click(
                area_part(area, column * KEY_COLUMN_WIDTH, ends[column], KEY_COLUMN_WIDTH, 1),
                click_action, i);
        draw_text_right(area, column * KEY_COLUMN_WIDTH + 5, ends[column], INK_KEY | BOLD,
                        key_label(action_table[i].key).text);
        draw_text(area, column * KEY_COLUMN_WIDTH + 7, ends[column]++, INK_PLAIN,
                  action_choice(i)->summary);
        last = MAX(last, ends[column]);
    }
    return last;
}

static void draw(Area screen, App *app) {
    const View *view = view_table[app->scene.view];
    int width = MIN(screen.width, MOST_COLUMNS);
    Area unseen = area_part(screen, 0, 0, width - 4, 0);
    int lines = draw_keys(unseen, &app->scene, draw_guides(unseen, view, 0));
    bool scrolls = lines + 2 > screen.height;
    Area inside =
        draw_panel_frame(screen, width, lines + 2, label("help: %s", view->choice.title).text,
                         scrolls ? "↓ or PgDn for the keys  Esc close" : "Esc close");
    app->cursor = CLAMP(app->cursor, 0, lines - inside.height);
    draw_keys(inside, &app->scene, draw_guides(inside, view, -app->cursor));
    draw_scroll_marks(inside, app->cursor, lines, true);
}

// Any other key closes the help, and does what the help says.
static bool press(App *app, int key) {
    if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP) {
        app->cursor += (key == PRESS_PAGE_DOWN ? 1 : -1) * MAX(app->size.height - 3, 1);
        return true;
    }
    if (list_move(&app->cursor, 1000, key == PRESS_UP && app->cursor <= 0 ? PRESS_HOME : key))
        return true;
    app->panel = PANEL_NONE;
    return key == '?' || key == 'q' || key == PRESS_ENTER;
}

const Panel help_panel = {draw, press};
