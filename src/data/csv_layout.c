#include "gradfall/data/csv_layout.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"
#include "gradfall/data/arff.h"
#include "gradfall/data/cell.h"
#include "gradfall/data/csv_sample.h"
#include "gradfall/data/date.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HEADER_ROWS = 6 };

// What a column's rows hold, from row `first` on.
typedef struct {
    int numbers, words;
    int dates; // among the words
    int distinct_numbers, distinct_words;
    int point_only, comma_only; // numbers that can be read with only that decimal mark
    const CsvRow *either;       // a row whose number has a comma, and two readings
} Tally;

static Tally tally_column(const Sample *sample, int first, int column) {
    Tally tally = {0};
    int date_form = 0;
    json_t *seen = json_object();
    for (const CsvRow *row = sample->rows + first; row < sample->rows + sample->count; row++) {
        const char *cell = row_cell(row, column);
        double with_point = 0;
        double with_comma = 0;
        CellKind kind = cell_read(cell, '.', &with_point);
        if (kind == CELL_MISSING || row->filled < 2)
            continue;
        bool point = kind == CELL_NUMBER;
        // In dollars and pounds, a comma before three digits groups thousands.
        bool in_dollars = *cell == '$' || strncmp(cell, "£", strlen("£")) == 0;
        bool comma = !(point && in_dollars && strchr(cell, ',')) &&
                     cell_read(cell, ',', &with_comma) == CELL_NUMBER;
        bool fresh = !json_object_get(seen, cell);
        json_object_set_new_nocheck(seen, cell, json_null());
        *(point || comma ? &tally.numbers : &tally.words) += 1;
        *(point || comma ? &tally.distinct_numbers : &tally.distinct_words) += fresh;
        tally.dates += !point && !comma && date_read(cell, &date_form, &(Date){0});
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
    int others = tally.numbers + tally.words - tally.dates;
    if (tally.dates > others && others <= MAX(1, tally.dates / 50))
        return COLUMN_DATES;
    bool few_words = tally.words <= MAX(1, tally.numbers / 50) ||
                     (tally.distinct_words <= 3 && tally.distinct_numbers > 10);
    return tally.numbers >= tally.words && few_words ? COLUMN_NUMBERS : COLUMN_TEXT;
}

// A title or note stands alone on its row. R's header is one cell short, and is no title.
static bool is_title(const CsvRow *row, int width) {
    bool fits = row->count >= width - 1 && row->filled <= width;
    return (row->filled == 1 && row_count_numbers(row) == 0) ||
           (!fits && row_count_numbers(row) * 2 <= row->filled);
}

// Columns may be named by years or, as pandas does when they have no names, 0, 1, 2, …
static bool counts_upwards(const CsvRow *row) {
    int first = 0;
    while (first < row->count && kind_of_cell(row->cells[first]) != CELL_NUMBER)
        first++;
    long start = strtol(row_cell(row, first), NULL, 10);
    if (start == 0 ? first > (*row->cells[0] == '\0') : start < FIRST_YEAR || start > LAST_YEAR)
        return false;
    for (int i = first; i < row->count; i++)
        if (strcmp(row->cells[i], label("%ld", start + i - first).text) != 0)
            return false;
    return row->count - first >= 3;
}

static bool recurs_below(const Sample *sample, int column) {
    const char *cell = row_cell(&sample->rows[sample->first], column);
    for (int row = sample->first + 1; row < sample->count; row++)
        if (strcmp(cell, row_cell(&sample->rows[row], column)) == 0)
            return true;
    return false;
}

// How the words of the first row stand to the columns below them.
typedef struct {
    int words, familiar; // the familiar ones come again below
    bool above_numbers, above_categories;
} Heading;

static Heading heading_of_first_row(const Sample *sample) {
    Heading heading = {0};
    for (int column = 0; column < sample->width; column++) {
        const char *cell = row_cell(&sample->rows[sample->first], column);
        if (kind_of_cell(cell) != CELL_TEXT)
            continue;
        Tally below = tally_column(sample, sample->first + 1, column);
        if (kind_of_column(below) == COLUMN_DATES && date_read(cell, &(int){0}, &(Date){0}))
            continue;
        heading.words++;
        heading.familiar += recurs_below(sample, column);
        heading.above_numbers |=
            kind_of_column(below) == COLUMN_NUMBERS || kind_of_column(below) == COLUMN_DATES;
        heading.above_categories |= below.words > 0 && below.distinct_words * 10 <= below.words;
    }
    return heading;
}

// A header has a word above a column of numbers, or words that their columns never have.
static bool first_row_is_header(const Sample *sample) {
    const CsvRow *row = &sample->rows[sample->first];
    Heading heading = heading_of_first_row(sample);
    bool strange = row_count_numbers(row) == 0 ? heading.familiar * 2 < heading.words
                                               : heading.above_categories && heading.familiar == 0;
    return heading.above_numbers || strange || counts_upwards(row);
}

static bool first_row_continues_header(const Sample *sample, const CsvRow *header) {
    const CsvRow *row = &sample->rows[sample->first];
    for (int i = 0; i < row->count; i++)
        if (*row->cells[i] && cell_is_blank(row->cells[i]))
            return false;
    if (row_count_numbers(row) > 0 ||
        (row->filled < header->filled && row->filled * 2 <= row->count + 1))
        return false;
    Heading heading = heading_of_first_row(sample);
    return heading.above_numbers && (heading.familiar == 0 || heading.familiar == heading.words);
}

// Of several rows of words above the numbers (a title, the names, their units), the fullest is the
// header.
static const CsvRow *find_header(Sample *sample) {
    while (sample->first < sample->count - 1 &&
           is_title(&sample->rows[sample->first], sample->width))
        sample->first++;
    if (!first_row_is_header(sample))
        return NULL;
    const CsvRow *header = &sample->rows[sample->first++];
    for (int end = MIN(sample->count, sample->first + MOST_HEADER_ROWS - 1);
         sample->first < end && first_row_continues_header(sample, header); sample->first++)
        if (sample->rows[sample->first].filled > header->filled)
            header = &sample->rows[sample->first];
    return header;
}

// Dates and times as numbers differ only in digits that float32 does not have.
static double origin_of(const Sample *sample, int column, char decimal) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int row = sample->first; row < sample->count; row++) {
        double number = 0;
        if (cell_read(row_cell(&sample->rows[row], column), decimal, &number) == CELL_NUMBER) {
            least = fmin(least, number);
            most = fmax(most, number);
        }
    }
    return least >= 1e5 && least < FLT_MAX && most - least < least / 100 ? floor(least) : 0;
}

