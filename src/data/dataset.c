#include "gradfall/data/dataset.h"

#include "gradfall/base/product.h"
#include "gradfall/base/random.h"
#include "gradfall/base/workers.h"
#include "gradfall/data/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Choice scales[] = {
    [SCALE_STANDARD] = {"standard", "standard",
                        "each input, and a regression target, to mean 0 and deviation 1"},
    [SCALE_UNIT] = {"unit", "unit", "each input to the range 0 to 1"},
    [SCALE_NONE] = {"none", "none", "the numbers as they are"},
    [SCALE_INPUTS] = {"inputs", "inputs", "as standard, but the target stays as it is"},
};

const Choice *scale_choice(int index) {
    return index < COUNT(scales) ? &scales[index] : NULL;
}

// Sums about the first value, so that a small spread round a large mean is not lost.
typedef struct {
    double count, origin, sum, squares, least, most;
} Moments;

static void moments_add(Moments *m, double value, double times) {
    if (isnan(value) || times == 0)
        return;
    if (m->count == 0)
        m->origin = m->least = m->most = value;
    m->count += times;
    m->sum += times * (value - m->origin);
    m->squares += times * (value - m->origin) * (value - m->origin);
    m->least = MIN(m->least, value);
    m->most = MAX(m->most, value);
}

static Spread moments_spread(const Moments *m) {
    double shift = m->sum / MAX(m->count, 1);
    return (Spread){m->origin + shift,
                    sqrt(fmax(0, m->squares / MAX(m->count, 1) - shift * shift))};
}

static Scaling scaling_for(const Moments *moments, double origin, int scale) {
    Spread spread = moments_spread(moments);
    bool standard = scale == SCALE_STANDARD || scale == SCALE_INPUTS;
    double range = standard ? spread.deviation : moments->most - moments->least;
    if (scale == SCALE_NONE)
        return (Scaling){(float)(0 - origin), 1};
    return (Scaling){(float)(standard ? spread.mean : moments->least),
                     range > 1e-37 ? (float)(1 / range) : 1};
}

// One for each feature, or one for all pixels.
static Moments *measure_features(const Dataset *dataset) {
    const Table *table = dataset->table;
    size_t features = (size_t)table->features;
    Moments *moments = NEW(Moments, features);
    int64_t shades[4][256] = {
        {0}}; // four tallies, so that runs of one shade do not wait on each other
    for (int i = 0; i < dataset->train_rows; i++) {
        size_t start = (size_t)dataset->rows[i] * features;
        for (size_t f = 0; f < features; f++) {
            if (table->pixels)
                shades[f % 4][table->pixels[start + f]]++;
            else
                moments_add(&moments[f], table->values[start + f], 1);
        }
    }
    for (int shade = 0; table->pixels && shade < 256; shade++)
        moments_add(
            moments, shade,
            (double)(shades[0][shade] + shades[1][shade] + shades[2][shade] + shades[3][shade]));
    return moments;
}

static void fit_features(Dataset *dataset, int scale) {
    int features = dataset->table->features;
    Moments *all = measure_features(dataset);
    dataset->offsets = NEW(float, features);
    dataset->factors = NEW(float, features);
    dataset->fills = NEW(float, features);
    dataset->in_unit_range = true;
    for (int f = 0; f < features; f++) {
        const Moments *moments = &all[dataset->table->pixels ? 0 : f];
        double origin = dataset->table->origins ? dataset->table->origins[f] : 0;
        Scaling scaling = scaling_for(moments, origin, scale);
        Spread spread = moments_spread(moments);
        dataset->offsets[f] = scaling.offset;
        dataset->factors[f] = scaling.factor;
        dataset->fills[f] = (float)spread.mean;
        dataset->input_mean_square +=
            pow(hypot(spread.mean - scaling.offset, spread.deviation) * scaling.factor, 2) /
            features;
        dataset->in_unit_range &=
            scale == SCALE_UNIT ||
            (scale == SCALE_NONE && origin == 0 && moments->least >= 0 && moments->most <= 1);
    }
    free(all);
}

