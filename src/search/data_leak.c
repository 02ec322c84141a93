#include "gradfall/search/data_leak.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_ROWS = 20, ROWS_A_CODE = 4, CODES_A_CLASS = 2 };

// The share of guessing's mistakes that a code may still make, and the least r² of a copy.
static const double SLIPS = 0.02;
static const double COPY_R2 = 0.999;

// How many features from `first` on make a one-hot code, or 1. Sets each row's code.
static int read_codes(const DataSample *sample, int first, int *codes) {
    int marked = 0;
    for (int row = 0; row < sample->rows; row++)
        codes[row] = -1;
    for (int f = first; f < sample->features && sample->inputs[f].distinct <= 2; f++) {
        bool one_hot = true;
        for (int row = 0; row < sample->rows && one_hot; row++) {
            float value = sample->inputs[f].values[row];
            one_hot = isnan(value) || value == 0 || (value == 1 && codes[row] < 0);
            if (value != 0 && codes[row] < 0) {
                codes[row] = f - first;
                marked++;
            }
        }
        if (!one_hot)
            break;
        if (marked == sample->rows && f > first)
            return f - first + 1;
    }
    for (int row = 0; row < sample->rows; row++)
        codes[row] = sample->inputs[first].levels[row];
    return 1;
}

// The rows that are right if each code names its commonest target.
static int rows_named(const DataSample *sample, const int *codes, int code_count) {
    int targets = sample->target.distinct;
    int *counts = NEW(int, code_count *targets);
    int *most = NEW(int, code_count);
    int right = 0;
    for (int row = 0; row < sample->rows; row++) {
        int code = codes ? codes[row] : 0;
        if (++counts[code * targets + sample->target.levels[row]] > most[code]) {
            most[code]++;
            right++;
        }
    }
    free(counts);
    free(most);
    return right;
}

// A measurement has many values for each class, and a recoding has one or two.
static Label recoding(const DataSample *sample, const int *codes, int values) {
    if (values > CODES_A_CLASS * sample->target.distinct || values * ROWS_A_CODE > sample->rows ||
        sample->target.distinct > values + 1)
        return (Label){""};
    int right = rows_named(sample, codes, values + 1);
    int missed_by_guessing = sample->rows - rows_named(sample, NULL, 1);
    if (missed_by_guessing < ROWS_A_CODE || sample->rows - right > SLIPS * missed_by_guessing)
        return (Label){""};
    return label("its value alone names it in %s of rows",
                 format_percent((double)right / sample->rows).text);
}

typedef double Reading(const Series *series, int row);

static double plain(const Series *series, int row) {
    return series->values[row];
}

static double logarithm(const Series *series, int row) {
    return log(series->origin + series->values[row]);
}

static double rank(const Series *series, int row) {
    return series->ranks[row];
}

static double r_squared(const DataSample *sample, const Series *input, Reading *read_x,
                        Reading *read_y) {
    double count = 0;
    double mean_x = 0;
    double mean_y = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int row = 0; row < sample->rows; row++) {
        if (isnan(input->values[row]))
            continue;
        double x = read_x(input, row) - mean_x;
        double y = read_y(&sample->target, row) - mean_y;
        count++;
        mean_x += x / count;
        mean_y += y / count;
        xx += x * x * (count - 1) / count;
        xy += x * y * (count - 1) / count;
        yy += y * y * (count - 1) / count;
    }
    return xy * xy / (xx * yy);
}

// Other curves are what a network is there to learn.
static Label copying(const DataSample *sample, const Series *input) {
    static const struct {
        Reading *x, *y;
        const char *words;
    } lines[] = {
        {plain, plain, "the target"},
        {plain, logarithm, "the target's logarithm"},
        {logarithm, plain, "the target's exponential"},
    };
    // One far-out row can make a line by itself, so the ranks must agree too.
    bool classes = sample->table->classes > 0;
    if (input->filled < MAX(FEWEST_ROWS, sample->rows / 2) ||
        !(r_squared(sample, input, rank, rank) > (classes ? 0.1 : 0.99)))
        return (Label){""};
    for (int i = 0; i < (classes ? 1 : COUNT(lines)); i++) {
        double r2 = r_squared(sample, input, lines[i].x, lines[i].y);
        if (r2 > COPY_R2)
            return label("it follows %s with R² %.4f", lines[i].words, r2);
    }
    return (Label){""};
}

Leak data_leak_in(const DataSample *sample) {
    int *codes = NEW(int, sample->rows);
    Leak leak = {0};
    for (; leak.first < sample->features && sample->rows >= FEWEST_ROWS; leak.first += leak.count) {
        const Series *input = &sample->inputs[leak.first];
        leak.count = read_codes(sample, leak.first, codes);
        // A table's only input is meant to give the answer.
        if (leak.count == sample->table->features)
            break;
        leak.evidence = recoding(sample, codes, leak.count > 1 ? leak.count : input->distinct);
        if (!*leak.evidence.text && leak.count == 1)
            leak.evidence = copying(sample, input);
        if (*leak.evidence.text)
            break;
    }
    free(codes);
    return *leak.evidence.text ? leak : (Leak){0};
}
