#include "gradfall/stats/chain.h"
#include "gradfall/draw/bar.h"
#include "gradfall/stats/walk.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { NUMBER_COLUMNS = 8, EQUATION_ROWS = 2 };

// A factor of 10 fills half of its column, either way from ×1.
static const double decades_each_way = 1;

static DetailKind choose_detail(const Scene *scene) {
    return scene_variant(scene) > 0 && !scene_stats(scene)->layers[0].shares_weights ? DETAIL_WALK
                                                                                     : DETAIL_CHAIN;
}

static Label factor_text(double factor) {
    return isnan(factor) ? label("–") : format_log10(factor);
}

static void draw_factor(Area cell, double factor, bool on_path) {
    Area number = area_cut_left(&cell, NUMBER_COLUMNS);
    draw_text_right(number, number.width, cell.height / 2, on_path ? INK_PLAIN : INK_FAINT,
                    label("%s%s", isfinite(factor) ? "×" : "", factor_text(factor).text).text);
    if (!isnan(factor) && cell.width >= 5)
        draw_signed_bar(area_part(cell, 1, cell.height / 2, (cell.width - 2) | 1, 1),
                        factor / decades_each_way, on_path ? INK_VANISHING : INK_FAINT,
                        on_path ? INK_EXPLODING : INK_FAINT);
}

static void draw_factor_column(Area column, RowPlan plan, const Chain *chain, int kind) {
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        int last = MIN(range.last, chain->count - 1);
        Factors all = chain_factors(chain, kind, range.first, last, FACTOR_ASIDE);
        if (all.count > 0)
            draw_factor(rows_area(plan, column, row), all.product / all.count,
                        chain_factors(chain, kind, range.first, last, FACTOR_ON_PATH).count > 0);
    }
}

static void draw_error_column(Area column, RowPlan plan, const Chain *chain, const Scene *scene) {
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        double error =
            range.first < chain->count ? chain->links[range.first].error : chain->loss_derivative;
        bool on_path = range.last >= chain->layer;
        Area bar = rows_area(plan, column, row);
        Area number = area_cut_left(&bar, NUMBER_COLUMNS + 1);
        draw_text_right(number, NUMBER_COLUMNS, bar.height / 2, on_path ? BOLD : INK_FAINT,
                        format_log10(error).text);
        area_cut_right(&bar, 1);
        if (isfinite(error))
            draw_bar(bar, decades_share(scene->axes[BARS_ERROR].shown, error),
                     on_path ? scene_bar_style(scene, scene_lane(scene), error, BARS_ERROR)
                             : INK_FAINT);
    }
}

static void write_term(Pen *pen, const char *before, const char *name, double value) {
    Style style = value < -2 ? INK_VANISHING | BOLD : value > 2 ? INK_EXPLODING | BOLD : INK_PLAIN;
    pen_write_whole(pen, style, label("%s%s %s", before, name, factor_text(value).text).text);
}

static void draw_equation(Area area, const Chain *chain, const Scene *scene) {
    Pen pen = {area_part(area, 1, 0, area.width - 2, area.height), 0, 0};
    write_term(&pen, "", "loss′", chain->loss_derivative);
    for (int kind = 0; kind < chain->kind_count; kind++) {
        Factors on_path = chain_factors(chain, kind, 0, chain->count - 1, FACTOR_ON_PATH);
        if (on_path.count > 0)
            write_term(&pen, " × ", chain->kinds[kind].name, on_path.product);
    }
    write_term(&pen, " × ", "input", chain->input);
    if (chain->examples > 1)
        write_term(&pen, " × ", "examples’ agreement", chain->agreement);
    pen_write_whole(&pen, BOLD,
                    label(" = %s, %s’s gradient", format_log10(chain->gradient).text,
                          stats_layer_name(scene_stats(scene), chain->layer).text)
                        .text);
    if (chain->every_step)
        pen_write_whole(&pen, BOLD, " from the last loss");
    if (!scene->snapshot->paused)
        pen_write_whole(&pen, INK_FAINT, " on this batch");
}

