#include "gradfall/measure/diagram.h"

#include "gradfall/measure/moment.h"
#include "gradfall/measure/prediction.h"
#include "gradfall/measure/weight_map.h"
#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/op/lstm.h"

#include <stdlib.h>
#include <string.h>

enum { PLANE_SIDE = 20, ACTIVITY_SIDE = 4 };

// Full strength is this many times the greatest root mean square among the layers.
static const double contrast = 1.6;

static const char *const gate_names[LSTM_GATES] = {[LSTM_INPUT] = "input gate",
                                                   [LSTM_FORGET] = "forget gate",
                                                   [LSTM_CANDIDATE] = "new value",
                                                   [LSTM_OUTPUT] = "output gate"};

static Matrix column_signal(const Pass *pass, int column) {
    if (column > 0)
        return pass_signal(pass, column - 1);
    if (pass->graph->first_state == NO_NODE)
        return *pass_input(pass);
    const Context *start = &pass->contexts[pass->graph->first_state];
    return matrix_rows(&start->out, 0, start->node->signal_units);
}

// The row of its column's signal that a unit is, or NO_UNIT if the network goes without it.
static int signal_row(const DiagramColumn *column, int slot) {
    int unit = column->first + slot;
    if (column->features)
        return column->features >> unit & 1 ? features_count(column->features & ((1U << unit) - 1))
                                            : NO_UNIT;
    return column->tiles == TILE_IMAGE ? NO_UNIT : unit;
}

// 0 unless the rows are square images.
static int image_side(const Table *table) {
    int side = (int)lround(sqrt(table->features));
    return table->pixels && side * side == table->features ? side : 0;
}

static TileKind tiles_for(const Table *table, int column) {
    if (image_side(table) > 0 && column < 2)
        return column == 0 ? TILE_IMAGE : TILE_WEIGHTS;
    return table->features == 2 && !table->symbols ? TILE_PLANE : TILE_ACTIVITY;
}

static void frame_column(DiagramColumn *column, const Pass *pass, const Dataset *dataset,
                         DiagramWindow window, int index) {
    DiagramPart chosen = window.chosen;
    int wanted = index == chosen.column       ? chosen.unit
                 : index == chosen.column - 1 ? chosen.from
                                              : NO_UNIT;
    column->tiles = tiles_for(dataset->table, index);
    column->map_side = ACTIVITY_SIDE;
    column->all = column->tiles == TILE_IMAGE ? 1 : column_signal(pass, index).rows;
    column->count = MIN(column->all, window.units);
    if (index == 0 && column->tiles == TILE_PLANE) {
        column->features = dataset->features ? dataset->features : PLAIN_FEATURES;
        column->all = FEATURE_KINDS;
        column->count = MIN(column->all, 2 * window.units - 1); // they can do without gaps
        window.first_unit = 0;
    }
    column->first = window_start(window.first_unit, column->count, column->all,
                                 wanted == NO_UNIT ? window.first_unit : wanted);
}

static Derivative example_error(const Pass *pass, int row, int unit) {
    const Context *c = &pass->contexts[pass->graph->rows[row].erring];
    return (Derivative){(double)*matrix_row(&c->error, unit) * pass->capacity, c->exponent};
}

// ∂L/∂w = Σ δ·a over the batch
static DiagramEdge read_edge(const Pass *pass, int row, int unit, int input) {
    const Context *c = &pass->contexts[pass->graph->rows[row].weighted];
    Matrix weights = parameter(c, pass->batch.values, 0);
    DiagramEdge edge = {.exists = true, .gradient.exponent = c->exponent, .input = input};
    for (int gate = 0; gate < c->module->gates; gate++) {
        int place = gate * weights.rows / c->module->gates + unit;
        if (gate > 0 && !(fabsf(matrix_row(&weights, place)[input]) > fabsf(edge.weight)))
            continue;
        edge.weight = matrix_row(&weights, place)[input];
        edge.row = place;
        edge.gate = c->module->gates > 1 ? gate_names[gate] : NULL;
    }
    for (int example = 0; example < pass->capacity; example++)
        edge.gradient.value +=
            (double)matrix_row(&c->error, edge.row)[example] * matrix_row(c->in[0], input)[example];
    return edge;
}

// `before` is NULL at the window's left side.
static void read_row(DiagramColumn *column, const DiagramColumn *before, const Pass *pass,
                     const Table *table, int row) {
    const Graph *graph = pass->graph;
    const Context *c = &pass->contexts[graph->rows[row].weighted];
    column->skipped = graph->nodes[graph->rows[row].output].op == &add_op;
    for (int symbol = 0; c->module->state_columns && symbol < table->features; symbol++)
        if (*matrix_row(pass_input(pass), c->node->place + symbol) > 0)
            append(column->symbol, sizeof column->symbol, "%s", table->class_names[symbol]);
    text_make_safe(column->symbol);
    for (int slot = 0; slot < column->count; slot++) {
        DiagramUnit *unit = &column->units[slot];
        int index = column->first + slot;
        unit->error = example_error(pass, row, index);
        unit->off = units_find(&graph->spec.silenced, graph_slot(graph, graph->rows[row].layer),
                               index) >= 0;
        unit->dead = graph->rows[row].activated != NO_NODE; // until a slope is seen
        if (c->module->gates == 1)
            unit->bias = parameter(c, pass->batch.values, 1).values[index];
        for (int from = 0; before && from < before->count; from++)
            if (signal_row(before, from) != NO_UNIT)
                unit->edges[from] = read_edge(pass, row, index, signal_row(before, from));
    }
}

