#include "gradfall/draw/bar.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <string.h>

enum { NUMBER_COLUMNS = 7, MOST_THICKNESS = 4, NOTE_COLUMNS = 18 };

// Longest first: the first that fits is used.
static const char *const titles[2 * BAR_KINDS][3] = {
    {"gradient ‖∂L/∂W‖: what each layer learns from", "gradient ‖∂L/∂W‖", "gradient"},
    {"↑ error ‖δ‖, going back", "↑ error ‖δ‖", "↑ error"},
    {"↓ signal (std), going forward", "↓ signal (std)", "↓ signal"},
    // In a recurrent network:
    {"gradient ‖∂L/∂W‖ from each time step", "gradient by time step", "gradient"},
    {"↑ error ‖∂L/∂h‖, back in time", "↑ error ‖∂L/∂h‖", "↑ error"},
    {"↓ state (std), on in time", "↓ state (std)", "↓ state"},
};

// The least and greatest that each format holds, as log10.
static const struct {
    const char *name, *short_name;
    double at;
} format_ends[] = {
    {"float32 ends", "f32", -44.85},
    {"float32 ends", "f32", 38.53},
    {"float16 ends", "f16", -7.22},
    {"float16 ends", "f16", 4.82},
};

typedef struct {
    double least, most;
} Extent;

static Extent extent_of(const Scene *scene, const Stats *stats, LayerRange range, BarKind kind) {
    Extent extent = {HUGE_VAL, -HUGE_VAL};
    for (int layer = range.first; layer <= range.last; layer++) {
        double value = scene_bar(scene, stats, layer, kind);
        extent = (Extent){fmin(extent.least, value), fmax(extent.most, value)};
    }
    return extent;
}

void draw_layer_bar(Area area, const Scene *scene, const Lane *lane, LayerRange range, BarKind kind,
                    Style style) {
    const Stats *stats = lane->stats;
    Extent extent = extent_of(scene, stats, range, kind);
    Decades axis = scene->axes[kind].shown;
    bool underflows = kind == BARS_SIGNAL && stats->underflow_layer >= range.first &&
                      stats->underflow_layer <= range.last;
    if (underflows || extent.most == HUGE_VAL || extent.most == -HUGE_VAL) {
        const char *word = underflows ? "0: underflow" : extent.most > 0 ? "overflow" : "0";
        draw_text(area, 0, area.height / 2,
                  (extent.most == HUGE_VAL ? INK_EXPLODING : INK_VANISHING) | BOLD,
                  underflows && area.width < 12 ? "underflow" : word);
        return;
    }
    if (extent.most > extent.least)
        draw_bar_range(area, decades_share(axis, extent.least), decades_share(axis, extent.most),
                       style);
    else
        draw_bar(area, decades_share(axis, extent.least), style);
}

// What the error is multiplied by on its way into these layers, for each of them.
static Label factor_label(const Scene *scene, LayerRange range) {
    const Stats *stats = scene_stats(scene);
    if (range.last + 1 >= stats->count)
        return (Label){""};
    double factor = scene_bar(scene, stats, range.first, BARS_ERROR) -
                    scene_bar(scene, stats, range.last + 1, BARS_ERROR);
    factor /= range.last - range.first + 1;
    if (!isfinite(factor))
        return (Label){""};
    Label text = format_log10(factor);
    return strlen(text.text) < NUMBER_COLUMNS - 1
               ? label("×%s", text.text)
               : label(fabs(factor) < 9 ? "×%.0fe%.0f" : "%.0fe%.0f",
                       round(pow(10, factor - floor(factor + 0.022))), floor(factor + 0.022));
}

Label bar_number(const Scene *scene, const Stats *stats, LayerRange range, BarKind kind,
                 bool as_range) {
    Extent extent = extent_of(scene, stats, range, kind);
    if (!isfinite(extent.most))
        return (Label){""};
    Label most = format_log10(extent.most);
    if (extent.least == extent.most)
        return most;
    return as_range ? label("%s–%s", format_log10(extent.least).text, most.text)
                    : label("≤%s", most.text);
}

static void draw_ghost(Area area, const Scene *scene, LayerRange range, BarKind kind) {
    if (scene->ghost_count != scene_stats(scene)->count)
        return;
    double share = decades_share(scene->axes[kind].shown,
                                 bar_of_kind(&scene->ghosts[(range.first + range.last) / 2], kind));
    if (share >= 0 && share <= 1 &&
        isfinite(extent_of(scene, scene_stats(scene), range, kind).most))
        draw_bar_tick(area, share, U'│', INK_PLAIN);
}

// The theory gives each error as a multiple of the output's, which is measured.
static void draw_theory(Area area, const Scene *scene, LayerRange range, BarKind kind) {
    const Theory *theory = scene_theory(scene);
    if (!theory || theory->count != scene_stats(scene)->count)
        return;
    double anchor = kind == BARS_SIGNAL
                        ? 0
                        : scene_bar(scene, scene_stats(scene), theory->count - 1, BARS_ERROR);
    double share =
        decades_share(scene->axes[kind].shown,
                      anchor + bar_of_kind(&theory->layers[(range.first + range.last) / 2], kind));
    if (share >= 0 && share <= 1)
        draw_bar_tick(area, share, U'◆', INK_TEST | BOLD);
}

