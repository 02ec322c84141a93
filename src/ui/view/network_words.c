#include "gradfall/ui/view/network_words.h"

#include "gradfall/draw/write.h"
#include "gradfall/ui/view/network_figure.h"

#include <string.h>

enum { ROOM_FOR_DETAILS = 110 };

Label network_heading(const Scene *scene, int column, int room) {
    const Stats *stats = scene_stats(scene);
    if (column == 0)
        return label(stats->sequences ? "start" : "input");
    if (column >= stats->count)
        return label("out");
    Label full = label("%s %d", stats->nouns->axis, column);
    return (int)strlen(label("%s %d", stats->nouns->axis, stats->count - 1).text) < room
               ? full
               : label("%d", column);
}

Label network_unit_name(const Scene *scene, const Diagram *diagram, int column, int unit) {
    const Stats *stats = scene_stats(scene);
    const DiagramUnit *shown = diagram_unit(diagram, column, unit);
    if (shown && shown->name)
        return label("%s", shown->name);
    if (shown && diagram_column(diagram, column)->tiles == TILE_IMAGE)
        return label("the image");
    if (column >= stats->count || (column == 0 && !stats->sequences))
        return label("%s %d", column ? "output" : "input", unit + 1);
    return label("%s unit %d", network_heading(scene, column, ROOM_FOR_DETAILS).text, unit + 1);
}

Label network_window_words(const Scene *scene, const Diagram *diagram) {
    const Stats *stats = scene_stats(scene);
    DiagramWindow window = diagram->window;
    Label words = {""};
    if (window.columns <= stats->count)
        words =
            label("%ss %d–%d of %d", stats->nouns->row, MAX(window.first_column, 1),
                  MIN(window.first_column + window.columns, stats->count) - 1, stats->count - 1);
    // The chosen column speaks for the rest, or else the last of the widest.
    const DiagramColumn *cut = diagram->columns;
    FOR_EACH (const DiagramColumn, column, diagram->columns, window.columns)
        if (column->count < column->all && (cut->count == cut->all || column->all >= cut->all))
            cut = column;
    const DiagramColumn *chosen = diagram_column(diagram, window.chosen.column);
    if (window.chosen.unit != NO_UNIT && chosen && chosen->count < chosen->all)
        cut = chosen;
    if (cut->count < cut->all)
        append(words.text, sizeof words.text, "%sunits %d–%d of %d", *words.text ? ", " : "",
               cut->first + 1, cut->first + cut->count, cut->all);
    return words;
}

static Label format_derivative(Derivative derivative) {
    return label("%s%s", derivative.value < 0 ? "-" : "",
                 format_log10(derivative_log10(derivative)).text);
}

static Label edge_words(const Scene *scene, const Diagram *diagram, const DiagramEdge *edge,
                        int room) {
    DiagramPart part = diagram->window.chosen;
    bool shared = part.column <= scene_stats(scene)->count &&
                  scene_stats(scene)->layers[part.column - 1].shares_weights;
    Label gate = edge->gate ? label(", %s", edge->gate) : label("%s", "");
    return label("%s → %s%s:  weight %.3g  gradient %s%s",
                 network_unit_name(scene, diagram, part.column - 1, part.from).text,
                 network_unit_name(scene, diagram, part.column, part.unit).text, gate.text,
                 edge->weight, format_derivative(edge->gradient).text,
                 shared && room >= ROOM_FOR_DETAILS ? " from this time step" : "");
}

