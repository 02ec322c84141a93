#include "gradfall/stats/chain.h"
#include "gradfall/draw/figure.h"
#include "gradfall/stats/walk.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { NUMBER_COLUMNS = 9, EQUATION_ROWS = 2, THICKEST_ROW = 6 };

// A factor this many decades from ×1 is wholly blue or orange.
static const double troubled_factor = 0.5;

static DetailKind choose_detail(const Scene *scene) {
    return scene_variant(scene) > 0 && !scene_stats(scene)->layers[0].shares_weights ? DETAIL_WALK
                                                                                     : DETAIL_CHAIN;
}

static Label factor_text(double factor) {
    return isnan(factor) ? label("–") : format_log10(factor);
}

// The log10 of the factor that the row's layers have on average, with a count of 0 for none.
static Factors mean_factor(const Chain *chain, int kind, LayerRange range, FactorUse use) {
    Factors all = chain_factors(chain, kind, range.first, MIN(range.last, chain->count - 1), use);
    return (Factors){all.product / MAX(all.count, 1), all.count};
}

// A column's axis, in decades.
typedef struct {
    double low, high;
} FactorAxis;

// ×2, or a power of ten: so few choices that the axis holds still.
static double axis_end(double decades) {
    return decades <= log10(2) ? log10(2) : ceil(decades);
}

static FactorAxis fit_factors(const Chain *chain, int kind, RowPlan plan) {
    FactorAxis used = {0, 0};
    for (int row = 0; row < plan.count; row++) {
        double factor = mean_factor(chain, kind, rows_range(plan, row), FACTOR_ASIDE).product;
        if (isfinite(factor))
            used = (FactorAxis){fmin(used.low, factor), fmax(used.high, factor)};
    }
    return (FactorAxis){-axis_end(-used.low), axis_end(used.high)};
}

// Of a column: the bars, with a row of the plan as the unit of y, and the row under them.
static Figure *bars_in(Area column, RowPlan plan, double left, double right, Area *axis) {
    int height = plan.count * plan.thickness;
    int width = column.width - NUMBER_COLUMNS - 2;
    *axis = area_part(column, NUMBER_COLUMNS + 1, height, width, 1);
    return figure_on(area_part(column, NUMBER_COLUMNS + 1, 0, width, height), left, right,
                     MAX(plan.count, 1), 0);
}

static void draw_number(Area column, RowPlan plan, int row, Style style, const char *text) {
    draw_text_right(rows_area(plan, column, row), NUMBER_COLUMNS, plan.thickness / 2, style, text);
}

static void label_tick(const Figure *figure, Area axis, double x, const char *text) {
    int columns = text_columns(axis.canvas, text);
    draw_text_if_free(axis, CLAMP(figure_column(figure, x) - columns / 2, 0, axis.width - columns),
                      0, INK_FAINT, text);
}

static void draw_factor_column(Area column, RowPlan plan, const Chain *chain, int kind,
                               FactorAxis range) {
    Area axis;
    Figure *figure = bars_in(column, plan, range.low, range.high, &axis);
    figure_upright(figure, 0, LINE_GRID, INKED(INK_FAINT));
    label_tick(figure, axis, 0, "×1");
    label_tick(figure, axis, range.low, label("÷%.3g", pow(10, -range.low)).text);
    label_tick(figure, axis, range.high, label("×%.3g", pow(10, range.high)).text);
    for (int row = 0; row < plan.count; row++) {
        Factors mean = mean_factor(chain, kind, rows_range(plan, row), FACTOR_ASIDE);
        if (mean.count == 0)
            continue;
        double factor = mean.product;
        bool on_path = mean_factor(chain, kind, rows_range(plan, row), FACTOR_ON_PATH).count > 0;
        draw_number(column, plan, row, on_path ? INK_PLAIN : INK_FAINT,
                    label("%s%s", isfinite(factor) ? "×" : "", factor_text(factor).text).text);
        if (!isnan(factor))
            figure_bar(figure, (Place){0, row}, (Place){factor, row + 1},
                       INKED(on_path ? flow_shade(factor / troubled_factor) : INK_FAINT));
    }
}

static double error_of(const Chain *chain, int layer) {
    return layer < chain->count ? chain->links[layer].error : chain->loss_derivative;
}

