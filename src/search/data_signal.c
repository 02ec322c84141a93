#include "gradfall/search/data_signal.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_ROWS = 100, BINS = 6, NEIGHBOURS = 5, NEIGHBOUR_ROWS = 1000, NEIGHBOUR_INPUTS = 48 };

// How often one test may take noise for signal.
static const double FALSE_ALARMS = 1e-3;

// The target as classes: a number is cut into bins of equal shares.
typedef struct {
    int count;
    int *of_row;
    double *shares;
} Groups;

static int bin_of(const Series *series, int row) {
    return series->distinct < BINS ? series->levels[row] : (int)(series->ranks[row] * BINS);
}

static Groups group_targets(const DataSample *sample) {
    const Series *target = &sample->target;
    int count = sample->table->classes ? target->distinct : BINS;
    Groups groups = {count, NEW(int, sample->rows), NEW(double, count)};
    for (int row = 0; row < sample->rows; row++) {
        groups.of_row[row] = sample->table->classes ? target->levels[row] : bin_of(target, row);
        groups.shares[groups.of_row[row]] += 1.0 / sample->rows;
    }
    return groups;
}

// The deviations that the greatest of so many normal numbers seldom passes.
static double beyond_chance(int tests) {
    return sqrt(2 * log(tests / FALSE_ALARMS));
}

typedef struct {
    double sum, freedom;
} ChiSquare;

// Its cube root is nearly normal (Wilson and Hilferty).
static double deviations(ChiSquare chi) {
    if (chi.freedom <= 0)
        return 0;
    double variance = 2 / (9 * chi.freedom);
    return (cbrt(chi.sum / chi.freedom) - 1 + variance) / sqrt(variance);
}

static ChiSquare dependence(const Series *input, const Groups *groups, int rows) {
    int *counts = NEW(int, BINS * groups->count);
    int in_bin[BINS] = {0};
    for (int row = 0; row < rows; row++) {
        counts[bin_of(input, row) * groups->count + groups->of_row[row]]++;
        in_bin[bin_of(input, row)]++;
    }
    double sum = 0;
    int bins = 0;
    int cells = 0;
    for (int bin = 0; bin < BINS; bin++) {
        bins += in_bin[bin] > 0;
        for (int group = 0; group < groups->count; group++) {
            double expected = in_bin[bin] * groups->shares[group];
            double excess = counts[bin * groups->count + group] - expected;
            cells += expected > 0;
            sum += expected > 0 ? excess * excess / expected : 0;
        }
    }
    free(counts);
    return (ChiSquare){sum, (bins - 1) * ((double)cells / bins - 1)};
}

// One column may tell, or many may each tell a little.
static bool columns_tell(const DataSample *sample, const Groups *groups) {
    ChiSquare all = {0};
    for (int f = 0; f < sample->features; f++) {
        ChiSquare own = dependence(&sample->inputs[f], groups, sample->rows);
        if (deviations(own) > beyond_chance(sample->features))
            return true;
        all = (ChiSquare){all.sum + own.sum, all.freedom + own.freedom};
    }
    return deviations(all) > beyond_chance(1);
}

// By ranks, so that neither units nor outliers decide who is near.
static void measure_distances(float *distances, const DataSample *sample, int rows, int from) {
    for (int row = 0; row < rows; row++)
        distances[row] = row == from ? HUGE_VALF : 0;
    for (int f = 0; f < MIN(sample->features, NEIGHBOUR_INPUTS); f++) {
        const float *ranks = sample->inputs[f].ranks;
        float own = ranks[from];
        SIMD
        for (int row = 0; row < rows; row++)
            distances[row] += (ranks[row] - own) * (ranks[row] - own);
    }
}

static int take_nearest(float *distances, int rows) {
    int nearest = 0;
    for (int row = 1; row < rows; row++)
        if (distances[row] < distances[nearest])
            nearest = row;
    distances[nearest] = HUGE_VALF;
    return nearest;
}

// Whether near rows share a group more often than any two do. This finds what no column shows
// alone, such as XOR.
static bool neighbours_tell(const DataSample *sample, const Groups *groups) {
    int rows = MIN(sample->rows, NEIGHBOUR_ROWS);
    float distances[NEIGHBOUR_ROWS] = {0};
    double by_chance = 0;
    for (int group = 0; group < groups->count; group++)
        by_chance += groups->shares[group] * groups->shares[group];
    double sum = 0;
    double squares = 0;
    for (int row = 0; row < rows; row++) {
        measure_distances(distances, sample, rows, row);
        for (int i = 0; i < NEIGHBOURS; i++) {
            int own = groups->of_row[row];
            int other = groups->of_row[take_nearest(distances, rows)];
            double agreement =
                (own == other) - groups->shares[own] - groups->shares[other] + by_chance;
            sum += agreement;
            squares += agreement * agreement;
        }
    }
    // Two rows may each be the other's neighbour, which at most doubles the variance.
    return sum > beyond_chance(1) * sqrt(2 * squares);
}

bool data_lacks_signal(const DataSample *sample) {
    if (sample->rows < FEWEST_ROWS || sample->features < sample->table->features ||
        sample->target.distinct < 2)
        return false;
    Groups groups = group_targets(sample);
    bool tells = columns_tell(sample, &groups) || neighbours_tell(sample, &groups);
    free(groups.of_row);
    free(groups.shares);
    return !tells;
}
