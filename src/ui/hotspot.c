#include "gradfall/ui/hotspot.h"

#include "gradfall/base/memory.h"
#include "gradfall/ui/keys.h"

static void add(Hotspot hotspot) {
    Hotspots *hotspots = hotspot.area.canvas->hotspots;
    if (!hotspots || hotspot.area.width == 0 || hotspot.area.height == 0)
        return;
    if (hotspots->count == hotspots->capacity) {
        hotspots->capacity = 2 * hotspots->capacity + 64;
        RESIZE(hotspots->items, Hotspot, hotspots->capacity);
    }
    hotspots->items[hotspots->count++] = hotspot;
}

void hotspot_key(Area area, int key) {
    add((Hotspot){area, .key = key});
}

void hotspot_key_named(Area area, const char *name) {
    if (key_named(name) != PRESS_NONE)
        hotspot_key(area, key_named(name));
}

void hotspot_click(Area area, ClickHandler *handler, int index) {
    add((Hotspot){area, .handler = handler, .index = index,
                  .bottom_right = {area.width, area.height}});
}

static void add_figure(const Figure *figure, ClickHandler *handler, int index, bool follows_drag) {
    add((Hotspot){figure->area, .handler = handler, .index = index, .follows_drag = follows_drag,
                  .top_left = {figure->left, figure->top},
                  .bottom_right = {figure->right, figure->bottom}});
}

void hotspot_click_figure(const Figure *figure, ClickHandler *handler, int index) {
    add_figure(figure, handler, index, false);
}

void hotspot_drag_figure(const Figure *figure, ClickHandler *handler, int index) {
    add_figure(figure, handler, index, true);
}

void hotspot_cover(Area area) {
    add((Hotspot){.area = area});
}

const Hotspot *hotspot_at(const Hotspots *hotspots, int x, int y) {
    for (int i = hotspots->count - 1; i >= 0; i--) {
        Area area = hotspots->items[i].area;
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return &hotspots->items[i];
    }
    return NULL;
}

static double middle_of_cell(int cell, int cells, double from, double to) {
    return from + (to - from) * (cell + 0.5) / cells;
}

Click hotspot_locate(const Hotspot *hotspot, int x, int y) {
    Area area = hotspot->area;
    x = CLAMP(x - area.x, 0, area.width - 1);
    y = CLAMP(y - area.y, 0, area.height - 1);
    Place place = {middle_of_cell(x, area.width, hotspot->top_left.x, hotspot->bottom_right.x),
                   middle_of_cell(y, area.height, hotspot->top_left.y, hotspot->bottom_right.y)};
    return (Click){x, y, area.width, area.height, place, .index = hotspot->index};
}
