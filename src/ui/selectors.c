#include "gradfall/ui/actions.h"
#include "gradfall/ui/effects.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/view/views.h"

#include <string.h>

// Each step gives up something more, until the row fits. Beyond the last, each drops a choice.
enum { IN_FULL, NO_CAPTIONS, CLOSE_TOGETHER };

static const char *const dropped_in_turn[] = {
    "constant", "zero", "leaky-relu", "tanh", "gaussian", "xavier", "sigmoid", "he", "relu"};

static bool is_dropped(const Choice *choice, int brevity) {
    for (int i = 0; i < brevity - CLOSE_TOGETHER; i++)
        if (strcmp(choice->name, dropped_in_turn[i]) == 0)
            return true;
    return false;
}

// The chosen one is in brackets as well as reversed, for a terminal or an eye that misses the
// second. The others go by their first word. Returns where the next may begin.
static int draw_option(Area row, int x, int key, const char *title, bool chosen, int brevity) {
    bool close = brevity >= CLOSE_TOGETHER;
    int end = draw_text(row, x, 0, INK_KEY | BOLD, key_label(key).text);
    end = chosen ? draw_text(row, end, 0, INK_KEY | REVERSE | BOLD, label("[%s]", title).text)
                 : draw_text(row, end + 1, 0, INK_PLAIN,
                             label("%.*s", (int)strcspn(title, " "), title).text);
    hotspot_key(area_part(row, x, 0, end - x, 1), key);
    return end + (chosen || close ? 1 : 2);
}

static int draw_selector(Area row, int x, const char *setting, int chosen, int brevity) {
    ChoiceAt *choices = setting_named(setting)->choices;
    if (brevity < NO_CAPTIONS)
        x = draw_text(row, x, 0, INK_FAINT, setting) + 1;
    for (int i = 0; choices(i); i++) {
        int key = key_for_value(setting, choices(i)->name);
        if (key != PRESS_NONE && (i == chosen || !is_dropped(choices(i), brevity)))
            x = draw_option(row, x, key, choices(i)->title, i == chosen, brevity);
    }
    bool other = chosen >= 0 && key_for_value(setting, choices(chosen)->name) == PRESS_NONE;
    return draw_option(row, x, action_named(label("next-%s", setting).text)->key,
                       other ? choices(chosen)->title : "…", other, brevity);
}

static int draw_both(Area row, const Settings *settings, int brevity) {
    int x = draw_selector(row, 1, "activation", settings->net.activation, brevity);
    x = draw_text(row, x, 0, INK_GRID, brevity < CLOSE_TOGETHER ? "│  " : "│ ");
    return draw_selector(row, x, "init", *settings->weights ? -1 : settings->net.init, brevity);
}

void draw_selectors(Area row, const Settings *settings) {
    int brevity = IN_FULL;
    while (brevity < CLOSE_TOGETHER + COUNT(dropped_in_turn) &&
           draw_both(area_part(row, 0, 0, row.width, 0), settings, brevity) > row.width + 1)
        brevity++;
    draw_both(row, settings, brevity);
}

Label view_name_label(const Scene *scene) {
    return label("`%s` ◂ %s ▸", key_label(action_named("next-view")->key).text,
                 view_choice(scene->view)->title);
}

// Without the key's message, which would hide what is being clicked.
static void click_view_name(App *app, Click click) {
    bool back = click.index;
    action_run(app, action_named(back ? "previous-view" : "next-view"));
    app->message.text[0] = '\0';
}

void hotspot_view_name(const Pen *pen, const Scene *scene) {
    const Canvas *canvas = pen->area.canvas;
    int whole = text_columns(canvas, view_name_label(scene).text) - text_columns(canvas, "``");
    Area name = area_part(pen->area, pen->x - whole, pen->y, whole, 1);
    hotspot_click(name, click_view_name, false);
    int arrow = text_columns(canvas, key_label(action_named("next-view")->key).text);
    hotspot_click(area_part(name, arrow, 0, text_columns(canvas, " ◂ "), 1), click_view_name, true);
}

void draw_view_tabs(Area row, const Scene *scene) {
    int x = 1;
    FOR_EACH (const Action, action, action_table, choice_count(action_choice)) {
        if (action->run != act_show_view || !action_is_offered(scene, action))
            continue;
        bool shown = (int)action->view == scene->view;
        int start = x;
        x = draw_text(row, x, 0, INK_KEY | BOLD, key_label(action->key).text);
        x = draw_text(row, x, 0, shown ? REVERSE | BOLD : INK_FAINT,
                      label(shown ? "[%s]" : " %s ", view_choice((int)action->view)->title).text) +
            1;
        hotspot_key(area_part(row, start, 0, x - 1 - start, 1), action->key);
    }
}
