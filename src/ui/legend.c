#include "gradfall/ui/legend.h"

#include "gradfall/draw/box.h"
#include "gradfall/draw/write.h"
#include "gradfall/ui/hotspot.h"
#include "gradfall/ui/keys.h"

#include <string.h>

// The words that follow a key press it too.
void hotspot_legend(Area area, int x, int y, const char *legend) {
    int key = PRESS_NONE;
    while (*legend) {
        int length = (int)strcspn(legend, " ");
        int spaces = (int)strspn(legend + length, " ");
        int named = key_named(label("%.*s", (int)strcspn(legend, " :"), legend).text);
        key = named != PRESS_NONE ? named : key;
        int columns = text_columns(area.canvas, label("%.*s", length, legend).text);
        if (key != PRESS_NONE)
            hotspot_key(area_part(area, x, y, columns + (spaces == 1), 1), key);
        key = spaces > 1 ? PRESS_NONE : key;
        x += columns + spaces;
        legend += length + spaces;
    }
}

// A note ends before a space and the corner.
static int note_column(Area box, const char *legend) {
    return box.width - 2 - text_columns(box.canvas, legend);
}

void draw_box_legend(Area box, Style style, const char *legend) {
    if (draw_box_note(box, style, legend))
        hotspot_legend(box, note_column(box, legend), 0, legend);
}

Area draw_panel_frame(Area area, int width, int height, const char *title, const char *legend) {
    Area frame = area_centre(area, width, height);
    Area inside = draw_dialog(area, width, height, title, "");
    hotspot_cover(frame);
    if (draw_box_footnote(frame, INK_KEY, legend))
        hotspot_legend(frame, note_column(frame, legend), frame.height - 1, legend);
    return inside;
}