// A column's own numbers say which mark is the decimal one, or else the rest of the table does.
static void describe_columns(CsvLayout *layout, const Sample *sample) {
    Tally *tallies = NEW(Tally, layout->count);
    int lean = 0; // above 0, towards the comma
    for (int i = 0; i < layout->count; i++) {
        tallies[i] = tally_column(sample, sample->first, i);
        layout->columns[i].kind = kind_of_column(tallies[i]);
        if (layout->columns[i].kind == COLUMN_NUMBERS)
            lean += tallies[i].comma_only - tallies[i].point_only;
    }
    for (int i = 0; i < layout->count; i++) {
        const CsvRow *either = tallies[i].either;
        int own_lean = tallies[i].comma_only - tallies[i].point_only;
        int evidence = own_lean ? own_lean : lean;
        layout->columns[i].decimal = evidence > 0 || (evidence == 0 && either) ? ',' : '.';
        layout->columns[i].origin = origin_of(sample, i, layout->columns[i].decimal);
        if (evidence == 0 && either && layout->dialect.separator != ';' &&
            layout->columns[i].kind == COLUMN_NUMBERS)
            layout->columns[i].doubt = copy_string(
                label("line %d, column %d: the comma in '%.40s' may be a decimal mark or may "
                      "group thousands; save the numbers without grouping",
                      either->line, i + 1, row_cell(either, i))
                    .text);
    }
    free(tallies);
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
        layout->columns[i].name = copy_string(row_cell(header, i - unnamed));
    for (int row = sample->first; row < sample->count - 2; row++)
        layout->totals_are_rows |= cell_is_total(sample->rows[row].cells[0]);
    describe_columns(layout, sample);
    return true;
}

// Its header says all but the origins. A fault in the rows is met again when they are read.
static bool lay_out_arff(CsvLayout *layout, const char *text, size_t length, Error *error) {
    if (!arff_read_header(layout, text, length, error))
        return false;
    Sample *sample = NEW(Sample, 1);
    ArffRows *rows = arff_rows_new(layout, sample_keep_row, sample);
    arff_rows_feed(rows, text, length, &sample->fault);
    arff_rows_free(rows);
    for (int i = 0; i < layout->count; i++)
        layout->columns[i].origin = origin_of(sample, i, '.');
    sample_free(sample);
    return true;
}

bool csv_layout_find(CsvLayout *layout, const char *text, size_t length, bool whole, Error *error) {
    if (arff_begins(text, length))
        return lay_out_arff(layout, text, length, error);
    Sample *sample = sample_take(text, length, whole);
    layout->dialect = sample->dialect;
    bool found = lay_out(layout, sample, error);
    sample_free(sample);
    return found;
}

void csv_layout_free(CsvLayout *layout) {
    for (int i = 0; i < layout->count; i++) {
        free(layout->columns[i].name);
        free(layout->columns[i].doubt);
        free(layout->columns[i].usual);
    }
    free(layout->columns);
}
