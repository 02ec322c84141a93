// Works out from the start of a table how it was saved: separator, title, header, decimal mark.
#pragma once

#include "gradfall/data/csv_rows.h"

enum { FIRST_YEAR = 1800, LAST_YEAR = 2200 };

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

// `whole` says that the file ends where `text` does.
bool csv_layout_find(CsvLayout *layout, const char *text, size_t length, bool whole, Error *error);
void csv_layout_free(CsvLayout *layout);
