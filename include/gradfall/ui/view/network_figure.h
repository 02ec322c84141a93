// The network view's picture: units, edges, skips, bars and the pulse.
#pragma once

#include "gradfall/draw/figure.h"
#include "gradfall/ui/view/network_layout.h"

enum { DECADES_TO_FADE = 5 }; // of gradients and errors, below the greatest

// A unit is marked when it is saturated on this share of the rows.
#define MOSTLY_SATURATED 0.9

// Returns the figure, whose coordinates are the cells of layout->units.
Figure *draw_network_figure(const NetworkLayout *layout, const Scene *scene,
                            const Diagram *diagram);

void draw_unit_map(Figure *figure, Place top_left, Place bottom_right, TileKind kind,
                   const float *map, int side);

// The unit at a place in that figure, or else the nearest edge, if there is one close by.
DiagramPart network_part_at(const NetworkLayout *layout, const Diagram *diagram, Place place);

static inline bool shows_gradients(const Scene *scene) {
    return scene_variant(scene) % 2 != 0;
}
