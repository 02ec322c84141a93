#include "gradfall/stats/prediction.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/layout.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

static Layout layout_for(Area body, const Scene *scene) {
    const Stats *stats = scene_stats(scene);
    area_cut_bottom(&body, scene->show_theory || stats_share_weights(stats));
    return layout_overview(
        body, stats->count,
        stats->features == 2 && !stats->sequences ? 0 : MIN(stats->classes, MOST_NAMED_CLASSES));
}

static Area picture(Area body, const Scene *scene) {
    return box_inside(layout_for(body, scene).prediction);
}

static int units(Area body, const Scene *scene) {
    return layers_pane_units(layout_for(body, scene).layers, scene);
}

static Label theory_sentence(const Theory *theory) {
    if (theory->obstacle)
        return label(" Mean-field theory does not apply: %s.", theory->obstacle);
    if (theory->critical.jumps && theory->chi_if_large > 1.05 * theory->chi_if_small)
        return label(" ◆ theory: χ = %s for small inputs and %s for large. No gain holds χ at 1.",
                     format_number(theory->chi_if_small).text,
                     format_number(theory->chi_if_large).text);
    Label text = label(" ◆ theory at the start: error ×%s a layer, χ = %s. ",
                       format_number(sqrt(theory->chi)).text, format_number(theory->chi).text);
    bool has_root = !isnan(theory->critical.gain) && !theory->critical.jumps;
    append(text.text, sizeof text.text, has_root ? "Gain %.3g makes χ 1." : "No gain holds χ at 1.",
           theory->critical.gain);
    return text;
}

static Label recurrence_sentence(const Scene *scene) {
    const Stats *stats = scene_stats(scene);
    Evidence evidence = evidence_of(stats, scene->snapshot->paused);
    bool gated = stats->layers[0].gates > 1;
    return label(" Error ×%s a step. W: largest singular value %s, %s %s.",
                 evidence.last_hidden > 0 && isfinite(evidence.error_tilt)
                     ? format_log10(evidence.error_tilt / evidence.last_hidden).text
                     : "–",
                 format_number(stats->singular_value).text,
                 gated ? "forget gate" : "spectral radius",
                 format_number(gated ? stats->forget_gate : stats->spectral_radius).text);
}

static void draw(Area body, const Scene *scene) {
    if (scene_theory(scene))
        draw_text(body, 0, body.height - 1, INK_TEST | BOLD,
                  theory_sentence(scene_theory(scene)).text);
    else if (stats_share_weights(scene_stats(scene)))
        draw_text(body, 0, body.height - 1, INK_TEST | BOLD, recurrence_sentence(scene).text);
    Layout layout = layout_for(body, scene);
    draw_layers_pane(layout.layers, scene, false);
    draw_loss_pane(layout.loss, scene);
    draw_prediction_pane(layout.prediction, scene);
}

static const Term guide[] = {
    {"", "A network learns by sending its error back, layer by layer. Each row of bars is a "
         "layer: 1 is next to the input, and out is the output. Every axis is logarithmic, so a "
         "straight staircase means that each layer multiplies by the same factor."},
    {"network", "The first units of each layer, each as bright as the error that reaches it. A "
                "hollow one is dead. Lines are each unit’s strongest weights."},
    {"out", "The output layer’s row often differs from the rest. It has only a few units and no "
            "activation, and its error comes straight from the loss."},
    {"gradient", "How hard the loss pulls on a layer's weights. A layer with a short bar hardly "
                 "learns. It is the error times the signal."},
    {"error", "What reaches the layer on the way back. ×0.25 says that it got a quarter of what "
              "the layer after it had."},
    {"signal", "The spread of what the layer passes forward."},
    {"colours", "Blue is vanishing, green is sound and orange is exploding. A thin │ marks a bar's "
                "length before your last change, and ▒ the range of layers that share a row."},
    {"loss", "How wrong the network is, on its training batches and on test rows that it never "
             "trains on. Chance is the loss of guessing. A faint curve is a future that you undid, "
             "or left by a change in the past."},
    {"prediction",
     "The background is the network's answer at each place, and the dots are the training rows. "
     "`e` shows the test rows, and then the answer alone, however sure."},

    {0},
};

const View overview_view = {
    {"overview", "overview",
     "gradient, error and signal in each layer, with the loss and the prediction"},
    draw,
    DETAIL_PREDICTION,
    .picture = picture,
    .units = units,
    .variants = 3,
    .guide = guide,
};
