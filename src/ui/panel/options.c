#include "gradfall/settings/value.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/effects.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"
#include "gradfall/ui/player.h"

enum { PANEL_COLUMNS = 46, VALUE_COLUMN = 19, ABOUT_ROWS = 4 };

static bool has_neighbours(const Setting *setting) {
    return setting->choices || setting->kind <= VALUE_REAL;
}

static void click_setting(App *app, Click click) {
    if (list_click(&app->option_cursor, choice_count(setting_choice), click))
        app_press(app, PRESS_ENTER);
}

static void draw_row(Area row, int index, const App *app) {
    const Setting *setting = &setting_table[index];
    const Settings *settings = &app->scene.settings;
    bool locked = player_locks(&app->player, setting);
    bool arrows = index == app->option_cursor && has_neighbours(setting) && !locked;
    draw_text(row, 2, 0, INK_PLAIN, setting->choice.name);
    int end = draw_text(row, VALUE_COLUMN, 0,
                        setting_is_off_default(settings, setting) ? INK_WARNING | BOLD : INK_PLAIN,
                        label(arrows   ? "◂ %s ▸"
                              : locked ? "  %s (locked)"
                                       : "  %s",
                              value_label(settings, setting).text)
                            .text);
    hotspot_click(row, click_setting, index);
    if (!arrows)
        return;
    hotspot_key(area_part(row, VALUE_COLUMN - 1, 0, 3, 1), PRESS_LEFT);
    // To the row's end, so that it stays under the pointer as the value gets shorter.
    hotspot_key(area_part(row, end - 2, 0, row.width, 1), PRESS_RIGHT);
}

static Label about(const Settings *settings, const Setting *setting) {
    int choice =
        setting->choices ? choice_find(setting->choices, value_label(settings, setting).text) : -1;
    if (choice < 0)
        return label("%s: %s.", setting->choice.name, setting->choice.summary);
    const Choice *chosen = setting->choices(choice);
    // An activation's summary is its formula.
    return label("%s: %s.\n%s%s %s.", setting->choice.name, setting->choice.summary, chosen->title,
                 setting == setting_named("activation") ? " turns a unit’s sum, z, into" : ":",
                 chosen->summary);
}

// At the right and clear of the verdict, so that a change's effect can be watched.
static void draw(Area screen, App *app) {
    area_cut_top(&screen, screen.height > 20);
    area_cut_bottom(&screen, screen.height > 20 ? 3 : 0);
    Area side = area_cut_right(&screen, PANEL_COLUMNS);
    Area inside =
        draw_panel_frame(side, side.width, grouped_list_lines(setting_choice) + ABOUT_ROWS + 3,
                         "options", "← → change  Enter type  Esc close");
    Area below = area_cut_bottom(&inside, inside.height > 8 ? ABOUT_ROWS + 1 : 0);
    draw_fill(area_cut_top(&below, 1), U'─', INK_GRID);
    draw_paragraph(below, INK_PLAIN,
                   about(&app->scene.settings, &setting_table[app->option_cursor]).text);
    draw_grouped_list(inside, setting_choice, app->option_cursor, draw_row, app);
}

static bool press(App *app, int key) {
    const Setting *setting = &setting_table[app->option_cursor];
    bool sideways = key == PRESS_LEFT || key == PRESS_RIGHT;
    if (sideways && has_neighbours(setting))
        move_setting(app, setting, key == PRESS_LEFT ? -1 : 1);
    else if (sideways || key == PRESS_ENTER)
        app_open_prompt(app, label("%s ", setting->choice.name).text);
    else
        return list_move(&app->option_cursor, choice_count(setting_choice), key);
    return true;
}

const Panel options_panel = {draw, press};