static void draw_chain(Area body, const Scene *scene, const Chain *chain) {
    bool recurrent = stats_share_weights(scene_stats(scene));
    bool unrolled = recurrent && scene_variant(scene) == 0;
    Label sentence =
        unrolled ? label("The network, unrolled in time. A state is copied to its answer and to "
                         "the next step, so the errors that come back from them are summed.")
        : chain && chain->has_skips
            ? label("Read from out back to 1. A skip is a sum, 1 + the branch: the error goes "
                    "round whole, and the branch, whose factors are faint, only adds to it.")
            : label("Read from out back to 1: each %s multiplies the error by these factors. A "
                    "bar to the left shrinks it, and one to the right makes it grow.",
                    scene_stats(scene)->nouns->row);
    Area inside = draw_view_frame(body, "chain rule", sentence.text,
                                  !recurrent ? "walk one example"
                                  : unrolled ? "the factors"
                                             : "the graph");
    if (!chain)
        return;
    Area equation =
        area_cut_bottom(&inside, inside.height > 6 ? EQUATION_ROWS + (inside.height > 20) : 0);
    area_cut_top(&equation, equation.height - EQUATION_ROWS);
    if (unrolled && chain->every_step)
        draw_paragraph(area_part(equation, 1, 0, equation.width - 2, equation.height), INK_FAINT,
                       "On text every step has a loss, and these numbers count them all. The bars "
                       "and the factors follow the last step’s loss alone.");
    else
        draw_equation(equation, chain, scene);
    if (unrolled) {
        draw_unrolled(inside, chain);
        return;
    }
    Area heading = area_cut_top(&inside, 1);
    RowPlan plan = rows_plan(chain->count + 1, inside.height, 3);
    draw_text(heading, 0, 0, INK_FAINT, scene_stats(scene)->nouns->axis);
    draw_row_labels(&inside, plan, scene);
    int width = inside.width / (MAX(chain->kind_count, 2) + 1);
    Area start = rows_area(plan, inside, plan.count - 1);
    for (int kind = 0; kind < chain->kind_count; kind++) {
        const FactorKind *words = &chain->kinds[kind];
        draw_text(
            area_part(heading, inside.x - heading.x + 1, 0, width - 1, 1), 0, 0, BOLD,
            label("%s%s",
                  text_columns(body.canvas, words->heading) < width ? words->heading : words->name,
                  plan.count < plan.layers && width > 20 ? ", each" : "")
                .text);
        draw_factor_column(area_cut_left(&inside, width), plan, chain, kind);
    }
    draw_text(heading, inside.x - heading.x + 1, 0, BOLD, "= error ‖δ‖");
    draw_text_right(start, inside.x - start.x - 1, start.height / 2, INK_PLAIN,
                    plan.count > 1 ? "the loss’s derivative →" : "");
    draw_error_column(inside, plan, chain, scene);
    int axis_x = inside.x - body.x + NUMBER_COLUMNS + 1;
    int axis_width = inside.width - NUMBER_COLUMNS - 2;
    draw_decade_labels(area_part(body, axis_x, body.height - 1, axis_width, 1), axis_width + 1,
                       scene->axes[BARS_ERROR].shown);
}

static void draw(Area body, const Scene *scene) {
    const Walk *walk = scene_detail(scene, DETAIL_WALK);
    if (walk)
        draw_walk(body, scene, walk);
    else
        draw_chain(body, scene, scene_detail(scene, DETAIL_CHAIN));
}

static const Term guide[] = {
    {"", "The error starts as the loss’s derivative, and each layer multiplies it on the way back. "
         "A factor is the error’s size after that part over its size before, measured across all "
         "units and examples."},
    {"weights", "What Wᵀ, the next layer’s weights taken backwards, does to the error’s size."},
    {"slope", "What the activation does to it. ReLU’s slopes are 1 or 0, and zeroing half of the "
              "error leaves about ×0.7 of its size."},
    {"skips", "The error’s size after a residual layer over its size before: about 1, since the "
              "skip passes it whole."},
    {"input",
     "The size of what the chosen layer is fed. A weight’s gradient is its error times its input."},
    {"agreement", "A batch’s gradient is a sum over its examples. Those that pull different ways "
                  "cancel, and this is the share that is left."},
    {"↑ ↓, e", "Choose the layer, and walk one example through the network with its real numbers."},
    {0},
};

const View chain_view = {
    {"chain", "chain rule", "the chosen layer's gradient as a product of measured factors"},
    .draw = draw,
    .choose_detail = choose_detail,
    .variants = 2,
    .guide = guide,
};
