// A table's first rows, split by whichever separator makes them tidiest.
#pragma once

#include "gradfall/data/cell.h"
#include "gradfall/data/csv_rows.h"

enum { SAMPLE_ROWS = 1000 };

typedef struct {
    Dialect dialect;
    CsvRow rows[SAMPLE_ROWS];
    int count, cells;
    int width;   // the commonest number of cells
    double tidy; // the share of rows that have it
    bool cells_span_lines;
    int first; // the first row that may be data
    Error fault;
} Sample;

// `whole` says that the file ends where `text` does.
Sample *sample_take(const char *text, size_t length, bool whole);
void sample_free(Sample *sample);
bool sample_keep_row(const CsvRow *row, void *context); // a RowHandler, whose context is a Sample

const char *row_cell(const CsvRow *row, int column); // "" where it has none
int row_count_numbers(const CsvRow *row);
CellKind kind_of_cell(const char *cell); // with either decimal mark