static Label unit_words(const Scene *scene, const Diagram *diagram, const DiagramUnit *unit) {
    DiagramPart part = diagram->window.chosen;
    Label words = label("%s:", network_unit_name(scene, diagram, part.column, part.unit).text);
    if (diagram_column(diagram, part.column)->tiles == TILE_IMAGE)
        return label("%s the first of this step’s batch, with an input for each of its %s",
                     words.text, format_counted(scene_stats(scene)->features, "pixel").text);
    if (unit->off)
        return label("%s %s", words.text,
                     unit->name ? "switched off"
                     : diagram_column(diagram, part.column)->skipped
                         ? "silenced, so it passes on only its skip"
                         : "silenced, so it gives 0");
    append(words.text, sizeof words.text, "  gives %s ± %s", format_number(unit->output.mean).text,
           format_number(unit->output.deviation).text);
    if (!isnan(unit->bias))
        append(words.text, sizeof words.text, "  bias %.3g", unit->bias);
    if (unit->dead)
        append(words.text, sizeof words.text, "  dead: its slope is always 0");
    else if (unit->saturated > 0)
        append(words.text, sizeof words.text, "  saturated on %s of rows",
               format_percent(unit->saturated).text);
    return words;
}

static Label pulse_words(const Scene *scene, const Diagram *diagram) {
    const Nouns *nouns = scene_stats(scene)->nouns;
    int index = MAX(1, (int)ceil(network_pulse_column(scene)));
    const DiagramColumn *column = diagram_column(diagram, index);
    if (scene->network.pulse < 1 || !column)
        return label("One example, %s.", scene->network.pulse < 1 ? nouns->forward : nouns->back);
    double greatest = -HUGE_VAL;
    FOR_EACH (const DiagramUnit, unit, column->units, column->count)
        greatest = fmax(greatest, derivative_log10(unit->error));
    return label("Its error, %s: at most %s in the units shown at %s.", nouns->back,
                 format_log10(greatest).text, network_heading(scene, index, ROOM_FOR_DETAILS).text);
}

static Label scale_words(const Scene *scene, const Diagram *diagram) {
    bool gradients = shows_gradients(scene);
    double full = gradients ? diagram->full_gradient : diagram->full_weight;
    if (full == -HUGE_VAL)
        return label("Every %s is 0 or has overflowed.", gradients ? "gradient" : "weight");
    if (gradients)
        return label("Edges fade from %s to %s.", format_log10(full).text,
                     format_log10(full - DECADES_TO_FADE).text);
    return label("Edges are brightest from %s.", format_log10(full).text);
}

static Label key_words(const Scene *scene, const Diagram *diagram, Area room) {
    static const char *const tiles[] = {[TILE_ACTIVITY] = "Squares are units’ outputs on 16 rows.",
                                        [TILE_PLANE] = "Each square maps a unit, on its own scale.",
                                        [TILE_WEIGHTS] = "Layer 1’s squares are its weights.",
                                        [TILE_IMAGE] = "Layer 1’s squares are its weights."};
    bool roomy = room.width >= ROOM_FOR_DETAILS;
    Label words = label(room.canvas->colours == COLOURS_NONE ? "+*# positive, -~= negative."
                                                             : "Gold +, violet −.");
    if (roomy || !shows_gradients(scene))
        append(words.text, sizeof words.text, " %s", tiles[diagram->columns->tiles]);
    if (roomy || shows_gradients(scene))
        append(words.text, sizeof words.text, " %s", scale_words(scene, diagram).text);
    Label whole = label("%s Strongest edges only.", words.text);
    if (!room.canvas->in_pixels && text_columns(room.canvas, whole.text) < room.width)
        return whole;
    return words;
}

Label network_readout(const Scene *scene, const Diagram *diagram, Area room) {
    DiagramPart part = diagram->window.chosen;
    const DiagramUnit *unit = diagram_unit(diagram, part.column, part.unit);
    const DiagramEdge *edge = diagram_edge(diagram, part);
    if (unit && !edge && part.from != NO_UNIT && !scene->network.pulsing)
        return label("%s is switched off, so it has no weights.",
                     network_unit_name(scene, diagram, part.column - 1, part.from).text);
    return scene->network.pulsing ? pulse_words(scene, diagram)
           : edge                 ? edge_words(scene, diagram, edge, room.width)
           : unit                 ? unit_words(scene, diagram, unit)
                                  : key_words(scene, diagram, room);
}
