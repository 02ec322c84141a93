#include "gradfall/data/csv.h"

#include "gradfall/base/memory.h"
#include "gradfall/data/arff.h"
#include "gradfall/data/cell.h"
#include "gradfall/data/csv_columns.h"
#include "gradfall/data/csv_layout.h"
#include "gradfall/data/csv_select.h"
#include "gradfall/data/formats.h"
#include "gradfall/data/input.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 20 };

typedef struct {
    Sheet sheet;
    int capacity;
    uint32_t digest;
    Error *error;
} Reader;

static bool read_level(Reader *reader, int index, const char *cell, float *value) {
    Column *column = &reader->sheet.columns[index];
    if (!column->levels)
        column->levels = json_object();
    const json_t *level = json_object_get(column->levels, cell);
    json_int_t count = (json_int_t)json_object_size(column->levels);
    *value = (float)(level ? json_integer_value(level) : count);
    if (!level)
        json_object_set_new_nocheck(column->levels, cell, json_integer(count));
    if (count < MOST_LEVELS_KEPT)
        return true;
    if (index == reader->sheet.target || column->kept)
        return FAIL_FILE(
            reader->error, "it has more than %s different values, which is the limit",
            format_count(index == reader->sheet.target ? MAX_CLASSES : MOST_LEVELS_KEPT).text);
    column->fate = sheet_names_rows(&reader->sheet, index) ? IDENTIFIER : MANY_VALUES;
    return true;
}

// Any row may be the one that shows whether the day or the month comes first, so both are kept.
static bool read_date(Reader *reader, Column *column, const char *cell, float *value) {
    if (!column->dates)
        column->dates = NEW(Date, reader->capacity);
    Date *date = &column->dates[reader->sheet.rows];
    if (!date_read(cell, &column->date_form, date))
        return FAIL_FILE(reader->error,
                         "'%.40s' is not a date or time such as 2024-12-31 23:59, as the rest of "
                         "the column is; mend it, or drop the column",
                         cell);
    for (int order = 0; order < DATE_ORDERS; order++)
        column->ruled_out[order] |= isnan(date->days[order]) != 0;
    column->order_assumed |= date->days[DAY_FIRST] != date->days[MONTH_FIRST];
    *value = 0;
    return !column->ruled_out[DAY_FIRST] || !column->ruled_out[MONTH_FIRST] ||
           FAIL_FILE(reader->error,
                     "'%.40s' has its day and month in another order than the dates above it",
                     cell);
}

static void settle_dates(Sheet *sheet, int index) {
    Column *column = &sheet->columns[index];
    DateOrder order = column->ruled_out[DAY_FIRST] ? MONTH_FIRST : DAY_FIRST;
    column->order_assumed &= !column->ruled_out[DAY_FIRST] && !column->ruled_out[MONTH_FIRST];
    double origin = HUGE_VAL;
    for (int row = 0; row < sheet->rows; row++)
        if (!isnan(sheet_cell(sheet, row, index)))
            origin = fmin(origin, column->dates[row].days[order]);
    sheet->layout.columns[index].origin = origin;
    for (int row = 0; row < sheet->rows; row++) {
        float *cell = &sheet->cells[(size_t)row * (size_t)sheet->layout.count + (size_t)index];
        if (!isnan(*cell))
            *cell = (float)(column->dates[row].days[order] - origin);
    }
}

static bool read_cell(Reader *reader, int index, const char *cell, float *value) {
    ColumnLayout *layout = &reader->sheet.layout.columns[index];
    Column *column = &reader->sheet.columns[index];
    double number = 0;
    CellKind kind = CELL_MISSING;
    if (column->fate != USED)
        return true;
    if (layout->kind != COLUMN_TEXT)
        kind = cell_read(cell, layout->decimal, &number);
    else if (reader->sheet.layout.is_arff ? *cell && strcmp(cell, "?") != 0 : !cell_is_blank(cell))
        kind = CELL_TEXT;
    *value = NAN;
    if (kind == CELL_MISSING)
        return true;
    if (layout->kind == COLUMN_EMPTY && kind == CELL_NUMBER)
        layout->kind = COLUMN_NUMBERS;
    else if (layout->kind == COLUMN_EMPTY)
        layout->kind =
            index != reader->sheet.target && date_read(cell, &column->date_form, &(Date){0})
                ? COLUMN_DATES
                : COLUMN_TEXT;
    if (layout->kind == COLUMN_DATES)
        return read_date(reader, column, cell, value);
    if (layout->kind == COLUMN_TEXT)
        return read_level(reader, index, cell, value);
    if (kind == CELL_TEXT)
        return FAIL_FILE(reader->error, "'%.40s' is not a number%s, as the rest of the column is",
                         cell, layout->decimal == ',' ? " with a decimal comma" : "");
    if (fabs(number) > FLT_MAX)
        return FAIL_FILE(reader->error, "%.40s is too large for float32", cell);
    *value = (float)(number - layout->origin);
    return true;
}

// A note or a sum under the table, a comment, or the header again where two files were joined.
static bool is_not_data(const Sheet *sheet, const CsvRow *row) {
    const CsvLayout *layout = &sheet->layout;
    double number = 0;
    bool lone = row->filled == 1 && (layout->count > 2 || row->count == 1) &&
                !json_object_get(sheet->columns[0].levels, row->cells[0]);
    if ((lone && cell_read(row->cells[0], layout->columns[0].decimal, &number) == CELL_TEXT) ||
        (row->cells[0][0] == '#' && row->count != layout->count) ||
        (!layout->totals_are_rows && cell_is_total(row->cells[0])))
        return true;
    for (int i = 0; i < row->count; i++)
        if (i >= layout->count || !layout->columns[i].name ||
            strcmp(row->cells[i], layout->columns[i].name) != 0)
            return false;
    return true;
}

