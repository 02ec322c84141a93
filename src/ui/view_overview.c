#include "gradfall/run/prediction.h"
#include "gradfall/ui/layout.h"
#include "gradfall/ui/panes.h"
#include "gradfall/ui/views.h"

static Layout layout_for(Area body, const Scene *scene) {
    const Reading *reading = scene_reading(scene);
    return layout_overview(body, reading->count,
                           reading->features == 2 ? 0 : MIN(reading->classes, MOST_NAMED_CLASSES));
}

static Area picture(Area body, const Scene *scene) {
    return box_inside(layout_for(body, scene).prediction);
}

static void draw(Area body, const Scene *scene) {
    Layout layout = layout_for(body, scene);
    for (BarKind kind = 0; kind < BAR_KINDS; kind++)
        draw_bars_pane(layout.bars[kind], scene, kind);
    draw_loss_pane(layout.loss, scene);
    draw_prediction_pane(layout.prediction, scene);
}

const View overview_view = {
    {"overview", "overview",
     "gradient, error and signal in each layer, with the loss and the prediction"},
    draw,
    prediction_measure,
    picture,
    NULL,
};
