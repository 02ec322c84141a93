#include "gradfall/measure/weight_map.h"

#include "gradfall/measure/prediction.h"
#include "gradfall/measure/spectrum.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(UNIT_MAP_SIDE *UNIT_MAP_SIDE <= PROBE_CAPACITY, "one pass covers a map");

static void note_units(const Pass *pass, int first, void *context) {
    WeightMap *map = context;
    Matrix signal = pass_signal(pass, map->layer);
    const Matrix *output = &signal;
    map->map_count = MIN(output->rows, MOST_UNIT_MAPS);
    for (int unit = 0; unit < map->map_count; unit++) {
        const float *values = matrix_row(output, unit);
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (int i = 0; i < output->columns; i++) {
            least = fmin(least, values[i]);
            most = fmax(most, values[i]);
        }
        for (int i = 0; i < output->columns && most > least && isfinite(most - least); i++)
            map->maps[unit][i] = (float)(2 * (values[i] - least) / (most - least) - 1);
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
    if (run->dataset->table->features != 2 || run->dataset->table->symbols ||
        visit_grid(run, input_bounds(run->dataset), UNIT_MAP_SIDE, UNIT_MAP_SIDE, note_units, map))
        return map;
    free(map);
    return NULL;
}