static bool check_width(const CsvLayout *layout, const CsvRow *row, Error *error) {
    bool fits = true;
    for (int i = MIN(row->count, layout->count); i < MAX(row->count, layout->count); i++)
        fits &= i < row->count ? !*row->cells[i] : layout->columns[i].kind == COLUMN_EMPTY;
    return fits || FAIL_FILE(error, "line %d has %d cells, where the table has %d", row->line,
                             row->count, layout->count);
}

static bool make_room(Reader *reader) {
    Sheet *sheet = &reader->sheet;
    if (sheet->rows < reader->capacity)
        return true;
    if (sheet->rows == MAX_ROWS)
        return FAIL_FILE(reader->error, "it has more than 20,000,000 rows, which is the limit");
    reader->capacity = MIN(reader->capacity + reader->capacity / 2 + 64, MAX_ROWS);
    size_t cells = (size_t)reader->capacity * (size_t)sheet->layout.count;
    if ((double)cells * sizeof(float) > memory_available() / 2)
        return FAIL_FILE(reader->error, "it does not fit in memory; save fewer of its rows");
    RESIZE(sheet->cells, float, cells);
    FOR_EACH (Column, column, sheet->columns, sheet->layout.count)
        if (column->dates)
            RESIZE(column->dates, Date, reader->capacity);
    return true;
}

static bool read_row(const CsvRow *row, void *context) {
    Reader *reader = context;
    Sheet *sheet = &reader->sheet;
    int width = sheet->layout.count;
    if (row->line < sheet->layout.first_line ||
        (!sheet->layout.is_arff && is_not_data(sheet, row))) {
        sheet->rows_of_text++;
        return true;
    }
    if (!check_width(&sheet->layout, row, reader->error) || !make_room(reader))
        return false;
    float *values = sheet->cells + (size_t)sheet->rows * (size_t)width;
    // The target comes first, because a row without one is left out whole.
    for (int turn = 0; turn < width; turn++) {
        int i = turn == 0 ? sheet->target : turn - (turn <= sheet->target);
        values[i] = 0;
        if (!read_cell(reader, i, i < row->count ? row->cells[i] : "", &values[i])) {
            error_prefix(reader->error, "line %d, column %s", row->line,
                         sheet_column_name(sheet, i).text);
            return false;
        }
        if (isnan(values[i]) && turn == 0) {
            sheet->rows_without_target++;
            return true;
        }
        sheet->columns[i].missing += isnan(values[i]) != 0;
    }
    sheet->rows++;
    return true;
}

static bool read_chunk(Reader *reader, Input *input, char *chunk, size_t *length) {
    if (!input_read(input, chunk, CHUNK_BYTES, length, reader->error))
        return false;
    reader->digest = (uint32_t)crc32_z(reader->digest, (const Bytef *)chunk, *length);
    return true;
}

static bool read_sheet(Reader *reader, Input *input, char *chunk, const DataSpec *spec) {
    Sheet *sheet = &reader->sheet;
    Error *error = reader->error;
    size_t length = 0;
    if (!read_chunk(reader, input, chunk, &length) || !format_check_is_text(chunk, length, error))
        return false;
    size_t mark = strncmp(chunk, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!csv_layout_find(&sheet->layout, chunk + mark, length - mark, length < CHUNK_BYTES, error))
        return false;
    sheet->columns = NEW(Column, sheet->layout.count);
    if (!select_by_settings(sheet, spec, error))
        return false;

    ArffRows *arff = sheet->layout.is_arff ? arff_rows_new(&sheet->layout, read_row, reader) : NULL;
    RowSplitter *splitter = arff ? NULL : splitter_new(sheet->layout.dialect, read_row, reader);
    bool going = true;
    for (; going; mark = 0) {
        going = arff ? arff_rows_feed(arff, chunk + mark, length - mark, error)
                     : splitter_feed(splitter, chunk + mark, length - mark, error);
        if (!going || length < CHUNK_BYTES)
            break;
        going = read_chunk(reader, input, chunk, &length);
    }
    going = going && (arff ? arff_rows_finish(arff, error) : splitter_finish(splitter, error));
    if (arff)
        arff_rows_free(arff);
    else
        splitter_free(splitter);
    return going;
}

Table *csv_read(const DataSpec *spec, Error *error) {
    Input *input = input_open(spec->source, error);
    if (!input)
        return NULL;
    error->status = STATUS_OK;
    Reader reader = {.error = error};
    char *chunk = NEW(char, CHUNK_BYTES);
    bool read = read_sheet(&reader, input, chunk, spec);
    free(chunk);
    input_close(input);
    Sheet *sheet = &reader.sheet;
    for (int i = 0; read && i < sheet->layout.count; i++)
        if (sheet->columns[i].dates)
            settle_dates(sheet, i);
    Table *table = read ? sheet_to_table(sheet, spec->task, error) : NULL;
    if (table)
        table->digest = reader.digest;
    for (int i = 0; sheet->columns && i < sheet->layout.count; i++) {
        json_decref(sheet->columns[i].levels);
        free(sheet->columns[i].names);
        free(sheet->columns[i].dates);
    }
    free(sheet->columns);
    free(sheet->cells);
    csv_layout_free(&sheet->layout);
    return table;
}
