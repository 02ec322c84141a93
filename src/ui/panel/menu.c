#include "gradfall/ui/actions.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"
#include "gradfall/ui/player.h"

enum { PANEL_COLUMNS = 46, TEXT_COLUMN = 8 };

static void draw_row(Area row, int index, const App *app) {
    hotspot_click(row, click_action, index);
    draw_text_right(row, TEXT_COLUMN - 1, 0, INK_KEY | BOLD,
                    key_label(action_table[index].key).text);
    bool locked = player_locks(&app->player, action_setting(&action_table[index]));
    draw_text(row, TEXT_COLUMN + 1, 0,
              locked || !action_is_offered(&app->scene, &action_table[index]) ? INK_FAINT
                                                                              : INK_PLAIN,
              label("%s%s", locked ? "locked: " : "", action_table[index].choice.summary).text);
}

static void draw(Area screen, App *app) {
    Area inside =
        draw_panel_frame(screen, PANEL_COLUMNS,
                         MIN(grouped_list_lines(action_choice) + 2, MAX(screen.height - 2, 5)),
                         "every action", "↑ ↓ choose  Enter do it  Esc close");
    draw_grouped_list(inside, action_choice, app->cursor, draw_row, app);
}

// An action's own key works too, and closes the menu as Enter does.
static bool press(App *app, int key) {
    if (list_move(&app->cursor, choice_count(action_choice), key))
        return true;
    app->panel = PANEL_NONE;
    if (key == PRESS_ENTER)
        action_run(app, &action_table[app->cursor]);
    return key == PRESS_ENTER;
}

const Panel menu_panel = {draw, press};
