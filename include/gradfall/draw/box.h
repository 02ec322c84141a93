#pragma once

#include "gradfall/draw/canvas.h"

// Returns the inside. Boxes that overlap by one column share that side.
Area draw_box(Area area, const char *title);
Area box_inside(Area area);

// Short notes set into the frame, at the right of the top and of the bottom, where there is room.
bool draw_box_note(Area area, Style style, const char *text);
bool draw_box_footnote(Area area, Style style, const char *text);

// A box in the middle of `area`, over whatever was there. Returns the inside, less a margin.
Area draw_dialog(Area area, int width, int height, const char *title, const char *footnote);
