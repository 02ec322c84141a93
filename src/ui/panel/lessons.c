#include "gradfall/lesson/library.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"
#include "gradfall/ui/player.h"

enum { PANEL_COLUMNS = 78, ABOUT_ROWS = 4 };

static void click_lesson(App *app, Click click) {
    if (list_click(&app->cursor, choice_count(lesson_choice), click))
        app_press(app, PRESS_ENTER);
}

static void draw(Area screen, App *app) {
    int count = choice_count(lesson_choice);
    Area inside = draw_panel_frame(screen, PANEL_COLUMNS, count + ABOUT_ROWS + 3, "lessons",
                                   "↑ ↓ choose  Enter play  Esc close");
    Area about = area_cut_bottom(&inside, inside.height > 10 ? ABOUT_ROWS + 1 : 0);
    draw_fill(area_cut_top(&about, 1), U'─', INK_FAINT);
    int top = list_top(app->cursor, count, inside.height);
    for (int i = top; i < MIN(count, top + inside.height); i++) {
        Lesson *lesson = lesson_builtin(i);
        draw_text(inside, 0, i - top, i == app->cursor ? REVERSE | BOLD : INK_PLAIN,
                  label("%s%2d  %s ", i == app->cursor ? "▸" : " ", i + 1, lesson->title).text);
        hotspot_click(area_part(inside, 0, i - top, inside.width, 1), click_lesson, i);
        Pen pen = {about, 0, 0};
        pen_write(&pen, INK_PLAIN, i == app->cursor ? label("%s ", lesson->summary).text : "");
        pen_write(&pen, INK_FAINT, i == app->cursor && lesson->source ? lesson->source : "");
        lesson_free(lesson);
    }
    draw_scroll_marks(inside, top, count, false);
}

// A clicker has only PgDn and PgUp, so PgDn plays too.
static bool press(App *app, int key) {
    bool plays = key == PRESS_ENTER || key == PRESS_PAGE_DOWN;
    if (!plays &&
        list_move(&app->cursor, choice_count(lesson_choice), key == PRESS_PAGE_UP ? PRESS_UP : key))
        return true;
    app->panel = PANEL_NONE;
    if (plays)
        player_start(app, lesson_builtin(app->cursor));
    return plays || key == 'L' || key == PRESS_ESCAPE;
}

const Panel lessons_panel = {draw, press};