static void draw_format_ends(Area bars, Area notes, Area axis, Decades range) {
    for (int i = 0; i < COUNT(format_ends); i++) {
        double share = decades_share(range, format_ends[i].at);
        int x = (int)(share * bars.width);
        if (share < 0 || share >= 1)
            continue;
        for (int y = 0; y < bars.height; y++)
            if (area_cell(bars, x, y) && area_cell(bars, x, y)->character == ' ')
                draw_cell(bars, x, y, U'┊', INK_FAINT);
        const char *short_name = format_ends[i].short_name;
        if (!draw_text_if_free(notes, x, 0, INK_FAINT, label("╰%s", format_ends[i].name).text) &&
            !draw_text_if_free(notes, x, 0, INK_FAINT, label("╰%s", short_name).text) &&
            !draw_text_if_free(bars, x + 1, 0, INK_FAINT, short_name))
            draw_text_if_free(axis, x, 0, INK_FAINT, short_name);
    }
}

static const char *title_for(Area area, BarKind kind, bool shared) {
    const char *const *options = titles[kind + (shared ? BAR_KINDS : 0)];
    int beside_longest = 4 + (kind == BARS_GRADIENT ? NOTE_COLUMNS : 0);
    int choice = 0;
    while (choice < 2 &&
           text_columns(area.canvas, options[choice]) + (choice ? 3 : beside_longest) > area.width)
        choice++;
    return options[choice];
}

// What the gradient bars are of, in fewer words where the pane is narrow.
static void draw_note(Area area, const Scene *scene) {
    static const char *const notes[][2] = {{"stale", "stale"},
                                           {"before clipping", "unclipped"},
                                           {"this step", "now"},
                                           {"last 50 steps", "averaged"}};
    bool clips = scene_lane(scene)->settings.update.clip > 0;
    const char *const *note = notes[scene->stale ? 0 : clips ? 1 : scene->snapshot->paused ? 2 : 3];
    if (!draw_box_note(area, INK_FAINT, note[0]))
        draw_box_note(area, INK_FAINT, note[1]);
}

void draw_bars_pane(Area area, const Scene *scene, BarKind kind) {
    const Lane *lane = scene_lane(scene);
    Area inside = draw_box(area, title_for(area, kind, stats_share_weights(lane->stats)));
    RowPlan plan = rows_plan(lane->stats->count, inside.height, MOST_THICKNESS);
    if (kind == BARS_GRADIENT) {
        draw_note(area, scene);
        draw_row_labels(&inside, plan, scene);
    } else {
        area_cut_left(&inside, inside.width > 16);
    }
    area_cut_right(&inside, inside.width > 20);
    bool ranges = plan.count < plan.layers && inside.width >= 40;
    Area factors =
        area_cut_right(&inside, kind == BARS_ERROR ? NUMBER_COLUMNS - (inside.width < 20) : 0);
    bool numbered = kind != BARS_ERROR || inside.width >= 26;
    Area numbers = area_cut_right(
        &inside, !numbered ? 0
                 : ranges  ? 2 * NUMBER_COLUMNS + 2
                           : NUMBER_COLUMNS + (inside.width > 20) +
                                (plan.count < plan.layers ? text_columns(area.canvas, "≤") : 0));
    Area bars = area_cut_top(&inside, plan.count * plan.thickness);

    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        Extent extent = extent_of(scene, lane->stats, range, kind);
        Style style = scene_bar_style(scene, lane, extent.most, kind);
        Style text = style == INK_HEALTHY ? INK_PLAIN : style;
        Area bar = rows_area(plan, bars, row);
        // A word in place of a bar may run on over its number.
        bool worded = !isfinite(extent.most) ||
                      (kind == BARS_SIGNAL && lane->stats->underflow_layer >= range.first &&
                       lane->stats->underflow_layer <= range.last);
        bar.width += worded ? numbers.width + factors.width : 0;
        draw_layer_bar(bar, scene, lane, range, kind, style);
        if (worded)
            continue;
        draw_ghost(bar, scene, range, kind);
        draw_theory(bar, scene, range, kind);
        bool frozen = kind == BARS_GRADIENT && range.first == range.last &&
                      lane->stats->layers[range.first].frozen;
        draw_text_right(rows_area(plan, numbers, row), numbers.width, plan.thickness / 2, text,
                        frozen ? "frozen"
                               : bar_number(scene, lane->stats, range, kind, ranges).text);
        draw_text_right(rows_area(plan, factors, row), factors.width, plan.thickness / 2, text,
                        factor_label(scene, range).text);
    }
    Area axis = area_part(area, bars.x - area.x, area.height - 1, bars.width, 1);
    draw_decade_labels(axis, bars.width + numbers.width + factors.width, scene->axes[kind].shown);
    if (kind == BARS_GRADIENT)
        draw_format_ends(bars, inside, axis, scene->axes[kind].shown);
}
