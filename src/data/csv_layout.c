#include "gradfall/data/csv_layout.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"
#include "gradfall/data/cell.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_ROWS = 1000, SAMPLE_CELLS = 50000, LEAST_SAMPLE_ROWS = 30 };

// The comma comes late, so that it loses a tie in "5,1;3,5". Spaces separate only if nothing else
// does.
static const char separators[] = "\t;|, ";

typedef struct {
    CsvRow rows[SAMPLE_ROWS];
    int count, cells;
    int width;   // the commonest number of cells
    double tidy; // the share of rows that have it
    int first;   // the first row that may be data
    Error fault;
} Sample;

static bool keep_row(const CsvRow *row, void *context) {
    Sample *sample = context;
    CsvRow *copy = &sample->rows[sample->count++];
    *copy = *row;
    copy->cells = NEW(char *, row->count);
    for (int i = 0; i < row->count; i++)
        copy->cells[i] = copy_string(row->cells[i]);
    sample->cells += row->count;
    return sample->count < (sample->cells < SAMPLE_CELLS ? SAMPLE_ROWS : LEAST_SAMPLE_ROWS);
}

static void sample_free(Sample *sample) {
    for (int row = 0; sample && row < sample->count; row++) {
        for (int i = 0; i < sample->rows[row].count; i++)
            free(sample->rows[row].cells[i]);
        free(sample->rows[row].cells);
    }
    free(sample);
}

static Sample *take_sample(char separator, const char *text, size_t length, bool whole) {
    Sample *sample = NEW(Sample, 1);
    RowSplitter *splitter = splitter_new(separator, keep_row, sample);
    if (splitter_feed(splitter, text, length, &sample->fault) && whole)
        splitter_finish(splitter, &sample->fault);
    splitter_free(splitter);
    int *votes = NEW(int, MAX_COLUMNS + 1);
    for (int row = 0; row < sample->count; row++) {
        int width = sample->rows[row].count;
        if (width > 1 && ++votes[width] > votes[sample->width])
            sample->width = width;
    }
    sample->tidy = sample->width ? (double)votes[sample->width] / sample->count : 0;
    free(votes);
    return sample;
}

static Sample *find_separator(CsvLayout *layout, const char *text, size_t length, bool whole) {
    Sample *best = NULL;
    for (const char *separator = separators; *separator; separator++) {
        if (*separator == ' ' && best && (best->tidy > 0.2 || best->fault.status != STATUS_OK))
            break;
        Sample *sample = take_sample(*separator, text, length, whole);
        if (best && (sample->tidy < best->tidy ||
                     (sample->tidy == best->tidy && (best->tidy > 0 || *separator != ',')))) {
            sample_free(sample);
            continue;
        }
        sample_free(best);
        best = sample;
        layout->separator = *separator;
    }
    return best;
}