static void read_pictures(DiagramColumn *column, const Pass *pass, int side) {
    int kept = column->map_side = MIN(side, MOST_MAP_SIDE);
    Matrix weights = parameter_in(pass->batch.values, graph_row_module(pass->graph, 0)->parameters);
    for (int slot = 0; column->tiles == TILE_WEIGHTS && slot < column->count; slot++) {
        Matrix own = matrix_rows(&weights, column->first + slot, 1);
        map_as_image(column->units[slot].map, kept, &own, side);
    }
}

static void read_image(DiagramColumn *column, Run *run, int side) {
    const Table *table = run->dataset->table;
    int row = *dataset_batch(run->dataset, run->clock.step, run_batch_size(run));
    const uint8_t *pixels = table->pixels + (size_t)row * (size_t)table->features;
    int kept = column->map_side = MIN(side, MOST_MAP_SIDE);
    for (int i = 0; i < kept * kept; i++) {
        uint8_t pixel = pixels[i / kept * side / kept * side + i % kept * side / kept];
        column->units->map[i] = (float)pixel / 255;
    }
}

static void read_column(Diagram *diagram, Run *run, const Pass *pass, int place) {
    const Table *table = run->dataset->table;
    DiagramColumn *column = &diagram->columns[place];
    int index = diagram->window.first_column + place;
    frame_column(column, pass, run->dataset, diagram->window, index);
    Matrix signal = column_signal(pass, index);
    for (int slot = 0; slot < column->count; slot++) {
        int row = signal_row(column, slot);
        column->units[slot].value = row == NO_UNIT ? NAN : *matrix_row(&signal, row);
        column->units[slot].bias = NAN;
        if (column->features) {
            column->units[slot].name = feature_choice(column->first + slot)->title;
            column->units[slot].off = row == NO_UNIT;
        }
    }
    if (index > 0)
        read_row(column, place > 0 ? column - 1 : NULL, pass, table, index - 1);
    if (column->tiles == TILE_WEIGHTS)
        read_pictures(column, pass, image_side(table));
    if (column->tiles == TILE_IMAGE)
        read_image(column, run, image_side(table));
}

static double finite_greater(double one, double other) {
    return isfinite(other) ? fmax(one, other) : one;
}

static void find_scales(Diagram *diagram, const Run *run, const Pass *pass) {
    diagram->full_weight = diagram->full_gradient = diagram->full_error = -HUGE_VAL;
    for (int row = 0; row < run->graph->row_count; row++) {
        Matrix weights =
            parameter_in(run->network->values, graph_row_module(run->graph, row)->parameters);
        double per_entry = log10(contrast / sqrt((double)weights.rows * weights.columns));
        diagram->full_weight =
            finite_greater(diagram->full_weight, log10(matrix_norm(&weights)) + per_entry);
        diagram->full_gradient = finite_greater(
            diagram->full_gradient, magnitude_log10(pass_gradient(run->pass, row)) + per_entry);
        for (int unit = 0; unit < pass_signal(pass, row).rows; unit++)
            diagram->full_error = finite_greater(diagram->full_error,
                                                 derivative_log10(example_error(pass, row, unit)));
    }
}

static void count_slopes(DiagramUnit *unit, const Pass *pass, int row, int index) {
    int node = pass->graph->rows[row].activated;
    if (node == NO_NODE)
        return;
    const Activation *activation = pass->graph->nodes[node].activation;
    Matrix slopes = pass_site(pass, row).slope;
    FOR_EACH (const float, slope, matrix_row(&slopes, index), slopes.columns) {
        unit->dead &= *slope == 0;
        unit->saturated +=
            activation->bounded && *slope < (float)(SATURATED_SLOPE * activation->steepest);
    }
}

// Sums are taken about one of its values, since a deep unit can vary by less than a square's
// rounding.
static double origin_of(const DiagramUnit *unit) {
    return isfinite(unit->value) ? unit->value : 0;
}

// Leaves sums, and sums of squares, for finish_census.
static void take_census(const Pass *pass, int first, void *context) {
    Diagram *diagram = context;
    for (int place = 0; place < diagram->window.columns; place++) {
        DiagramColumn *column = &diagram->columns[place];
        int index = diagram->window.first_column + place;
        Matrix signal = column_signal(pass, index);
        for (int slot = 0; slot < column->count; slot++) {
            DiagramUnit *unit = &column->units[slot];
            int row = signal_row(column, slot);
            for (int i = 0; row != NO_UNIT && i < signal.columns; i++) {
                float value = matrix_row(&signal, row)[i];
                double offset = value - origin_of(unit);
                unit->output.mean += offset;
                unit->output.deviation += offset * offset;
                if (column->tiles == TILE_ACTIVITY && first + i < ACTIVITY_SIDE * ACTIVITY_SIDE)
                    unit->map[first + i] = value;
            }
            if (index > 0)
                count_slopes(unit, pass, index - 1, row);
        }
    }
}

