// The boxes that views are made of.
#pragma once

#include "gradfall/draw/plot.h"
#include "gradfall/stats/chain.h"
#include "gradfall/stats/walk.h"
#include "gradfall/ui/pane/rows.h"

// One column of bars on its axis. The gradient's has the layers' labels.
void draw_bars_pane(Area area, const Scene *scene, BarKind kind);

// One layer's bar, or a pool's range, with "0" or "overflow" where a bar would mislead.
void draw_layer_bar(Area area, const Scene *scene, const Lane *lane, LayerRange range, BarKind kind,
                    Style style);

// Its size. For a pool that is "≤" and the greatest, or the whole range where there is room.
Label bar_number(const Scene *scene, const Stats *stats, LayerRange range, BarKind kind,
                 bool as_range);

void draw_loss_pane(Area area, const Scene *scene);

void draw_prediction_pane(Area area, const Scene *scene);

// For a plot against steps: the changes, the cursor, and the steps along the foot of `box`.
void draw_time_marks(const Plot *plot, Area box, const Scene *scene);

void draw_walk(Area body, const Scene *scene, const Walk *walk);
void draw_unrolled(Area area, const Chain *chain, const Scene *scene);
