#include "gradfall/stats/diagram.h"

const DiagramColumn *diagram_column(const Diagram *diagram, int column) {
    int index = column - diagram->window.first_column;
    return index >= 0 && index < diagram->window.columns ? &diagram->columns[index] : NULL;
}

const DiagramUnit *diagram_unit(const Diagram *diagram, int column, int unit) {
    const DiagramColumn *found = diagram_column(diagram, column);
    return found && unit >= found->first && unit < found->first + found->count
               ? &found->units[unit - found->first]
               : NULL;
}

const DiagramEdge *diagram_edge(const Diagram *diagram, DiagramPart part) {
    const DiagramUnit *target = diagram_unit(diagram, part.column, part.unit);
    if (!target || !diagram_unit(diagram, part.column - 1, part.from))
        return NULL;
    const DiagramEdge *edge =
        &target->edges[part.from - diagram_column(diagram, part.column - 1)->first];
    return edge->exists ? edge : NULL;
}
