#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

// Side by side where stacking would leave too few rows for the bars.
static void draw(Area body, const Scene *scene) {
    enum { LEAST_PLOT_ROWS = 7, FRAME = 2 };
    int layers = scene_stats(scene)->count;
    RowPlan plan =
        rows_plan(layers, body.height - FRAME - MAX(LEAST_PLOT_ROWS, body.height / 4), 4);
    bool stacked = plan.count >= MIN(layers, 11);
    Area loss = stacked ? area_cut_bottom(&body, body.height - FRAME - plan.count * plan.thickness)
                        : area_cut_right(&body, body.width * 2 / 5);
    body.width += !stacked && loss.width > 0;
    draw_layers_pane(body, scene, true);
    draw_loss_pane(loss, scene);
}

static const Term guide[] = {
    {"", "Each bar is the size of one layer’s gradient, on a logarithmic axis: 1 is next to the "
         "input, and out is the output. Blue is vanishing and orange exploding."},
    {"1", "Goes back to the overview."},
    {0},
};

const View presenter_view = {
    {"presenter", "presenter", "only the bars, the loss and the text, as large as they go"},
    .draw = draw,
    .bare = true,
    .guide = guide,
};