// One pair for all, as for pixels. A text's symbols are also its targets, and stay one-hot.
static void fit_symbols(Dataset *dataset, int scale) {
    Moments moments = {0};
    moments_add(&moments, 1, 1);
    moments_add(&moments, 0, dataset->table->features - 1);
    dataset->symbol = scaling_for(&moments, 0, dataset->table->is_text ? SCALE_NONE : scale);
}

static void fit_targets(Dataset *dataset, int scale) {
    const Table *table = dataset->table;
    Moments moments = {0};
    dataset->class_shares = NEW(double, table->classes);
    for (int i = 0; i < dataset->train_rows; i++) {
        float target = table->targets[dataset->rows[i]];
        moments_add(&moments, target, 1);
        if (table->classes)
            dataset->class_shares[(int)target] += 1.0 / dataset->train_rows;
    }
    Scaling scaling =
        scaling_for(&moments, table->target_origin, scale == SCALE_STANDARD ? scale : SCALE_NONE);
    Spread spread = moments_spread(&moments);
    dataset->target = scaling;
    dataset->target_spread = (Spread){(spread.mean - scaling.offset) * scaling.factor,
                                      spread.deviation * scaling.factor};
}

static void measure_rows(Dataset *dataset) {
    enum { SAMPLE_ROWS = 256 };
    float squares[SAMPLE_ROWS] = {0};
    int count = MIN(dataset->train_rows, SAMPLE_ROWS);
    int features = dataset_inputs(dataset);
    for (int i = 0; i < count; i++)
        for (int f = 0; f < features; f++)
            squares[i] += powf(dataset_input(dataset, dataset->rows[i], f), 2) / (float)features;
    qsort(squares, (size_t)count, sizeof *squares, compare_floats);
    for (int i = 0; i < ROW_SIZES; i++)
        dataset->row_squares[i] = squares[(2 * i + 1) * count / (2 * ROW_SIZES)];
}

// Chosen features take the place of the inputs that fit_features measured.
static void measure_chosen_features(Dataset *dataset) {
    int inputs = dataset_inputs(dataset);
    dataset->input_mean_square = 0;
    for (int i = 0; i < dataset->train_rows; i++) {
        for (int input = 0; input < inputs; input++) {
            double value = dataset_input(dataset, dataset->rows[i], input);
            dataset->input_mean_square += value * value / inputs / dataset->train_rows;
        }
    }
}

static bool check_plane(const Table *table, const DataSpec *spec, Error *error) {
    const char *asking = !features_are_plain(spec->features) ? "features"
                         : spec->added.count > 0             ? "add-point"
                                                             : NULL;
    if (asking && (!table->values || table->features != 2))
        return FAIL_USAGE(error, "%s is for data with two inputs, and %s has %s", asking,
                          source_name(spec).text,
                          table->symbols  ? "sequences"
                          : table->pixels ? "pictures"
                                          : format_count(table->features).text);
    if (spec->added.count > 0 && table->classes == 0)
        return FAIL_USAGE(error, "add-point needs classes, and %s is a regression set",
                          source_name(spec).text);
    FOR_EACH (const AddedPoint, point, spec->added.items, spec->added.count)
        if (point->class >= table->classes)
            return FAIL_USAGE(error, "add-point names class %d, but %s has %d", point->class + 1,
                              source_name(spec).text, table->classes);
    return true;
}

// The split and the scaling stay as they were, so the weights still mean what they did. The points
// come first among the training rows, where a picture of only some rows includes them.
static void add_points(Dataset *dataset, const AddedPoints *added) {
    int old_rows = dataset->table->rows;
    Table *table = table_extend(dataset->table, added->count);
    table_release(dataset->table);
    dataset->table = table;
    dataset->train_rows += added->count;
    RESIZE(dataset->epoch_rows, int, dataset->train_rows);
    RESIZE(dataset->rows, int, table->rows);
    memmove(dataset->rows + added->count, dataset->rows, (size_t)old_rows * sizeof(int));
    for (int i = 0; i < added->count; i++) {
        const AddedPoint *point = &added->items[i];
        int row = dataset->rows[i] = old_rows + i;
        float *values = table->values + 2 * (size_t)row;
        values[0] = point->x1 / dataset->factors[0] + dataset->offsets[0];
        values[1] = point->x2 / dataset->factors[1] + dataset->offsets[1];
        table->targets[row] = (float)point->class;
    }
}

