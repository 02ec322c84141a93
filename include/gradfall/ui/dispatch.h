// Hands a key, a click or the screen, to the panel, the view or the action that it is for.
#pragma once

#include "gradfall/ui/app.h"

void app_press(App *app, int key);
void app_point(App *app, MouseEvent event);

// Returns the seconds until the screen will change by itself, which may be never.
double app_draw(App *app, Area screen, double now);
