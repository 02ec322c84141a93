// The boxes that views are made of.
#pragma once

#include "gradfall/draw/figure.h"
#include "gradfall/stats/chain.h"
#include "gradfall/stats/walk.h"
#include "gradfall/ui/pane/rows.h"

// A row for each layer: its units, and its gradient, error and signal, as far as there is room.
void draw_layers_pane(Area area, const Scene *scene, bool gradients_only);
int layers_pane_units(Area area, const Scene *scene); // that it would show in a row

// The area has a line for the inputs, if `with_inputs`, and then the plan's.
void draw_network_pane(Area area, const Scene *scene, RowPlan plan, bool with_inputs);
int network_pane_units(Area area);

typedef struct {
    const Lane *lane;
    BarKind kind;
    RowPlan plan;
    bool compared;      // with the bars before the last change, and with theory
    int number_columns; // at the right of the area
    Area axis;          // the row for its labels
} BarColumn;

void draw_bar_column(Area area, const Scene *scene, BarColumn column);

void draw_loss_pane(Area area, const Scene *scene);

void draw_prediction_pane(Area area, const Scene *scene);

// For a figure against steps: the changes, the cursor, and the steps along the foot of `box`.
void draw_time_marks(Figure *figure, Area box, const Scene *scene);

void draw_walk(Area body, const Scene *scene, const Walk *walk);
void draw_unrolled(Area area, const Chain *chain, const Scene *scene);
