// Along a figure of steps: where settings were changed, and where the run stands.
#include "gradfall/draw/scale.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/effects.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_CHANGES = 3 }; // older ones are notches, which do not bury the curve

static Label change_label(const Change *change) {
    const Setting *setting = change->setting;
    int choice = setting->choices ? choice_find(setting->choices, change->value) : -1;
    if (choice >= 0 && choice_count(setting->choices) > 2)
        return label("%s", setting->choices(choice)->title);
    if (setting->kind == VALUE_POINTS)
        return label("points");
    if (setting->kind == VALUE_REAL && strlen(change->value) > 5)
        return label("%s %.3g", setting->choice.name, strtod(change->value, NULL));
    return label("%s %.16s", setting->choice.name, change->value);
}

// Of several values that one setting had at a step, only the last took effect.
static Label marker_label(const Changes *changes, int *index) {
    Label text = {""};
    uint64_t seen = 0;
    for (int64_t step = changes->items[*index].step;
         *index >= 0 && changes->items[*index].step == step; --*index) {
        const Change *change = &changes->items[*index];
        uint64_t bit = UINT64_C(1) << (change->setting - setting_table);
        if (!(seen & bit) && __builtin_popcountll(seen) < 3)
            text = label("%s%s%s", change_label(change).text, seen ? ", " : "", text.text);
        seen |= bit;
    }
    return text;
}

// Beside the line, wherever the curves leave room, from the bottom up.
static void name_marker(const Figure *figure, double step, const char *text) {
    Area area = figure->area;
    int x = figure_column(figure, step);
    bool placed = false;
    for (int y = area.height - 1; y >= 0 && !placed; y--)
        placed = draw_text_if_free(area, x + 1, y, INK_KEY | BOLD, text) ||
                 draw_text_if_free(area, x - text_columns(area.canvas, text) - 1, y, INK_KEY | BOLD,
                                   text);
}

static void draw_markers(Figure *figure, const Changes *changes) {
    double notch = figure->bottom + (figure->top - figure->bottom) * 0.4 / figure->area.height;
    for (int index = changes->count - 1, named = 0; index >= 0;) {
        double step = (double)changes->items[index].step;
        Label text = marker_label(changes, &index);
        if (step < figure->left || step > figure->right)
            continue;
        bool whole = named++ < MOST_NAMED_CHANGES;
        figure_line(figure, (Place){step, figure->bottom},
                    (Place){step, whole ? figure->top : notch}, LINE_GRID, INKED(INK_KEY));
        if (whole)
            name_marker(figure, step, text.text);
    }
}

// The end columns stand for the ends themselves, which their middles would miss.
static void travel_to(App *app, Click click) {
    if (!app_may(app, CAN(DO_SEEK)))
        return;
    seek_step(app, click.x == 0                 ? 0
                   : click.x == click.width - 1 ? MAX_STEP
                                                : llround(click.place.x));
}

void draw_time_marks(Figure *figure, Area box, const Scene *scene) {
    hotspot_drag_figure(figure, travel_to, 0);
    const Lane *lane = scene_lane(scene);
    if (lane->stats->step < curve_end(&lane->curve))
        figure_upright(figure, (double)lane->stats->step, LINE_GRID, INKED(INK_WARNING));
    draw_markers(figure, &lane->script->changes);
    draw_text(box, 2, box.height - 1, INK_FAINT, "step");
    draw_x_labels(figure,
                  area_part(box, figure->area.x - box.x, box.height - 1, figure->area.width, 1));
}