static const char *cell_at(const CsvRow *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

static CellKind kind_of(const char *cell) {
    double number = 0;
    CellKind kind = cell_read(cell, '.', &number);
    return kind == CELL_TEXT ? cell_read(cell, ',', &number) : kind;
}

// What a column's rows hold, from row `first` on.
typedef struct {
    int numbers, words;
    int distinct_numbers, distinct_words;
    int point_only, comma_only; // numbers that can be read with only that decimal mark
    const CsvRow *either;       // a row whose number has a comma, and two readings
} Tally;

static Tally tally_column(const Sample *sample, int first, int column) {
    Tally tally = {0};
    json_t *seen = json_object();
    for (const CsvRow *row = sample->rows + first; row < sample->rows + sample->count; row++) {
        const char *cell = cell_at(row, column);
        double with_point = 0;
        double with_comma = 0;
        CellKind kind = cell_read(cell, '.', &with_point);
        if (kind == CELL_MISSING || row->filled < 2)
            continue;
        bool point = kind == CELL_NUMBER;
        bool comma = cell_read(cell, ',', &with_comma) == CELL_NUMBER;
        bool fresh = !json_object_get(seen, cell);
        json_object_set_new_nocheck(seen, cell, json_null());
        *(point || comma ? &tally.numbers : &tally.words) += 1;
        *(point || comma ? &tally.distinct_numbers : &tally.distinct_words) += fresh;
        tally.point_only += point && !comma;
        tally.comma_only += comma && !point;
        if (point && comma && with_point != with_comma && strchr(cell, ',') && !tally.either)
            tally.either = row;
    }
    json_decref(seen);
    return tally;
}

// A few words among numbers are slips, which the reader will name. Many, or "3+" beside 0, 1 and
// 2, make the column text.
static ColumnKind kind_of_column(Tally tally) {
    if (tally.numbers + tally.words == 0)
        return COLUMN_EMPTY;
    bool few_words = tally.words <= MAX(1, tally.numbers / 50) ||
                     (tally.distinct_words <= 3 && tally.distinct_numbers > 10);
    return tally.numbers >= tally.words && few_words ? COLUMN_NUMBERS : COLUMN_TEXT;
}

static int count_numbers(const CsvRow *row) {
    int numbers = 0;
    for (int i = 0; i < row->count; i++)
        numbers += kind_of(row->cells[i]) == CELL_NUMBER;
    return numbers;
}

// A title or note stands alone on its row. R's header is one cell short, and is no title.
static bool is_title(const CsvRow *row, int width) {
    bool fits = row->count >= width - 1 && row->filled <= width;
    return (row->filled == 1 && count_numbers(row) == 0) ||
           (!fits && count_numbers(row) * 2 <= row->filled);
}

// pandas names columns 0, 1, 2, … when they have no names.
static bool counts_from_zero(const CsvRow *row) {
    int first = *row->cells[0] ? 0 : 1;
    for (int i = first; i < row->count; i++)
        if (strcmp(row->cells[i], label("%d", i - first).text) != 0)
            return false;
    return row->count - first >= 3;
}

static bool recurs_below(const Sample *sample, int column) {
    const char *cell = cell_at(&sample->rows[sample->first], column);
    for (int row = sample->first + 1; row < sample->count; row++)
        if (strcmp(cell, cell_at(&sample->rows[row], column)) == 0)
            return true;
    return false;
}

// A header has a word above a column of numbers, or a word that its column of categories never has.
static bool first_row_is_header(const Sample *sample) {
    const CsvRow *row = &sample->rows[sample->first];
    bool has_numbers = count_numbers(row) > 0;
    bool strange = false;
    bool familiar = false;
    for (int column = 0; column < sample->width; column++) {
        if (kind_of(cell_at(row, column)) != CELL_TEXT)
            continue;
        Tally below = tally_column(sample, sample->first + 1, column);
        if (kind_of_column(below) == COLUMN_NUMBERS)
            return true;
        familiar |= recurs_below(sample, column);
        strange |= !has_numbers || (below.words > 0 && below.distinct_words * 10 <= below.words);
    }
    return (strange && !familiar) || counts_from_zero(row);
}

// Of several rows of words above the numbers (a title, the names, their units), the fullest is the
// header.
static const CsvRow *find_header(Sample *sample) {
    const CsvRow *last = &sample->rows[sample->count - 1];
    while (sample->first < sample->count - 1 &&
           is_title(&sample->rows[sample->first], sample->width))
        sample->first++;
    if (!first_row_is_header(sample) &&
        !(count_numbers(&sample->rows[sample->first]) == 0 && count_numbers(last) > 0))
        return NULL;
    const CsvRow *header = &sample->rows[sample->first++];
    for (; sample->first < sample->count && count_numbers(last) > 0; sample->first++) {
        const CsvRow *row = &sample->rows[sample->first];
        bool has_gaps = false;
        for (int i = 0; i < row->count; i++)
            has_gaps |= *row->cells[i] && cell_is_blank(row->cells[i]);
        if (count_numbers(row) > 0 || has_gaps ||
            (row->filled < header->filled && row->filled * 2 <= row->count + 1))
            break;
        if (row->filled > header->filled)
            header = row;
    }
    return header;
}

// A column's own numbers say which mark is the decimal one, or else the rest of the table does.
static bool describe_columns(CsvLayout *layout, const Sample *sample, Error *error) {
    Tally *tallies = NEW(Tally, layout->count);
    int lean = 0; // above 0, towards the comma
    for (int i = 0; i < layout->count; i++) {
        tallies[i] = tally_column(sample, sample->first, i);
        layout->columns[i].kind = kind_of_column(tallies[i]);
        if (layout->columns[i].kind == COLUMN_NUMBERS)
            lean += tallies[i].comma_only - tallies[i].point_only;
    }
    bool clear = true;
    for (int i = 0; i < layout->count && clear; i++) {
        const CsvRow *either = tallies[i].either;
        int own_lean = tallies[i].comma_only - tallies[i].point_only;
        int evidence = own_lean ? own_lean : lean;
        layout->columns[i].decimal = evidence > 0 || (evidence == 0 && either) ? ',' : '.';
        if (evidence == 0 && either && layout->separator != ';' &&
            layout->columns[i].kind == COLUMN_NUMBERS)
            clear = FAIL_FILE(error,
                              "line %d, column %d: the comma in '%s' may be a decimal mark or may "
                              "group thousands; save the numbers without grouping",
                              either->line, i + 1, cell_at(either, i));
    }
    free(tallies);
    return clear;
}

static bool lay_out(CsvLayout *layout, Sample *sample, Error *error) {
    if (sample->width < 2 && sample->fault.status != STATUS_OK) {
        *error = sample->fault;
        return false;
    }
    if (sample->width < 2)
        return FAIL_FILE(error,
                         sample->count
                             ? "it has only one column, and a table needs a feature and a target"
                             : "it is empty");
    const CsvRow *header = find_header(sample);
    layout->first_line = sample->rows[sample->first - (header != NULL)].line + (header != NULL);
    layout->count = sample->width;
    layout->columns = NEW(ColumnLayout, layout->count);
    // R leaves out the name of its first column; a separator at the end of each row adds an empty
    // last one.
    bool ends_empty = tally_column(sample, sample->first, layout->count - 1).numbers +
                          tally_column(sample, sample->first, layout->count - 1).words ==
                      0;
    int unnamed = header && header->count == layout->count - 1 && !ends_empty;
    for (int i = 0; header && i < layout->count; i++)
        layout->columns[i].name = copy_string(cell_at(header, i - unnamed));
    return describe_columns(layout, sample, error);
}

bool csv_layout_find(CsvLayout *layout, const char *text, size_t length, bool whole, Error *error) {
    Sample *sample = find_separator(layout, text, length, whole);
    bool found = lay_out(layout, sample, error);
    sample_free(sample);
    return found;
}

void csv_layout_free(CsvLayout *layout) {
    for (int i = 0; i < layout->count; i++)
        free(layout->columns[i].name);
    free(layout->columns);
}
