// What stands above and below every view. Each takes its rows off `screen`.
#pragma once

#include "gradfall/draw/write.h"
#include "gradfall/ui/app.h"

void draw_header(Area *screen, const Scene *scene, bool with_selectors, bool with_view_name);
void draw_key_bar(Area *screen, const Scene *scene);

// `key_bar` is given up to a verdict that needs one more row.
void draw_verdict(Area *screen, Area key_bar, const Scene *scene);

// Over the last row or, if it needs more, over all of `footer_rows`.
void draw_message(Area screen, int footer_rows, const Notice *message);

void draw_lesson(Area *screen, const App *app, bool with_verdict);

// The activations and the inits, with their keys, in as much detail as the row has room for.
void draw_selectors(Area row, const Settings *settings);

// Every view with its key; or, for a pen, the one that is shown and the key that leads on.
void draw_view_tabs(Area row, const Scene *scene);
Label view_name_label(const Scene *scene);
void hotspot_view_name(const Pen *pen, const Scene *scene); // which the pen has just written
