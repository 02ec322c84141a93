// Drawing code says here what a click does on what it has just drawn. A later hotspot lies over an
// earlier one. On a canvas that is not the live screen, these calls do nothing.
#pragma once

#include "gradfall/draw/mark.h"

typedef struct App App;

typedef struct {
    int x, y;          // the cell, from the hotspot's corner; a drag is held within the hotspot
    int width, height; // of the hotspot
    Place place;       // the middle of the cell: in a figure's coordinates, or else in cells
    int index;         // as it was given
    bool dragged;      // the pointer has moved here with the button down
} Click;

// The run can have changed since the frame was drawn, so a handler checks `index` before using it.
typedef void ClickHandler(App *app, Click click);

typedef struct {
    Area area;
    int key;
    ClickHandler *handler;
    int index;
    bool follows_drag;
    Place top_left, bottom_right;
} Hotspot;

// Those of one frame.
typedef struct Hotspots {
    Hotspot *items;
    int count, capacity;
} Hotspots;

void hotspot_key(Area area, int key);
void hotspot_key_named(Area area, const char *name); // nothing, if no key has that name
void hotspot_click(Area area, ClickHandler *handler, int index);
void hotspot_click_figure(const Figure *figure, ClickHandler *handler, int index);

// The handler is called for the click, and again for each move until the button is let go.
void hotspot_drag_figure(const Figure *figure, ClickHandler *handler, int index);

// Hides those that lie under it.
void hotspot_cover(Area area);

// The uppermost at a cell of the screen, or NULL.
const Hotspot *hotspot_at(const Hotspots *hotspots, int x, int y);
Click hotspot_locate(const Hotspot *hotspot, int x, int y);
