#include "gradfall/ui/view/network_figure.h"

#include "gradfall/draw/write.h"

#include <stdlib.h>

enum { CURVE_PLACES = 17, MOST_EDGES_IN_CELLS = 16 };

typedef struct {
    const NetworkLayout *layout;
    const Scene *scene;
    const Diagram *diagram;
    Figure *figure;
    DiagramPart chosen;
    bool fine; // in pixels
} Drawing;

typedef struct {
    Place from, to;
} Span;

// A tile's corners. In pixels it takes some of the gap round it.
static Span tile_span(const NetworkLayout *layout, const Diagram *diagram, int place, int slot) {
    Area tile = network_tile(layout, place, slot, diagram->columns[place].count);
    double extra = tile.canvas->in_pixels && tile.height > 1 ? 0.2 : 0;
    Place corner = {tile.x - layout->units.x, tile.y - layout->units.y};
    return (Span){{corner.x - 2 * extra, corner.y - extra},
                  {corner.x + tile.width + 2 * extra, corner.y + tile.height + extra}};
}

static Span edge_span(const NetworkLayout *layout, const Diagram *diagram, int place, int slot,
                      int from) {
    Span source = tile_span(layout, diagram, place - 1, from);
    Span target = tile_span(layout, diagram, place, slot);
    return (Span){{source.to.x, (source.from.y + source.to.y) / 2},
                  {target.from.x - 0.01, (target.from.y + target.to.y) / 2}};
}

// An S that leaves and arrives level.
static Place along_edge(Span span, double share) {
    return (Place){span.from.x + share * (span.to.x - span.from.x),
                   span.from.y + share * share * (3 - 2 * share) * (span.to.y - span.from.y)};
}

static void stroke_edge(const Drawing *d, Span span, double thickness, Brush brush) {
    Place places[CURVE_PLACES];
    for (int i = 0; i < CURVE_PLACES; i++)
        places[i] = along_edge(span, i / (CURVE_PLACES - 1.0));

    figure_stroke(d->figure, places, CURVE_PLACES, thickness, brush);
}

// From 1 at `full` to 0 some decades under it. Both are log10.
static double strength_in_decades(double size, double full) {
    double share = size == -HUGE_VAL ? 0 : fmax(0, fmin(1, 1 + (size - full) / DECADES_TO_FADE));
    return share * sqrt(share);
}

typedef struct {
    int slot, from;
    double strength; // from -1 to 1
} Stroke;

// Going forward an edge carries w·a, and going back its unit's error.
static double pulse_strength(const Drawing *d, int place, int slot, int from) {
    const DiagramUnit *unit = &d->diagram->columns[place].units[slot];
    double weight = unit->edges[from].weight / pow(10, d->diagram->full_weight);
    if (d->scene->network.pulse < 1)
        return tanh(2 * weight * d->diagram->columns[place - 1].units[from].value);
    return copysign(strength_in_decades(derivative_log10(unit->error) + log10(fabs(weight)),
                                        d->diagram->full_error),
                    unit->error.value * weight);
}

static double edge_strength(const Drawing *d, int place, int slot, int from) {
    const DiagramEdge *edge = &d->diagram->columns[place].units[slot].edges[from];
    double strength = d->scene->network.pulsing ? pulse_strength(d, place, slot, from)
                      : shows_gradients(d->scene)
                          ? copysign(strength_in_decades(derivative_log10(edge->gradient),
                                                         d->diagram->full_gradient),
                                     edge->gradient.value)
                          : edge->weight / pow(10, d->diagram->full_weight);
    return isnan(strength) ? 0 : fmax(-1, fmin(strength, 1));
}

static int weaker_first(const void *one, const void *other) {
    const Stroke *a = one;
    const Stroke *b = other;
    int order = (fabs(a->strength) > fabs(b->strength)) - (fabs(a->strength) < fabs(b->strength));
    return order ? order : a->slot != b->slot ? a->slot - b->slot : a->from - b->from;
}

static bool touches_choice(const Drawing *d, int place, Stroke stroke) {
    const DiagramColumn *column = &d->diagram->columns[place];
    int index = d->diagram->window.first_column + place;
    return d->chosen.from == NO_UNIT &&
           ((d->chosen.column == index && d->chosen.unit == column->first + stroke.slot) ||
            (d->chosen.column == index - 1 && d->chosen.unit == column[-1].first + stroke.from));
}

