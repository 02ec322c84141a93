// The view with its header and footer.
#pragma once

#include "gradfall/ui/app.h"

// Returns the seconds until it will change by itself.
double app_draw_view(App *app, Area screen, double now, bool with_keys);

// The view alone, for export: without panels, messages or the key bar.
void app_draw_picture(App *app, Canvas *canvas);

// The same, once the source and any sweep have caught up.
void app_draw_settled(App *app, Canvas *canvas);
