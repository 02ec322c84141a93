#include "gradfall/ui/view/layout.h"

#include "gradfall/ui/pane/panes.h"

enum {
    FRAME = 2,       // rows or columns that a box takes
    ROOMY_PLOT = 12, // rows in which the loss and the prediction look well side by side
    LEAST_PLOT = 4,
    NAME_COLUMNS = 11,
    LEAST_LAYERS_WIDTH = 55,
    LEAST_PICTURE = 20,
    USUAL_LAYERS = 11, // a network of the default depth is never pooled
};

// The next box starts on this one's last column.
static Area cut_sharing(Area *area, int columns) {
    if (columns <= 0)
        return area_part(*area, 0, 0, 0, 0);
    Area strip = area_cut_right(area, columns);
    area->width++;
    return strip;
}

// A cell is about twice as tall as it is wide.
static int square_width(int height) {
    return 2 * (height - FRAME) + FRAME;
}

// The layers above, and the loss and the prediction below.
static void stack(Layout *layout, Area *body, int layer_rows, int named_rows) {
    Area plots = area_cut_bottom(body, body->height - layer_rows);
    int picture = MAX(square_width(plots.height), named_rows ? NAME_COLUMNS + 4 * named_rows : 0);
    if (plots.width >= 50)
        layout->prediction = cut_sharing(&plots, MIN(picture, plots.width * 2 / 5));
    layout->loss = plots;
}

// The layers down the whole left side, and the prediction over the loss.
static void side_by_side(Layout *layout, Area *body) {
    layout->loss = cut_sharing(body, MIN(body->width - LEAST_LAYERS_WIDTH, body->width / 3));
    if (body->height >= 13)
        layout->prediction =
            area_cut_top(&layout->loss, MIN(body->height * 11 / 20, layout->loss.width / 2 + 1));
}

Layout layout_overview(Area body, int layers, int named_rows) {
    Layout layout = {0};
    layout.loss = layout.prediction = area_part(body, 0, 0, 0, 0);
    int room =
        body.height - MAX(MAX(ROOMY_PLOT, named_rows + FRAME), body.height * 36 / 100) - FRAME;
    int usual = MIN(layers, USUAL_LAYERS) + FRAME;
    int spare = body.width - LEAST_LAYERS_WIDTH;
    bool wide = spare >= LEAST_PICTURE;

    bool high_enough = body.height >= usual + LEAST_PLOT;
    bool gains_rows = layers > USUAL_LAYERS && spare >= 2 * LEAST_PICTURE;

    if (room >= layers) { // with a line for the inputs
        stack(&layout, &body, MIN(room, layers * CLAMP((room - 1) / layers, 1, 3) + 1) + FRAME,
              named_rows);
    } else if (gains_rows || (wide && !high_enough)) {
        side_by_side(&layout, &body);
    } else if (high_enough || body.height >= 2 * LEAST_PLOT + 2) {
        // Too short to stack: the prediction goes beside the layers, where it can still be square.
        int rows = MAX(usual, MIN(layers + 1 + FRAME, body.height * 3 / 5));
        layout.loss = area_cut_bottom(&body, MAX(LEAST_PLOT, body.height - rows));
        layout.prediction =
            cut_sharing(&body, wide ? CLAMP(square_width(body.height), LEAST_PICTURE,
                                            MAX(spare - 1, body.width / 4))
                                    : 0);
    }
    layout.layers = body;
    return layout;
}
