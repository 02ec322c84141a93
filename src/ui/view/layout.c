#include "gradfall/ui/view/layout.h"

enum {
    FRAME = 2,       // rows or columns that a box takes
    ROOMY_PLOT = 10, // rows in which the loss and the prediction look well side by side
    LEAST_PLOT = 4,
    NAME_COLUMNS = 11,
    LEAST_SIDE_BARS = 15,
    LEAST_GRADIENT = 28,
    LEAST_PICTURE = 20,
};

// The next box starts on this one's last column.
static Area cut_sharing(Area *area, int columns) {
    if (columns <= 0)
        return area_part(*area, 0, 0, 0, 0);
    Area strip = area_cut_right(area, columns);
    area->width++;
    return strip;
}

static void place_bars(Layout *layout, Area area) {
    int side = MAX(LEAST_SIDE_BARS, area.width * 26 / 100);
    if (area.width < LEAST_GRADIENT + 2 * (side - 1))
        side = 0;
    layout->bars[BARS_SIGNAL] = cut_sharing(&area, side);
    layout->bars[BARS_ERROR] = cut_sharing(&area, side);
    layout->bars[BARS_GRADIENT] = area;
}

// A cell is about twice as tall as it is wide.
static int square_width(int height) {
    return 2 * (height - FRAME) + FRAME;
}

// As thick as leaves the plots their share, and one row more for the note under the bars.
static int bars_height(int layers, int height, int plot_rows) {
    int room = height - MAX(plot_rows, height * 36 / 100) - FRAME;
    if (layers >= room)
        return room + FRAME;
    return layers * CLAMP((room - 1) / layers, 1, 4) + 1 + FRAME;
}

// The bars above, and the loss and the prediction below.
static void stack(Layout *layout, Area *body, int bar_rows, int named_rows) {
    Area plots = area_cut_bottom(body, body->height - bar_rows);
    int picture =
        MAX(square_width(plots.height) + 2, named_rows ? NAME_COLUMNS + 2 * named_rows : 0);
    if (plots.width >= 50)
        layout->prediction = cut_sharing(&plots, MIN(picture, plots.width * 2 / 5));
    layout->loss = plots;
}

Layout layout_overview(Area body, int layers, int named_rows) {
    Layout layout = {0};
    layout.loss = layout.prediction = area_part(body, 0, 0, 0, 0);
    int bars = bars_height(layers, body.height, MAX(ROOMY_PLOT, named_rows + FRAME));
    int all_bars = MIN(layers, 11) + FRAME; // a network of the default depth is never pooled
    int spare = body.width - (LEAST_GRADIENT + 2 * LEAST_SIDE_BARS - 3);
    bool wide = spare >= LEAST_PICTURE;
    int beside = MAX(LEAST_PICTURE, MIN(square_width(all_bars), body.width / 4));

    if (bars >= all_bars) {
        stack(&layout, &body, bars, named_rows);
    } else if (body.height >= all_bars + LEAST_PLOT ||
               (!wide && body.height >= 2 * LEAST_PLOT + 2)) {
        // Too short for that: the prediction goes beside the bars, where it can still be square.
        layout.loss = area_cut_bottom(&body, MAX(LEAST_PLOT, body.height - all_bars));
        layout.prediction = cut_sharing(&body, wide ? beside : 0);
    } else if (wide) {
        layout.loss = cut_sharing(&body, MIN(spare, body.width / 3));
        if (body.height >= 13)
            layout.prediction = area_cut_bottom(&layout.loss, body.height / 2 + 1);
    }
    place_bars(&layout, body);
    return layout;
}
