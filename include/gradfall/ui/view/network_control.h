// What keys and clicks do in the network view.
#pragma once

#include "gradfall/ui/app.h"

enum { PULSE_KEY = 'y', EDIT_KEY = 'S' };

bool network_press(App *app, int key);

// Nothing, for a part whose unit is NO_UNIT.
void network_choose(App *app, DiagramPart part);

bool network_can_resize(const Scene *scene, int column);
void network_resize(App *app, int column, int by);

void network_switch_feature(App *app, int feature);

// What EDIT_KEY does to the chosen unit or edge, or NULL.
const char *network_edit_name(const Scene *scene);

// Moves the pulse on. Returns the seconds until it should again.
double network_animate(Scene *scene, double now);
