// Lines such as "↑ ↓ choose  Esc close", whose items can be clicked. Two spaces part the items, and
// each begins with its key.
#pragma once

#include "gradfall/draw/canvas.h"

// For one that has been drawn at x, y.
void hotspot_legend(Area area, int x, int y, const char *legend);

// Set into the top of a box's frame, where there is room.
void draw_box_legend(Area box, Style style, const char *legend);

// A dialog that takes the clicks on it, with the legend at its foot. Returns the inside.
Area draw_panel_frame(Area area, int width, int height, const char *title, const char *legend);