// How far the pulse is along the edges into a column: below 0 before them, and above 1 beyond.
static double pulse_share(const Drawing *d, int place) {
    return network_pulse_column(d->scene) - (d->diagram->window.first_column + place - 1);
}

static bool pulse_has_reached(const Drawing *d, int place) {
    return d->scene->network.pulse < 1 ? pulse_share(d, place) > 0 : pulse_share(d, place) < 1;
}

static void draw_edge(const Drawing *d, int place, Stroke stroke, bool dimmed) {
    Span span = edge_span(d->layout, d->diagram, place, stroke.slot, stroke.from);
    double size = fabs(stroke.strength);
    Shade shade = sign_shade(copysign(d->fine ? 0.8 : 0.2 + 0.8 * size, stroke.strength));
    double seen = d->fine ? (0.06 + 0.9 * size) * (dimmed ? 0.3 : 1) : size > 0.03;
    double room = fmin(1, d->layout->pitch / 15);
    stroke_edge(d, span, 0.17 * size * size * room,
                (Brush){shade, (float)(1 - seen), size < 0.5 ? '.' : ':'});
    double share = pulse_share(d, place);
    if (d->scene->network.pulsing && share > 0 && share < 1 && size > 0.03)
        figure_dot(d->figure, along_edge(span, share), DOT_DISC, 0.1 + 0.4 * size,
                   (Brush){sign_shade(copysign(1, stroke.strength)), (float)(0.8 * (1 - size)), 0});
}

// Cells can tell only a few lines apart, so they get the strongest, or the chosen unit's.
static void draw_edges(const Drawing *d, int place) {
    const DiagramColumn *column = &d->diagram->columns[place];
    Stroke strokes[MOST_DIAGRAM_UNITS * MOST_DIAGRAM_UNITS];
    int count = 0;
    bool near_choice = false;
    for (int slot = 0; slot < column->count; slot++) {
        if (column[-1].tiles == TILE_IMAGE)
            stroke_edge(d, edge_span(d->layout, d->diagram, place, slot, 0), 0,
                        (Brush){INK_GRID, 0, '.'});
        for (int from = 0; from < column[-1].count; from++) {
            if (!column->units[slot].edges[from].exists)
                continue;
            strokes[count] = (Stroke){slot, from, edge_strength(d, place, slot, from)};
            near_choice |= touches_choice(d, place, strokes[count++]);
        }
    }
    if (d->scene->network.pulsing && !pulse_has_reached(d, place))
        return;
    qsort(strokes, (size_t)count, sizeof *strokes, weaker_first);
    int gap = d->figure->area.canvas->tier == GLYPHS_BRAILLE
                  ? (int)d->layout->pitch - 2 * d->layout->tile_rows
                  : 0;
    int most = CLAMP(gap, column->count, MOST_EDGES_IN_CELLS);
    for (int i = 0; i < count; i++) {
        bool dimmed = near_choice && !touches_choice(d, place, strokes[i]);
        if (d->fine || (near_choice ? !dimmed : i >= count - most))
            draw_edge(d, place, strokes[i], dimmed);
    }
}

static void draw_chosen_edge(const Drawing *d) {
    if (!diagram_edge(d->diagram, d->chosen))
        return;
    int place = d->chosen.column - d->diagram->window.first_column;
    const DiagramColumn *column = &d->diagram->columns[place];
    Span span = edge_span(d->layout, d->diagram, place, d->chosen.unit - column->first,
                          d->chosen.from - column[-1].first);
    stroke_edge(d, span, 0.16, (Brush){INK_PLAIN, 0, '#'});
    figure_dot(d->figure, along_edge(span, 0.5), DOT_DIAMOND, 0.6, INKED(INK_PLAIN));
}