static void draw_error_column(Area column, RowPlan plan, const Chain *chain, const Scene *scene) {
    Decades shown = scene->axes[BARS_ERROR].shown;
    Area axis;
    Figure *figure = bars_in(column, plan, shown.low, shown.high, &axis);
    int step = decades_step(shown, MAX(1, axis.width / 7));
    for (int decade = shown.low / step * step; decade <= shown.high; decade += step) {
        figure_upright(figure, decade, LINE_GRID, INKED(INK_GRID));
        if (decade >= shown.low)
            label_tick(figure, axis, decade, decade_label(decade).text);
    }
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        double error = error_of(chain, range.first);
        bool on_path = range.last >= chain->layer;
        draw_number(column, plan, row, on_path ? BOLD : INK_FAINT, format_log10(error).text);
        if (isfinite(error))
            figure_bar(figure, (Place){shown.low, row}, (Place){error, row + 1},
                       INKED(on_path ? scene_bar_shade(scene, scene_lane(scene), error, BARS_ERROR)
                                     : INK_FAINT));
    }
}

static void draw_factors(Area area, const Chain *chain, const Scene *scene) {
    RowPlan plan = rows_plan(chain->count + 1, area.height - 2, THICKEST_ROW);
    if (area.height > plan.count * plan.thickness + 2)
        draw_fill(area_cut_bottom(&area, 1), U'─', INK_GRID);
    area = area_centre(area, area.width, plan.count * plan.thickness + 2);
    Area heading = area_cut_top(&area, 1);
    draw_text(heading, 0, 0, INK_FAINT, scene_stats(scene)->nouns->axis);
    draw_row_labels(&area, plan, scene);
    Area start = rows_area(plan, area, plan.count - 1);
    // A decade is as long in each column as in the next.
    FactorAxis ranges[MOST_FACTOR_KINDS];
    double decades = 0;
    for (int kind = 0; kind < chain->kind_count; kind++) {
        ranges[kind] = fit_factors(chain, kind, plan);
        decades += ranges[kind].high - ranges[kind].low;
    }
    int share = area.width / (MAX(chain->kind_count, 2) + 1);
    int least = MIN(share, NUMBER_COLUMNS + 2);
    for (int kind = 0; kind < chain->kind_count; kind++) {
        const FactorKind *words = &chain->kinds[kind];
        int width = least + (int)((share - least) * chain->kind_count *
                                  (ranges[kind].high - ranges[kind].low) / decades);
        Label title =
            label("%s%s",
                  text_columns(area.canvas, words->heading) < width ? words->heading : words->name,
                  plan.count < plan.layers && width > 20 ? ", each" : "");
        draw_text(area_part(heading, area.x - heading.x, 0, width, 1),
                  MAX(1, NUMBER_COLUMNS - text_columns(area.canvas, title.text)), 0, BOLD,
                  title.text);
        draw_factor_column(area_cut_left(&area, width), plan, chain, kind, ranges[kind]);
    }
    draw_text(heading, area.x - heading.x + 1, 0, BOLD,
              area.width > 22 ? "= size of the error" : "= error");
    if (plan.count > 1)
        draw_text_right(start, area.x - start.x, plan.thickness / 2, INK_PLAIN,
                        " the error starts here, and goes up ↑ ");
    draw_error_column(area, plan, chain, scene);
}

typedef struct {
    Label name;
    double value; // log10
} Multiplier;

enum { MOST_TERMS = MOST_FACTOR_KINDS + 4 };

// The last is the product of the others. Returns their count.
static int list_terms(Multiplier *terms, const Chain *chain, const Scene *scene) {
    int count = 0;
    terms[count++] = (Multiplier){label("first error"), chain->loss_derivative};
    for (int kind = 0; kind < chain->kind_count; kind++) {
        Factors on_path = chain_factors(chain, kind, 0, chain->count - 1, FACTOR_ON_PATH);
        if (on_path.count > 0)
            terms[count++] = (Multiplier){label("%s", chain->kinds[kind].name), on_path.product};
    }
    terms[count++] = (Multiplier){label("input"), chain->input};
    if (chain->examples > 1)
        terms[count++] = (Multiplier){label("not cancelled"), chain->agreement};
    terms[count++] = (Multiplier){label("%s’s gradient%s",
                                        stats_layer_name(scene_stats(scene), chain->layer).text,
                                        chain->every_step ? " from the last loss" : ""),
                                  chain->gradient};
    return count;
}

