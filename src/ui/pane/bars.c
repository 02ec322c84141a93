// One column of bars on a logarithmic axis.
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

// The least and greatest that each kind of number holds, as log10. The widest comes first.
static const struct {
    const char *words, *short_words;
    double at;
} float_ends[] = {
    {"← too small for 32-bit numbers", "32-bit end", -44.85},
    {"too large for 32-bit numbers →", "32-bit end", 38.53},
    {"← too small for 16-bit numbers", "16-bit end", -7.22},
    {"too large for 16-bit numbers →", "16-bit end", 4.82},
};

typedef struct {
    double least, most;
} Extent;

static Extent extent_of(const Scene *scene, const BarColumn *column, LayerRange range) {
    Extent extent = {HUGE_VAL, -HUGE_VAL};
    for (int layer = range.first; layer <= range.last; layer++) {
        double value = scene_bar(scene, column->lane->stats, layer, column->kind);
        extent = (Extent){fmin(extent.least, value), fmax(extent.most, value)};
    }
    return extent;
}

static Shade shade_of(const Scene *scene, const BarColumn *column, double value) {
    return scene_bar_shade(scene, column->lane, value, column->kind);
}

// What stands in place of a bar that would mislead, or NULL.
static const char *word_for(const BarColumn *column, LayerRange range, Extent extent, int room) {
    int underflow = column->lane->stats->underflow_layer;
    if (column->kind == BARS_SIGNAL && underflow >= range.first && underflow <= range.last)
        return room < 12 ? "underflow" : "0: underflow";
    return isfinite(extent.most) ? NULL : extent.most > 0 ? "overflow" : "0";
}

// Pixels have room for each layer of a pool. Cells show the least, shaded on to the greatest.
static void draw_row(Figure *figure, const Scene *scene, const BarColumn *column, int row) {
    LayerRange range = rows_range(column->plan, row);
    int count = range.last - range.first + 1;
    int bars = figure->area.canvas->in_pixels ? MIN(count, 16) : 1;
    for (int i = 0; i < bars; i++) {
        Extent extent = extent_of(
            scene, column,
            (LayerRange){range.first + i * count / bars, range.first + (i + 1) * count / bars - 1});
        double top = (row + (double)i / bars) * column->plan.thickness;
        double bottom = top + (double)column->plan.thickness / bars;
        Shade shade = shade_of(scene, column, extent.most);
        if (extent.most > extent.least)
            figure_bar(figure, (Place){figure->left, top}, (Place){extent.most, bottom},
                       (Brush){shade, 0.5F, 0});
        if (extent.least > -HUGE_VAL)
            figure_bar(figure, (Place){figure->left, top}, (Place){extent.least, bottom},
                       INKED(shade));
    }
}

// The theory gives each error as a multiple of the output's, which is measured.
static void draw_comparisons(Figure *figure, const Scene *scene, const BarColumn *column, int row) {
    const Stats *stats = column->lane->stats;
    const Theory *theory = scene_theory(scene);
    LayerRange range = rows_range(column->plan, row);
    int layer = (range.first + range.last) / 2;
    int line = row * column->plan.thickness + column->plan.thickness / 2;
    double y = line + 0.5;
    int lines = (column->plan.thickness - 1) | 1; // as many each side of that one
    if (scene->ghost_count == stats->count && column->kind == BARS_GRADIENT)
        figure_dot(figure, (Place){bar_of_kind(&scene->ghosts[layer], column->kind), y}, DOT_TICK,
                   lines, INKED(INK_PLAIN));
    if (!theory || theory->count != stats->count)
        return;
    double anchor =
        column->kind == BARS_SIGNAL ? 0 : scene_bar(scene, stats, stats->count - 1, BARS_ERROR);
    figure_dot(figure, (Place){anchor + bar_of_kind(&theory->layers[layer], column->kind), y},
               DOT_DIAMOND, 0.7, INKED(INK_TEST));
}

static Label number_for(const BarColumn *column, LayerRange range, Extent extent) {
    if (column->kind == BARS_GRADIENT && range.first == range.last &&
        column->lane->stats->layers[range.first].frozen)
        return label("frozen");
    return label("%s%s", extent.least < extent.most ? "≤" : "", format_log10(extent.most).text);
}

// Only the furthest that a bar has passed, and on the side where the bars are short.
static void draw_float_end(Figure *figure, const Scene *scene, const BarColumn *column) {
    Extent all = extent_of(scene, column, (LayerRange){0, column->plan.layers - 1});
    for (int i = 0; i < COUNT(float_ends); i++) {
        double at = float_ends[i].at;
        if (at < figure->left || at > figure->right || (at < 0 ? all.least > at : all.most < at))
            continue;
        figure_upright(figure, at, LINE_DASHED, INKED(INK_FAINT));
        int line = figure_column(figure, at);
        for (int try = 0; try < 2 * figure->area.height; try++) {
            const char *text = try % 2 ? float_ends[i].short_words : float_ends[i].words;
            int x = at < 0 ? line + 1 : line - 1 - text_columns(figure->area.canvas, text);
            if (draw_text_if_free(figure->area, x,
                                  at < 0 ? try / 2 : figure->area.height - 1 - try / 2, INK_FAINT,
                                  text))
                break;
        }
        return;
    }
}

void draw_bar_column(Area area, const Scene *scene, BarColumn column) {
    RowPlan plan = column.plan;
    Decades axis = scene->axes[column.kind].shown;
    Area bars =
        area_part(area, 0, 0, area.width - column.number_columns, plan.count * plan.thickness);
    Figure *figure = figure_on(bars, axis.low, axis.high, bars.height, 0);
    draw_decade_axis(figure, column.axis);
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        Extent extent = extent_of(scene, &column, range);
        Area line = area_part(rows_area(plan, area, row), 0, plan.thickness / 2, area.width, 1);
        const char *word = word_for(&column, range, extent, area.width);
        if (word) {
            draw_text(line, 0, 0, (extent.most == HUGE_VAL ? INK_EXPLODING : INK_VANISHING) | BOLD,
                      word);
            continue;
        }
        draw_row(figure, scene, &column, row);
        if (column.compared)
            draw_comparisons(figure, scene, &column, row);
        if (column.number_columns > 0)
            draw_text_right(line, line.width, 0, shade_ink(shade_of(scene, &column, extent.most)),
                            number_for(&column, range, extent).text);
    }
    if (column.kind == BARS_GRADIENT)
        draw_float_end(figure, scene, &column);
}
