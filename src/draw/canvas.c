#include "gradfall/draw/canvas.h"

#include "gradfall/base/memory.h"

Area area_part(Area area, int x, int y, int width, int height) {
    x = CLAMP(x, 0, area.width);
    y = CLAMP(y, 0, area.height);
    return (Area){area.canvas, area.x + x, area.y + y, CLAMP(width, 0, area.width - x),
                  CLAMP(height, 0, area.height - y)};
}

Area area_cut_top(Area *area, int rows) {
    Area strip = area_part(*area, 0, 0, area->width, rows);
    *area = area_part(*area, 0, strip.height, area->width, area->height);
    return strip;
}

Area area_cut_bottom(Area *area, int rows) {
    Area strip = area_part(*area, 0, area->height - rows, area->width, rows);
    area->height -= strip.height;
    return strip;
}

Area area_cut_left(Area *area, int columns) {
    Area strip = area_part(*area, 0, 0, columns, area->height);
    *area = area_part(*area, strip.width, 0, area->width, area->height);
    return strip;
}

Area area_cut_right(Area *area, int columns) {
    Area strip = area_part(*area, area->width - columns, 0, columns, area->height);
    area->width -= strip.width;
    return strip;
}

Area area_centre(Area area, int width, int height) {
    return area_part(area, (area.width - width) / 2, (area.height - height) / 2, width, height);
}

Cell *area_cell(Area area, int x, int y) {
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return NULL;
    return &area.canvas->cells[(area.y + y) * area.canvas->width + area.x + x];
}

void draw_cell(Area area, int x, int y, uint32_t character, Style style) {
    Cell *cell = area_cell(area, x, y);
    if (!cell)
        return;
    // Half of a wide character cannot stay.
    if (cell->character == CONTINUATION)
        cell[-1] = (Cell){' ', 0, cell[-1].style};
    if (area.x + x + 1 < area.canvas->width && cell[1].character == CONTINUATION)
        cell[1].character = ' ';
    *cell = (Cell){glyph_in_cell(character, area.canvas->tier), 0, style};
}

void draw_fill(Area area, uint32_t character, Style style) {
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            draw_cell(area, x, y, character, style);
}

void area_restyle(Area area, Style style) {
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            area_cell(area, x, y)->style = style;
}
