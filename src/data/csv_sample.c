#include "gradfall/data/csv_sample.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_CELLS = 50000, LEAST_SAMPLE_ROWS = 30 };

// Many programs write tabs with no quoting. The comma comes late, so that it loses a tie in
// "5,1;3,5". Spaces separate only if nothing else does, or along with tabs.
static const Dialect dialects[] = {{'\t', true}, {'\t', false}, {';', true},
                                   {'|', true},  {',', true},   {' ', true}};

bool sample_keep_row(const CsvRow *row, void *context) {
    Sample *sample = context;
    CsvRow *copy = &sample->rows[sample->count++];
    *copy = *row;
    copy->cells = NEW(char *, row->count);
    for (int i = 0; i < row->count; i++) {
        copy->cells[i] = copy_string(row->cells[i]);
        sample->cells_span_lines |= strchr(row->cells[i], '\n') != NULL;
    }
    sample->cells += row->count;
    return sample->count < (sample->cells < SAMPLE_CELLS ? SAMPLE_ROWS : LEAST_SAMPLE_ROWS);
}

void sample_free(Sample *sample) {
    for (int row = 0; sample && row < sample->count; row++) {
        for (int i = 0; i < sample->rows[row].count; i++)
            free(sample->rows[row].cells[i]);
        free(sample->rows[row].cells);
    }
    free(sample);
}

static Sample *split_by(Dialect dialect, const char *text, size_t length, bool whole) {
    Sample *sample = NEW(Sample, 1);
    sample->dialect = dialect;
    RowSplitter *splitter = splitter_new(dialect, sample_keep_row, sample);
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

const char *row_cell(const CsvRow *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

CellKind kind_of_cell(const char *cell) {
    double number = 0;
    CellKind kind = cell_read(cell, '.', &number);
    return kind == CELL_TEXT ? cell_read(cell, ',', &number) : kind;
}

int row_count_numbers(const CsvRow *row) {
    int numbers = 0;
    for (int i = 0; i < row->count; i++)
        numbers += kind_of_cell(row->cells[i]) == CELL_NUMBER;
    return numbers;
}

static bool has_numbers(const Sample *sample) {
    return row_count_numbers(&sample->rows[sample->count / 2]) > 0;
}

// What a split at tabs alone leaves, where spaces separate too or tabs are doubled to line columns
// up: several numbers in one cell, or rows with cells to spare.
static bool tabs_are_blanks(const Sample *sample) {
    for (int row = 0; sample->dialect.separator == '\t' && row < sample->count; row++) {
        const CsvRow *cells = &sample->rows[row];
        if (cells->count > sample->width && cells->filled == sample->width &&
            *cells->cells[cells->count - 1])
            return true;
        for (int i = 0; i < cells->count; i++) {
            const char *cell = cells->cells[i];
            if (strchr(cell, ' ') && !cell[strspn(cell, "0123456789.+-eE? ")] &&
                kind_of_cell(cell) == CELL_TEXT)
                return true;
        }
    }
    return false;
}

static bool is_better(const Sample *sample, const Sample *best) {
    // An inch mark, taken for a quote, swallows the rows up to the next one.
    if (!sample->dialect.quotes)
        return sample->tidy > 0 && sample->tidy >= best->tidy &&
               (best->cells_span_lines || best->fault.status != STATUS_OK);
    if (sample->tidy != best->tidy)
        return sample->tidy > best->tidy;
    if (sample->dialect.separator == ' ')
        return sample->tidy > 0 && tabs_are_blanks(best);
    return sample->dialect.separator == ',' &&
           (best->tidy == 0 || (has_numbers(sample) && !has_numbers(best)));
}

Sample *sample_take(const char *text, size_t length, bool whole) {
    Sample *best = split_by(dialects[0], text, length, whole);
    for (int i = 1; i < COUNT(dialects); i++) {
        if (dialects[i].separator == ' ' && !tabs_are_blanks(best) &&
            (best->tidy > 0.2 || best->fault.status != STATUS_OK))
            break;
        Sample *sample = split_by(dialects[i], text, length, whole);
        bool better = is_better(sample, best);
        sample_free(better ? best : sample);
        best = better ? sample : best;
    }
    return best;
}
