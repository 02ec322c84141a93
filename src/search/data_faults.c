#include "gradfall/search/data_faults.h"

#include "gradfall/base/memory.h"
#include "gradfall/search/data_leak.h"
#include "gradfall/search/data_signal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TARGET = -1, LONGEST_NAME = 40 };
enum { FEWEST_VALUES = 6, FEWEST_REPEATS = 3, ROWS_A_CLASS = 20 };

// A sentinel's gap from the other values, in their ranges; a tail's reach, in ranges of the middle
// 80%; and a rare class's rows, as a share of an even split's.
static const double SENTINEL_GAP = 3;
static const double GAP_OF_NINES = 0.5;
static const double HEAVY_REACH = 20;
static const double RARE_SHARE = 0.2;

static bool report(DataFaults *faults, DataFaultKind kind) {
    bool first = !faults->found[kind];
    faults->found[kind] = true;
    return first;
}

#define REPORT(faults, kind, ...)                                                                 \
    (report(faults, kind) ? append((faults)->text[kind], sizeof(faults)->text[kind], __VA_ARGS__) \
                          : (void)0)

static int column_number(const Table *table, int feature) {
    return table->columns[feature] + 1;
}

// Empty where it has none that is short enough. A text's features are named as in "island=Dream".
static Label own_name(const Table *table, int feature) {
    const char *name = table->feature_names ? table->feature_names[feature] : "";
    size_t length = strcspn(name, "=");
    bool made_up = strcmp(name, label("column %d", column_number(table, feature)).text) == 0;
    return label("%.*s", length > LONGEST_NAME || made_up ? 0 : (int)length, name);
}

static Label subject(const Table *table, int feature) {
    if (feature == TARGET)
        return label("The target");
    Label name = own_name(table, feature);
    return *name.text ? label("Column '%s'", name.text)
                      : label("Column %d", column_number(table, feature));
}

// By number, where a shell or the list would misread the name.
static Label drop_word(const Table *table, int feature) {
    Label name = own_name(table, feature);
    bool plain =
        *name.text && *name.text != '-' && !strpbrk(name.text, " ,'\"`\\$&|;<>()[]{}*?!#~");
    return plain ? name : label("%d", column_number(table, feature));
}

static void find_leak(DataFaults *faults, const DataSample *sample) {
    const Table *table = sample->table;
    Leak leak = data_leak_in(sample);
    if (leak.count == 0)
        return;
    int first = column_number(table, leak.first);
    int last = column_number(table, leak.first + leak.count - 1);
    Label who = first == last ? subject(table, leak.first)
                              : label("The one-hot code in columns %d to %d", first, last);
    Label drop = first == last ? drop_word(table, leak.first) : label("%d-%d", first, last);
    REPORT(faults, DATA_LEAK,
           "%s gives the target away: %s. Unless it is known before the target is, use --drop %s.",
           who.text, leak.evidence.text, drop.text);
}

// The shortest number that would have been read as this value.
static Label as_in_file(const Series *series, float value) {
    double number = series->origin + value;
    for (int digits = 1; digits < 15; digits++) {
        double rounded = strtod(label("%.*g", digits, number).text, NULL);
        if ((float)(rounded - series->origin) == value)
            return label("%.15g", rounded);
    }
    return label("%.15g", number);
}

static bool is_all_nines(const char *number) {
    return strspn(number, "-9.") == strlen(number) && strstr(number, "99");
}

