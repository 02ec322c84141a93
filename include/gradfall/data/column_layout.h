// How a table was saved, and what each column holds.
#pragma once

#include "gradfall/data/csv_rows.h"

typedef enum { COLUMN_EMPTY, COLUMN_NUMBERS, COLUMN_TEXT, COLUMN_DATES } ColumnKind;

typedef struct {
    char *name; // "" where the header has none, and NULL with no header
    ColumnKind kind;
    char decimal;
    double origin; // taken from its numbers, where float32 could not tell them apart
    char *doubt;   // why its numbers cannot be read, should they be wanted; or NULL
    char *usual;   // in ARFF, the value that a sparse row leaves out, if that is not 0
} ColumnLayout;

typedef struct {
    bool is_arff; // and so has no dialect, titles or notes
    Dialect dialect;
    int first_line;       // of data
    bool totals_are_rows; // "Total" is one of the first column's values, and no sum under the table
    int count;
    ColumnLayout *columns;
} CsvLayout;
