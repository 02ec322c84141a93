#include "gradfall/ui/view/network_layout.h"

#include "gradfall/draw/box.h"

enum {
    LEAST_PITCH = 7, // a gradient's number and a space
    EASY_PITCH = 12, // with room for the edges to be told apart
    ENOUGH_COLUMNS = 7,
    MOST_TILE_ROWS = 5,
    INPUT_SLOTS = 4,  // which, with their gaps, hold every feature
    NAME_COLUMNS = 6, // "sin x₁"
    ENOUGH_UNITS = 8, // tiles are not made smaller for more than these
    COLUMNS_FOR_SIDE_PANES = 70,
    ROWS_FOR_LOSS = 5,
};

int network_columns(const Scene *scene) {
    return scene_stats(scene)->count + 1;
}

bool network_has_features(const Scene *scene) {
    return scene_stats(scene)->features == 2 && !scene_stats(scene)->sequences;
}

int network_units(const Scene *scene, int column) {
    const Stats *stats = scene_stats(scene);
    if (column > 0 || stats->sequences)
        return stats->layers[MAX(column - 1, 0)].units;
    if (network_has_features(scene))
        return FEATURE_KINDS;
    const Diagram *diagram = scene->snapshot->diagram;
    const DiagramColumn *inputs = diagram ? diagram_column(diagram, 0) : NULL;
    return inputs ? inputs->all : stats->features;
}

DiagramPart network_choice(const Scene *scene) {
    if (!scene->network.has_choice)
        return (DiagramPart){0, NO_UNIT, NO_UNIT};
    DiagramPart part = scene->network.choice;
    part.column = MIN(part.column, network_columns(scene) - 1);
    part.unit = MIN(part.unit, network_units(scene, part.column) - 1);
    if (part.from != NO_UNIT)
        part.from = MIN(part.from, network_units(scene, part.column - 1) - 1);
    return part;
}

double network_pulse_column(const Scene *scene) {
    return (1 - fabs(scene->network.pulse - 1)) * (network_columns(scene) - 1);
}

// A cell is about twice as tall as it is wide, and the prediction is square.
static void place_panes(NetworkLayout *layout, Area body) {
    layout->readout = area_cut_bottom(&body, body.height < 8 ? 0 : 1);
    int width = body.width < COLUMNS_FOR_SIDE_PANES ? 0 : MIN(body.width / 4 + 1, body.height * 2);
    Area side = area_cut_right(&body, width);
    int square = width / 2 + 1;
    layout->loss =
        area_cut_bottom(&side, side.height - square < ROWS_FOR_LOSS ? 0 : side.height - square);
    layout->prediction = side;
    layout->box = body;
}

void network_layout_units(NetworkLayout *layout, Area area, const Scene *scene) {
    int widest = INPUT_SLOTS;
    for (int column = 1; column < network_columns(scene); column++)
        widest = MAX(widest, network_units(scene, column));
    layout->units = area;
    layout->bar_rows = area.height > 5;
    layout->skip_rows = area.height > 6 && scene_lane(scene)->settings.net.residual;
    layout->names = network_has_features(scene) && area.width > 5 * NAME_COLUMNS ? NAME_COLUMNS : 0;
    int width = area.width - layout->names;
    layout->columns =
        CLAMP(width / LEAST_PITCH, 2, MIN(network_columns(scene), MOST_DIAGRAM_COLUMNS));
    if (layout->columns < network_columns(scene)) // since it is only a part anyway
        layout->columns = MIN(layout->columns, MAX(ENOUGH_COLUMNS, width / EASY_PITCH));
    layout->pitch = (double)width / layout->columns;
    int room = area.height - layout->bar_rows - layout->skip_rows + 1; // the last needs no gap
    int for_all = room / MIN(widest, ENOUGH_UNITS) - 1;
    layout->tile_rows =
        CLAMP(MIN(for_all, (int)(layout->pitch / 3.4)), room < 9 ? 1 : 2, MOST_TILE_ROWS);
    layout->slots = CLAMP(room / (layout->tile_rows + 1), 1,
                          widest > MOST_DIAGRAM_UNITS ? ENOUGH_UNITS : MOST_DIAGRAM_UNITS);
    layout->step = CLAMP(room / MIN(widest, layout->slots), 1, layout->tile_rows + 2);
}

NetworkLayout network_layout(Area body, const Scene *scene) {
    NetworkLayout layout = {0};
    place_panes(&layout, body);
    Area inside = box_inside(layout.box);
    layout.headings = area_cut_top(&inside, inside.height > 3);
    layout.widths = area_cut_top(&inside, inside.height > 8);
    layout.numbers = area_cut_bottom(&inside, inside.height > 3);
    network_layout_units(&layout, inside, scene);
    return layout;
}

// It moves from where it last was, and no further than it must.
DiagramWindow network_window(Area body, const Scene *scene) {
    NetworkLayout layout = network_layout(body, scene);
    DiagramWindow window = scene->snapshot->request.window;
    int all = network_columns(scene);
    DiagramPart chosen = window.chosen = network_choice(scene);
    window.columns = layout.columns;
    window.units = layout.slots;
    // With a neighbour on each side, so that a click can go on from there.
    int wanted = scene->network.pulsing   ? (int)network_pulse_column(scene)
                 : chosen.unit == NO_UNIT ? window.first_column + 1
                                          : chosen.column;
    if (scene->network.pulsing || chosen.unit != NO_UNIT)
        window.first_column = window_start(window.first_column, window.columns, all, wanted + 1);
    window.first_column = window_start(window.first_column, window.columns, all, wanted - 1);
    if (chosen.unit != NO_UNIT && network_units(scene, chosen.column) > window.units)
        window.first_unit = window_start(window.first_unit, window.units,
                                         network_units(scene, chosen.column), chosen.unit);
    return window;
}

Area network_strip(const NetworkLayout *layout, Area rows, int place) {
    int left = (int)lround(place * layout->pitch);
    return area_part(rows, layout->names + left, 0, (int)lround((place + 1) * layout->pitch) - left,
                     rows.height);
}

// A column with more than the usual number has smaller tiles, with no gaps if need be.
Area network_tile(const NetworkLayout *layout, int place, int slot, int count) {
    Area strip = network_strip(layout, layout->units, place);
    area_cut_top(&strip, layout->skip_rows);
    area_cut_bottom(&strip, layout->bar_rows);
    int step = CLAMP((strip.height + 1) / count, 1, layout->step);
    int rows = CLAMP(step - 1, 1, layout->tile_rows);
    int top = MAX(0, strip.height - (count - 1) * step - rows) / 2;
    return area_part(strip, MAX(0, strip.width - 2 * rows) / 2, top + slot * step, 2 * rows, rows);
}
