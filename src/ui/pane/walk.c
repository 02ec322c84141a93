#include "gradfall/stats/walk.h"
#include "gradfall/base/magnitude.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { NAME_COLUMNS = 20, VALUE_COLUMNS = 10, NODE_COLUMNS = 10, GRAPH_ROWS = 3 };

// The stretch of the graph round the node in hand.
static void draw_graph(Area area, const Walk *walk) {
    int count = walk->node_count;
    int room = MAX(1, (area.width - 4) / NODE_COLUMNS);
    int start = CLAMP(walk->node - room / 2, 0, count - room);
    draw_text(area, 1, 1, INK_PLAIN, start > 0 ? "…" : "a");
    for (int node = start; node < MIN(start + room, count); node++) {
        Area cell = area_part(area, 2 + (node - start) * NODE_COLUMNS, 0, NODE_COLUMNS, GRAPH_ROWS);
        bool passed_back = walk->backward && node >= walk->node;
        Style style = passed_back                            ? INK_EXPLODING
                      : walk->backward || node <= walk->node ? INK_PLAIN
                                                             : INK_FAINT;
        draw_text(area_cut_left(&cell, 3), 1, 1, style | BOLD, passed_back ? "←" : "→");
        Area inside = draw_box(cell, "");
        draw_text_centred(inside, 0, style, walk->names[node]);
        if (node == walk->node)
            area_restyle(inside, style | REVERSE | BOLD);
    }
    if (start + room < count)
        draw_text(area, 3 + room * NODE_COLUMNS, 1, INK_PLAIN, "…");
}

// Three figures, so that a product can be checked by eye.
static Label value_text(double value, int exponent) {
    double size = magnitude_log10((Magnitude){fabs(value), exponent});
    if (!isfinite(size))
        return format_log10(size);
    if (size > -3 && size < 4)
        return label("%.3g", ldexp(value, exponent));
    double decade = floor(size + 0.0003);
    return label("%.*fe%.0f", fabs(decade) < 99 ? 2 : 1, copysign(pow(10, size - decade), value),
                 decade);
}

static void draw_line(Area row, const WalkLine *line, int units) {
    Style style = line->is_result ? INK_KEY | BOLD : INK_PLAIN;
    draw_text_right(row, NAME_COLUMNS - 1, 0, style, line->name);
    for (int unit = 0; unit < MIN(units, line->count); unit++)
        draw_text_right(row, NAME_COLUMNS + (unit + 1) * VALUE_COLUMNS, 0, style,
                        value_text(line->values[unit], line->exponent).text);
    if (line->count > units)
        draw_text(row, NAME_COLUMNS + units * VALUE_COLUMNS + 1, 0, INK_FAINT,
                  label("…%d", line->count).text);
}

void draw_walk(Area body, const Scene *scene, const Walk *walk) {
    Label title = label("chain rule: one example going %s, %d of %d",
                        walk->backward ? "back" : "forward", walk->move, walk->moves);
    Area inside = draw_view_frame(body, title.text, walk->sentence,
                                  walk->move < walk->moves ? "next  E: back" : "finish");
    int spacing = inside.height >= GRAPH_ROWS + 2 + 2 * walk->line_count ? 2 : 1;
    inside = area_centre(inside, inside.width,
                         MIN(inside.height, GRAPH_ROWS + 2 + 2 * (WALK_LINES - 2)));
    if (inside.height > GRAPH_ROWS + walk->line_count)
        draw_graph(
            area_cut_top(&inside, GRAPH_ROWS + (inside.height > GRAPH_ROWS + 1 + walk->line_count)),
            walk);
    int units = CLAMP((inside.width - NAME_COLUMNS - 6) / VALUE_COLUMNS, 1, WALK_UNITS);
    int longest = 0;
    for (int i = 0; i < walk->line_count; i++) {
        draw_line(area_part(inside, 0, 1 + i * spacing, inside.width, 1), &walk->lines[i], units);
        longest = MAX(longest, walk->lines[i].count);
    }
    for (int unit = 0; unit < MIN(units, longest); unit++)
        draw_text_right(inside, NAME_COLUMNS + (unit + 1) * VALUE_COLUMNS, 0, INK_FAINT,
                        label("no. %d", unit + 1).text);
}
