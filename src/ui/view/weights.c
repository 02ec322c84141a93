#include "gradfall/draw/scale.h"
#include "gradfall/stats/weight_map.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_COLUMNS = 6, NUMBER_COLUMNS = 8, LEAST_SWATCH = 2, MOST_SWATCH_ROWS = 4 };

typedef struct {
    Area facts, matrix, maps, key;
} Parts;

static Parts parts_of(Area inside, const Scene *scene) {
    inside = area_part(inside, 1, 0, inside.width - 2, inside.height);
    Parts parts = {.facts = area_cut_top(&inside, 1 + (inside.height > 20))};
    parts.key = area_cut_bottom(&inside, inside.height > 4);
    const Stats *stats = scene_stats(scene);
    bool has_plane = stats->features == 2 && !stats->sequences && inside.width >= 60;
    parts.maps = area_cut_right(&inside, has_plane ? inside.width / 2 : 0);
    area_cut_left(&parts.maps, 2);
    parts.matrix = inside;
    return parts;
}

// As large as the most entries that can be told apart, with two of them to a row.
static Area picture(Area body, const Scene *scene) {
    Area matrix = parts_of(view_frame_inside(body), scene).matrix;
    area_cut_left(&matrix, LABEL_COLUMNS);
    matrix.width = samples_across(matrix);
    matrix.height = samples_down(matrix) / 2;
    return matrix;
}

// Values from -1 to 1, over a part of a figure that is in cells.
static void draw_signs(Figure *figure, Area part, const float *values, Raster raster) {
    Shade *shades = NEW(Shade, raster.columns * raster.rows);
    for (int i = 0; i < raster.columns * raster.rows; i++)
        shades[i] = sign_shade(values[i]);
    raster.shades = shades;
    Place corner = {part.x - figure->area.x, part.y - figure->area.y};
    if (part.width > 0 && part.height > 0)
        figure_raster(figure, corner, (Place){corner.x + part.width, corner.y + part.height},
                      raster);
    free(shades);
}

static Label entry_text(const WeightMap *map, float pixel) {
    return label(
        "%s%s", pixel < 0 ? "-" : "",
        format_log10(pixel == 0 ? -HUGE_VAL : map->scale + log10(fabs((double)pixel))).text);
}

// Every entry as a swatch and its number, in several blocks of units if need be. False if they do
// not fit.
static bool draw_numbers(Area area, const WeightMap *map) {
    int lines = area.height - 1;
    if (lines < 1 || map->rows < map->units || map->columns < map->inputs || !isfinite(map->scale))
        return false;
    int blocks = (map->units + lines - 1) / lines;
    int each = (map->units + blocks - 1) / blocks;
    int pitch = MIN(lines / each, MOST_SWATCH_ROWS);
    int slot =
        MIN((area.width / blocks - LABEL_COLUMNS) / map->inputs, NUMBER_COLUMNS + 3 * pitch + 3);
    if (slot < NUMBER_COLUMNS + LEAST_SWATCH)
        return false;
    int block_width = LABEL_COLUMNS + slot * map->inputs;
    area = area_centre(area, blocks * block_width, 1 + each * pitch);
    Figure *figure = figure_in_cells(area);
    for (int unit = 0; unit < map->units; unit++) {
        int left = unit / each * block_width;
        Area row = area_part(area, left, 1 + unit % each * pitch, block_width, pitch - (pitch > 2));
        draw_text(area, left, 0, INK_FAINT, "unit");
        draw_text_right(row, LABEL_COLUMNS - 2, (row.height - 1) / 2, INK_FAINT,
                        label("%d", unit + 1).text);
        for (int input = 0; input < map->inputs; input++) {
            const float *pixel = &map->pixels[unit * map->inputs + input];
            int x = LABEL_COLUMNS + input * slot;
            int swatch = slot - NUMBER_COLUMNS - (slot > NUMBER_COLUMNS + LEAST_SWATCH);
            draw_text(area, left + x, 0, INK_FAINT, label("input %d", input + 1).text);
            draw_signs(figure, area_part(row, x, 0, swatch, row.height), pixel,
                       (Raster){.columns = 1, .rows = 1});
            draw_text(row, x + swatch + (*pixel >= 0) + (slot - swatch > NUMBER_COLUMNS),
                      (row.height - 1) / 2, INK_PLAIN, entry_text(map, *pixel).text);
        }
    }
    return true;
}

// Returns the columns that it took.
static int draw_matrix(Area area, const WeightMap *map) {
    Area labels = area_cut_left(&area, LABEL_COLUMNS);
    area_cut_bottom(&area, 1);
    // In cells, every unit's row must be as tall as the next, and every column as wide.
    if (!area.canvas->in_pixels) {
        int halves = 2 * area.height / map->rows * map->rows;
        int columns = area.width / map->columns * map->columns;
        area.width = columns ? columns : area.width;
        area = area_centre(area, area.width, halves ? (halves + 1) / 2 : area.height);
        area_cut_top(&labels, area.y - labels.y);
    }
    draw_signs(figure_in_cells(area), area, map->pixels,
               (Raster){.columns = map->columns, .rows = map->rows});
    draw_text_right(labels, LABEL_COLUMNS - 1, area.height / 2, INK_FAINT, "unit");
    draw_text_right(labels, LABEL_COLUMNS - 1, area.height - 1, INK_PLAIN,
                    label("%d", map->units).text);
    draw_text_right(labels, LABEL_COLUMNS - 1, 0, INK_PLAIN, "   1");
    Area below = {area.canvas, area.x, area.y + area.height, area.width, area.height > 0};
    draw_text(below, 0, 0, INK_PLAIN, "1");
    draw_text_right(below, below.width, 0, INK_PLAIN, label("%d", map->inputs).text);
    draw_text_if_free(below, below.width / 2 - 2, 0, INK_FAINT, "input");
    return LABEL_COLUMNS + area.width;
}

