#include "gradfall/draw/box.h"

#include "gradfall/draw/write.h"

// Where a neighbour's corner or side already is, the two make a junction.
static void draw_corner(Area area, int x, int y, uint32_t corner, uint32_t junction) {
    uint32_t there = area_cell(area, x, y)->character;
    bool on_side = there == U'│' || there == U'├';
    draw_cell(area, x, y,
              there == ' ' ? corner
              : !on_side   ? junction
              : x == 0     ? U'├'
                           : U'┤',
              INK_GRID);
}

Area box_inside(Area area) {
    return area_part(area, 1, 1, area.width - 2, area.height - 2);
}

Area draw_box(Area area, const char *title) {
    if (area.width < 2 || area.height < 2)
        return box_inside(area);
    int right = area.width - 1;
    int bottom = area.height - 1;
    draw_fill(area_part(area, 1, 0, right - 1, 1), U'─', INK_GRID);
    draw_fill(area_part(area, 1, bottom, right - 1, 1), U'─', INK_GRID);
    draw_fill(area_part(area, 0, 1, 1, bottom - 1), U'│', INK_GRID);
    draw_fill(area_part(area, right, 1, 1, bottom - 1), U'│', INK_GRID);
    draw_corner(area, 0, 0, U'╭', U'┬');
    draw_corner(area, right, 0, U'╮', U'┬');
    draw_corner(area, 0, bottom, U'╰', U'┴');
    draw_corner(area, right, bottom, U'╯', U'┴');
    Area top = area_part(area, 1, 0, right - 1, 1);
    if (*title) {
        draw_cell(top, 0, 0, ' ', INK_PLAIN);
        draw_cell(top, draw_text(top, 1, 0, BOLD, title), 0, ' ', INK_PLAIN);
    }
    return box_inside(area);
}

static bool draw_note(Area area, int y, Style style, const char *text) {
    Area edge = area_part(area, 1, y, area.width - 2, 1);
    Label spaced = label(" %s ", text);
    return *text && draw_text_if_free(edge, edge.width - text_columns(area.canvas, spaced.text), 0,
                                      style, spaced.text);
}

bool draw_box_note(Area area, Style style, const char *text) {
    return draw_note(area, 0, style, text);
}

bool draw_box_footnote(Area area, Style style, const char *text) {
    return draw_note(area, area.height - 1, style, text);
}

Area draw_dialog(Area area, int width, int height, const char *title, const char *footnote) {
    Area frame = area_centre(area, width, height);
    // A margin, so that what lies behind does not read as part of it.
    draw_fill(area_centre(area, frame.width + 2, frame.height), ' ', INK_PLAIN);
    Area inside = draw_box(frame, title);
    draw_box_footnote(frame, INK_KEY, footnote);
    return area_part(inside, 1, 0, inside.width - 2, inside.height);
}