static Style term_style(double value) {
    return BOLD | (value < -2 ? INK_VANISHING : value > 2 ? INK_EXPLODING : INK_PLAIN);
}

static int term_columns(const Canvas *canvas, const Multiplier *term) {
    return MAX(text_columns(canvas, term->name.text), NUMBER_COLUMNS - 2);
}

// Each number stands over its name, or beside it where that would be too wide.
static void draw_equation(Area area, const Chain *chain, const Scene *scene) {
    Multiplier terms[MOST_TERMS];
    int count = list_terms(terms, chain, scene);
    int spare = area.width;
    for (int i = 0; i < count; i++)
        spare -= term_columns(area.canvas, &terms[i]);
    int gap = MIN(spare / MAX(count - 1, 1), 9);
    Pen pen = {area, 0, 0};
    for (int i = 0, x = (spare - gap * (count - 1)) / 2; i < count; i++) {
        const char *sign = i == 0 ? "" : i + 1 < count ? "×" : "=";
        Style style = i + 1 < count ? term_style(terms[i].value) : BOLD;
        Label number = factor_text(terms[i].value);
        if (gap < 2) {
            pen_write_whole(&pen, style,
                            label("%s %s %s ", sign, terms[i].name.text, number.text).text);
            continue;
        }
        int columns = term_columns(area.canvas, &terms[i]);
        Area term = area_part(area, x, 0, columns + 1, EQUATION_ROWS);
        draw_text(area, x - (gap + 1) / 2, 0, INK_PLAIN, sign);
        draw_text_centred(term, 0, style, number.text);
        draw_text_centred(term, 1, i + 1 < count ? INK_FAINT : BOLD, terms[i].name.text);
        x += columns + gap;
    }
}

static void draw_chain(Area body, const Scene *scene, const Chain *chain) {
    bool recurrent = stats_share_weights(scene_stats(scene));
    bool unrolled = recurrent && scene_variant(scene) == 0;
    Label sentence =
        unrolled ? label("The network, unrolled in time. A state is copied to its answer and to "
                         "the next step, so the errors that come back from them are summed.")
        : chain && chain->has_skips
            ? label("Read upwards, from out. A skip is a sum, 1 + the branch: the error goes "
                    "round whole, and the branch, whose factors are faint, only adds to it.")
            : label("Read upwards, from out: each %s multiplies the error by these factors. A "
                    "bar to the left shrinks it, and one to the right makes it grow.",
                    scene_stats(scene)->nouns->row);
    Area inside = draw_view_frame(
        body, scene->snapshot->paused ? "chain rule" : "chain rule, on this batch", sentence.text,
        !recurrent ? "walk one example"
        : unrolled ? "the factors"
                   : "the graph");
    if (!chain)
        return;
    Area equation = area_cut_bottom(&inside, inside.height > 7 ? EQUATION_ROWS : 0);
    equation = area_part(equation, 1, 0, equation.width - 2, equation.height);
    if (unrolled && chain->every_step)
        draw_paragraph(equation, INK_FAINT,
                       "On text every step has a loss, and these numbers count them all. The bars "
                       "and the factors follow the last step’s loss alone.");
    else
        draw_equation(equation, chain, scene);
    if (unrolled)
        draw_unrolled(inside, chain, scene);
    else
        draw_factors(inside, chain, scene);
}

static void draw(Area body, const Scene *scene) {
    const Walk *walk = scene_detail(scene, DETAIL_WALK);
    if (walk)
        draw_walk(body, scene, walk);
    else
        draw_chain(body, scene, scene_detail(scene, DETAIL_CHAIN));
}

static const Term guide[] = {
    {"", "The first error is the loss’s derivative, and each layer multiplies it on the way back. "
         "A factor is the error’s size after that part over its size before, measured across all "
         "units and examples."},
    {"weights", "What Wᵀ, the next layer’s weights taken backwards, does to the error’s size."},
    {"slope", "What the activation does to it. ReLU’s slopes are 1 or 0, and zeroing half of the "
              "error leaves about ×0.7 of its size."},
    {"skips", "The error’s size after a residual layer over its size before: about 1, since the "
              "skip passes it whole."},
    {"input",
     "The size of what the chosen layer is fed. A weight’s gradient is its error times its input."},
    {"cancelled", "A batch’s gradient is a sum over its examples, and those that pull different "
                  "ways cancel. “Not cancelled” is the share that is left."},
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
