// The overview's upper box: the network, and its three columns of bars.
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <string.h>

enum { NUMBER_COLUMNS = 7, MOST_THICKNESS = 4, LEAST_FOR_ALL_BARS = 40, LEAST_FOR_NETWORK = 48 };

// Longest first: the first that fits is used.
static const char *const titles[2 * BAR_KINDS][3] = {
    {"gradient: what each layer learns from", "gradient", "gradient"},
    {"error ↑ going back", "error ↑", "error↑"},
    {"signal ↓ going forward", "signal ↓", "signal"},
    // Where the rows are time steps:
    {"gradient from each time step", "gradient by time step", "gradient"},
    {"error ↑ back in time", "error ↑", "error↑"},
    {"state ↓ on in time", "state ↓", "state"},
};

// Each area starts at the first layer's line, but the network's, which may have the inputs above.
typedef struct {
    RowPlan plan;
    bool with_inputs;
    Area labels, network, bars[BAR_KINDS];
} Columns;

static Area cut_column(Area *area, int columns) {
    Area column = area_cut_right(area, columns);
    area_cut_right(area, columns == 0 ? 0 : area->width > 50 ? 3 : 1);
    return column;
}

static Columns columns_for(Area area, const Scene *scene, bool gradients_only) {
    Area inside = box_inside(area);
    int layers = scene_stats(scene)->count;
    Columns c = {.with_inputs = !gradients_only && inside.height > layers &&
                                !stats_share_weights(scene_stats(scene))};
    c.plan = rows_plan(layers, inside.height - c.with_inputs, MOST_THICKNESS);
    c.labels = area_cut_left(&inside, row_labels_width(c.plan));
    area_cut_right(&inside, inside.width > 60);
    int width = gradients_only ? 0 : inside.width;
    c.network = area_cut_left(
        &inside, width >= LEAST_FOR_NETWORK ? width * (width < 70 ? 17 : 23) / 100 : 0);
    area_cut_left(&inside, c.network.width == 0 ? 0 : width < 70 ? 1 : 3);
    area_cut_top(&inside, c.with_inputs);
    c.bars[BARS_SIGNAL] =
        cut_column(&inside, width >= LEAST_FOR_ALL_BARS ? MAX(8, width * 15 / 100) : 0);
    c.bars[BARS_ERROR] =
        cut_column(&inside, width >= LEAST_FOR_ALL_BARS ? MAX(11, width * 18 / 100) : 0);
    c.bars[BARS_GRADIENT] = inside;
    return c;
}

int layers_pane_units(Area area, const Scene *scene) {
    return network_pane_units(columns_for(area, scene, false).network);
}

// What the error is multiplied by on its way into these layers, for each of them.
static Label factor_label(const Scene *scene, LayerRange range) {
    const Stats *stats = scene_stats(scene);
    if (range.last + 1 >= stats->count)
        return (Label){""};
    double factor = scene_bar(scene, stats, range.first, BARS_ERROR) -
                    scene_bar(scene, stats, range.last + 1, BARS_ERROR);
    factor /= range.last - range.first + 1;
    if (!isfinite(factor))
        return (Label){""};
    Label text = format_log10(factor);
    return strlen(text.text) < NUMBER_COLUMNS - 1
               ? label("×%s", text.text)
               : label(fabs(factor) < 9 ? "×%.0fe%.0f" : "%.0fe%.0f",
                       round(pow(10, factor - floor(factor + 0.022))), floor(factor + 0.022));
}

// The part of one of the box's rows that lies over or under a column, and a little more.
static Area edge_of(Area box, Area column, int y) {
    return area_part(box, column.x - box.x - 1, y,
                     column.width ? MIN(column.width + 2, box.x + box.width - column.x) : 0, 1);
}

static void draw_heading(Area edge, const char *const *options, int count) {
    int choice = 0;
    while (choice + 1 < count && text_columns(edge.canvas, options[choice]) + 2 > edge.width)
        choice++;
    Label text = label(" %s ", options[choice]);
    draw_text(edge, 0, 0, BOLD,
              text_columns(edge.canvas, text.text) <= edge.width ? text.text : options[choice]);
}

// What the gradient bars are of, in fewer words where the pane is narrow.
static void draw_note(Area edge, const Scene *scene) {
    static const char *const notes[][2] = {{"stale", "stale"},
                                           {"before clipping", "unclipped"},
                                           {"this step", "now"},
                                           {"last 50 steps", "averaged"}};
    bool clips = scene_lane(scene)->settings.update.clip > 0;
    const char *const *note = notes[scene->stale ? 0 : clips ? 1 : scene->snapshot->paused ? 2 : 3];
    if (!draw_box_note(edge, INK_FAINT, note[0]))
        draw_box_note(edge, INK_FAINT, note[1]);
}

static void draw_column(Area box, const Columns *c, const Scene *scene, BarKind kind) {
    Area area = c->bars[kind];
    if (area.width == 0)
        return;
    Area top = edge_of(box, area, 0);
    Area axis = edge_of(box, area, box.height - 1);
    draw_heading(
        area_part(top, 0, 0, top.width - (kind == BARS_GRADIENT && top.width > 30 ? 18 : 0), 1),
        titles[kind + (stats_share_weights(scene_stats(scene)) ? BAR_KINDS : 0)], 3);
    if (kind == BARS_GRADIENT)
        draw_note(top, scene);
    Area factors = area_cut_right(&area, kind == BARS_ERROR ? NUMBER_COLUMNS - 1 : 0);
    for (int row = 0; row < c->plan.count; row++)
        draw_text_right(rows_area(c->plan, factors, row), factors.width, c->plan.thickness / 2,
                        INK_PLAIN, factor_label(scene, rows_range(c->plan, row)).text);
    bool numbered = area.width >= (kind == BARS_ERROR ? 22 : 14);
    int pooled = c->plan.count < c->plan.layers ? text_columns(box.canvas, "≤") : 0;
    draw_bar_column(area, scene,
                    (BarColumn){scene_lane(scene), kind, c->plan, true,
                                numbered ? NUMBER_COLUMNS + pooled : 0, axis});
}

void draw_layers_pane(Area area, const Scene *scene, bool gradients_only) {
    Columns c = columns_for(area, scene, gradients_only);
    draw_box(area, "");
    draw_text_right(area_cut_top(&c.labels, c.with_inputs), c.labels.width - 1, 0, INK_FAINT, "in");
    hotspot_rows(area_part(area, 1, c.labels.y - area.y, area.width - 2, c.labels.height), c.plan);
    draw_row_labels(&c.labels, c.plan, scene);
    if (c.network.width > 0) {
        int units = scene_stats(scene)->layers[0].units;
        int shown = network_pane_units(c.network);
        Label partial = label("network: %d units of %d", shown, units);
        draw_heading(area_part(area, 1, 0, c.network.x + c.network.width - area.x - 1, 1),
                     (const char *[]){shown < units ? partial.text : "network", "network"}, 2);
        draw_network_pane(c.network, scene, c.plan, c.with_inputs);
    }
    for (BarKind kind = 0; kind < BAR_KINDS; kind++)
        draw_column(area, &c, scene, kind);
}
