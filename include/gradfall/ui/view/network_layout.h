// Where the network view's panes, columns and units go, and which part of the network they show.
#pragma once

#include "gradfall/ui/scene.h"

typedef struct {
    Area box, prediction, loss;
    Area readout;                          // under the boxes
    Area widths, headings, units, numbers; // in the box, from the top; `units` is the figure's
    int skip_rows, bar_rows;               // at the top and the foot of `units`
    int names;                             // columns at the left, for the inputs' names
    int columns, slots;                    // that there is room for; slots are units in a column
    int tile_rows, step;                   // a unit's, and from one unit to the next
    double pitch;                          // from one column to the next
} NetworkLayout;

NetworkLayout network_layout(Area body, const Scene *scene);
void network_layout_units(NetworkLayout *layout, Area area, const Scene *scene); // that part alone
DiagramWindow network_window(Area body, const Scene *scene);

// The whole strip of the `place`th column shown, within a row or rows of the box.
Area network_strip(const NetworkLayout *layout, Area rows, int place);

// Of the `slot`th among `count` units.
Area network_tile(const NetworkLayout *layout, int place, int slot, int count);

int network_columns(const Scene *scene);
bool network_has_features(const Scene *scene);     // to be switched, in its input column
int network_units(const Scene *scene, int column); // that can be chosen there

// What the user chose, or the nearest that the network still has.
DiagramPart network_choice(const Scene *scene);

// Where the pulse is, in columns.
double network_pulse_column(const Scene *scene);