// A text's rows overlap, so test rows from among the training ones would be no test.
static void test_on_the_end(Dataset *dataset, Random *random) {
    int *test = dataset->rows + dataset->train_rows;
    random_order(random, dataset->rows, dataset->train_rows);
    random_order(random, test, dataset->test_rows);
    for (int i = 0; i < dataset->test_rows; i++)
        test[i] += dataset->train_rows;
}

Dataset *dataset_open(const DataSpec *spec, int64_t seed, int length, Error *error) {
    Table *table = source_open(spec, seed, length, error);
    if (!table)
        return NULL;
    if (!check_plane(table, spec, error)) {
        table_release(table);
        return NULL;
    }
    Dataset *dataset = NEW(Dataset, 1);
    *dataset = (Dataset){.table = table, .seed = seed, .epoch = -1, .rows = NEW(int, table->rows)};
    dataset->features = spec->features;
    dataset->test_rows = MIN((int)lround(table->rows * spec->test_split), table->rows - 1);
    dataset->train_rows = table->rows - dataset->test_rows;
    dataset->epoch_rows = NEW(int, dataset->train_rows);
    Random random = random_start(seed, STREAM_SPLIT, 0);
    random_order(&random, dataset->rows, table->rows);
    if (table->is_text)
        test_on_the_end(dataset, &random);
    if (table->symbols) {
        fit_symbols(dataset, spec->scale);
    } else {
        fit_features(dataset, spec->scale);
        if (spec->added.count > 0)
            add_points(dataset, &spec->added);
        if (!features_are_plain(spec->features))
            measure_chosen_features(dataset);
        measure_rows(dataset);
    }
    fit_targets(dataset, spec->scale);
    return dataset;
}

void dataset_free(Dataset *dataset) {
    if (!dataset)
        return;
    table_release(dataset->table);
    free(dataset->rows);
    free(dataset->epoch_rows);
    free(dataset->offsets);
    free(dataset->factors);
    free(dataset->fills);
    free(dataset->class_shares);
    free(dataset);
}

int dataset_inputs(const Dataset *dataset) {
    return features_are_plain(dataset->features) ? dataset->table->features
                                                 : features_count(dataset->features);
}

int dataset_outputs(const Dataset *dataset) {
    return MAX(dataset->table->classes, 1);
}

double dataset_chance_accuracy(const Dataset *dataset) {
    double most = NAN;
    for (int class = 0; class < dataset->table->classes; class ++)
        most = fmax(most, dataset->class_shares[class]);
    return most;
}

const int *dataset_batch(Dataset *dataset, int64_t step, int size) {
    if (size == dataset->train_rows)
        return dataset->rows;
    int batches = dataset->train_rows / size;
    if (dataset->epoch != step / batches) {
        dataset->epoch = step / batches;
        Random random = random_start(dataset->seed, STREAM_BATCHES, dataset->epoch);
        random_order(&random, dataset->epoch_rows, dataset->train_rows);
        for (int i = 0; i < dataset->train_rows; i++)
            dataset->epoch_rows[i] = dataset->rows[dataset->epoch_rows[i]];
    }
    return dataset->epoch_rows + step % batches * size;
}

INLINE float scaled(const Dataset *dataset, float value, int feature) {
    return ((isnan(value) ? dataset->fills[feature] : value) - dataset->offsets[feature]) *
           dataset->factors[feature];
}

float dataset_feature(const Dataset *dataset, int row, int feature) {
    const Table *table = dataset->table;
    size_t at = (size_t)row * (size_t)table->features + (size_t)feature;
    return scaled(dataset, table->pixels ? (float)table->pixels[at] : table->values[at], feature);
}

float dataset_input_at(const Dataset *dataset, int input, float x1, float x2) {
    return features_value(
        features_are_plain(dataset->features) ? PLAIN_FEATURES : dataset->features, input, x1, x2);
}

