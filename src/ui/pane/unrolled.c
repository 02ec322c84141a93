#include "gradfall/draw/scale.h"
#include "gradfall/ui/effects.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <limits.h>
#include <math.h>

enum { NAME_COLUMNS = 21, STEP_COLUMNS = 11, BOX_ROWS = 3, LEAST_FIGURE_ROWS = 4 };

static void draw_step(Area column, const Link *link, int step, bool chosen, int spacing) {
    Area box = area_part(column, 2, 1, STEP_COLUMNS - 3, BOX_ROWS);
    Area inside = draw_box(box, "");
    draw_text_centred(area_part(column, 2, 0, box.width, 1), 0, INK_FAINT,
                      label("x%d ↓", step + 1).text);
    draw_text_centred(inside, 0, chosen ? INK_KEY | REVERSE | BOLD : BOLD,
                      label("h%d", step + 1).text);
    draw_text(column, 0, 2, INK_PLAIN, step > 0 ? "→" : "");
    const double values[] = {link->from_answer, link->from_next, link->whole_error, link->gradient};
    for (int i = 0; i < COUNT(values); i++)
        draw_text_right(column, STEP_COLUMNS - 2, BOX_ROWS + 1 + i * spacing,
                        i == 2                   ? INK_KEY | BOLD
                        : values[i] == -HUGE_VAL ? INK_FAINT
                                                 : INK_PLAIN,
                        format_log10(values[i]).text);
    draw_text(column, STEP_COLUMNS - 1, BOX_ROWS + 1 + spacing, BOLD, "←");
}

// The error at every step's state, on a logarithmic axis.
static void draw_errors(Area area, const Chain *chain, const Scene *scene) {
    Decades range = {INT_MAX, INT_MIN};
    FOR_EACH (const Link, link, chain->links, chain->count)
        range = decades_with(range, link->whole_error);
    if (range.low >= range.high)
        return;
    Area labels = area_cut_left(&area, NAME_COLUMNS + 2);
    area_cut_right(&area, 1);
    Area steps = area_cut_bottom(&area, 1);
    Figure *figure = figure_on(area, 0.5, chain->count + 0.5, range.low, range.high);
    int stride = MIN(decades_step(range, MAX(1, area.height / 2)), range.high - range.low);
    for (int decade = range.high; decade >= range.low; decade -= stride) {
        figure_level(figure, decade, LINE_GRID, INKED(INK_GRID));
        draw_text_right(labels, labels.width - 1, figure_row(figure, decade), INK_FAINT,
                        decade_label(decade).text);
    }
    for (int step = 0; step < chain->count; step++) {
        double error = chain->links[step].whole_error;
        if (isfinite(error))
            figure_column_bar(figure, (Place){step + 0.5, range.low}, (Place){step + 1.5, error},
                              INKED(scene_bar_shade(scene, scene_lane(scene), error, BARS_ERROR)));
    }
    draw_paragraph(area_part(labels, 1, (area.height - 1) / 2, 13, 2), BOLD,
                   "the error at each step");
    draw_x_labels(figure, steps);
}

// The steps round the chosen one, and always the last, where the error comes from.
void draw_unrolled(Area area, const Chain *chain, const Scene *scene) {
    static const char *const names[] = {"from its own answer", "⊕ from the next step",
                                        "= error at the state", "part of W’s gradient"};
    int spacing = area.height >= 30 ? 2 : 1;
    int rows = BOX_ROWS + 2 + spacing * COUNT(names);
    if (area.height >= rows + LEAST_FIGURE_ROWS) {
        Area below = area_cut_bottom(&area, area.height - rows);
        area_cut_top(&below, below.height > 6);
        area_cut_bottom(&below, below.height > 8);
        draw_errors(below, chain, scene);
    }
    area = area_centre(area, area.width, rows);
    Area labels = area_cut_left(&area, NAME_COLUMNS + 1);
    for (int i = 0; i < COUNT(names); i++)
        draw_text_right(labels, NAME_COLUMNS, BOX_ROWS + 1 + i * spacing,
                        i == 2 ? INK_KEY | BOLD : INK_PLAIN, names[i]);
    draw_text_right(labels, NAME_COLUMNS, 2, INK_FAINT, "one W at each →");
    draw_text(area, 2, BOX_ROWS + 1 + spacing * COUNT(names), BOLD,
              label("All %d steps together: W’s gradient is %s", chain->count,
                    format_log10(chain->whole_gradient).text)
                  .text);
    int room = CLAMP((area.width - 1) / STEP_COLUMNS, 1, chain->count);
    int first = CLAMP(chain->layer - (room - 2) / 2, 0, chain->count - room);
    for (int i = 0; i < room; i++) {
        int step = i == room - 1 && room > 1 ? chain->count - 1 : first + i;
        Area column = area_part(area, i * STEP_COLUMNS, 0, STEP_COLUMNS, area.height);
        hotspot_click(column, click_layer, step);
        draw_step(column, &chain->links[step], step, step == chain->layer, spacing);
        if (step != first + i || (i == 0 && step > 0))
            draw_text(column, 0, 2, BOLD, "…");
        if (step == chain->count - 1)
            draw_cell(column, STEP_COLUMNS - 1, BOX_ROWS + 1 + spacing, ' ', INK_PLAIN);
    }
}
