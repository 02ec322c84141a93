#include "gradfall/draw/bar.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"

enum { HEADING_ROWS = 2, PANEL_COLUMNS = 96 };

static const FixFindings *fixes_in(const App *app) {
    return (const FixFindings *)app->scene.findings[SEARCH_FIXES];
}

static void draw_progress(Area screen, int tried, int planned) {
    Area inside = draw_dialog(screen, PANEL_COLUMNS, 6, "find a fix", "Esc cancel");
    draw_text(inside, 0, 1, INK_PLAIN,
              planned ? label("Training possible fixes: %d of %d done.", tried, planned).text
                      : "Running it on, to see how it goes…");
    draw_bar(area_part(inside, 0, 2, inside.width, 1), (double)tried / MAX(planned, 1), INK_KEY);
}

static void draw(Area screen, App *app) {
    const FixFindings *found = fixes_in(app);
    if (found->progress.at_work) {
        draw_progress(screen, found->progress.done, found->progress.planned);
        return;
    }
    const char *text = found->explanation;
    int text_rows =
        paragraph_rows(area_part(screen, 0, 0, MIN(PANEL_COLUMNS, screen.width) - 4, 0), text);
    int list_rows = found->count ? found->count + 1 + HEADING_ROWS : 0;
    Area inside = draw_dialog(screen, PANEL_COLUMNS, text_rows + list_rows + 2, "find a fix",
                              found->count ? "↑ ↓ choose  Enter apply  Esc close" : "Esc close");
    Area list = area_cut_bottom(&inside, list_rows);
    draw_paragraph(inside, INK_PLAIN, text);
    area_cut_top(&list, 1);
    draw_paragraph(area_cut_top(&list, HEADING_ROWS), BOLD, found->heading);
    for (int i = 0; i < found->count; i++)
        draw_text(list, 0, i, i == app->cursor ? REVERSE | BOLD : INK_PLAIN,
                  label("%s %s ", i == app->cursor ? "▸" : " ", found->fixes[i].label.text).text);
}

// A fix was tried on new weights, so it gets new ones here too.
static void apply(App *app, const FoundFix *fix) {
    Changes changes = changes_copy(fix->changes);
    bool draws = false;
    for (int i = 0; i < changes.count; i++)
        draws |= changes.items[i].setting->effect >= DRAWS_WEIGHTS;
    if (!draws)
        changes_add(&changes, 0, setting_named("init"),
                    value_label(&app->scene.settings, setting_named("init")).text, true);
    app_change(app, changes);
}

// Any other key would change the run that was judged, so it closes the panel first.
static bool press(App *app, int key) {
    const FixFindings *found = fixes_in(app);
    int count = found->count;
    if (list_move(&app->cursor, count, key) || (key == PRESS_ENTER && found->progress.at_work))
        return true;
    if (key == PRESS_ENTER && count > 0)
        apply(app, &found->fixes[app->cursor]);
    app_send(app, (SourceCommand){DO_END_SEARCH, .search = SEARCH_FIXES});
    app->panel = PANEL_NONE;
    return key == PRESS_ENTER;
}

const Panel fixes_panel = {draw, press};