float dataset_input(const Dataset *dataset, int row, int input) {
    return features_are_plain(dataset->features)
               ? dataset_feature(dataset, row, input)
               : dataset_input_at(dataset, input, dataset_feature(dataset, row, 0),
                                  dataset_feature(dataset, row, 1));
}

float dataset_target(const Dataset *dataset, int row) {
    float target = dataset->table->targets[row];
    return dataset->table->classes ? target
                                   : (target - dataset->target.offset) * dataset->target.factor;
}

VECTORISED(scale_features, (float *out, const Dataset *dataset, int row, int first, int count),
           (out, dataset, row, first, count)) {
    const Table *table = dataset->table;
    size_t start = (size_t)row * (size_t)table->features + (size_t)first;
    const uint8_t *pixels = table->pixels;
    const float *values = table->values;
    if (pixels) {
        SIMD
        for (int i = 0; i < count; i++)
            out[i] = scaled(dataset, pixels[start + (size_t)i], first + i);
    } else {
        SIMD
        for (int i = 0; i < count; i++)
            out[i] = scaled(dataset, values[start + (size_t)i], first + i);
    }
}

enum { BLOCK_FEATURES = 256, SHARED_FLOATS = 1 << 15 };

typedef struct {
    const Dataset *dataset;
    const int *rows;
    Matrix *input;
} Gathering;

// Rows become columns a block at a time, since writing one column alone would miss the cache.
static void gather_block(void *context, int index) {
    const Gathering *gathering = context;
    const Matrix *input = gathering->input;
    int example = index * VECTOR_FLOATS;
    _Alignas(64) float values[VECTOR_FLOATS * BLOCK_FEATURES] = {0};
    for (int first = 0; first < input->rows; first += BLOCK_FEATURES) {
        Matrix block = {values, MIN(VECTOR_FLOATS, input->columns - example),
                        MIN(BLOCK_FEATURES, input->rows - first), BLOCK_FEATURES};
        for (int i = 0; i < block.rows; i++)
            scale_features(matrix_row(&block, i), gathering->dataset, gathering->rows[example + i],
                           first, block.columns);
        transpose(
            &(Matrix){matrix_row(input, first) + example, block.columns, block.rows, input->stride},
            &block);
    }
}

static void gather_many_features(const Dataset *dataset, const int *rows, Matrix *input) {
    Gathering gathering = {dataset, rows, input};
    int blocks = DIVIDE_UP(input->columns, VECTOR_FLOATS);
    if (matrix_floats(input) >= SHARED_FLOATS) {
        workers_run(blocks, gather_block, &gathering);
        return;
    }
    for (int i = 0; i < blocks; i++)
        gather_block(&gathering, i);
}

static void gather_symbols(const Dataset *dataset, const int *rows, Matrix *input) {
    const Table *table = dataset->table;
    float absent = -dataset->symbol.offset * dataset->symbol.factor;
    SIMD
    for (size_t i = 0; i < matrix_floats(input); i++)
        input->values[i] = absent;
    for (int example = 0; example < input->columns; example++) {
        const uint16_t *symbols = table->symbols + (ptrdiff_t)rows[example] * table->row_step;
        for (int step = 0; step < table->length; step++)
            matrix_row(input, step * table->features + symbols[step])[example] =
                absent + dataset->symbol.factor;
    }
}

static void gather_few_features(const Dataset *dataset, const int *rows, Matrix *input) {
    for (int feature = 0; feature < input->rows; feature++)
        for (int example = 0; example < input->columns; example++)
            matrix_row(input, feature)[example] = dataset_input(dataset, rows[example], feature);
}

void dataset_gather(const Dataset *dataset, const int *rows, Matrix *input, Matrix *target) {
    const Table *table = dataset->table;
    if (table->symbols)
        gather_symbols(dataset, rows, input);
    else
        (table->features >= VECTOR_FLOATS ? gather_many_features
                                          : gather_few_features)(dataset, rows, input);
    matrix_clear(target);
    for (int example = 0; example < input->columns; example++) {
        float wanted = dataset_target(dataset, rows[example]);
        if (table->classes)
            matrix_row(target, (int)wanted)[example] = 1;
        else
            target->values[example] = wanted;
    }
}