void draw_unit_map(Figure *figure, Place top_left, Place bottom_right, TileKind kind,
                   const float *map, int side) {
    Shade shades[LARGE_MAP_SIDE * LARGE_MAP_SIDE];
    for (int i = 0; i < side * side; i++)
        shades[i] = isnan(map[i])        ? sign_shade(0)
                    : kind == TILE_IMAGE ? grey_shade(map[i])
                                         : sign_shade(0.9 * map[i]);
    figure_raster(figure, top_left, bottom_right,
                  (Raster){shades, side, side, kind != TILE_ACTIVITY});
}

static void outline(const Drawing *d, Span span, double thickness, Ink ink) {
    Place corners[] = {
        span.from, {span.to.x, span.from.y}, span.to, {span.from.x, span.to.y}, span.from};
    figure_stroke(d->figure, corners, COUNT(corners), thickness, INKED(ink));
}

// While the pulse plays, a unit has one colour: its value for that example, and then its error.
static float pulse_value(const Drawing *d, int place, const DiagramUnit *unit) {
    double beyond = pulse_share(d, place) - 1;
    if (d->scene->network.pulse < 1)
        return beyond >= 0 && !isnan(unit->value) ? tanhf(1.5F * unit->value) : 0;
    double size = strength_in_decades(derivative_log10(unit->error), d->diagram->full_error);
    return beyond <= 0 ? (float)copysign(size, unit->error.value) : 0;
}

static void mark_unit(Area tile, const DiagramUnit *unit) {
    if (unit->off && !unit->name)
        draw_text_centred(tile, (tile.height - 1) / 2, BOLD, tile.width > 2 ? "off" : "0");
    else if (unit->dead)
        draw_text_centred(tile, (tile.height - 1) / 2, INK_WARNING, tile.width > 2 ? "dead" : "✗");
    else if (unit->saturated >= MOSTLY_SATURATED)
        draw_text_right(tile, tile.width, 0, INK_WARNING | BOLD, tile.width > 4 ? "sat" : "s");
}

static void draw_unit(const Drawing *d, int place, int slot) {
    const DiagramColumn *column = &d->diagram->columns[place];
    const DiagramUnit *unit = &column->units[slot];
    Area tile = network_tile(d->layout, place, slot, column->count);
    if (tile.width == 0 || tile.height == 0)
        return;
    Span span = tile_span(d->layout, d->diagram, place, slot);
    if (unit->name && unit->off)
        figure_dot(d->figure,
                   (Place){(span.from.x + span.to.x) / 2 - (d->fine ? 0 : 0.5),
                           (span.from.y + span.to.y) / 2 - (d->fine ? 0 : 0.1)},
                   DOT_RING, 0.5, INKED(INK_FAINT));
    else if (d->scene->network.pulsing && column->tiles != TILE_IMAGE)
        draw_unit_map(d->figure, span.from, span.to, TILE_ACTIVITY,
                      &(float){pulse_value(d, place, unit)}, 1);
    else
        draw_unit_map(d->figure, span.from, span.to, column->tiles, unit->map, column->map_side);
    bool chosen = unit == diagram_unit(d->diagram, d->chosen.column, d->chosen.unit) &&
                  d->chosen.from == NO_UNIT;
    if (d->fine) {
        outline(d, span, chosen ? 0.14 : 0, chosen ? INK_PLAIN : INK_GRID);
    } else if (chosen || (tile.canvas->colours != COLOURS_256 && !(unit->name && unit->off))) {
        // With few colours a map is made of characters, which brackets part from the edges.
        Area round = {tile.canvas, tile.x - 1, tile.y, tile.width + 2, tile.height};
        draw_fill(area_cut_left(&round, tile.x > 0), chosen ? U'▸' : U'[',
                  chosen ? BOLD : INK_PLAIN);
        draw_fill(area_cut_right(&round, round.x + round.width <= tile.canvas->width),
                  chosen ? U'◂' : U']', chosen ? BOLD : INK_PLAIN);
    }
    mark_unit(tile, unit);
}

// Over the layer that it goes round, to the + where it joins.
static void draw_skip(const Drawing *d, int place) {
    Span source = tile_span(d->layout, d->diagram, place - 1, 0);
    Span target = tile_span(d->layout, d->diagram, place, 0);
    double y = floor(fmin(source.from.y, target.from.y) - 0.5) + 0.5;
    double left = floor((source.from.x + source.to.x) / 2) + 1.5;
    double right = floor((target.from.x + target.to.x) / 2) - 0.5;
    Place path[] = {{left, d->fine ? source.from.y : y}, {left, y}, {right, y}};
    figure_curve(d->figure, path, COUNT(path), LINE_SOLID, (Brush){INK_FAINT, 0, '-'});
    draw_text(d->figure->area, (int)right, (int)y, BOLD, "+");
}

