#include "gradfall/draw/bar.h"
#include "gradfall/stats/weight_map.h"
#include "gradfall/ui/view/view.h"

#include <math.h>

enum { LABEL_COLUMNS = 6, FACT_ROWS = 3, FACT_COLUMNS = 30, MOST_PIXEL_COLUMNS = 8 };

typedef struct {
    Area labels, matrix, side;
} Parts;

static Parts parts_of(Area inside, const Scene *scene) {
    Parts parts = {.side = area_cut_right(&inside, inside.width < 60 ? 0
                                                   : scene_stats(scene)->features == 2
                                                       ? inside.width / 2
                                                       : FACT_COLUMNS)};
    area_cut_left(&parts.side, 2);
    area_cut_bottom(&inside, 1);
    parts.labels = area_cut_left(&inside, LABEL_COLUMNS);
    parts.matrix = inside;
    return parts;
}

static Area picture(Area body, const Scene *scene) {
    return parts_of(view_frame_inside(body), scene).matrix;
}

// Stretches a grid of values over the area, two rows of it to a cell.
static void draw_pixels(Area area, const float *pixels, int columns, int rows) {
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const float *column = pixels + x * columns / area.width;
            draw_heat_pair(area, x, y,
                           column[(ptrdiff_t)(2 * y * rows / (2 * area.height)) * columns],
                           column[(ptrdiff_t)((2 * y + 1) * rows / (2 * area.height)) * columns]);
        }
    }
}

static void draw_matrix(Parts parts, const WeightMap *map) {
    // Whole pixels, so that every unit's row is as tall as the next.
    int across = CLAMP(parts.matrix.width / map->columns, 1,
                       MAX(MOST_PIXEL_COLUMNS, parts.matrix.width / 2));
    int down =
        CLAMP(2 * parts.matrix.height / map->rows, 1, MAX(MOST_PIXEL_COLUMNS, parts.matrix.height));
    Area matrix = area_part(parts.matrix, 0, 0, across * map->columns, (down * map->rows + 1) / 2);
    draw_pixels(matrix, map->pixels, map->columns, map->rows);
    draw_text_right(parts.labels, LABEL_COLUMNS - 1, matrix.height / 2, INK_FAINT, "unit");
    draw_text_right(parts.labels, LABEL_COLUMNS - 1, matrix.height - 1, INK_PLAIN,
                    label("%d", map->units).text);
    draw_text_right(parts.labels, LABEL_COLUMNS - 1, 0, INK_PLAIN, "   1");
    Area below = {matrix.canvas, matrix.x, matrix.y + matrix.height, matrix.width,
                  matrix.height > 0};
    draw_text(below, 0, 0, INK_PLAIN, "1");
    draw_text_right(below, below.width, 0, INK_PLAIN, label("%d", map->inputs).text);
    draw_text_if_free(below, below.width / 2 - 2, 0, INK_FAINT, "input");
}

static void draw_facts(Area area, const WeightMap *map, const Stats *stats) {
    const LayerStats *layer = &stats->layers[map->layer];
    bool shared = layer->shares_weights;
    draw_text(area, 0, 0, layer->distinct_units < layer->units ? INK_WARNING | BOLD : INK_PLAIN,
              label("%d distinct unit%s of %d", layer->distinct_units,
                    layer->distinct_units == 1 ? "" : "s", layer->units)
                  .text);
    draw_text(area, 0, 1, layer->dead > 0.5 ? INK_VANISHING | BOLD : INK_PLAIN,
              isnan(layer->dead) ? "its signal has overflowed"
                                 : label("%.0f dead", layer->dead * layer->units).text);
    draw_text(area, 0, 2, INK_PLAIN,
              label("largest singular value %s",
                    format_number(shared ? stats->singular_value : map->singular).text)
                  .text);
    draw_text(area, 0, 3, INK_FAINT, shared ? "of the state’s part" : "");
}

static void draw_unit_maps(Area area, const WeightMap *map) {
    int side = UNIT_MAP_SIDE;
    while ((area.width + 1) / (2 * side + 1) * (area.height / (side + 1)) >=
           MIN(map->map_count, 16))
        side *= 2;
    int across = MAX(1, (area.width + 1) / (side + 1));
    int shown = MIN(map->map_count, across * (area.height / (side / 2 + 1)));
    for (int unit = 0; unit < shown; unit++) {
        Area tile = area_part(area, unit % across * (side + 1), unit / across * (side / 2 + 1),
                              side, side / 2 + 1);
        bool flat = true;
        for (int i = 0; i < UNIT_MAP_SIDE * UNIT_MAP_SIDE; i++)
            flat &= map->maps[unit][i] == 0;
        draw_text(area_cut_top(&tile, 1), 0, 0, INK_FAINT,
                  label(flat ? "%d flat" : "unit %d", unit + 1).text);
        draw_pixels(tile, map->maps[unit], UNIT_MAP_SIDE, UNIT_MAP_SIDE);
    }
}

static void draw(Area body, const Scene *scene) {
    const WeightMap *map = scene_detail(scene, DETAIL_WEIGHT_MAP);
    bool of_gradient = map && map->of_gradient;
    const Stats *stats = scene_stats(scene);
    int layer = map ? map->layer : scene->layer;
    // Ahead of the snapshot, the chosen layer can be one that it lacks.
    const LayerStats *row = &stats->layers[MIN(layer, stats->count - 1)];
    Label title =
        label("%s of %s", of_gradient ? "gradient" : "weights",
              row->shares_weights
                  ? label("every %s: the state’s, then the symbol’s", stats->nouns->row).text
                  : stats_layer_name(stats, layer).text);
    Label sentence =
        row->gates > 1
            ? label("Each unit has four rows. From the top, the blocks are the input gates, the "
                    "forget gates, the new values and the output gates.")
            : label("Each row is one unit’s weights; equal rows are twins, and `k` nudges one. %s",
                    map && map->map_count
                        ? "Small maps show what units compute, each on its own scale."
                        : "");
    Parts parts = parts_of(draw_view_frame(body, title.text, sentence.text,
                                           of_gradient ? "the weights" : "their gradient"),
                           scene);
    if (!map)
        return;
    draw_matrix(parts, map);
    draw_facts(area_cut_top(&parts.side,
                            FACT_ROWS + (parts.side.height > 16 || stats_share_weights(stats))),
               map, scene_stats(scene));
    if (map->map_count > 0)
        draw_unit_maps(parts.side, map);
    Area foot = area_part(body, 1, body.height - 1, body.width - 2, 1);
    Label scale = format_log10(map->scale);
    if (isfinite(map->scale))
        draw_heat_legend(foot, LABEL_COLUMNS, label(" -%s", scale.text).text,
                         label("%s ", scale.text).text);
    else
        draw_text(foot, LABEL_COLUMNS, 0, INK_WARNING | BOLD,
                  map->scale < 0 ? " every entry is 0 " : " overflow ");
}

static const Term guide[] = {
    {"",
     "The picture is the chosen layer’s matrix: a row for each unit, and a column for each input."},
    {"distinct", "Units with equal rows are twins. They get equal gradients, and so count as one."},
    {"singular",
     "The largest singular value is the most that the matrix can stretch a signal or an error."},
    {"↑ ↓, e, k", "Choose the layer, show its gradient, and nudge one weight."},
    {0},
};

const View weights_view = {
    {"weights", "weights", "the chosen layer's weights or gradient, and what its units compute"},
    draw,
    DETAIL_WEIGHT_MAP,
    .picture = picture,
    .variants = 2,
    .guide = guide,
};
