#include "gradfall/search/data_sample.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 400000, FEWEST_ROWS = 100, MOST_ROWS = 5000 };

typedef struct {
    float value; // first, so that compare_floats orders cells
    int row;
} Cell;

static void rank_series(Series *series, int rows) {
    Cell *cells = NEW(Cell, rows);
    for (int row = 0; row < rows; row++)
        if (!isnan(series->values[row]))
            cells[series->filled++] = (Cell){series->values[row], row};
    qsort(cells, (size_t)series->filled, sizeof *cells, compare_floats);
    for (int first = 0, end = 0; first < series->filled; first = end, series->distinct++) {
        while (end < series->filled && cells[end].value == cells[first].value)
            end++;
        for (int i = first; i < end; i++) {
            series->sorted[i] = cells[i].value;
            series->ranks[cells[i].row] = (float)(first + end) / (float)(2 * series->filled);
            series->levels[cells[i].row] = series->distinct;
        }
    }
    for (int row = 0; row < rows; row++)
        if (isnan(series->values[row]))
            series->levels[row] = series->distinct;
    free(cells);
}

// A data set's rows are in a random order, so its first are a fair sample.
static Series take_series(const Dataset *dataset, int rows, const float *values, int stride,
                          double origin) {
    Series series = {NEW(float, rows), NEW(float, rows), NEW(float, rows), NEW(int, rows),
                     .origin = origin};
    for (int i = 0; i < rows; i++)
        series.values[i] = values[(size_t)dataset->rows[i] * (size_t)stride];
    rank_series(&series, rows);
    return series;
}

DataSample *data_sample_new(const Dataset *dataset) {
    const Table *table = dataset->table;
    int rows = MIN(table->rows, CLAMP(MOST_CELLS / table->features, FEWEST_ROWS, MOST_ROWS));
    int features = MIN(table->features, MOST_CELLS / FEWEST_ROWS);
    DataSample *sample = allocate(1, sizeof(DataSample) + (size_t)features * sizeof(Series));
    *sample = (DataSample){table, rows, features,
                           take_series(dataset, rows, table->targets, 1, table->target_origin)};
    for (int f = 0; f < features; f++)
        sample->inputs[f] = take_series(dataset, rows, table->values + f, table->features,
                                        table->origins ? table->origins[f] : 0);
    return sample;
}

static void free_series(Series *series) {
    free(series->values);
    free(series->sorted);
    free(series->ranks);
    free(series->levels);
}

void data_sample_free(DataSample *sample) {
    for (int f = 0; f < sample->features; f++)
        free_series(&sample->inputs[f]);
    free_series(&sample->target);
    free(sample);
}
