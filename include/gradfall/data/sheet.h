// A table's cells as they were read.
#pragma once

#include "gradfall/data/column_layout.h"
#include "gradfall/data/date.h"
#include "gradfall/data/table.h"

#include <jansson.h>

// Past this many values a text column is an identifier or too much, so no more are collected.
enum { MOST_LEVELS_KEPT = 20000 };

// Whether a column is used, and if not, why.
typedef enum { USED, DROPPED, IDENTIFIER, COUNTS_ROWS, MANY_VALUES, UNCLEAR_DATES } Fate;

typedef struct {
    Fate fate;
    bool kept;      // by the setting, whatever it looks like
    json_t *levels; // for text: each value, and the order in which it was first met
    char **names;   // the levels, sorted
    Date *dates;    // for dates: each row's, until the order of day and month is known
    int date_form;
    bool ruled_out[DATE_ORDERS];
    bool order_assumed;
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

static inline float sheet_cell(const Sheet *sheet, int row, int column) {
    return sheet->cells[(size_t)row * (size_t)sheet->layout.count + (size_t)column];
}

// 'name' or, with no name, its number.
Label sheet_column_name(const Sheet *sheet, int column);

// Whether a text column's values are nearly all distinct.
bool sheet_names_rows(const Sheet *sheet, int column);

int sheet_level_count(const Sheet *sheet, int column);

// The features that a column becomes: one for a number, and one for each value of a text.
int sheet_feature_count(const Sheet *sheet, int column);
