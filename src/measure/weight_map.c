#include "gradfall/measure/weight_map.h"

#include "gradfall/measure/prediction.h"
#include "gradfall/measure/spectrum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLANE_SIDE = 16 };

// An image's full colour is this many times its root mean square, so that no outlier dims it.
static const double image_contrast = 2.5;

static void note_units(const Pass *pass, int first, void *context) {
    WeightMap *map = context;
    Matrix signal = pass_signal(pass, map->layer);
    map->map_count = MIN(signal.rows, MOST_UNIT_MAPS);
    for (int unit = 0; unit < map->map_count; unit++)
        memcpy(map->maps[unit] + first, matrix_row(&signal, unit),
               (size_t)signal.columns * sizeof(float));
}

void map_stretch(float *values, int count) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    double base = fmax(least, fmin(0, most));
    double span = fmax(most - base, base - least);
    for (int i = 0; i < count; i++)
        values[i] = span > 0 && isfinite(span) ? (float)((values[i] - base) / span) : 0;
}

// False if cancelled.
static bool map_plane(WeightMap *map, Run *run) {
    map->map_kind = MAPS_OF_PLANE;
    map->map_side = PLANE_SIDE;
    if (!visit_grid(run, input_bounds(run->dataset), PLANE_SIDE, PLANE_SIDE, note_units, map))
        return false;
    for (int unit = 0; unit < map->map_count; unit++)
        map_stretch(map->maps[unit], PLANE_SIDE * PLANE_SIDE);
    return true;
}

void map_as_image(float *map, int kept, const Matrix *row, int side) {
    double full = image_contrast * matrix_norm(row) / side;
    for (int i = 0; i < kept * kept && full > 0 && isfinite(full); i++) {
        float value = row->values[i / kept * side / kept * side + i % kept * side / kept];
        map[i] = (float)fmax(-1, fmin(value / full, 1));
    }
}

static void map_images(WeightMap *map, const Matrix *matrix, int side) {
    map->map_side = MIN(side, MOST_MAP_SIDE);
    map->map_kind = MAPS_OF_IMAGES;
    map->map_count = MIN(matrix->rows, MOST_UNIT_MAPS);
    for (int unit = 0; unit < map->map_count; unit++) {
        Matrix row = matrix_rows(matrix, unit, 1);
        map_as_image(map->maps[unit], map->map_side, &row, side);
    }
}

// Returns the greatest size among the pixels.
static float paint(WeightMap *map, const Matrix *matrix) {
    float greatest = 0;
    for (int unit = 0; unit < matrix->rows; unit++) {
        float *row = map->pixels + (ptrdiff_t)(unit * map->rows / matrix->rows) * map->columns;
        for (int input = 0; input < matrix->columns; input++) {
            float value = matrix_row(matrix, unit)[input];
            float *pixel = &row[input * map->columns / matrix->columns];
            if (!(fabsf(value) <= fabsf(*pixel)))
                *pixel = isnan(value) ? INFINITY : value;
            greatest = MAX(greatest, fabsf(*pixel));
        }
    }
    return greatest;
}

void *weight_map_measure(Timeline *timeline, const Request *request) {
    Run *run = timeline->run;
    const Module *module = graph_row_module(run->graph, request->layer);
    Matrix weights = parameter_in(run->network->values, module->parameters);
    Matrix gradient = parameter_in(run->network->gradient.values, module->parameters);
    int columns = CLAMP(request->columns, 1, weights.columns);
    int rows = CLAMP(2 * request->rows, 1, weights.rows);
    WeightMap *map = allocate(1, sizeof(WeightMap) + (size_t)(columns * rows) * sizeof(float));
    *map = (WeightMap){request->layer,  request->variant % 2 != 0, weights.rows,
                       weights.columns, .columns = columns,        .rows = rows};
    // For the matrix that time steps share, the reading has that of the state's part.
    map->singular = module->state_columns ? (double)NAN : largest_singular_value(&weights);
    float greatest = paint(map, map->of_gradient ? &gradient : &weights);
    int exponent = map->of_gradient ? network_gradient_norm(run->network, module, 0).exponent : 0;
    map->scale = magnitude_log10((Magnitude){greatest, exponent});
    for (float *pixel = map->pixels;
         pixel < map->pixels + (ptrdiff_t)columns * rows && greatest > 0; pixel++)
        *pixel = isinf(*pixel) ? copysignf(1, *pixel) : *pixel / greatest;
    const Table *table = run->dataset->table;
    int side = (int)lround(sqrt(table->features));
    if (table->pixels && request->layer == 0 && side * side == weights.columns)
        map_images(map, map->of_gradient ? &gradient : &weights, side);
    if (table->features != 2 || table->symbols || map_plane(map, run))
        return map;
    free(map);
    return NULL;
}