static void draw_bar(const Drawing *d, int place) {
    int row = d->diagram->window.first_column + place - 1;
    Area strip = network_strip(d->layout, d->layout->units, place);
    if (row < 0 || row >= scene_stats(d->scene)->count || strip.width < 2)
        return;
    double size = scene_bar(d->scene, scene_stats(d->scene), row, BARS_GRADIENT);
    Shade shade = scene_bar_shade(d->scene, scene_lane(d->scene), size, BARS_GRADIENT);
    int width = MIN(strip.width - 1, 12);
    int indent = (strip.width - width) / 2;
    double left = strip.x - d->layout->units.x + indent;
    double share = fmax(0, fmin(decades_share(d->scene->axes[BARS_GRADIENT].shown, size), 1));
    Place base = {left, strip.height - (d->fine ? 0.8 : 1)};
    if (d->layout->bar_rows && d->fine)
        figure_bar(d->figure, base, (Place){left + width, strip.height},
                   (Brush){INK_GRID, 0.6F, 0});
    if (d->layout->bar_rows && size > -HUGE_VAL)
        figure_bar(d->figure, base, (Place){left + share * width, strip.height},
                   (Brush){shade, 0, 0});
    draw_text(network_strip(d->layout, d->layout->numbers, place), indent, 0, shade_ink(shade),
              format_log10(size).text);
}

Figure *draw_network_figure(const NetworkLayout *layout, const Scene *scene,
                            const Diagram *diagram) {
    Drawing d = {layout,
                 scene,
                 diagram,
                 figure_in_cells(layout->units),
                 scene->network.pulsing ? (DiagramPart){0, NO_UNIT, NO_UNIT}
                                        : diagram->window.chosen,
                 layout->units.canvas->in_pixels};
    int columns = MIN(diagram->window.columns, layout->columns);
    for (int place = 1; place < columns; place++)
        draw_edges(&d, place);
    draw_chosen_edge(&d);
    for (int place = 0; place < columns; place++) {
        for (int slot = 0; slot < diagram->columns[place].count; slot++)
            draw_unit(&d, place, slot);
        if (place > 0 && diagram->columns[place].skipped && layout->skip_rows)
            draw_skip(&d, place);
        draw_bar(&d, place);
    }
    return d.figure;
}

// In rows, where a column counts as half of one.
static double distance_to_edge(Span span, Place place) {
    double least = HUGE_VAL;
    for (int i = 0; i <= 4 * CURVE_PLACES; i++) {
        Place on = along_edge(span, i / (4.0 * CURVE_PLACES));
        least = fmin(least, hypot((on.x - place.x) / 2, on.y - place.y));
    }
    return least;
}

DiagramPart network_part_at(const NetworkLayout *layout, const Diagram *diagram, Place place) {
    DiagramPart nearest = {0, NO_UNIT, NO_UNIT};
    double least = 0.75;
    for (int shown = 0; shown < MIN(diagram->window.columns, layout->columns); shown++) {
        const DiagramColumn *column = &diagram->columns[shown];
        for (int slot = 0; slot < column->count; slot++) {
            DiagramPart part = {diagram->window.first_column + shown, column->first + slot,
                                NO_UNIT};
            Span tile = tile_span(layout, diagram, shown, slot);
            if (place.x >= tile.from.x && place.x <= tile.to.x && place.y >= tile.from.y &&
                place.y <= tile.to.y)
                return part;
            for (int from = 0; shown > 0 && from < column[-1].count; from++) {
                double distance =
                    distance_to_edge(edge_span(layout, diagram, shown, slot, from), place);
                if (column->units[slot].edges[from].exists && distance < least) {
                    least = distance;
                    nearest = (DiagramPart){part.column, part.unit, column[-1].first + from};
                }
            }
        }
    }
    return nearest;
}
