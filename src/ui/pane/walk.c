#include "gradfall/stats/walk.h"
#include "gradfall/base/magnitude.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { NAME_COLUMNS = 21, VALUE_COLUMNS = 10, TABLE_ROWS = 5 };

// The graph is written in lines, like text. A line's rows are these.
enum { VALUE_ROW, EDGE_ROW, GRADIENT_ROW, LOCAL_ROW, LINE_ROWS };

// Columns from one node to the next: the least, the least that leaves room for a box, and the most.
enum { LEAST_PITCH = 9, BOXED_PITCH = 17, MOST_PITCH = 22, NODE_COLUMNS = 5, END_COLUMNS = 6 };

static const Style gradient_style = INK_TEST;

// Three figures, so that a product can be checked by eye.
static Label value_text(double value, int exponent) {
    double size = magnitude_log10((Magnitude){fabs(value), exponent});
    if (!isfinite(size))
        return format_log10(size);
    if (size > -3 && size < 4)
        return label(size < 2 ? "%.3g" : "%.0f", ldexp(value, exponent));
    double decade = floor(size + 0.0003);
    return label("%.*fe%.0f", fabs(decade) < 99 ? 2 : 1, copysign(pow(10, size - decade), value),
                 decade);
}

typedef struct {
    int pitch, across; // columns for a node, and nodes in a line
    int lines;         // that are shown
    int margin;        // columns before the middle of a line's first edge
} GraphPlan;

static int lines_needed(int nodes, int columns, int pitch) {
    int across = MAX(1, columns / pitch);
    return (nodes + across - 1) / across;
}

// In boxes if every node can have one, and in as few lines as that takes.
static GraphPlan plan_graph(Area area, int nodes) {
    int room = MAX(1, (area.height + 1) / (LINE_ROWS + 1));
    bool boxed = lines_needed(nodes, area.width - 2 * END_COLUMNS, BOXED_PITCH) <= room;
    int columns = area.width - END_COLUMNS * (1 + boxed);
    int lines = MIN(room, lines_needed(nodes, columns, boxed ? BOXED_PITCH : LEAST_PITCH));
    int across = MIN((nodes + lines - 1) / lines, MAX(1, columns / LEAST_PITCH));
    int pitch = MIN(columns / across, MOST_PITCH);
    return (GraphPlan){pitch, across, lines, (area.width - across * pitch) / 2};
}

static void draw_about(Area area, int x, int y, Style style, const char *text) {
    int columns = text_columns(area.canvas, text);
    draw_text(area, CLAMP(x - columns / 2, 0, area.width - columns), y, style, text);
}

// The edge that leaves that node, or the input for -1, with what the walk has found so far.
static void draw_edge(Area line, int x, const Walk *walk, int node) {
    if (walk->backward || node <= walk->node)
        draw_about(line, x, VALUE_ROW,
                   !walk->backward && node == walk->node ? INK_KEY | BOLD : INK_PLAIN,
                   value_text(node < 0 ? walk->input : walk->nodes[node].out.value, 0).text);
    if (walk->backward && node >= MAX(walk->node - 1, 0))
        draw_about(line, x, GRADIENT_ROW, gradient_style | (node <= walk->node ? BOLD : 0),
                   value_text(walk->nodes[node].out.gradient, walk->nodes[node].out.exponent).text);
}

static void draw_node(Area line, int x, const Walk *walk, int index, bool boxed) {
    const WalkNode *node = &walk->nodes[index];
    Area name = area_part(line, x - NODE_COLUMNS / 2, EDGE_ROW, NODE_COLUMNS, 1);
    if (boxed) {
        Area box = area_part(line, x - NODE_COLUMNS / 2 - 1, 0, NODE_COLUMNS + 2, 3);
        draw_fill(box, ' ', INK_PLAIN);
        draw_box(box, "");
    }
    draw_cell(line, x - NODE_COLUMNS / 2 - 1 - boxed, EDGE_ROW, U'▸', INK_FAINT);
    draw_fill(name, ' ', INK_PLAIN);
    draw_text_centred(name, 0, walk->backward || index <= walk->node ? BOLD : INK_FAINT,
                      node->name);
    if (index == walk->node)
        area_restyle(name, (walk->backward ? gradient_style : INK_KEY) | REVERSE | BOLD);
    if (!walk->backward || index < MAX(walk->node, 1))
        return;
    if (!isnan(node->local))
        draw_about(line, x, LOCAL_ROW, INK_PLAIN,
                   label("×%s", value_text(node->local, 0).text).text);
    else if (node->parts > 1)
        draw_about(line, x, LOCAL_ROW, INK_FAINT, label("sum of %d", node->parts).text);
}