// The least or the greatest value, repeated, with a wide gap between it and all others.
static bool find_sentinel(DataFaults *faults, const DataSample *sample, const Series *series,
                          int feature, bool greatest) {
    const float *sorted = series->sorted;
    int last = series->filled - 1;
    float value = sorted[greatest ? last : 0];
    int repeats = 1;
    while (sorted[greatest ? last - repeats : repeats] == value)
        repeats++;
    float least = sorted[greatest ? 0 : repeats];
    float most = sorted[greatest ? last - repeats : last];
    double gap = (greatest ? (double)value - most : (double)least - value) / ((double)most - least);
    if (repeats < FEWEST_REPEATS || gap < GAP_OF_NINES)
        return false;
    Label shown = as_in_file(series, value);
    if (gap < SENTINEL_GAP && !is_all_nines(shown.text))
        return false;
    REPORT(faults, DATA_SENTINEL,
           "%s is %s in %s of rows, and otherwise lies between %s and %s. If %s stands for a "
           "missing value, leave those cells empty.",
           subject(sample->table, feature).text, shown.text,
           format_percent((double)repeats / sample->rows).text, as_in_file(series, least).text,
           as_in_file(series, most).text, shown.text);
    return true;
}

static void find_heavy_tail(DataFaults *faults, const DataSample *sample, const Series *series,
                            int feature) {
    const float *sorted = series->sorted;
    int last = series->filled - 1;
    float low = sorted[last / 10];
    float high = sorted[last - last / 10];
    double above = (double)sorted[last] - high;
    double below = (double)low - sorted[0];
    if (high == low || fmax(above, below) < HEAVY_REACH * ((double)high - low))
        return;
    REPORT(faults, DATA_HEAVY_TAILS,
           "%s has a very heavy tail: 80%% of its values lie between %s and %s, but it reaches %s. "
           "A few rows set its scale, so %s in the file.",
           subject(sample->table, feature).text, as_in_file(series, low).text,
           as_in_file(series, high).text, as_in_file(series, sorted[above > below ? last : 0]).text,
           series->origin + sorted[0] > 0 ? "take its logarithm" : "cap it");
}

static void find_far_values(DataFaults *faults, const DataSample *sample, int feature) {
    const Series *series = feature == TARGET ? &sample->target : &sample->inputs[feature];
    if (series->distinct >= FEWEST_VALUES &&
        !find_sentinel(faults, sample, series, feature, false) &&
        !find_sentinel(faults, sample, series, feature, true))
        find_heavy_tail(faults, sample, series, feature);
}

static void find_rare_class(DataFaults *faults, const Table *table) {
    if (table->classes < 2 || table->is_text || table->rows < ROWS_A_CLASS * table->classes)
        return;
    int *counts = NEW(int, table->classes);
    for (int row = 0; row < table->rows; row++)
        counts[(int)table->targets[row]]++;
    int rarest = (int)table->targets[0];
    int most = 0;
    for (int class = 0; class < table->classes; class ++) {
        rarest = counts[class] > 0 && counts[class] < counts[rarest] ? class : rarest;
        most = MAX(most, counts[class]);
    }
    const char *name = table->class_names[rarest];
    if (counts[rarest] < RARE_SHARE * table->rows / table->classes)
        REPORT(faults, DATA_RARE_CLASS,
               "%s has only %s of the %s rows, and always naming the commonest class gets %s. "
               "Judge by the rare class's recall, and find more rows of it if you can.",
               strlen(name) > LONGEST_NAME ? "One class" : label("Class '%s'", name).text,
               format_count(counts[rarest]).text, format_count(table->rows).text,
               format_percent((double)most / table->rows).text);
    free(counts);
}

DataFaults data_faults_of(const Dataset *dataset) {
    const Table *table = dataset->table;
    DataFaults faults = {0};
    find_rare_class(&faults, table);
    if (!table->values)
        return faults;
    DataSample *sample = data_sample_new(dataset);
    // A built-in set has no file to mend.
    if (table->columns) {
        find_leak(&faults, sample);
        for (int feature = table->classes ? 0 : TARGET; feature < sample->features; feature++)
            find_far_values(&faults, sample, feature);
    }
    if (data_lacks_signal(sample))
        REPORT(&faults, DATA_UNPREDICTABLE,
               "In %s rows, neither any one input nor a row's nearest neighbours tell the target "
               "better than chance. %s",
               format_count(sample->rows).text,
               table->columns ? "Check that --target is the right column, and that it lines up "
                                "with its rows."
                              : "Use less --noise, or more --samples.");
    data_sample_free(sample);
    return faults;
}
