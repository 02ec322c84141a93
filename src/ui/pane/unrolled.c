#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { NAME_COLUMNS = 21, STEP_COLUMNS = 11, BOX_ROWS = 3 };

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
    draw_text(column, STEP_COLUMNS - 1, BOX_ROWS + 1 + spacing, INK_EXPLODING | BOLD, "←");
}

// The steps round the chosen one, and always the last, where the error comes from.
void draw_unrolled(Area area, const Chain *chain) {
    static const char *const names[] = {"from its own answer", "⊕ from the next step",
                                        "= error at the state", "its part of ∂L/∂W"};
    int spacing = area.height >= BOX_ROWS + 2 * COUNT(names) + 2 ? 2 : 1;
    area = area_centre(area, area.width, BOX_ROWS + 2 + spacing * COUNT(names));
    Area labels = area_cut_left(&area, NAME_COLUMNS + 1);
    for (int i = 0; i < COUNT(names); i++)
        draw_text_right(labels, NAME_COLUMNS, BOX_ROWS + 1 + i * spacing,
                        i == 2 ? INK_KEY | BOLD : INK_PLAIN, names[i]);
    draw_text_right(labels, NAME_COLUMNS, 2, INK_FAINT, "one W at each →");
    draw_text(area, 2, BOX_ROWS + 1 + spacing * COUNT(names), BOLD,
              label("All %d steps together: ‖∂L/∂W‖ = %s", chain->count,
                    format_log10(chain->whole_gradient).text)
                  .text);
    int room = CLAMP((area.width - 1) / STEP_COLUMNS, 1, chain->count);
    int first = CLAMP(chain->layer - (room - 2) / 2, 0, chain->count - room);
    for (int i = 0; i < room; i++) {
        int step = i == room - 1 && room > 1 ? chain->count - 1 : first + i;
        Area column = area_part(area, i * STEP_COLUMNS, 0, STEP_COLUMNS, area.height);
        draw_step(column, &chain->links[step], step, step == chain->layer, spacing);
        if (step != first + i || (i == 0 && step > 0))
            draw_text(column, 0, 2, BOLD, "…");
        if (step == chain->count - 1)
            draw_cell(column, STEP_COLUMNS - 1, BOX_ROWS + 1 + spacing, ' ', INK_PLAIN);
    }
}
