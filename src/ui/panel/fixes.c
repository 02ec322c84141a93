#include "gradfall/draw/figure.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/panel/panel.h"

enum { PANEL_COLUMNS = 100, TOPIC_COLUMNS = 12, SCORE_COLUMNS = 10, LEAST_BAR_COLUMNS = 12 };

static const FixFindings *fixes_in(const App *app) {
    return (const FixFindings *)app->scene.findings[SEARCH_FIXES];
}

static void draw_progress(Area screen, int tried, int planned) {
    Area inside = draw_panel_frame(screen, PANEL_COLUMNS, 6, "find a fix", "Esc cancel");
    draw_text(inside, 0, 1, INK_PLAIN,
              planned ? label("Training possible fixes: %d of %d done.", tried, planned).text
                      : "Running it on, to see how it goes…");
    Figure *bar = figure_on(area_part(inside, 0, 2, inside.width, 1), 0, MAX(planned, 1), 0, 1);
    figure_bar(bar, (Place){0, 0}, (Place){bar->right, 1}, (Brush){INK_GRID, .fade = 0.3F});
    if (tried > 0)
        figure_bar(bar, (Place){0, 0}, (Place){tried, 1}, INKED(INK_KEY));
}

// Returns the rows that they take, whether or not `area` has them.
static int draw_remarks(Area area, const FixFindings *found, int gap) {
    Area topics = area_cut_left(&area, area.width >= 60 ? TOPIC_COLUMNS : 0);
    int y = 0;
    FOR_EACH (const Remark, remark, found->remarks, found->remark_count) {
        draw_text(topics, 0, y, remark->to_act_on ? INK_WARNING | BOLD : INK_FAINT, remark->topic);
        draw_paragraph(area_part(area, 0, y, area.width, area.height),
                       remark->to_act_on ? BOLD : INK_PLAIN, remark->text);
        y += paragraph_rows(area, remark->text) + gap;
    }
    return y - gap;
}

static Label name_of(const FoundFix *fix) {
    Label text = {""};
    FOR_EACH (const Change, change, fix->changes->items, fix->changes->count)
        append(text.text, sizeof text.text, "%s%s %s", *text.text ? ", " : "",
               change->setting->choice.name, change->value);
    return *text.text ? text : label("no fix");
}

static void click_fix(App *app, Click click) {
    if (list_click(&app->cursor, fixes_in(app)->count, click))
        app_press(app, PRESS_ENTER);
}

// The last row is the run as it is. Each bar runs from guessing to a perfect score.
static void draw_fixes(Area area, const FixFindings *found, int cursor) {
    for (int i = 0; i < found->count; i++)
        hotspot_click(area_part(area, 0, i, area.width, 1), click_fix, i);
    int widest = text_columns(area.canvas, name_of(&found->if_left).text);
    for (int i = 0; i < found->count; i++)
        widest = MAX(widest, text_columns(area.canvas, name_of(&found->fixes[i]).text));
    int spare = area.width - SCORE_COLUMNS - widest - 3;
    Area bars = area_cut_right(&area, spare >= LEAST_BAR_COLUMNS ? spare : 0);
    Area scores = area_cut_right(&area, SCORE_COLUMNS);
    int rows = MIN(found->count + 1, bars.height);
    Figure *figure = figure_on(area_part(bars, 0, 0, bars.width, rows), 0, 1, rows, 0);
    figure_upright(figure, 1, LINE_GRID, INKED(INK_GRID));
    for (int i = 0; i < rows; i++) {
        const FoundFix *fix = i < found->count ? &found->fixes[i] : &found->if_left;
        Style style = i == found->count ? INK_FAINT : INK_PLAIN;
        draw_text(area, 0, i, i == cursor ? REVERSE | BOLD : style,
                  label("%s %s ", i == cursor ? "▸" : " ", name_of(fix).text).text);
        draw_text_right(scores, scores.width - 1, i, style | BOLD, fix->score.text);
        figure_bar(figure, (Place){0, i}, (Place){fix->quality, i + 1},
                   INKED(i == found->count ? INK_FAINT : INK_GOOD));
    }
    if (bars.width >= 20) {
        draw_text(bars, 0, rows, INK_FAINT, "guessing");
        draw_text_right(bars, bars.width, rows, INK_FAINT, "perfect");
    }
}

static void draw(Area screen, App *app) {
    const FixFindings *found = fixes_in(app);
    if (found->progress.at_work) {
        draw_progress(screen, found->progress.done, found->progress.planned);
        return;
    }
    Area measure = area_part(screen, 0, 0, MIN(PANEL_COLUMNS, screen.width) - 4, 0);
    int heading_rows = paragraph_rows(measure, found->heading);
    int list_rows = found->count ? 1 + heading_rows + found->count + 2 : 0;
    int gap = draw_remarks(measure, found, 1) + list_rows + 2 <= screen.height;
    Area inside = draw_panel_frame(
        screen, PANEL_COLUMNS, draw_remarks(measure, found, gap) + list_rows + 2, "find a fix",
        found->count ? "↑ ↓ choose  Enter apply  Esc close" : "Esc close");
    Area list = area_cut_bottom(&inside, list_rows);
    draw_remarks(inside, found, gap);
    if (found->count == 0)
        return;
    area_cut_top(&list, 1);
    draw_paragraph(area_cut_top(&list, heading_rows), INK_PLAIN, found->heading);
    draw_fixes(list, found, app->cursor);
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
