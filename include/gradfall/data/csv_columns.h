// A table's cells as they were read, and the step from those to features and classes.
#pragma once

#include "gradfall/data/csv_layout.h"
#include "gradfall/data/table.h"

#include <jansson.h>

// Past this many values a text column is an identifier or too much, so no more are collected.
enum { MOST_LEVELS_KEPT = 20000 };

typedef struct {
    json_t *levels;  // for text: each value, and the order in which it was first met
    bool identifier; // left out
    int missing;
    int values; // once the levels are sorted, and those that differ in case are one
    bool keeps_case;
    const char *lone_value; // in one row alone, and so perhaps a slip
} Column;

typedef struct {
    CsvLayout layout;
    Column *columns;
    int target;
    int rows, rows_without_target;
    int rows_of_text; // the header, titles and notes
    float *cells;     // rows × columns: a number, a level, or NAN
} Sheet;

// 'name' or, with no name, its number.
Label sheet_column_name(const Sheet *sheet, int column);

// Whether a text column's values are nearly all distinct.
bool sheet_names_rows(const Sheet *sheet, int column);

Table *sheet_to_table(Sheet *sheet, int task, Error *error);