// Each line begins with the edge that ended the one before. What does not fit is what lies
// furthest from the node in hand.
static void draw_graph(Area area, const Walk *walk, GraphPlan plan) {
    int shown = plan.lines * plan.across;
    int start = CLAMP(walk->node - shown / 2, 0, MAX(0, walk->node_count - shown));
    for (int i = 0; i < plan.lines; i++, start += plan.across) {
        Area line = area_part(area, 0, i * (LINE_ROWS + 1), area.width, LINE_ROWS);
        int count = MIN(plan.across, walk->node_count - start);
        Area edges = area_part(line, plan.margin - 2, EDGE_ROW, count * plan.pitch + 5, 1);
        draw_fill(edges, U'─', INK_FAINT);
        if (start > 0)
            draw_cell(edges, 0, 0, U'…', BOLD);
        draw_cell(edges, edges.width - 1, 0, start + count < walk->node_count ? U'…' : U'▸',
                  INK_FAINT);
        for (int n = 0; n < count; n++)
            draw_node(line, plan.margin + n * plan.pitch + plan.pitch / 2, walk, start + n,
                      plan.pitch >= BOXED_PITCH);
        for (int n = 0; n <= count; n++)
            draw_edge(line, plan.margin + n * plan.pitch, walk, start + n - 1);
    }
}

static void draw_key(Area row, const Walk *walk) {
    int x = draw_text(row, 1, 0, INK_FAINT, walk->wide ? "Along unit 1:  " : "");
    x = draw_text(row, x, 0, INK_PLAIN, "values above, forward →");
    draw_text(row, x + 3, 0, gradient_style, "← gradients below, back");
}

static void draw_line(Area row, const WalkLine *line, int units, bool backward) {
    Style style = line->is_result ? (backward ? gradient_style : INK_KEY) | BOLD : INK_PLAIN;
    draw_text_right(row, NAME_COLUMNS - 1, 0, style, line->name);
    for (int unit = 0; unit < MIN(units, line->count); unit++)
        draw_text_right(row, NAME_COLUMNS + (unit + 1) * VALUE_COLUMNS, 0, style,
                        value_text(line->values[unit], line->exponent).text);
    if (line->count > units)
        draw_text(row, NAME_COLUMNS + units * VALUE_COLUMNS + 1, 0, INK_FAINT,
                  label("…%d", line->count).text);
}

// The sums of the node in hand, for each of its units.
static void draw_table(Area area, const Walk *walk) {
    int longest = 0;
    FOR_EACH (const WalkLine, line, walk->lines, walk->line_count)
        longest = MAX(longest, line->count);
    int units = CLAMP((area.width - NAME_COLUMNS - 6) / VALUE_COLUMNS, 1, MIN(longest, WALK_UNITS));
    area = area_centre(area, NAME_COLUMNS + units * VALUE_COLUMNS + 6, area.height);
    Area heading = area_cut_top(&area, area.height > walk->line_count);
    draw_text_right(heading, NAME_COLUMNS - 1, 0, BOLD,
                    label("at %s", walk->nodes[walk->node].name).text);
    for (int unit = 0; unit < units; unit++)
        draw_text_right(heading, NAME_COLUMNS + (unit + 1) * VALUE_COLUMNS, 0, INK_FAINT,
                        label("no. %d", unit + 1).text);
    for (int i = 0; i < walk->line_count; i++)
        draw_line(area_part(area, 0, i, area.width, 1), &walk->lines[i], units, walk->backward);
}

void draw_walk(Area body, const Scene *scene, const Walk *walk) {
    Label title = label("chain rule: one example going %s, %d of %d",
                        walk->backward ? "back" : "forward", walk->move, walk->moves);
    Area inside = draw_view_frame(body, title.text, walk->sentence,
                                  walk->move < walk->moves ? "next  E: back" : "finish");
    int spare = inside.height - TABLE_ROWS - LINE_ROWS;
    if (spare >= -1) {
        int key_rows = spare > 3 ? 2 : spare > 0;
        int gap = spare > 1;
        Area room =
            area_part(inside, 0, 0, inside.width, inside.height - TABLE_ROWS - key_rows - gap);
        GraphPlan plan = plan_graph(room, walk->node_count);
        int rows = plan.lines * (LINE_ROWS + 1) - 1;
        inside = area_centre(inside, inside.width, key_rows + rows + gap + TABLE_ROWS);
        draw_key(area_centre(area_cut_top(&inside, key_rows), walk->wide ? 66 : 51, key_rows),
                 walk);
        draw_graph(area_cut_top(&inside, rows + gap), walk, plan);
    }
    draw_table(inside, walk);
}
