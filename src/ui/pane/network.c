// The network beside its bars: a row of units for each row of them.
#include "gradfall/ui/pane/panes.h"

#include <math.h>

static const double decades_to_dark = 5;
static const float most_unit_fade = 0.82F;

int network_pane_units(Area area) {
    bool roomy = area.width >= 16;
    return MIN(MOST_WIRED_UNITS,
               area.canvas->in_pixels ? area.width * 2 / 3 : area.width / (1 + roomy));
}

typedef struct {
    Figure *figure;
    const Scene *scene;
    const Wiring *wiring;
    RowPlan plan;
    int first_line; // of the first layer
    double brightest;
} Drawing;

// A row with only a few is spread out about the middle.
static double unit_x(const Drawing *d, int unit, int units) {
    double width = d->figure->area.width;
    bool fine = d->figure->area.canvas->in_pixels;
    double pitch = fine ? fmin(width / units, 5) : fmin(floor(width / units), 4);
    double x = width / 2 + (unit - (units - 1) / 2.0) * pitch;
    return fine ? x : floor(x - 0.01) + 0.5;
}

// Row -1 is the input. A pool of layers is shown by its first.
static Place unit_place(const Drawing *d, int row, int unit) {
    if (row < 0)
        return (Place){unit_x(d, unit, d->wiring->inputs), 0.5};
    int line = d->first_line + row * d->plan.thickness + d->plan.thickness / 2;
    return (Place){unit_x(d, unit, d->wiring->rows[rows_range(d->plan, row).first].units),
                   line + 0.5};
}

// The colour is the layer's, and the brightness the unit's own.
static Brush brush_for(const Drawing *d, int layer, int unit) {
    double error = d->wiring->rows[layer].errors[unit];
    double whole = scene_bar(d->scene, scene_stats(d->scene), layer, BARS_ERROR);
    double dark = fmin(1, fmax(0, (d->brightest - error - 0.5) / decades_to_dark));
    return (Brush){scene_bar_shade(d->scene, scene_lane(d->scene), whole, BARS_ERROR),
                   error == HUGE_VAL ? 0 : (float)dark * most_unit_fade, 0};
}

static void draw_wires(const Drawing *d, int row) {
    const WiredRow *units = &d->wiring->rows[row];
    for (int unit = 0; unit < units->units; unit++) {
        Brush brush = brush_for(d, row, unit);
        brush.fade = 0.66F + 0.38F * brush.fade;
        for (int i = 0; i < WIRES_IN && units->wires[unit][i] != NO_WIRE; i++)
            figure_line(d->figure, unit_place(d, row - 1, units->wires[unit][i]),
                        unit_place(d, row, unit), LINE_FINE, brush);
    }
}

static void draw_units(const Drawing *d, int row) {
    int layer = rows_range(d->plan, row).first;
    const WiredRow *units = &d->wiring->rows[layer];
    double size = fmin(0.42 + 0.1 * d->plan.thickness, 0.4 * d->figure->area.width / units->units);
    for (int unit = 0; unit < units->units; unit++) {
        bool dead = scene_stats(d->scene)->layers[layer].first_dead >> unit & 1;
        figure_dot(d->figure, unit_place(d, row, unit), dead ? DOT_RING : DOT_DISC, size,
                   dead ? INKED(INK_FAINT) : brush_for(d, layer, unit));
    }
}

void draw_network_pane(Area area, const Scene *scene, RowPlan plan, bool with_inputs) {
    Drawing d = {figure_in_cells(area), scene,    scene->snapshot->wiring, plan,
                 with_inputs,           -HUGE_VAL};
    if (!d.wiring)
        return;
    for (int layer = 0; layer < plan.layers; layer++) {
        double error = scene_stats(scene)->layers[layer].exact.error;
        d.brightest = isfinite(error) ? fmax(d.brightest, error) : d.brightest;
    }
    // In cells, the wires would hide the units.
    for (int row = !with_inputs;
         area.canvas->in_pixels && plan.count == plan.layers && row < plan.count; row++)
        draw_wires(&d, row);
    for (int input = 0; with_inputs && input < d.wiring->inputs; input++)
        figure_dot(d.figure, unit_place(&d, -1, input), DOT_DISC, 0.45, INKED(INK_PLAIN));
    for (int row = 0; row < plan.count; row++)
        draw_units(&d, row);
}
