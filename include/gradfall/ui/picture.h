// The view with its header and footer.
#pragma once

#include "gradfall/ui/app.h"

// Returns the seconds until it will change by itself.
double app_draw_view(App *app, Area screen, double now);

// The view alone, for export: without panels, messages or keys.
void app_draw_picture(App *app, Canvas *canvas);

// The same, once the view has been measured for the picture's size and detail.
void app_draw_measured(App *app, Canvas *canvas);

// The same, once the source and any sweep have caught up.
void app_draw_settled(App *app, Canvas *canvas);