static void finish_census(DiagramColumn *column, int rows) {
    FOR_EACH (DiagramUnit, unit, column->units, column->count) {
        double mean = unit->output.mean / rows;
        double variance = unit->output.deviation / rows - mean * mean;
        unit->output = (Spread){origin_of(unit) + mean, variance < 0 ? 0 : sqrt(variance)};
        unit->saturated /= rows;
        if (column->tiles == TILE_ACTIVITY)
            map_stretch(unit->map, MIN(rows, ACTIVITY_SIDE * ACTIVITY_SIDE));
    }
}

static bool measure_activity(Diagram *diagram, Run *run) {
    int rows = run_affordable_rows(run, MIN(run->dataset->train_rows, PROBE_ROWS));
    if (!score_rows(run, run->dataset->rows, rows, MODE_PROBE, &(Score){0}, take_census, diagram))
        return false;
    FOR_EACH (DiagramColumn, column, diagram->columns, diagram->window.columns)
        finish_census(column, rows);
    return true;
}

static void copy_outputs(float *map, const Pass *pass, int column, int row) {
    Matrix signal = column_signal(pass, column);
    if (row != NO_UNIT)
        memcpy(map, matrix_row(&signal, row), (size_t)signal.columns * sizeof(float));
}

static void note_maps(const Pass *pass, int first, void *context) {
    Diagram *diagram = context;
    for (int place = 0; place < diagram->window.columns; place++) {
        DiagramColumn *column = &diagram->columns[place];
        for (int slot = 0; slot < column->count; slot++)
            copy_outputs(column->units[slot].map + first, pass,
                         diagram->window.first_column + place, signal_row(column, slot));
    }
}

static void note_large_map(const Pass *pass, int first, void *context) {
    Diagram *diagram = context;
    DiagramPart chosen = diagram->window.chosen;
    const DiagramColumn *column = diagram_column(diagram, chosen.column);
    copy_outputs(diagram->large_map + first, pass, chosen.column,
                 signal_row(column, chosen.unit - column->first));
}

static int affordable_side(const Run *run, int side) {
    return MAX(1, (int)sqrt(run_affordable_rows(run, side * side)));
}

static bool map_plane(Diagram *diagram, Run *run) {
    int side = affordable_side(run, PLANE_SIDE);
    if (!visit_grid(run, input_bounds(run->dataset), side, side, note_maps, diagram))
        return false;
    FOR_EACH (DiagramColumn, column, diagram->columns, diagram->window.columns) {
        column->map_side = side;
        FOR_EACH (DiagramUnit, unit, column->units, column->count)
            map_stretch(unit->map, side * side);
    }
    return true;
}

static bool map_chosen_unit(Diagram *diagram, Run *run) {
    DiagramPart chosen = diagram->window.chosen;
    const DiagramUnit *unit = diagram_unit(diagram, chosen.column, chosen.unit);
    if (!unit || unit->off || chosen.from != NO_UNIT)
        return true;
    const DiagramColumn *column = diagram_column(diagram, chosen.column);
    if (column->tiles != TILE_PLANE) {
        diagram->large_side = column->tiles == TILE_ACTIVITY ? 0 : column->map_side;
        memcpy(diagram->large_map, unit->map, sizeof unit->map);
        return true;
    }
    int side = diagram->large_side = affordable_side(run, LARGE_MAP_SIDE);
    if (!visit_grid(run, input_bounds(run->dataset), side, side, note_large_map, diagram))
        return false;
    map_stretch(diagram->large_map, side * side);
    return true;
}

Diagram *diagram_measure(Run *run, DiagramWindow window) {
    Pass *pass = run_in_detail(run);
    if (!pass)
        return NULL;
    int columns = run->graph->row_count + 1;
    window.columns = MIN(window.columns, MIN(columns, MOST_DIAGRAM_COLUMNS));
    window.first_column = CLAMP(window.first_column, 0, columns - window.columns);
    window.units = CLAMP(window.units, 1, MOST_DIAGRAM_UNITS);
    Diagram *diagram =
        allocate(1, sizeof(Diagram) + (size_t)window.columns * sizeof(DiagramColumn));
    diagram->window = window;
    for (int place = 0; place < window.columns; place++)
        read_column(diagram, run, pass, place);
    find_scales(diagram, run, pass);
    pass_free(pass);
    if (measure_activity(diagram, run) &&
        (diagram->columns->tiles != TILE_PLANE || map_plane(diagram, run)) &&
        map_chosen_unit(diagram, run))
        return diagram;
    free(diagram);
    return NULL;
}