static void draw_facts(Area area, const WeightMap *map, const Stats *stats) {
    const LayerStats *layer = &stats->layers[map->layer];
    bool shared = layer->shares_weights;
    int x = draw_text(area, 0, 0, layer->distinct_units < layer->units ? INK_WARNING | BOLD : BOLD,
                      label("%d distinct unit%s of %d", layer->distinct_units,
                            layer->distinct_units == 1 ? "" : "s", layer->units)
                          .text);
    x = draw_text(area, x + 3, 0, layer->dead > 0.5 ? INK_VANISHING | BOLD : BOLD,
                  isnan(layer->dead) ? "its signal has overflowed"
                                     : label("%.0f dead", layer->dead * layer->units).text);
    draw_text(area, x + 3, 0, BOLD,
              label("stretches %s by at most ×%s", shared ? "the state" : "a signal",
                    format_number(shared ? stats->singular_value : map->singular).text)
                  .text);
}

// A square of that many rows, under its name and beside a gap.
static int tiles_that_fit(Area area, int rows) {
    return (area.width + 1) / (2 * rows + 1) * (area.height / (rows + 1));
}

// As large as lets them all be seen, but never too small to read. Returns how many it drew.
static int draw_unit_maps(Area area, const WeightMap *map) {
    int rows = map->map_kind == MAPS_OF_IMAGES && !area.canvas->in_pixels ? 7 : 3;
    rows = CLAMP(area.height - 1, 1, rows);
    while (tiles_that_fit(area, rows + 1) >= MIN(map->map_count, tiles_that_fit(area, rows)) &&
           rows + 1 < area.height)
        rows++;
    int shown = MIN(map->map_count, tiles_that_fit(area, rows));
    if (shown == 0)
        return 0;
    int lines = (shown - 1) / ((area.width + 1) / (2 * rows + 1)) + 1;
    int across = (shown + lines - 1) / lines;
    area = area_centre(area, across * (2 * rows + 1) - 1, lines * (rows + 1));
    Figure *figure = figure_in_cells(area);
    for (int unit = 0; unit < shown; unit++) {
        Area tile = area_part(area, unit % across * (2 * rows + 1), unit / across * (rows + 1),
                              2 * rows, rows + 1);
        bool flat = true;
        for (int i = 0; i < map->map_side * map->map_side; i++)
            flat &= map->maps[unit][i] == 0;
        draw_text(area_cut_top(&tile, 1), 0, 0, INK_FAINT,
                  label(flat       ? "%d flat"
                        : rows > 3 ? "unit %d"
                                   : "%d",
                        unit + 1)
                      .text);
        draw_signs(figure, tile, map->maps[unit],
                   (Raster){NULL, map->map_side, map->map_side, .smooth = true});
    }
    return shown;
}

static void draw_key(Area row, const WeightMap *map) {
    Label scale = format_log10(map->scale);
    bool own_scales = map->map_kind == MAPS_OF_IMAGES;
    if (isfinite(map->scale))
        draw_ramp_key(row, LABEL_COLUMNS, sign_shade(-1), sign_shade(1),
                      own_scales ? "negative" : label("-%s", scale.text).text,
                      own_scales ? "positive" : scale.text);
    else
        draw_text(row, LABEL_COLUMNS, 0, INK_WARNING | BOLD,
                  map->scale < 0 ? "every entry is 0" : "overflow");
}

static void draw_parts(Parts parts, const WeightMap *map, const Stats *stats) {
    bool of_images = map->map_kind == MAPS_OF_IMAGES;
    draw_facts(parts.facts, map, stats);
    if (!of_images && !draw_numbers(parts.matrix, map)) {
        int unused = MAX(0, parts.matrix.width - draw_matrix(parts.matrix, map));
        parts.maps.x -= parts.maps.width > 0 ? unused : 0;
        parts.maps.width += parts.maps.width > 0 ? unused : 0;
    }
    draw_key(parts.key, map);
    int shown = map->map_count ? draw_unit_maps(of_images ? parts.matrix : parts.maps, map) : 0;
    if (shown > 0 && shown < map->units)
        draw_text_right(parts.key, parts.key.width, 0, INK_FAINT,
                        label("the first %d of %d units", shown, map->units).text);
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
        : map && map->map_kind == MAPS_OF_IMAGES
            ? label("Each picture is one unit’s %s, laid out as the image that it reads, and on "
                    "its own scale.",
                    of_gradient ? "gradient" : "weights")
            : label("Each row is one unit’s %s %s",
                    of_gradient ? "gradient, weight by weight."
                                : "weights; equal rows are twins, and `k` nudges one.",
                    map && map->map_count
                        ? "Small maps show what units compute, each on its own scale."
                        : "");
    Parts parts = parts_of(draw_view_frame(body, title.text, sentence.text,
                                           of_gradient ? "the weights" : "their gradient"),
                           scene);
    if (map)
        draw_parts(parts, map, stats);
}

static const Term guide[] = {
    {"",
     "The picture is the chosen layer’s matrix: a row for each unit, and a column for each input."},
    {"distinct", "Units with equal rows are twins. They get equal gradients, and so count as one."},
    {"stretches",
     "The most that the matrix can stretch a signal or an error: its largest singular value."},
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
