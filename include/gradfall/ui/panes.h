// The boxes that views are made of.
#pragma once

#include "gradfall/ui/rows.h"

// One column of bars on its axis. The gradient's has the layers' labels.
void draw_bars_pane(Area area, const Scene *scene, BarKind kind);

// One layer's bar, or a pool's range, with "0" or "overflow" where a bar would mislead.
void draw_layer_bar(Area area, const Scene *scene, const Lane *lane, LayerRange range, BarKind kind,
                    Style style);

void draw_loss_pane(Area area, const Scene *scene);

void draw_prediction_pane(Area area, const Scene *scene);

// "97%" or "R² 0.93", on the test rows if there are any.
Label score_label(const Reading *reading);

// What the changes at one step did, from the one at `*index` backwards, which it moves past them.
Label marker_label(const Changes *changes, int *index);
